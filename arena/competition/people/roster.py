"""A course's teams and their members, as a roster lists them. `campus` reads the files."""

import hashlib
import re
import unicodedata
from typing import Any, NamedTuple

from anyascii import anyascii

from arena.common.spreadsheets import Cell
from arena.competition.people.teams import MAX_NAME_LENGTH, is_reserved
from arena.storage.rows import Identifier as Identifier
from arena.storage.rows import Identity, Person
from arena.storage.rows import IdKind as IdKind

MAX_ROSTER_BYTES = 10 * 2**20
_INVITATION_COLUMNS = "name", "id", "email", "url", "token"
_NOBODY = {"name": "", "id": "", "email": ""}


class Member(NamedTuple):
    """A person in a team. What the roster does not say is empty."""

    name: str = ""
    id: str = ""
    """The first of `ids`, which is the one to show."""
    email: str = ""
    ids: tuple[Identifier, ...] = ()
    """All that they are known by. Exports and gradebooks may use any of them."""
    identity: Identity | None = None
    """Their account, if a campus's server has described them."""
    key: str | None = None
    """Their id in the store, if they come from there."""


class RosterTeam(NamedTuple):
    """A team in a roster."""

    name: str
    """Fit to be a name on a server. It depends on no other team's rows."""
    members: tuple[Member, ...]
    label: str = ""
    """Its name as the roster spells it; empty for a person with no team."""


def member_of(person: Person) -> Member:
    return Member(person.name, person.student_id, person.email, person.ids, key=person.id)


def texts_of(person: Person) -> list[str]:
    """Return all that a search may find a person by."""
    return [person.name, person.email, *(each.value for each in person.ids)]


def team_name(label: str) -> str:
    """The nearest name that a server allows: `Équipe 7` is `Equipe-7`."""
    spelt = anyascii(unicodedata.normalize("NFC", label)).replace("'", "")
    name = "-".join(re.findall(r"[A-Za-z0-9_.-]+", spelt)).lstrip(".-")
    if not name:
        return f"team-{_digest(label)}"
    if is_reserved(name):
        name = f"team-{name}"
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[:23]}-{_digest(label)}"


def name_for_one(member: Member) -> str:
    """A name for a team of one that does not give the person away."""
    # A team's name is public, and a person's is not. A spreadsheet may drop an id's zeros.
    return f"team-{_digest(member.id.lstrip('0') or member.email or member.name)}"


def _digest(text: str) -> str:
    return hashlib.sha256(spelling(text).encode(errors="replace")).hexdigest()[:8]


def spelling(text: str) -> str:
    """Return what is the same however a text's case and accents were typed."""
    return unicodedata.normalize("NFC", text).casefold()


def words_in(text: str) -> list[str]:
    """Return a text's runs of letters and digits, in lower case and without accents."""
    return re.findall("[a-z0-9]+", anyascii(text).lower())


def plain(text: str) -> str:
    return "".join(words_in(text))


def invitation_rows(invitations: dict[str, Any]) -> list[list[Cell]]:
    """Return a sheet for a mail merge, with a row a person, from what the API gives.

    Only a team with no known member gets its shared token.
    """
    teams = [*invitations["teams"], {"name": "", "members": invitations["without_team"]}]
    rows: list[list[Cell]] = [
        [team["name"], *(person[column] for column in _INVITATION_COLUMNS)]
        for team in teams
        for person in team["members"] or ([team | _NOBODY] if team["name"] else [])
    ]
    return [["team", *_INVITATION_COLUMNS], *rows]
