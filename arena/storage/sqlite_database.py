"""A store in an SQLite file."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable

from arena.storage import formats, sqlite
from arena.storage.database import Database
from arena.storage.tables.base import FORMAT

MAX_LOG_BYTES = 4 * 2**20
"""The size at which the write-ahead log is emptied into the store, as SQLite itself would."""


class SqliteDatabase(Database):
    """A connection to a file, which is made or upgraded to today's format as it is opened."""

    def __init__(self, path: Path) -> None:
        self.location = self._path = path
        self._log = Path(f"{os.path.realpath(path)}-wal")
        self._lock = threading.Lock()
        self._read_only: str | None = None
        with sqlite.explained(path), ExitStack() as stack:
            self._file = file = stack.enter_context(closing(self._open_in_todays_format()))
            self.is_empty = formats.format_of(file, path) == 0
            file.execute("PRAGMA synchronous = FULL")
            file.execute("PRAGMA foreign_keys = ON")
            file.execute("PRAGMA wal_autocheckpoint = 0")  # `_checkpoint` does it safely
            file.execute(f"PRAGMA journal_size_limit = {MAX_LOG_BYTES}")
            if not self.is_empty:
                self._switch_to_wal()  # every time, since a restored backup has lost the mode
            self._connection = stack.enter_context(sqlite.wrap(file))
            self._stack = stack.pop_all()

    def close(self) -> None:
        with self._lock:
            self._stack.close()

    def rows(self, query: Executable, **parameters: Any) -> Sequence[Any]:
        with sqlite.explained(self._path), self._lock, self._connection.begin():
            return self._connection.execute(query, parameters).all()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with sqlite.explained(self._path, self._read_only), self._lock:
            if self.is_empty:
                self._switch_to_wal()
            with sqlite.transaction(self._connection) as connection:
                yield connection
            self._checkpoint()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with sqlite.explained(self._path), self._lock, self._connection.begin():
            self._connection.exec_driver_sql("BEGIN")
            yield self._connection

    def create_tables(self, connection: Connection) -> None:
        if formats.format_of(self._file, self._path) == 0:
            formats.create_tables(connection)
        self.is_empty = False

    def copy_to(self, path: Path) -> None:
        """Copy the store as it was at one moment, to a file that is empty or absent."""
        with sqlite.explained(path), self._lock, self._connection.begin():
            self._connection.exec_driver_sql("VACUUM INTO ?", (str(path),))

    def compact(self) -> bool:
        with sqlite.explained(self._path), self._lock:
            self._file.execute("VACUUM")
            [(is_busy, _, _)] = self._file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        return not is_busy

    def _checkpoint(self) -> None:
        """Empty a full log into the store, while a second connection keeps all writers out.

        Before 3.51.3, SQLite can lose a commit that resets the log just as a checkpoint starts
        (its "WAL-reset bug"). Its automatic checkpoints let go of the writer's lock first, and
        its blocking ones go on without that lock if they cannot get it.
        """
        with suppress(OSError, sqlite3.OperationalError):  # the next commit tries again
            if self._log.stat().st_size > MAX_LOG_BYTES:
                with closing(sqlite.connect(self._path)) as guard:
                    guard.executescript("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE")
                    self._file.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def _switch_to_wal(self) -> None:
        if sqlite.is_writable(self._path) and not self._read_only:
            sqlite.switch_to_wal(self._file)

    def _open_in_todays_format(self) -> sqlite3.Connection:
        path = self._path
        lock = Path(f"{path}-upgrade")
        if not all(map(os.path.exists, (path, lock))):  # or another command is upgrading it
            with closing(sqlite.connect(path)) as file:
                is_current = formats.format_of(file, path) in (0, FORMAT)
            if is_current:
                return sqlite.connect(path)
        from arena.storage.migrations.upgrading import upgrade  # Alembic is slow to import

        file, self._read_only = upgrade(path, lock)
        return file
