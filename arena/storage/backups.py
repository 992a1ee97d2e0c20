"""Copying a store, and the files that travel inside the copy."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from arena.common.locations import StoreLocation
from arena.storage import sqlite
from arena.storage.copying import Copied, Progress, copy_store
from arena.storage.database import Database, retried
from arena.storage.sqlite_database import SqliteDatabase
from arena.storage.tables import saved_files


class BackupQueries:
    """Writes backups, and reads what only a backup holds."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def copy_to(self, path: Path) -> None:
        """As an SQLite file, as it was at one moment. `path` must be empty or absent."""
        if isinstance(self._database, SqliteDatabase):
            self._database.copy_to(path)
        else:
            copy_store(self._database, path)

    def copy_checked(self, target: StoreLocation, on_progress: Progress) -> Copied:
        """Into an empty store of either kind."""
        return copy_store(self._database, target, on_progress)

    @staticmethod
    def is_backup(path: Path) -> bool:
        """It is not opened as a store, which would upgrade an old one."""
        with suppress(sqlite3.Error), closing(sqlite.connect(path)) as file:
            return bool(file.execute("SELECT 1 FROM saved_files").fetchone())
        return False

    def files(self) -> dict[str, bytes]:
        return dict(self._database.rows(saved_files.select()))

    @retried
    def replace_files(self, files: Mapping[str, bytes]) -> None:
        with self._database.transaction() as connection:
            connection.execute(saved_files.delete())
            for row in files.items():
                connection.execute(saved_files.insert().values(row))
