"""A competition's markings, for its staff."""

from base64 import b64encode
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from arena.common.errors import ArenaError
from arena.common.spreadsheets import write_sheet
from arena.common.text import has_words
from arena.competition.milestones import Milestone
from arena.competition.rubric import ManualMark
from arena.competition.settings import Competition, CompetitionSettings
from arena.marking.basis import settings_now, why_out_of_date
from arena.marking.changes import MarkingChange
from arena.marking.record import MarkedAward, MarkedTeam, Marking, find_marking
from arena.marking.returning import fill_in, gradebook_for
from arena.marking.sheet import MarksJson, marks_json, sheet_rows, weighted_rows
from arena.marking.totals import (
    Totals,
    author_name,
    directory_of,
    latest_markings,
    weighted_totals,
    weights_of,
)
from arena.protocol.refusal import not_found
from arena.storage.store import Store
from arena.tournament.plan import MAX_GAMES
from arena.web.queries.games import GameList, game_summary


class MarkingQuery(NamedTuple):
    """Which marking is asked for. With neither, it is the latest that is no trial."""

    competition: Competition
    marking: int | None
    milestone: str | None


class ListedMarking(BaseModel):
    marking: int
    milestone: str
    marked_at: str
    marked_by: str
    trial: bool
    released_at: str | None
    released_by: str | None


class MarkedMilestone(BaseModel):
    name: str
    label: str
    manual: dict[str, float]
    """What each mark that staff enter is worth now, by its title."""


class Marks(MarksJson):
    """A marking as `arena grade --json` prints it, and how it stands today."""

    out_of_date: list[MarkingChange]
    """All that has changed since, of what it rests on."""
    markings: list[ListedMarking]
    """All of the competition's, the oldest first."""
    milestones: list[MarkedMilestone]
    found: int = 0
    """How many teams fit, of which `teams` may be one page."""
    unmatched: int = 0
    """How many of all its hand-ins match nobody."""


class PersonTotal(BaseModel):
    name: str
    id: str
    email: str
    team: str
    total: float
    """The sum of the parts, out of 100."""
    parts: dict[str, float]
    totals: dict[str, float]


class WeightedTotals(BaseModel):
    """Everybody's marks across the milestones. Its dictionaries go by a milestone's name."""

    weights: dict[str, float]
    """As percentages."""
    markings: dict[str, int]
    """Those that it adds up. A milestone that has none counts for nothing so far."""
    people: list[PersonTotal]


class FilledGradebook(BaseModel):
    """A course system's sheet with a marking's totals in it."""

    marking: int
    content: str
    """The file, in base 64."""
    notes: list[str]
    """What was done, and then whatever to look into."""


def marks(
    store: Store, wanted: MarkingQuery, find: str = "", offset: int = 0, limit: int | None = None
) -> Marks:
    """Return a marking, with one page of the teams that have these words."""
    name, marking = wanted.competition.settings.name, marking_for(store, wanted)
    totals = Totals(store, marking) if marking else None
    directory = totals.directory if totals else directory_of(store, name)
    releases = {each.marking: each for each in store.releases.listed(name)}
    listed = [
        ListedMarking(
            marking=row.number,
            milestone=row.milestone,
            marked_at=row.marked_at,
            marked_by=author_name(directory, row.marked_by),
            trial=row.is_trial,
            released_at=release.at if (release := releases.get(row.number)) else None,
            released_by=author_name(directory, release.author) if release else None,
        )
        for row in store.markings.listed(name)
    ]
    milestones = list(map(_described, settings_to_show(wanted.competition).milestones))
    if not (marking and totals):
        return Marks(out_of_date=[], markings=listed, milestones=milestones)
    fits = has_words(find)
    found = [team for team in marking.teams if not find or fits(*_texts_of(team))]
    return Marks(
        **dict(marks_json(store, totals, found[offset:][:limit])),
        out_of_date=why_out_of_date(store, wanted.competition, marking, directory),
        markings=listed,
        milestones=milestones,
        found=len(found),
        unmatched=len(marking.unmatched),
    )


def revision(store: Store) -> int:
    return store.markings.revision()


def marking_for(store: Store, wanted: MarkingQuery) -> Marking | None:
    settings, milestone = settings_to_show(wanted.competition), wanted.milestone
    if milestone is not None:
        milestone = settings.milestone(milestone).name
    return find_marking(store, settings.name, wanted.marking, milestone)


def write_marks(store: Store, wanted: MarkingQuery, file: Path) -> None:
    write_sheet(file, list(sheet_rows(Totals(store, _existing(store, wanted)))))


def write_gradebook(
    store: Store, wanted: MarkingQuery, file: Path, *, content: bytes, name: str, column: str | None
) -> None:
    """Write `FilledGradebook` as JSON, given a gradebook's content and its file's name."""
    marking, settings = _existing(store, wanted), settings_to_show(wanted.competition)
    gradebook = gradebook_for(settings, marking.milestone, content, name, column)
    filled, notes = fill_in(gradebook, Totals(store, marking))
    if why_out_of_date(store, wanted.competition, marking):
        notes.append(f"Marking {marking.number} is out of date.")
    answer = FilledGradebook(
        marking=marking.number, content=b64encode(filled).decode(), notes=notes
    )
    file.write_text(answer.model_dump_json(), "utf-8")


def evidence(store: Store, wanted: MarkingQuery, team: str, title: str) -> GameList:
    """Return the games that one mark of one team rests on, in their order."""
    found = (each.awards.get(title) for each in _existing(store, wanted).teams if each.name == team)
    if not (award := next(found, None)):
        raise not_found("This marking has no such team, or no such played mark.")
    return GameList(games=list(map(game_summary, games_of_award(store, award))), next_before=None)


def games_of_award(store: Store, award: MarkedAward) -> list[Any]:
    own = set(award.games)
    rows = (
        row
        for number in award.tournaments
        for row in store.games.summaries(MAX_GAMES, None, number, None)
        if row.id in own
    )
    return sorted(rows, key=lambda row: row.id)


def totals(store: Store, competition: Competition) -> WeightedTotals:
    settings = settings_now(competition)
    weights, markings = weights_of(settings), latest_markings(store, settings)
    return WeightedTotals(
        weights=weights,
        markings={marking.milestone: marking.number for marking in markings},
        people=[
            PersonTotal(
                **row.person.model_dump(include={"name", "id", "email"}),
                team=row.team,
                total=row.total,
                parts=row.parts,
                totals=row.totals,
            )
            for row in weighted_totals(store, markings, weights)
        ],
    )


def write_totals(store: Store, competition: Competition, file: Path) -> None:
    settings = settings_now(competition)
    people = weighted_totals(store, latest_markings(store, settings), weights_of(settings))
    write_sheet(file, list(weighted_rows(people, weights_of(settings))))


def settings_to_show(competition: Competition) -> CompetitionSettings:
    try:
        return settings_now(competition)
    except ArenaError:  # a slip in the file must not hide the marks, and `out_of_date` names it
        return competition.settings


def _texts_of(team: MarkedTeam) -> list[str]:
    return [team.name, *(text for it in team.members for text in (it.name, it.id, it.email))]


def _described(milestone: Milestone) -> MarkedMilestone:
    manual = {mark.title: mark.points for mark in milestone.marks if isinstance(mark, ManualMark)}
    return MarkedMilestone(name=milestone.name, label=milestone.label, manual=manual)


def _existing(store: Store, wanted: MarkingQuery) -> Marking:
    if not (marking := marking_for(store, wanted)):
        raise not_found("There are no marks yet. Mark on the staff's page, or with `arena grade`.")
    return marking
