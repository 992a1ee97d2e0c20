"""The values that are handed to the store. Importing them does not import SQLAlchemy."""

from typing import NamedTuple

from arena.records.record import GameRecord


class Team(NamedTuple):
    """Who signs in. Its token and its ban hold in every competition of the store."""

    name: str
    token_hash: str
    registered_at: str
    banned: bool = False


class Version(NamedTuple):
    """A bot as a team enters it: a package of files by their paths, or a connected bot's claim."""

    team: str
    version: str
    entered_at: str
    files: dict[str, bytes] | None = None


class HostedGame(NamedTuple):
    """A game that a server has played, with the ladder that rates it, if any."""

    record: GameRecord
    competition: int
    ladder: int | None = None
