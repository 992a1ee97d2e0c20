"""The short game of an upload's check: when it is stopped, and what it says of the bot.

It is first played on a quick clock, so that a class that hands in at once need not wait for every
bot to think. A forfeit counts only if it happens again on the competition's own clock.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from arena.execution.executor import Watcher
from arena.execution.job import Job
from arena.records.record import Forfeit, GameRecord, Result
from arena.referee.feed import FrozenFeed, GameFeed
from arena.referee.referee import Referee

MOST_MOVES = 10
QUICK_MS = 100
"""The quick clock. On either, the game ends after the move with which the bot has used so much."""
MOST_SECONDS = 3
"""It is stopped even within a move, so that no upload holds up the queue."""
STOPPED = "The check ends here."
_LOOK_SECONDS = 0.25


class Checked(NamedTuple):
    """What came of checking a bot, which has the first seat."""

    not_loading: str | None = None
    """Why it does not load: the cause in one line, then any traceback."""
    record: GameRecord | None = None
    fault: str | None = None
    """Why it forfeited, unless a busy machine may have been the cause."""
    build_log: str | None = None


@dataclass(frozen=True)
class UploadCheck(Job[Checked]):
    """A bot's build, its loading and a short game, in the first seat against a house bot."""

    would_replace: bool = False
    """Whether there is an entry to protect. Only then is a bot waited for that is merely slow."""


Play = Callable[[UploadCheck, Watcher], Awaitable[GameRecord]]


async def play_short_game(job: UploadCheck, play: Play) -> Checked:
    """Have `play` referee the game, on the quick clock and then perhaps on the real one."""
    own, opponent = job.spec.players
    is_hurried = job.spec.settings["move_ms"] > QUICK_MS
    players = own.model_copy(update={"move_ms": QUICK_MS}), opponent
    quick = replace(job, spec=replace(job.spec, players=players)) if is_hurried else job
    record = await _stopped_early(quick, play)
    if (forfeit := record.result.forfeit_of(0)) and is_hurried and not forfeit.loading:
        if forfeit.reason != "timeout" or job.would_replace:
            record = await _stopped_early(job, play)
        else:
            stopped = [Forfeit(seat=1, reason="resign", detail=STOPPED)]
            scores = record.result.scores
            record.result = Result(scores=scores, winner=0, reason="resign", forfeits=stopped)
    forfeit = record.result.forfeit_of(0)
    if forfeit and forfeit.loading:
        return Checked(forfeit.detail or "It did not load.")
    if not forfeit or (forfeit.reason == "timeout" and record.was_starved):
        return Checked(None, record)
    return Checked(None, record, forfeit.detail or f"It ended with: {forfeit.reason}.")


async def _stopped_early(job: UploadCheck, play: Play) -> GameRecord:
    timing = asyncio.ensure_future((stopper := _Stopper()).keep_time())
    try:
        return await play(job, stopper)
    finally:
        timing.cancel()


class _Stopper(Watcher):
    """Has the opponent resign once the bot has shown enough."""

    _referee: Referee | None = None

    def on_referee(self, referee: Referee) -> None:
        self._referee = referee

    def on_news(self, feed: GameFeed | FrozenFeed) -> None:
        assert self._referee
        own = [move for move in self._referee.moves if move["seat"] == 0]
        thought = sum(move["ms"] - move.get("starved_ms", 0) for move in own)
        if len(own) >= MOST_MOVES or thought >= QUICK_MS:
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
