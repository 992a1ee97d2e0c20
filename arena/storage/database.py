"""The connection under the store."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, Table

from arena.errors import StoreError
from arena.storage import formats, sqlite
from arena.storage.tables import FORMAT


class Database:
    """One connection to a store in today's format, which threads may share."""

    def __init__(self, path: Path, *, create: bool, checkpoints: bool) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._read_only: str | None = None
        if not create and not os.path.exists(path):  # noqa: PTH110 - never raises
            raise StoreError(f"There is no store at {path}. Play first, or name one with --db.")
        with sqlite.explained(path), ExitStack() as stack:
            file = stack.enter_context(closing(self._open_in_todays_format()))
            is_empty = formats.format_of(file, path) == 0
            if is_empty and not create:
                raise StoreError(f"{path} holds no games. Play first, or name a store with --db.")
            file.execute("PRAGMA synchronous = FULL")
            file.execute("PRAGMA foreign_keys = ON")
            if not checkpoints:
                file.execute("PRAGMA wal_autocheckpoint = 0")
            if sqlite.is_writable(path) and not self._read_only:
                sqlite.switch_to_wal(file)  # every time, since a restored backup has lost the mode
            self._connection = stack.enter_context(sqlite.wrap(file))
            if is_empty:
                with self.transaction() as connection:
                    if formats.format_of(file, path) == 0:  # or another command was quicker
                        formats.create_tables(connection)
            self._stack = stack.pop_all()

    def close(self) -> None:
        with self._lock:
            self._stack.close()

    def rows(self, query: Executable, **parameters: Any) -> Sequence[Any]:
        with sqlite.explained(self.path), self._lock, self._connection.begin():
            return self._connection.execute(query, parameters).all()

    def value(self, query: Executable, **parameters: Any) -> Any:
        """The first column of the first row; None if there is no row."""
        return next((row[0] for row in self.rows(query, **parameters)), None)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        explained = sqlite.explained(self.path, self._read_only)
        with explained, self._lock, sqlite.transaction(self._connection) as connection:
            yield connection

    def copy_to(self, path: Path) -> None:
        """As it was at one moment, whoever is writing to it. `path` must be empty or absent."""
        with sqlite.explained(path), self._lock, self._connection.begin():
            self._connection.exec_driver_sql("VACUUM INTO ?", (str(path),))

    def _open_in_todays_format(self) -> sqlite3.Connection:
        path = self.path
        lock = Path(f"{path}-upgrade")
        if not all(map(os.path.exists, (path, lock))):  # or another command is upgrading it
            with closing(sqlite.connect(path)) as file:
                is_current = formats.format_of(file, path) in (0, FORMAT)
            if is_current:
                return sqlite.connect(path)
        from arena.storage.migrations.upgrading import upgrade  # Alembic is slow to import

        file, self._read_only = upgrade(path, lock)
        return file


def put(connection: Connection, table: Table, key: dict[str, Any], /, **values: Any) -> Any:
    """Change the row with this key, or add it. Returns the row."""
    if not connection.execute(table.update().filter_by(**key), key | values).rowcount:
        connection.execute(table.insert(), key | values)
    return connection.execute(table.select().filter_by(**key)).one()
