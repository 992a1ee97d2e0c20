"""The marks as a sheet with a row a person, and as JSON with an entry a team."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from arena.common.spreadsheets import Cell
from arena.marking.changes import MarkingChange, changes_between
from arena.marking.record import MarkedAward, MarkedTeam, marking_before
from arena.marking.totals import Line, PersonMarks, Totals, WeightedTotal, add_up, author_name
from arena.storage.store import Store

_BESIDE = {"late": "late penalty", "adjustment": "adjustments"}
"""The columns for the lines that are no mark of the rubric. A sheet has those that it needs."""


class MemberJson(BaseModel):
    """A member, with marks that differ from the team's by what was given to them alone."""

    name: str
    id: str
    email: str
    total: float
    marks: dict[str, float]
    lines: list[Line]
    """Only those that the team as such lacks."""


class TeamJson(BaseModel):
    """A team's marks. Its dictionaries go by the title of a mark."""

    name: str
    version: str | None
    total: float
    marks: dict[str, float]
    lines: list[Line]
    problem: str | None
    copies: list[dict[str, Any]]
    held: bool
    unmatched: bool
    luck: dict[str, str]
    evidence: dict[str, str]
    tournaments: dict[str, list[str]]
    members: list[MemberJson]
    source: str | None


class MarksJson(BaseModel, json_schema_serialization_defaults_required=True):
    """A marking, with what staff have entered beside it."""

    marking: int | None = None
    """Its number. Null if nothing has been marked yet."""
    milestone: str | None = None
    marked_at: str | None = None
    marked_by: str | None = None
    trial: bool = False
    points: dict[str, float] = {}
    """What each mark is worth, by its title."""
    manual: list[str] = []
    previous: int | None = None
    changes: list[MarkingChange] = []
    """What differs from the `previous` marking, and why."""
    teams: list[TeamJson] = []


def marks_json(
    store: Store, totals: Totals, teams: Sequence[MarkedTeam] | None = None
) -> MarksJson:
    """Return a marking with all its teams, or with these."""
    before = marking_before(store, marking := totals.marking)
    changes = changes_between(before, marking) if before else []
    return MarksJson(
        marking=marking.number,
        milestone=marking.milestone,
        marked_at=marking.marked_at,
        marked_by=author_name(totals.directory, marking.marked_by),
        trial=marking.is_trial,
        points=marking.points,
        manual=marking.manual,
        previous=before.number if before else None,
        changes=changes,
        teams=[_team_json(totals, team) for team in (marking.teams if teams is None else teams)],
    )


def sheet_rows(totals: Totals) -> Iterator[list[Cell]]:
    """Yield the headings, then the people. A team with no members listed has one row."""
    people, titles = totals.people(), list(totals.marking.points)
    kinds = {line.kind for row in people for line in row.lines}
    beside = {kind: heading for kind, heading in _BESIDE.items() if kind in kinds}
    yield [
        *("team", "name", "id", "email", "version", "total", *titles, *beside.values()),
        *("problem", "luck", *(f"{title}: evidence" for title in (*titles, *beside.values()))),
        *("source", "marking"),
    ]
    for row in people:
        team, person = row.team, row.person
        luck = " ".join(f"{title}: {said}" for title, said in team.luck.items())
        reasons = (" ".join(_signed(it) for it in row.lines if it.kind == kind) for kind in beside)
        yield [
            *(team.name, person.name, person.id, person.email, team.version, row.total),
            *row.marks.values(),
            *map(row.sum_of, beside),
            *(team.problem, luck),
            *_evidence(row).values(),
            *reasons,
            *(team.source, totals.marking.number),
        ]


def weighted_rows(
    people: Sequence[WeightedTotal], weights: Mapping[str, float]
) -> Iterator[list[Cell]]:
    """Yield the headings, then each person's weighted total with its parts."""
    yield [
        *("team", "name", "id", "email", "weighted total"),
        *(f"{name}: weighted" for name in weights),
        *(f"{name}: total" for name in weights),
    ]
    for person, team, totals, parts in people:
        who = team, person.name, person.id, person.email
        yield [*who, add_up(parts.values()), *map(parts.get, weights), *map(totals.get, weights)]


def _team_json(totals: Totals, team: MarkedTeam) -> TeamJson:
    whole = totals.of(team)
    return TeamJson(
        name=team.name,
        version=team.version,
        total=whole.total,
        marks=whole.marks,
        lines=whole.lines,
        problem=team.problem,
        copies=team.copies,
        held=team.held,
        unmatched=team.unmatched,
        luck=team.luck,
        evidence=_evidence(whole),
        tournaments={title: _ids(team.awards.get(title)) for title in whole.marks},
        members=[_member_json(totals.of(team, person), whole) for person in team.members],
        source=team.source or None,
    )


def _member_json(own: PersonMarks, whole: PersonMarks) -> MemberJson:
    return MemberJson(
        **own.person.model_dump(include={"name", "id", "email"}),
        total=own.total,
        marks=own.marks,
        lines=[line for line in own.lines if line not in whole.lines],
    )


def _evidence(row: PersonMarks) -> dict[str, str]:
    said = {}
    for line in row.lines:
        if line.kind == "manual":
            said[line.title] = _signed(line)
        elif line.kind == "played":
            ids = ", ".join(_ids(row.team.awards[line.title]))
            said[line.title] = f"{line.reason} Games: {ids}." if ids else line.reason
    return said


def _signed(line: Line) -> str:
    signature = ", ".join(filter(None, [line.author, line.at and line.at[:10]]))
    return f"{line.reason} ({signature})" if signature else line.reason


def _ids(award: MarkedAward | None) -> list[str]:
    return [f"t{number}" for number in award.tournaments] if award else []
