"""The short game of an upload's check: when it is stopped, and what it says of the bot."""

import asyncio
from typing import NamedTuple

from arena.execution.executor import Watcher
from arena.execution.job import Job
from arena.records.record import GameRecord
from arena.referee.feed import FrozenFeed, GameFeed
from arena.referee.referee import Referee

MOST_MOVES = 10
THINKING_MS = 1000
"""It is stopped after the move with which the bot has thought for so long."""
MOST_SECONDS = 3
"""It is stopped even within a move, so that no upload holds up the queue."""
STOPPED = "The check ends here."
_LOOK_SECONDS = 0.25


class Checked(NamedTuple):
    """What came of checking a bot, which has the first seat."""

    not_loading: str | None = None
    """Why it does not load: the cause in one line, then any traceback."""
    record: GameRecord | None = None
    build_log: str | None = None

    @property
    def fault(self) -> str | None:
        """Why it forfeited, unless a busy machine may have been the cause."""
        forfeit = self.record and self.record.result.forfeit_of(0)
        if not (self.record and forfeit):
            return None
        if forfeit.reason == "timeout" and self.record.was_starved:
            return None
        return forfeit.detail or f"It ended with: {forfeit.reason}."


class UploadCheck(Job[Checked]):
    """A bot's build, its loading and a short game, in the first seat against a house bot."""


class Stopper(Watcher):
    """Has the opponent resign once the bot has shown enough."""

    _referee: Referee | None = None

    def on_referee(self, referee: Referee) -> None:
        self._referee = referee

    def on_news(self, feed: GameFeed | FrozenFeed) -> None:
        assert self._referee
        own = [move for move in self._referee.moves if move["seat"] == 0]
        thought = sum(move["ms"] - move.get("starved_ms", 0) for move in own)
        if len(own) >= MOST_MOVES or thought >= THINKING_MS:
            self._stop(self._referee)

    async def keep_time(self) -> None:
        """Stop the game once it has gone on for too long. Loading does not count."""
        while not self._referee or any(seat.is_starting for seat in self._referee.seats):
            await asyncio.sleep(_LOOK_SECONDS)
        await asyncio.sleep(MOST_SECONDS)
        self._stop(self._referee)

    def _stop(self, referee: Referee) -> None:
        if referee.state.mover is not None:
            referee.seats[1].forfeit("resign", STOPPED)
