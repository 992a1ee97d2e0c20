"""Copying a store, and the files that travel inside the copy."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from arena.storage import sqlite
from arena.storage.database import Database
from arena.storage.tables import saved_files


class BackupQueries:
    """Writes backups, and reads what only a backup holds."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def copy_to(self, path: Path) -> None:
        self._database.copy_to(path)

    @staticmethod
    def is_backup(path: Path) -> bool:
        """It is not opened as a store, which would upgrade an old one."""
        with suppress(sqlite3.Error), closing(sqlite.connect(path)) as file:
            return bool(file.execute("SELECT 1 FROM saved_files").fetchone())
        return False

    def files(self) -> dict[str, bytes]:
        return dict(self._database.rows(saved_files.select()))

    def replace_files(self, files: Mapping[str, bytes]) -> None:
        with self._database.transaction() as connection:
            connection.execute(saved_files.delete())
            for row in files.items():
                connection.execute(saved_files.insert().values(row))
