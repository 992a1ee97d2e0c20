"""The ladder's latest ratings, fitted again in a worker whenever games have finished."""

import asyncio
from time import monotonic

from arena.errors import ArenaError
from arena.server.accounts import Accounts
from arena.server.background import log
from arena.server.rating import NEWCOMER, Standing, rate
from arena.server.worker import Worker

_LEAST_REST_SECONDS = 0.2
_REST_PER_WORK = 3


class Leaderboard:
    def __init__(self, game: str, accounts: Accounts, worker: Worker) -> None:
        self.standings: dict[str, Standing] = {}
        self.as_of = 0.0
        """Every game that was committed before this time is in the standings."""
        self._game = game
        self._accounts = accounts
        self._worker = worker
        self._last_known: dict[str, float] = {}
        self._is_stale = asyncio.Event()

    def mark_stale(self) -> None:
        self._is_stale.set()

    def standing(self, name: str, version: str) -> Standing:
        """A version that is not rated yet is paired from where the one before it stood."""
        known = self.standings.get(name)
        if known and known.version == version:
            return known
        rating, spread = self._last_known.get(name, NEWCOMER.mean), 2 * NEWCOMER.deviation
        return Standing(name, version, rating, rating - spread, rating + spread)

    async def refresh(self) -> None:
        began = monotonic()
        versions = {each.name: each.version for each in self._accounts if each.version is not None}
        self.standings = await self._worker.call(rate, self._game, versions)
        self._last_known |= {name: each.rating for name, each in self.standings.items()}
        self.as_of = began

    async def keep_fresh(self) -> None:
        while True:
            await self._is_stale.wait()
            self._is_stale.clear()
            began = monotonic()
            try:
                await self.refresh()
            except ArenaError as error:
                log.error("The ratings are out of date: %s", error)
            await asyncio.sleep(max(_LEAST_REST_SECONDS, _REST_PER_WORK * (monotonic() - began)))
