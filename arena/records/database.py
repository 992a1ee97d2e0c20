"""The SQLite file under the store: opening it, migrating it, and explaining its errors."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from arena.errors import StoreError
from arena.records.schema import APPLICATION_ID, MIGRATIONS

BUSY_SECONDS = 10.0

_CAUSES = {
    sqlite3.SQLITE_NOTADB: "is not a Dots Arena store. Name another file with --db.",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore it from a backup, or name another with --db.",
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again.",
    sqlite3.SQLITE_READONLY: "is read-only. Allow writing to it and its folder, or use --db.",
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Is the disk full or unplugged?",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Does its folder exist, and may you write there?",
}


class Database:
    """One connection, which threads may share."""

    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path
        self._lock = threading.RLock()
        if not create and not os.path.exists(path):  # noqa: PTH110 - never raises
            raise StoreError(f"There is no store at {path}. Play first, or name one with --db.")
        with self._explained():
            self._connection = _connect(path)
            try:
                self._migrate(create)
            except BaseException:
                self._connection.close()
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def query(self, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> list[Any]:
        with self._explained():
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except OverflowError:
                return []  # nothing is stored under a number that SQLite cannot hold

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        # IMMEDIATE, since SQLite does not wait for a lock that is upgraded halfway.
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            cause = _CAUSES.get(code, f"cannot be used: {error}.")
            raise StoreError(f"{self.path} {cause}") from error

    def _migrate(self, create: bool) -> None:
        version = self._version()
        if version == 0 and not create:
            raise StoreError(f"{self.path} holds no games. Play first, or name a store with --db.")
        self._connection.execute("PRAGMA synchronous = FULL")
        if version == len(MIGRATIONS):
            return
        self._switch_to_wal()
        with self.transaction() as connection:
            # Asked again under the lock, since another command may have got here first.
            for statements in MIGRATIONS[self._version() :]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self) -> int:
        [(application, version, tables)] = self.query(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if application != APPLICATION_ID and (tables or version):
            raise StoreError(f"{self.path} {_CAUSES[sqlite3.SQLITE_NOTADB]}")
        if version > len(MIGRATIONS):
            raise StoreError(f"{self.path} was written by a newer Dots Arena. Upgrade to open it.")
        return int(version)

    def _switch_to_wal(self) -> None:
        """SQLite's own waiting does not cover this switch."""
        give_up = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)


def _connect(path: Path) -> sqlite3.Connection:
    address = path.absolute().as_uri()
    # Even a reader of a WAL file makes files beside it, unless told that nobody is writing.
    if not os.access(path.absolute().parent, os.W_OK) and not os.access(f"{path}-wal", os.F_OK):
        address += "?immutable=1"
    return sqlite3.connect(
        address, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
