"""The executor for more cores than one event loop can feed: several workers, each with a loop."""

import asyncio
import math
from collections.abc import Sequence
from functools import partial
from typing import Self

from arena.execution.executor import Executor, Watcher
from arena.execution.job import Job, Result
from arena.execution.local import LocalExecutor
from arena.execution.worker import Worker

GAMES_PER_LOOP = 4


class WorkerExecutor(Executor):
    """Passes each job to a worker's LocalExecutor. It works inside its context."""

    def __init__(self, concurrency: int, cores: int) -> None:
        super().__init__(concurrency)
        count = math.ceil(min(concurrency, cores) / GAMES_PER_LOOP)
        open_executor = partial(LocalExecutor, math.ceil(concurrency / count))
        self.workers = [Worker(open_executor) for _ in range(count)]

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*(worker.close() for worker in self.workers))

    async def run(
        self, jobs: Sequence[Job[Result]], watcher: Watcher | None = None
    ) -> list[Result]:
        # The least busy is mostly the one that has just played these bots, and has their processes.
        worker = min(self.workers, key=lambda each: len(each.calls))
        return await worker.call(LocalExecutor.run, jobs)
