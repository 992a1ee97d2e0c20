"""Where jobs run. Every executor has the same `run`, and only the queue decides when to call it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from arena.execution.job import Job, Result
from arena.execution.slots import GAMES, Slots, slots_for
from arena.execution.ticket import Attempt
from arena.packages.source import BotSource
from arena.referee.feed import FrozenFeed, GameFeed
from arena.referee.referee import Referee


class Watcher:
    """Follows a game while it is played. No method may block."""

    def on_referee(self, referee: Referee) -> None:
        """Take hold of a game that is about to begin, if it is refereed in this process."""

    def on_news(self, feed: GameFeed | FrozenFeed) -> None:
        """Hear how the game stands: at each move, or from a cluster a few times a second."""


class Executor(ABC):
    """Runs jobs somewhere: on this event loop, in worker processes or on a cluster."""

    batch_seconds = 0.0
    """About how much play to send at once. With 0, games go one by one."""

    def __init__(self, concurrency: int) -> None:
        self.concurrency = concurrency
        """How many jobs of one pool it has room for. A cluster's changes."""

    @abstractmethod
    async def run(
        self, jobs: Sequence[Job[Result]], watcher: Watcher | None = None
    ) -> list[Result]:
        """Run jobs of the same bots now, and once. Raises ArenaFault if the arena is at fault."""

    def slots_for(self, bots: Sequence[BotSource], pool: str = GAMES) -> Slots:
        return slots_for(bots, pool, self.concurrency)

    def attempt(self, jobs: Sequence[Job[Result]], pool: str = GAMES) -> Attempt[list[Result]]:
        """Describe a run of these jobs to the queue."""
        return Attempt(partial(self.run, jobs), self.slots_for(jobs[0].bots, pool))
