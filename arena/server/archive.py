"""The server's writes to the store, off the loop and in batches."""

from typing import NamedTuple

from arena.errors import StoreError
from arena.records.record import GameRecord
from arena.records.store import Store
from arena.server.background import Batcher


class _Finished(NamedTuple):
    record: GameRecord
    rated: bool


class Archive:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.fault: str | None = None
        """Why the last write failed, if it did."""
        self._ids: Batcher[None, int] = Batcher(self._reserve)
        self._games = Batcher(self._write)

    async def new_id(self) -> int:
        return await self._ids.submit(None)

    async def save(self, record: GameRecord, rated: bool) -> None:
        """Returns once the game is committed."""
        await self._games.submit(_Finished(record, rated))

    def _reserve(self, wanted: list[None]) -> range:
        try:
            first = self.store.reserve_game_ids(len(wanted))
        except StoreError as error:
            self.fault = str(error)
            raise
        return range(first, first + len(wanted))

    def _write(self, games: list[_Finished]) -> list[_Finished]:
        seats = [
            (player.name, record.id, seat, rated)
            for record, rated in games
            for seat, player in enumerate(record.players)
        ]
        try:
            # The seats go first: they are only ever read joined to their game.
            with self.store.database.transaction() as connection:
                connection.executemany(
                    "INSERT OR REPLACE INTO hosted_seats VALUES (?,?,?,?)", seats
                )
            self.store.add_games([record for record, _ in games])
        except StoreError as error:
            self.fault = str(error)
            raise
        self.fault = None
        return games
