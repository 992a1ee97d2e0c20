"""The workers of a server: one for each kind of slow work, so that none waits for another."""

import asyncio
import math
from functools import partial

from arena.execution.worker import Worker
from arena.storage.store import Store

_NICENESS = 10
_IDLE_SECONDS = 60
_PAGE_PATIENCE_SECONDS = 5
"""How long pages wait for a database that is down. All other work waits until it is back."""


class Workers:
    """Each has the store open. Those that are seldom needed end when they have been idle."""

    def __init__(self, store: Store) -> None:
        opening = partial(Store, store.location)
        worker = partial(Worker, partial(opening, patience=math.inf))
        self.pages = Worker(partial(opening, patience=_PAGE_PATIENCE_SECONDS), max_waiting=1000)
        self.ratings = worker(niceness=_NICENESS)
        self.pairing = worker(idle_seconds=_IDLE_SECONDS)
        self.uploads = worker(idle_seconds=_IDLE_SECONDS)
        self.exports = worker(max_waiting=2, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.diffs = worker(max_waiting=8, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.resumes = worker(idle_seconds=_IDLE_SECONDS)
        self.analysis = worker(max_waiting=8, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.variations = worker(max_waiting=16, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in vars(self).values()))
