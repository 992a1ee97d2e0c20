"""The interface through which the command line and the server run every job."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Coroutine, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from arena.execution.job import Job, Result
from arena.execution.limiter import Limiter, Places
from arena.packages.source import BotSource
from arena.referee.referee import GameVoided

_ATTEMPTS = 5


class Executor(ABC):
    """Runs jobs somewhere: on this event loop, in worker processes, on a cluster or on a server."""

    batch_seconds = 0.0
    """About how much play to send at once. With 0, games go one by one."""
    commits = False
    """Whether it stores each game itself, as a server must before the players hear the result."""

    def __init__(self, concurrency: int) -> None:
        self.limiter = Limiter(concurrency)

    async def capacity(self, bots: int) -> int:
        """How many batches a tournament of so many bots should give it at once just now."""
        return self.limiter.concurrency

    def places_for(self, bots: Sequence[BotSource], pool: str = "games") -> Places:
        return self.limiter.places_for(bots, pool)

    async def run(self, job: Job[Result]) -> Result:
        return (await self.run_batch([job]))[0]

    async def run_batch(self, jobs: Sequence[Job[Result]]) -> list[Result]:
        """Run jobs of the same bots once there is room, and again if the arena was at fault."""
        async with self.limiter.hold(self.places_for(jobs[0].bots, jobs[0].pool)):
            for _ in range(_ATTEMPTS - 1):
                with suppress(GameVoided):
                    return await self.attempt(jobs)
            return await self.attempt(jobs)

    @abstractmethod
    async def attempt(self, jobs: Sequence[Job[Result]]) -> list[Result]:
        """Run them now, and once. Raises GameVoided if the arena is at fault."""


@asynccontextmanager
async def failing_together() -> AsyncIterator[asyncio.TaskGroup]:
    """A task group that raises only its first error, since jobs tend to fail for one cause."""
    try:
        async with asyncio.TaskGroup() as group:
            yield group
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


async def run_together(work: Iterable[Coroutine[Any, Any, Result]]) -> list[Result]:
    """Like `gather`, but the first error cancels the rest."""
    async with failing_together() as group:
        tasks = [group.create_task(each) for each in work]
    return [task.result() for task in tasks]
