"""Filling marks into a Moodle grading worksheet or a Canvas gradebook."""

import codecs
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode
from typing import NamedTuple

from arena.campus.identity import same_people
from arena.campus.listing import Listing, Row, parse_listing
from arena.campus.roster_columns import is_canvas_gradebook
from arena.common.errors import ArenaError
from arena.common.text import count, quote, shorten
from arena.competition.people.roster import Member, plain

_GRADE = re.compile(
    "grade|bewertung|note|calificacion|cijfer|beoordeling|valutazione|avaliacao|nota|qualificacio"
)
_MAXIMUM = re.compile(".*ma(?:x|ss)im.*|bestwertung|scale|skala|bareme|escala|schaal|scala")
_LOCKED = {"no", "non", "nein", "nee", "nao"}
_ASSIGNMENT = re.compile(r"(.*) \(([0-9]+)\)")
_COMPUTED = re.compile("(?:Current|Final|Override) (?:Score|Points|Grade)")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]{3})*?(?:([.,])([0-9]{1,2}|[0-9]{4,}))?")
_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Grade(NamedTuple):
    """One person's total."""

    person: Member
    points: float | None
    """None while their hand-in may be one that matches nobody."""


class Filled(NamedTuple):
    """A gradebook with the marks in it."""

    content: bytes
    notes: list[str]
    """What was done, and then whatever the user should look into."""


@dataclass(frozen=True)
class Gradebook:
    """A course system's sheet, and the column that the marks are for."""

    content: bytes
    listing: Listing
    column: int
    out_of: float | None
    """None if the user has taken that out of the file."""
    has_decimal_comma: bool

    def filled(self, grades: Sequence[Grade], full_marks: float) -> Filled:
        """Return the file with the grades, which are out of `full_marks`, in its column."""
        file, rows = self.listing.file, self.listing.rows
        places = same_people([row.member for row in rows], [each.person for each in grades])
        if all(at is None for at in places):
            raise ArenaError(
                f"Nobody in {file} is among those who were marked. Check that it is this "
                "assignment's, and that it and the roster have an id, address or name in common."
            )
        cells, remarks = {}, dict[str, list[str]]()
        for row, at in zip(rows, places, strict=True):
            text, remark = self._entry(row, None if at is None else grades[at], full_marks)
            if text:
                cells[row.number - 1] = text
            if remark:
                remarks.setdefault(remark, []).append(_called(row.member))
        found = set(places)
        if absent := [_called(each.person) for at, each in enumerate(grades) if at not in found]:
            remarks[f"Marked, but not found in {file}"] = absent
        heading, people = self.listing.headings[self.column], count(len(rows), "person", "people")
        notes = [f"Filled in {quote(heading)} for {len(cells):,} of {people}."]
        if self.out_of is None:
            notes.append(f"It has no maximum, so check that the assignment's is {full_marks:g}.")
        elif self.out_of != full_marks:
            notes.append(f"The marks are out of {full_marks:g}, scaled here to {self.out_of:g}.")
        notes += [f"{why}: {shorten('; '.join(who), 1000)}." for why, who in remarks.items()]
        return Filled(_with_cells(self.content, self.listing, self.column, cells), notes)

    def _entry(self, row: Row, grade: Grade | None, full_marks: float) -> tuple[str, str]:
        """Return what goes into a person's cell, if anything, and what to say of that."""
        if grade is None:
            return "", "Left as they were, since they match nobody who was marked"
        if grade.points is None:
            return "", "Left as they were, until the hand-ins that match nobody are settled"
        if _cell(self.listing, row.number, self.column).upper() in ("EX", "N/A"):
            return "", "Left as they were, since Canvas has them as excused or takes no grade"
        most = self.out_of or full_marks
        points, remark = round(grade.points * most / (full_marks or 1), 2), ""
        if self.listing.is_worksheet:
            if plain(_cell(self.listing, row.number, self.column + 2)) in _LOCKED:
                return "", "Left as they were, since Moodle has locked their grades"
            if not 0 <= points <= most:
                points = min(max(points, 0), most)
                remark = f"Cut to the range from 0 to {most:g}, since Moodle takes no other"
        text = f"{points + 0.0:.2f}"
        return text.replace(".", ",") if self.has_decimal_comma else text, remark


def parse_gradebook(
    content: bytes, file: str, column: str | None = None, titles: Sequence[str] = ()
) -> Gradebook:
    """Read a sheet to fill in. Canvas's assignment is `column`, or else one with such a title."""
    listing = parse_listing(content, file)
    if listing.sheet.separator is None:
        raise ArenaError(
            f"{file} is a workbook, and Moodle and Canvas import only CSV. Give the .csv file as "
            "it was downloaded."
        )
    if listing.is_worksheet:
        at, most = _moodle_column(listing, column)
    elif is_canvas_gradebook(listing.headings):
        at, most = _canvas_column(listing, column, titles)
    else:
        raise ArenaError(
            f"{file} is neither a Moodle grading worksheet, which has a column of identifiers "
            "like Participant 311, nor a Canvas gradebook, whose columns start Student, ID, ..., "
            "Section. Download it again, and keep those columns."
        )
    if most is None:
        return Gradebook(content, listing, at, None, has_decimal_comma=False)
    found = _NUMBER.fullmatch(most.replace(" ", ""))
    whole = found and re.sub("[.,]", "", found[0][: found.start(1) if found[1] else None])
    if not found or not (out_of := float(f"{whole}.{found[2] or 0}")):
        raise ArenaError(
            f"{file} has {quote(listing.headings[at])} out of {quote(most)}. Have the assignment "
            "graded in points, give it a maximum, and download the file again."
        )
    return Gradebook(content, listing, at, out_of, found[1] == ",")


