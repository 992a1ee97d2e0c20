"""The values that are handed to the store. Importing them does not import SQLAlchemy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from arena.records.record import GameRecord

Role = Literal["student", "assistant", "teacher"]
Origin = Literal["registered", "roster", "made"]
"""How a team came to be: a name was registered, a roster listed it, or a student made it."""
KeyKind = Literal["own", "invitation", "link", "browser"]
"""One that its holder made or was given; a token or a link's for staff to send; or a browser's."""
IdKind = Literal["student", "canvas", "participant", "login", "github", "other"]
"""The registry's number, Canvas's user id, Moodle's number within one assignment, and so on."""


class Identifier(NamedTuple):
    """Something that a registry or a course system knows a person by."""

    kind: IdKind
    value: str


class Identity(NamedTuple):
    """An account at a campus's sign-in or in its course system."""

    issuer: str
    subject: str


class Person(NamedTuple):
    """Somebody in one competition. In another they are another person, with other keys."""

    id: str
    name: str = ""
    email: str = ""
    ids: tuple[Identifier, ...] = ()
    role: Role = "student"
    banned: bool = False
    withdrawn: bool = False
    identities: tuple[Identity, ...] = ()
    withdrawn_from: str | None = None
    """The id of the team that they were in as they were withdrawn, if any."""

    @property
    def student_id(self) -> str:
        """The first of `ids`, which is the one to show."""
        return self.ids[0].value if self.ids else ""

    @property
    def is_erased(self) -> bool:
        return not (self.name or self.email or self.ids or self.identities)

    @property
    def label(self) -> str:
        """What to call them."""
        account = self.identities and f"Account {self.identities[0].subject}"
        return self.name or self.email or self.student_id or account or self.id


class Team(NamedTuple):
    """Who hands in and plays, in one competition. Its id never changes, but its name may."""

    id: str
    name: str
    registered_at: str = ""
    origin: Origin = "registered"
    listed_as: str = ""
    """The name that a roster's label gives it."""
    label: str = ""
    """As the roster spells it."""
    banned: bool = False
    withdrawn: bool = False
    code: str | None = None
    """What joining it needs, if a student made it."""
    former_names: tuple[str, ...] = ()
    """No other team may take them, since its stored games have them."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.former_names


class Membership(NamedTuple):
    """A person's time in a team. Both are given by their ids."""

    person: str
    team: str
    since: str | None = None
    """None is from the start."""
    until: str | None = None
    number: int = 0
    """Its place among the competition's, from 0."""

    def holds_at(self, time: datetime) -> bool:
        has_begun = self.since is None or datetime.fromisoformat(self.since) <= time
        return has_begun and (self.until is None or time < datetime.fromisoformat(self.until))


class Key(NamedTuple):
    """What signs in a person, or else a team that shares it. Only its hash is kept."""

    id: str
    hash: str
    kind: KeyKind
    person: str | None
    team: str | None
    created_at: str
    label: str = ""
    salt: str | None = None
    """From which the server makes an invitation again."""

    @property
    def holder(self) -> str:
        return self.person or self.team or ""


class PeopleRows(NamedTuple):
    """Rows of one competition."""

    people: Sequence[Person] = ()
    teams: Sequence[Team] = ()
    memberships: Sequence[Membership] = ()
    keys: Sequence[Key] = ()


class PeopleChange(NamedTuple):
    """What is to be committed together."""

    added: PeopleRows
    changed: PeopleRows
    revoked: Sequence[Key]
    renamed: Mapping[str, str]
    """Teams' new names, by their old ones."""

    @property
    def is_empty(self) -> bool:
        return not any((*self.added, *self.changed, self.revoked))


class Erasure(NamedTuple):
    """What is to be taken out of a competition's rows."""

    person: Person
    """As they were."""
    teams: Mapping[str, str]
    """The new names of the teams that were named after them, by each former one."""


class DeadlineChange(NamedTuple):
    """A new deadline for a team or a person, by id, or with neither for everybody."""

    milestone: str
    team: str | None
    person: str | None
    until: str | None
    """None takes the earlier changes back."""
    replaces: str | None
    """For everybody's: the deadline that the competition's file had then."""
    reason: str
    author: str | None
    at: str | None
    """Release 2 did not note it."""


class Choice(NamedTuple):
    """A team's wish to have an upload count."""

    upload: int
    milestone: str | None
    """None is every one whose deadline is yet to come."""
    at: str
    after: int
    """The id of the team's last upload then, since several may share a second."""
    author: str | None = None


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
    sender: str | None = None
    """The id of the person who sent it. None for a team's shared token, or the secret."""
    milestone: str | None = None
    """The one that it was sent to count for, even if it is late."""
    reason: str | None = None
    """Why staff handed it in, if they did."""
    dated: str | None = None
    """When they say that it reached them."""
    file_name: str | None = None
    """As its sender had it."""
    note: str | None = None
    insists: bool | None = None
    """Whether it is to count even if it forfeits the short game of its check."""
    build_log: str | None = None
    moves: int | None = None
    """How many it made in that game. None if it has played none."""
    fault: str | None = None
    """Why it forfeited that game: the cause in one line, then any traceback."""


class Draft(NamedTuple):
    """Code that somebody has had in the site's editor, but for its text."""

    id: str
    revision: int
    author: str | None
    """A person's id. None for a team's shared token."""
    team: str | None
    """The one that may read it."""
    lines: int
    saved_at: str


class EntryChange(NamedTuple):
    """What is to be committed together for one team."""

    team: str
    claim: str | None = None
    """The version that its connected bot has on the ladder from now on, if any."""
    claimed_at: str | None = None
    """When that was claimed, if just now."""
    choice: Choice | None = None
    checked: Upload | None = None
    """An upload with a new status."""


class HostedGame(NamedTuple):
    """A game that a server has played, with the ladder that rates it, if any."""

    record: GameRecord
    competition: int
    ladder: int | None = None


@dataclass(frozen=True)
class Action:
    """A request that was made by staff, or with the organiser's secret."""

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
    person: str | None = None
    """The id of whoever made it. None for the secret."""


class Platform(NamedTuple):
    """A course system. Hosted schools share an issuer, so it takes the first three to name one."""

    issuer: str
    client_id: str
    deployment: str
    """Empty if its registration named none. The first course that is tied then does."""
    login_url: str
    token_url: str
    jwks_url: str
    audience: str = ""
    """Of a request for an access token, if that is not the `token_url`."""
    invitation: str = ""
    """The link by which it registered itself, which is thereby used up."""


class Course(NamedTuple):
    """A course on a platform. The addresses of services that it does not offer are empty."""

    issuer: str
    client_id: str
    deployment: str
    context: str
    """The platform's id for it."""
    title: str = ""
    members_url: str = ""
    line_items_url: str = ""
    line_item_url: str = ""
    """The gradebook's column that belongs to the link itself."""


class SentMark(NamedTuple):
    """The last try at putting a person's mark into a course's gradebook."""

    milestone: str
    person: str
    points: float
    most: float
    at: str
    state: Literal["sent", "refused", "waiting"]
    problem: str = ""


class BossMatch(NamedTuple):
    """The games of one version of a team's bot against one of a ladder's bosses."""

    name: str
    version: str
    level: int
    attempt: int
    """Which of the team's matches against that boss it is, from 1."""
    wins: int = 0
    draws: int = 0
    losses: int = 0
    won: bool | None = None
    """None while it is open."""
