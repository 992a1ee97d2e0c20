"""The values that are handed to the store. Importing them does not import SQLAlchemy."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from arena.records.record import GameRecord


class Team(NamedTuple):
    """Who signs in. Its token and its ban hold in every competition of the store."""

    name: str
    token_hash: str
    registered_at: str
    banned: bool = False
    invitation_hash: str | None = None
    """Of a second token, which the organiser sends out."""


class ListedTeam(NamedTuple):
    """A team on a competition's roster."""

    team: str
    listed_as: str
    """The name that the roster gives it, which may have been taken on the server."""
    label: str
    members: list[dict[str, Any]]


class Entry(NamedTuple):
    """A team in a competition."""

    team: str
    version: str | None = None
    """The one on the ladder: an upload's, or what a connected bot said it was."""
    upload: str | None = None
    """The version of the upload that plays for it, and that is marked."""
    settled: int = 0
    """The id of the last upload at the time when that was decided. Only a later one changes it."""
    deadline: str | None = None
    """Its own, if it has an extension."""


class Upload(NamedTuple):
    """A package as a team handed it in, and what came of its load check."""

    id: int
    team: str
    version: str
    received_at: str
    package: str
    """The SHA-256 hash of its file."""
    file: str
    size: int
    status: Literal["queued", "passed", "failed", "skipped"]
    problem: str | None = None
    copies: str | None = None
    """As JSON, the house bots whose code it has. None if that was not measured."""
    is_cleared: bool = False
    """Whether the organiser lets its version earn marks in spite of such code."""


class Draft(NamedTuple):
    """The code that a team last had in the site's editor."""

    source: str
    saved_at: str


class EntryChange(NamedTuple):
    """An entry as it is to be, with whatever must be committed together with that."""

    entry: Entry
    claimed_at: str | None = None
    """When a connected bot claimed the entry's version."""
    checked: Upload | None = None
    """An upload with a new status."""


class HostedGame(NamedTuple):
    """A game that a server has played, with the ladder that rates it, if any."""

    record: GameRecord
    competition: int
    ladder: int | None = None


@dataclass(frozen=True)
class Action:
    """A request that was made with the organiser's secret."""

    id: int
    at: str
    competition: str
    address: str
    """Where the request came from."""
    method: str
    path: str
    details: str
    """Its query and the keys of its body, in words."""
    status: int | None
    """Of the answer. None while it is under way, and if the server stopped before that."""