def _moodle_column(listing: Listing, typed: str | None) -> tuple[int, str | None]:
    """Return where the grades go, and their maximum as it is written."""
    keys = list(map(plain, listing.headings))
    grade = next((at for at, key in enumerate(keys) if _GRADE.fullmatch(key)), None)
    if grade is None:
        raise ArenaError(
            f"{listing.file} has no column Grade. Download the worksheet again, in English if "
            "its language is not known here."
        )
    if typed is not None and plain(typed) != keys[grade]:
        raise ArenaError(f"Moodle takes grades only from {quote(listing.headings[grade])}.")
    most = next((at for at, key in enumerate(keys) if _MAXIMUM.fullmatch(key)), None)
    if most is None:
        return grade, None
    return grade, mode(_cell(listing, row.number, most) for row in listing.rows)


def _canvas_column(
    listing: Listing, typed: str | None, titles: Sequence[str]
) -> tuple[int, str | None]:
    file, headings = listing.file, listing.headings
    if "Section" not in headings:
        raise ArenaError(f"Canvas would not import {file} without its column Section. Keep it.")
    rows = enumerate(listing.sheet.rows, 1)
    possible = next((n for n, row in rows if "pointspossible" in map(plain, row[:2])), 0)
    after = list(enumerate(headings))[headings.index("Section") + 1 :]
    # Canvas makes a new assignment of a column that has no number.
    assignments = {
        at: set(map(plain, (heading, *(found.groups() if found else ()))))
        for at, heading in after
        if heading and not _COMPUTED.search(heading)
        for found in [_ASSIGNMENT.fullmatch(heading)]
    }
    numbered = [at for at in assignments if _ASSIGNMENT.fullmatch(headings[at])]
    if not assignments:
        raise ArenaError(f"{file} has no assignment. Publish one in Canvas, and export again.")
    fits: list[int] = []
    for title in titles if typed is None else [typed]:
        fits = fits or [at for at, names in assignments.items() if plain(title) in names]
    if typed is None:
        fits = fits or numbered
    if len(fits) != 1:
        listed = shorten(", ".join(quote(headings[at]) for at in assignments), 1000)
        raise ArenaError(f"Say which column of {file} the marks are for (--column): {listed}.")
    return fits[0], _cell(listing, possible, fits[0]) if possible else None


def _cell(listing: Listing, number: int, column: int) -> str:
    return "".join(listing.sheet.rows[number - 1][column : column + 1])


def _called(person: Member) -> str:
    return person.name or person.id or person.email


def _with_cells(content: bytes, listing: Listing, column: int, cells: dict[int, str]) -> bytes:
    """Return a CSV file with other texts in one column. `cells` are by their rows, from 0."""
    # Separators and quotes are single bytes in every other encoding that is read.
    encoding = _ENCODINGS.get(content[:2], "latin-1")
    text, separator = content.decode(encoding, "surrogatepass"), listing.sheet.separator or ","
    start = len(codecs.BOM_UTF8) if content.startswith(codecs.BOM_UTF8) else encoding != "latin-1"
    field = re.compile(
        rf'((?: *"(?:[^"]++|"")*+"?)?[^{separator}\r\n]*)([{separator}]|\r\n?|\n|\Z)'
    )
    parts, row, at = [text[:start]], 0, 0
    for found in field.finditer(text, start):
        cell, end = found.groups()
        if row in cells and (at == column or (at < column and end != separator)):
            new = f'"{cells[row]}"' if separator in cells[row] or cell[:1] == '"' else cells[row]
            cell = new if at == column else cell + separator * (column - at) + new
        parts += [cell, end]
        row, at = (row, at + 1) if end == separator else (row + 1, 0)
    filled = "".join(parts).encode(encoding, "surrogatepass")
    _check(filled, listing, column, cells)
    return filled


def _check(filled: bytes, listing: Listing, column: int, cells: dict[int, str]) -> None:
    """Refuse unless each text can be read back in its own row."""
    with warnings.catch_warnings(action="ignore"):  # they have been given once
        try:
            again = parse_listing(filled, listing.file)
            if all(_cell(again, row + 1, column) == text for row, text in cells.items()):
                return
        except (ArenaError, IndexError):
            pass
    raise ArenaError(f"{listing.file} cannot be filled in as it is saved. Save it as UTF-8 CSV.")
