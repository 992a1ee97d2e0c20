"""What all the competitions on a server share."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from arena.common.clock import Clock
from arena.competition.people.teams import Teams
from arena.execution.local import LocalExecutor
from arena.execution.queue import JobQueue
from arena.packages.source import BotSource
from arena.server.settings import ServerSettings
from arena.server.workers import Workers
from arena.storage.store import Store

if TYPE_CHECKING:  # Dask is slow to import, and optional
    from arena.execution.cluster.executor import ClusterExecutor


@dataclass(frozen=True)
class Shared:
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
