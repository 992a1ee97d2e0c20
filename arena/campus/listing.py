"""A table with a row a person: a roster, a grading worksheet or a gradebook."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from arena.campus import moodle
from arena.campus.roster_columns import Columns, columns_in, id_kinds
from arena.campus.sheets import Sheet, read_sheets
from arena.common.errors import ArenaError
from arena.common.files import read_bytes
from arena.common.text import quote
from arena.competition.people.roster import MAX_ROSTER_BYTES, Identifier, IdKind, Member, plain

_TITLE_ROWS = 30
_NO_PERSON = {"pointspossible", "studenttest", "teststudent"}  # rows of a Canvas gradebook
_FOOTER = re.compile(
    r"#|```|(?:(?:grand )?total|count|sum|end of|exported|generated|printed)\b", re.I
)
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+", re.IGNORECASE)


class Row(NamedTuple):
    """A person in a table, or a team whose people it does not give."""

    number: int
    """From 1, as a spreadsheet counts."""
    member: Member
    label: str
    """Their team, group or groups, as the table has it."""
    late: timedelta | None = None
    """By how much a Moodle worksheet says that their hand-in was late."""


class Listing(NamedTuple):
    """The people in a file, and where they stand in it."""

    file: str
    """For messages."""
    sheet: Sheet
    headings: list[str]
    columns: Columns
    """Those that are read: of several for one thing the best, and none that is empty."""
    rows: list[Row]

    @property
    def is_worksheet(self) -> bool:
        """Whether it is Moodle's, for one assignment."""
        return any(kind == "participant" for row in self.rows for kind, _ in row.member.ids)

    @property
    def is_anonymous(self) -> bool:
        """Whether it has nothing but Moodle's numbers for people."""
        return all(
            not member.email
            and (not member.name or moodle.is_anonymous(member.name))
            and all(kind == "participant" for kind, _ in member.ids)
            for _, member, _, _ in self.rows
        )

    @property
    def ignored(self) -> list[str]:
        """The headings of the columns that say something about people, and are not read."""
        read = {at for each in self.columns for at in each}
        cells = (self.sheet.rows[row.number - 1] for row in self.rows)
        filled = {at for row in cells for at, cell in enumerate(row) if cell}
        return [self.headings[at] or f"column {at + 1}" for at in sorted(filled - read)]


def read_listing(path: Path) -> Listing:
    return parse_listing(read_bytes(path, MAX_ROSTER_BYTES), str(path))


def parse_listing(content: bytes, file: str) -> Listing:
    if len(content) > MAX_ROSTER_BYTES:
        raise ArenaError(f"{file} is over {MAX_ROSTER_BYTES // 2**20} MB, the limit for a roster.")
    sheet, start, columns = _find_table(content, file)
    headings, body = sheet.rows[start - 1], sheet.rows[start:]
    listing = Listing(file, sheet, headings, _columns_to_read(columns, body), [])
    listing.rows.extend(_rows(listing, start, columns.meanings))
    if not listing.is_worksheet:
        listing.columns.status.clear()
    return listing


def _find_table(content: bytes, file: str) -> tuple[Sheet, int, Columns]:
    """Return the sheet whose headings say most, the number of their row, and their meanings."""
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


def _columns_to_read(columns: Columns, body: list[list[str]]) -> Columns:
    # Moodle always has the column ID number, even where nobody has one.
    filled = {at for row in body for at, cell in enumerate(row) if cell}
    used = Columns(*([at for at in each if at in filled] for each in columns))
    best = Columns(*(each[:1] for each in used))._replace(id=used.id)
    if best.team:
        return best._replace(group=[], groups=[])
    return best._replace(groups=[]) if best.group else best


def _rows(listing: Listing, start: int, meanings: int) -> Iterator[Row]:
    file, headings, kinds = listing.file, listing.headings, id_kinds(listing.headings)
    read = {at for each in listing.columns for at in each}
    for number, cells in enumerate(listing.sheet.rows[start:], start + 1):
        filled = [cell for cell in cells if cell]
        if not filled or cells == headings:
            continue
        if any(cells[len(headings) :]):
            raise ArenaError(
                f"{file}, row {number}, has more cells than there are headings. "
                "Put a name with a comma in it in quotes."
            )
        row = _read_row(number, cells + [""] * (len(headings) - len(cells)), listing.columns, kinds)
        member = row.member
        told = sum(bool(cell) for at, cell in enumerate(cells) if at in read)
        is_bare = told <= 2 and "@" not in member.email and meanings > told
        if plain(member.name) in _NO_PERSON or (is_bare and _FOOTER.match(filled[0])):
            continue
        if _ROUNDED.fullmatch(member.id):
            raise ArenaError(
                f"{file}, row {number}: a spreadsheet has rounded the id to {member.id}. "
                "Export the list again, with that column as text."
            )
        if row.label or any(member):
            # A rounded id is the same for many people.
            ids = tuple(each for each in member.ids if not _ROUNDED.fullmatch(each.value))
            yield row._replace(member=member._replace(ids=ids))


def _read_row(number: int, cells: list[str], columns: Columns, kinds: dict[int, IdKind]) -> Row:
    team, group, groups, whole, first, last, email, _, status = (
        cells[each[0]] if each else "" for each in columns
    )
    if first and last:
        name = f"{first} {last}"
    elif first and first not in whole:  # beside a first name, the column Name is the last
        name = f"{first} {whole}"
    else:
        name = whole if last in whole else f"{whole} {last}"
    ids = tuple(
        Identifier("participant" if moodle.participant_number(cells[at]) else kinds[at], cells[at])
        for at in columns.id
        if cells[at]
    )
    name = unicodedata.normalize("NFC", name.strip())
    in_worksheet = any(kind == "participant" for kind, _ in ids)
    return Row(
        number,
        Member(name, ids[0].value if ids else "", email, ids),
        moodle.group_name(team or group or groups, in_worksheet=in_worksheet),
        moodle.lateness(status) if in_worksheet else None,
    )
