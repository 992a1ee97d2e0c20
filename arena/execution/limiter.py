"""The one limit on how much runs at once."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from arena.games import house_bot_in
from arena.packages.source import BotSource

GAMES_PER_HOUSE_BOT = 16
"""Against connected bots, which leave it waiting most of the time."""

Places = dict[str, int | None]
"""The pools in which a job takes a place, and the size of each. None is the concurrency."""


class Limiter:
    """Counts the places that jobs hold. A scheduler asks `has_room`; others wait in `hold`."""

    def __init__(self, concurrency: int) -> None:
        self.concurrency = concurrency
        self.house_games: int | None = None
        """At most so many of all the house bots' games against connections, if files are few."""
        self._taken: Counter[str] = Counter()
        self._waiting: dict[asyncio.Future[None], Places] = {}

    def places_for(self, bots: Sequence[BotSource], pool: str = "games") -> Places:
        # An agent is one process, so a second game would run its clock during the first.
        places: Places = {bot.target: 1 for bot in bots if bot.is_agent}
        if not any(bot.is_connected for bot in bots) or not all(
            bot.is_connected or bot.is_house for bot in bots
        ):
            return places | {pool: None}
        # People are slow, so they have pools of their own.
        opponents = "people" if any(bot.is_person for bot in bots) else "bots"
        for bot in bots:
            if bot.is_house and (house_bot := house_bot_in(bot.target)):
                size = None if house_bot.is_heavy else GAMES_PER_HOUSE_BOT
                places[f"{bot.target} for {opponents}"] = size
                if self.house_games:
                    places["house bots"] = self.house_games
        return places

    def has_room(self, places: Places) -> bool:
        return all(self._taken[pool] < (size or self.concurrency) for pool, size in places.items())

    def is_awaited(self, pool: str) -> bool:
        return any(pool in places for places in self._waiting.values())

    def take(self, places: Places) -> None:
        self._taken.update(places.keys())

    def give_back(self, places: Places) -> None:
        self._taken.subtract(places.keys())
        self.resize(self.concurrency)

    def resize(self, concurrency: int) -> None:
        self.concurrency = concurrency
        for turn, wanted in list(self._waiting.items()):
            if not turn.done() and self.has_room(wanted):
                self.take(self._waiting.pop(turn))
                turn.set_result(None)

    @asynccontextmanager
    async def hold(self, places: Places) -> AsyncIterator[None]:
        """Wait for these places, in the order of asking, and keep them meanwhile."""
        turn = asyncio.get_running_loop().create_future()
        try:
            if self.has_room(places):
                self.take(places)
            else:
                self._waiting[turn] = places
                await turn
            yield
        finally:
            if self._waiting.pop(turn, None) is None:
                self.give_back(places)
