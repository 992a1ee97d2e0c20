"""What the organiser decided about a competition."""

from dataclasses import dataclass, field
from typing import Any

from arena.games.base import Game
from arena.runner.source import Sandbox


@dataclass(frozen=True)
class ServerSettings:
    game: Game
    settings: dict[str, Any]
    start_ms: int
    absent_ms: int
    """How long a tournament waits for an entrant that is not connected."""
    concurrency: int
    """How many games of uploaded bots run at once; and as many of a heavy house bot."""
    sandbox: Sandbox
    no_sandbox: str | None
    """Why uploaded code cannot run here, if it cannot."""
    join_code: str | None = field(repr=False)
    """What registering needs, if anything."""
    secret: str = field(repr=False)
    """The organiser's."""
