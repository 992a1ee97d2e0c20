"""The settings of a server, as against those of the competitions that it hosts."""

from dataclasses import dataclass, field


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
    house_games: int | None = field(default=None, kw_only=True)
    """How many games house bots may play against connections at once, all together."""
    cluster: str | None = None
    """The address of a Dask scheduler, whose workers build and play the uploads."""
