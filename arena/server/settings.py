"""The settings of a server, as against those of the competition that it hosts."""

from dataclasses import dataclass, field

from arena.runner.source import Sandbox


@dataclass(frozen=True)
class ServerSettings:
    """What the machine allows, and who is let in. None of it is kept in the store."""

    concurrency: int
    """How many games of uploaded bots run at once; and as many of a heavy house bot."""
    sandbox: Sandbox
    no_sandbox: str | None
    """Why uploaded code cannot run here, if it cannot."""
    join_code: str | None = field(repr=False)
    """What registering needs, if anything."""
    secret: str = field(repr=False)
    """The organiser's."""
