"""Reading a course's teams and their members from a roster file."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from pathlib import Path

from arena.campus.roster_columns import Columns, columns_in, plain
from arena.campus.sheets import Sheet, read_sheets
from arena.common.errors import ArenaError, ArenaWarning
from arena.common.files import read_bytes
from arena.common.text import count, quote
from arena.competition.people.roster import (
    MAX_ROSTER_BYTES,
    Identifier,
    Member,
    RosterTeam,
    name_for_one,
    spelling,
    team_name,
)
from arena.competition.people.teams import MAX_NAMES

_TITLE_ROWS = 30
_NO_TEAM = {"nogroup", "nogroups", "defaultgroup"}  # as Moodle puts it
_NO_PERSON = {"pointspossible", "studenttest", "teststudent"}  # rows of a Canvas gradebook
_FOOTER = re.compile(
    r"#|```|(?:(?:grand )?total|count|sum|end of|exported|generated|printed)\b", re.I
)
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+", re.IGNORECASE)


def read_roster(path: Path) -> list[RosterTeam]:
    return parse_roster(read_bytes(path, MAX_ROSTER_BYTES), str(path))


def parse_roster(content: bytes, file: str) -> list[RosterTeam]:
    """Read the teams, in the order of their first rows. `file` is for messages."""
    if len(content) > MAX_ROSTER_BYTES:
        raise ArenaError(f"{file} is over {MAX_ROSTER_BYTES // 2**20} MB, the limit for a roster.")
    sheet, start, columns = _find_table(content, file)
    teams: dict[str, RosterTeam] = {}
    members: dict[str, list[Member]] = {}
    seen: dict[str, tuple[int, str, Member]] = {}
    for number, label, member in _rows(sheet, start, columns, file):
        name = team_name(label) if label else name_for_one(member)
        team = teams.setdefault(key := name.lower(), RosterTeam(name, (), label))
        if spelling(team.label) != spelling(label):
            raise ArenaError(
                f"{file}, row {number}: the teams {quote(team.label)} and {quote(label)} would "
                f"both be named {name}. Spell them alike if they are one, or rename one."
            )
        person = member.id.casefold() or member.email.casefold() or f"{key} {member.name}"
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
        said = f"{file} has {count(alone, 'row')} with no team. Each is taken as a team of one."
        warnings.warn(said, ArenaWarning, stacklevel=2)
    return [team._replace(members=tuple(members[key])) for key, team in teams.items()]


def _find_table(content: bytes, file: str) -> tuple[Sheet, int, Columns]:
    """The sheet whose headings say most, the number of their row, and their meanings."""
    found = []
    for sheet in read_sheets(content, file):
        heads = [(n, columns_in(row)) for n, row in enumerate(sheet.rows[:_TITLE_ROWS], 1)]
        if heads:
            found.append((sheet, *max(heads, key=lambda head: head[1].meanings)))
    most = max((columns.meanings for _, _, columns in found), default=0)
    if not most:
        raise ArenaError(
            f"{file} has no row of headings. Put one above the people, like: team,name,id,email"
        )
    best, *others = (each for each in found if each[2].meanings == most)
    if others and best[0].name:
        raise ArenaError(
            f"{file} has a roster on both the sheets {quote(best[0].name)} and "
            f"{quote(others[0][0].name)}. Put everybody on one, and hide or remove the other."
        )
    return best


def _rows(
    sheet: Sheet, start: int, columns: Columns, file: str
) -> Iterator[tuple[int, str, Member]]:
    """Each row's number, team and person."""
    headings, body = sheet.rows[start - 1], sheet.rows[start:]
    # Moodle always has the column ID number, even where nobody has one.
    used = Columns(
        *([at for at in each if any(any(row[at : at + 1]) for row in body)] for each in columns)
    )
    for number, row in enumerate(body, start + 1):
        filled = [cell for cell in row if cell]
        if not filled or row == headings:
            continue
        if any(row[len(headings) :]):
            raise ArenaError(
                f"{file}, row {number}, has more cells than there are headings. "
                "Put a name with a comma in it in quotes."
            )
        label, member = _read_row(row + [""] * (len(headings) - len(row)), used)
        is_bare = len(filled) <= 2 and "@" not in member.email and columns.meanings > len(filled)
        if plain(member.name) in _NO_PERSON or (is_bare and _FOOTER.match(filled[0])):
            continue
        if _ROUNDED.fullmatch(member.id):
            raise ArenaError(
                f"{file}, row {number}: a spreadsheet has rounded the id to {member.id}. "
                "Export the list again, with that column as text."
            )
        if label or any(member):
            yield number, label, member


def _read_row(row: list[str], columns: Columns) -> tuple[str, Member]:
    team, whole, first, last, email, number = (row[each[0]] if each else "" for each in columns)
    if first and last:
        name = f"{first} {last}"
    elif first and first not in whole:  # beside a first name, the column Name is the last
        name = f"{first} {whole}"
    else:
        name = whole if last in whole else f"{whole} {last}"
    ids = tuple(Identifier("other", row[at]) for at in columns.id if row[at])
    member = Member(unicodedata.normalize("NFC", name.strip()), number, email, ids)
    return "" if plain(team) in _NO_TEAM else team, member
