"""The workers of a server: one for each kind of slow work, so that none waits for another."""

import asyncio
from functools import partial

from arena.execution.worker import Worker
from arena.storage.store import Store

_NICENESS = 10
_IDLE_SECONDS = 60


class Workers:
    """Each has the store open. Those that are seldom needed end when they have been idle."""

    def __init__(self, store: Store) -> None:
        # Left to the server alone: before SQLite 3.51.3, two that checkpoint can lose a commit.
        worker = partial(Worker, partial(Store, store.path, checkpoints=False))
        self.pages = worker(max_waiting=1000)
        self.ratings = worker(niceness=_NICENESS)
        self.pairing = worker(idle_seconds=_IDLE_SECONDS)
        self.uploads = worker(idle_seconds=_IDLE_SECONDS)
        self.exports = worker(max_waiting=2, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.resumes = worker(idle_seconds=_IDLE_SECONDS)
        self.analysis = worker(max_waiting=8, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in vars(self).values()))
