"""What all the competitions on a server share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from arena.common.clock import Clock
from arena.competition.people.teams import Teams
from arena.execution.executor import Executor
from arena.execution.local import LocalExecutor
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
    wake: Callable[[], None]
    """Tells the scheduler that some game may now be able to start."""

    @property
    def executor(self) -> Executor:
        """Where a job runs, unless one of its players is connected to this server."""
        return self.cluster or self.local
