"""Reading a course's teams and their members from a roster file."""

import re
from collections.abc import Collection, Sequence

from arena.campus.groups import with_teams
from arena.campus.listing import Listing, Row, parse_listing
from arena.campus.matching import HandIn, key_of
from arena.common.errors import ArenaError, warn
from arena.common.text import count, quote, shorten
from arena.competition.people.roster import (
    Member,
    RosterTeam,
    name_for_one,
    plain,
    spelling,
    team_name,
)
from arena.competition.people.teams import MAX_NAMES


def parse_roster(
    content: bytes, file: str, *, groups: Sequence[str] | None = None, known: Collection[str] = ()
) -> list[RosterTeam]:
    """Read the teams, in the order of their first rows.

    `file` is for messages, `groups` is the key `team-groups`, and `known` are the teams so far.
    """
    listing = parse_listing(content, file)
    name_ignored_columns(listing)
    return teams_in(listing, groups, known)


def name_ignored_columns(listing: Listing) -> None:
    if ignored := listing.ignored:
        said = f"{listing.file}: ignored {count(len(ignored), 'column')}: "
        warn(f"{said}{shorten(', '.join(ignored), 500)}.")


def teams_in(
    listing: Listing,
    groups: Sequence[str] | None = None,
    known: Collection[str] = (),
    hand_ins: Sequence[HandIn] = (),
) -> list[RosterTeam]:
    """Return a listing's teams. Any hand-ins help to tell which of its groups those are."""
    file = listing.file
    teams: dict[str, RosterTeam] = {}
    members: dict[str, list[Member]] = {}
    labels: dict[str, str] = {}
    seen: dict[object, tuple[int, str, Member]] = {}
    for row in with_teams(listing, groups, known, hand_ins):
        number, member, label, _ = row
        unique = _told_apart(listing, row)
        name = team_name(label) if label else name_for_one(unique)
        team = teams.setdefault(key := name.lower(), RosterTeam(name, (), label))
        if spelling(team.label) != spelling(label):
            raise _alike(file, row, team.label, f"would both be named {name}")
        alike = labels.setdefault(_without_slips(name), label) if label else ""
        if spelling(alike) != spelling(label) and not (alike in known and label in known):
            raise _alike(file, row, alike, "differ only in punctuation, spaces or zeros")
        person = unique.id.casefold() or member.email.casefold() or f"{key} {member.name}"
        earlier, earlier_key, same = seen.setdefault(person, (number, key, member))
        if earlier == number:
            members.setdefault(key, []).extend([member] if any(member) else [])
        elif earlier_key != key or plain(same.name) != plain(member.name):
            raise ArenaError(
                f"{file}: rows {earlier} and {number} both have {quote(member.id or member.email)}"
                ", but differ in team or name. Give each person one row."
            )
        elif not (label or member.id or member.email):
            raise ArenaError(
                f"{file}: rows {earlier} and {number} are both {quote(member.name)}. "
                "Remove one, or add an id column that tells them apart."
            )
    if not 1 <= len(teams) <= MAX_NAMES:
        raise ArenaError(f"{file} lists {len(teams):,} teams. A roster has 1 to {MAX_NAMES:,}.")
    alone = sum(not team.label for team in teams.values())
    if 0 < alone < len(teams):
        warn(f"{file} has {count(alone, 'row')} with no team. Each is taken as a team of one.")
    return [team._replace(members=tuple(members[key])) for key, team in teams.items()]


def _told_apart(listing: Listing, row: Row) -> Member:
    """Return a row's person, with the kind in an id that stands in for the one that others have.

    It may be the same number as somebody's in the usual column.
    """
    member, cells = row.member, listing.sheet.rows[row.number - 1]
    if not member.id or any(cells[listing.columns.id[0] :][:1]):
        return member
    return member._replace(id="" if member.email else " ".join(member.ids[0]))


def _without_slips(name: str) -> str:
    """Return what `Owls` and `Owls.` have in common, but not `1.1` and `11`."""
    return " ".join(map(key_of, re.split("(?<=[0-9])[-_.]+(?=[0-9])", name))) or name


def _alike(file: str, row: Row, other: str, how: str) -> ArenaError:
    return ArenaError(
        f"{file}, row {row.number}: the teams {quote(other)} and {quote(row.label)} {how}. "
        "Spell them alike if they are one, or rename one."
    )
