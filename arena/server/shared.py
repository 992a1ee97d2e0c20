"""What all the competitions on a server share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from arena.competition.clock import Clock
from arena.competition.teams import Teams
from arena.execution.local import LocalExecutor
from arena.runner.source import BotSource
from arena.server.settings import ServerSettings
from arena.server.workers import Workers
from arena.storage.store import Store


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
    executor: LocalExecutor
    scratch: Path
    """A folder that is this server's alone, and is emptied when it starts."""
    wake: Callable[[], None]
    """Tells the scheduler that some game may now be able to start."""
