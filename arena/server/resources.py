"""What all the competitions on a server share."""

import asyncio
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from arena.campus.visits import Visits
from arena.common.clock import Clock
from arena.competition.rotation import Rotation
from arena.execution.local import LocalExecutor
from arena.execution.queue import JobQueue
from arena.execution.worker import Worker
from arena.packages.capped import LARGE_BYTES
from arena.packages.source import BotSource
from arena.server.platforms import Platforms
from arena.storage.store import Store

if TYPE_CHECKING:  # Dask is slow to import, and optional
    from arena.execution.cluster.executor import ClusterExecutor

_NICENESS = 10
_IDLE_SECONDS = 60
_PAGE_PATIENCE_SECONDS = 5
"""How long pages wait for a database that is down. All other work waits until it is back."""


@dataclass(frozen=True)
class ServerSettings:
    """What the machine allows, and who is let in. None of it is kept in the store."""

    concurrency: int
    """How many games of uploaded bots run at once; and as many of a heavy house bot."""
    no_sandbox: str | None
    """Why uploaded code cannot run here, if it cannot."""
    join_code: str | None = field(repr=False)
    """What registering needs, if anything, in a competition that has no code of its own."""
    secret: str = field(repr=False)
    """The organiser's."""
    invitation_key: str = field(repr=False)
    lti_key: Path = field(default=Path(), kw_only=True)
    """The file of the key with which it signs its requests to course systems."""
    house_games: int | None = field(default=None, kw_only=True)
    """How many games house bots may play against connections at once, all together."""
    cluster: str | None = None
    """The address of a Dask scheduler, whose workers build and play the uploads."""
    rotation: Rotation | None = None
    """The store's backups, if the server makes any."""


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
        self.large_uploads = worker(idle_seconds=_IDLE_SECONDS)
        self.exports = worker(max_waiting=2, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.diffs = worker(max_waiting=8, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.backups = worker(niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.marking = worker(max_waiting=4, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.resumes = worker(idle_seconds=_IDLE_SECONDS)
        self.analysis = worker(max_waiting=8, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.api = worker(max_waiting=100, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)
        self.variations = worker(max_waiting=16, niceness=_NICENESS, idle_seconds=_IDLE_SECONDS)

    def for_upload(self, size: int) -> Worker[Store]:
        """Return the worker for an upload. Decoding a large one stops all threads of a process."""
        return self.large_uploads if size > LARGE_BYTES else self.uploads

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in vars(self).values()))


@dataclass(frozen=True)
class ServerResources:
    """The store and the machine."""

    store: Store
    settings: ServerSettings
    clock: Clock
    house: Mapping[tuple[str, str], BotSource]
    """The house bots, by game and name."""
    workers: Workers
    local: LocalExecutor
    cluster: "ClusterExecutor | None"
    platforms: Platforms
    visits: Visits
    scratch: Path
    """A folder that is this server's alone, and is emptied when it starts."""
    queue: JobQueue
    """Its executor is the cluster if there is one, and otherwise `local`."""
