"""What is particular to a store in an SQLite file: opening it, and explaining its errors."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from arena.common.errors import StoreError

APPLICATION_ID = int.from_bytes(b"DOTS")
BUSY_SECONDS = 10.0
_OLDEST = (3, 27)  # for VACUUM INTO

CAUSES = {
    sqlite3.SQLITE_NOTADB: "is not a Dots Arena store. Name another file with --db.",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore it from a backup, or name another with --db.",
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again.",
    sqlite3.SQLITE_READONLY: "is read-only. Allow writing to it and its folder, or use --db.",
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Is the disk full or unplugged?",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Does its folder exist, and may you write there?",
}


@contextmanager
def explained(path: Path, read_only: str | None = None) -> Iterator[None]:
    """Turn the database's errors into StoreErrors. `read_only` says why it is, if that is known."""
    try:
        yield
    except (DBAPIError, sqlite3.DatabaseError) as error:
        own = getattr(error, "orig", error)  # without the statement and its values
        if not isinstance(own, sqlite3.Error):
            raise  # the other side's, in a copy
        code = getattr(own, "sqlite_errorcode", 0) & 0xFF
        cause = read_only if code == sqlite3.SQLITE_READONLY else None
        raise StoreError(f"{path} {cause or CAUSES.get(code, f'cannot be used: {own}.')}") from own


def connect(path: Path | None) -> sqlite3.Connection:
    """Open a file, or with no path a private one that is deleted when it is closed."""
    if sqlite3.sqlite_version_info < _OLDEST:
        raise StoreError(
            f"A store needs SQLite {_OLDEST[0]}.{_OLDEST[1]} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Install the arena with a Python from python.org or from uv."
        )
    address = uri(path.absolute()) if path else ""
    # Even a reader of a WAL file makes files beside it, unless told that nobody is writing.
    if path and not _folder_is_writable(path) and not os.access(f"{path}-wal", os.F_OK):
        address += "?immutable=1"
    return sqlite3.connect(
        address, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def uri(path: PurePath) -> str:
    """Return a file's URI. Unlike `as_uri`, it keeps a UNC server in the path, as SQLite wants."""
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), safe="/:")


def wrap(file: sqlite3.Connection) -> Connection:
    return create_engine("sqlite://", creator=lambda: file, poolclass=StaticPool).connect()


@contextmanager
def transaction(connection: Connection) -> Iterator[Connection]:
    with connection.begin():
        # IMMEDIATE, since SQLite does not wait for a lock that is upgraded halfway.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


def is_writable(path: Path) -> bool:
    return _folder_is_writable(path) and os.access(path, os.W_OK)


def switch_to_wal(file: sqlite3.Connection) -> None:
    """Turn on the write-ahead log, with which no reader holds up the writer."""
    give_up = time.monotonic() + BUSY_SECONDS  # SQLite's own waiting does not cover this switch
    while True:
        try:
            file.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)


def _folder_is_writable(path: Path) -> bool:
    return os.access(path.absolute().parent, os.W_OK)
