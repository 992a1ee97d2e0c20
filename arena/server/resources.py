"""What all the competitions on a server share."""

import asyncio
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from arena.common.clock import Clock
from arena.competition.people.teams import Teams
from arena.execution.local import LocalExecutor
from arena.execution.queue import JobQueue
from arena.execution.worker import Worker
from arena.packages.source import BotSource
from arena.server.settings import ServerSettings
from arena.storage.store import Store

if TYPE_CHECKING:  # Dask is slow to import, and optional
    from arena.execution.cluster.executor import ClusterExecutor

_NICENESS = 10
_IDLE_SECONDS = 60
_PAGE_PATIENCE_SECONDS = 5
"""How long pages wait for a database that is down. All other work waits until it is back."""


class Workers:
    """A process for each kind of slow work, so that none waits for another.

    Each has the store open. Those that are seldom needed end when they have been idle.
    """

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


@dataclass(frozen=True)
class ServerResources:
    """The store, the teams and the machine."""

    store: Store
    settings: ServerSettings
    clock: Clock
    teams: Teams
    house: Mapping[tuple[str, str], BotSource]
    """The house bots, by game and name."""
    workers: Workers
    local: LocalExecutor
    cluster: "ClusterExecutor | None"
    scratch: Path
    """A folder that is this server's alone, and is emptied when it starts."""
    queue: JobQueue
    """Its executor is the cluster if there is one, and otherwise `local`."""
