"""The code that entrants have submitted. Every version is kept."""

import asyncio
from typing import NamedTuple

from arena.records.record import timestamp
from arena.records.store import Store
from arena.server.errors import not_found


class Upload(NamedTuple):
    """A bot that the server runs in the sandbox."""

    name: str
    version: str
    draft: str | None = None
    """Its source, if that is not in the store."""


class Uploads:
    def __init__(self, store: Store, game: str) -> None:
        """Blocks on the disk."""
        self._store = store
        self._game = game
        rows = store.database.query(
            "SELECT name, version FROM uploads WHERE game = ? ORDER BY rowid", (game,)
        )
        self.latest = {name: Upload(name, version) for name, version in rows}

    async def add(self, upload: Upload) -> None:
        await asyncio.to_thread(self._write, upload)
        self.latest[upload.name] = Upload(upload.name, upload.version)

    async def source_of(self, upload: Upload) -> str:
        if upload.draft is not None:
            return upload.draft
        rows = await asyncio.to_thread(
            self._store.database.query,
            "SELECT source FROM uploads WHERE name = ? AND game = ? AND version = ?",
            (upload.name, self._game, upload.version),
        )
        if not rows:
            raise not_found(f"{upload.name} has submitted no such version.")
        return str(rows[0][0])

    def _write(self, upload: Upload) -> None:
        with self._store.database.transaction() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO uploads VALUES (?, ?, ?, ?, ?)",
                (upload.name, self._game, upload.version, timestamp(), upload.draft),
            )
