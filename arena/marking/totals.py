"""Each person's marks: a marking's, with manual marks, penalties and adjustments beside them.

A total is always the sum of the lines that are shown.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pydantic import ConfigDict, with_config

from arena.competition.people.directory import Directory
from arena.competition.rubric import DECIMALS, part_of
from arena.competition.settings import CompetitionSettings
from arena.marking.record import MarkedPerson, MarkedTeam, Marking, find_marking
from arena.storage.markings import Adjustment
from arena.storage.store import Store

LATE, ADJUSTMENT = "Late penalty", "Adjustment"
ALL = 2**62
"""Above the id of any adjustment."""
_Whose = tuple[str | None, str | None]
"""A team, or a person."""


@with_config(ConfigDict(json_schema_serialization_defaults_required=True))
@dataclass(frozen=True)
class Line:
    """One part of a total."""

    kind: Literal["played", "manual", "late", "adjustment"]
    title: str
    points: float
    reason: str
    author: str | None = None
    """None for a manual mark that nobody has entered yet."""
    at: str | None = None
    """When staff entered it. The other lines are as old as their marking."""
    replaces: tuple["Line", ...] = ()
    """What had been entered for a manual mark before, the oldest first."""


class PersonMarks(NamedTuple):
    """What one person has for a milestone. With an empty `person`, what a team as such has."""

    team: MarkedTeam
    person: MarkedPerson
    lines: list[Line]

    @property
    def marks(self) -> dict[str, float]:
        """The points for each mark of the rubric, by its title."""
        return {it.title: it.points for it in self.lines if it.kind in ("played", "manual")}

    @property
    def total(self) -> float:
        return add_up(line.points for line in self.lines)

    def sum_of(self, kind: str) -> float:
        return add_up(line.points for line in self.lines if line.kind == kind)


class Totals:
    """Adds up the marks of a marking's teams and people."""

    def __init__(self, store: Store, marking: Marking, until: int | None = None) -> None:
        """Read what staff entered up to an id; by default until the next marking took its place."""
        self.marking = marking
        self.directory = directory_of(store, marking.competition)
        later = (
            row.last_adjustment
            for row in store.markings.listed(marking.competition)
            if row.number > marking.number and row.milestone == marking.milestone
            if not row.is_trial
        )
        until = next(later, ALL) if until is None else until
        rows = store.markings.adjustments(marking.competition, marking.milestone, until)
        self._entered: dict[_Whose, dict[int, Adjustment]] = defaultdict(dict)
        for at, row in enumerate(rows):
            self._entered[row.team, row.person][at] = row

    def people(self) -> list[PersonMarks]:
        """Return a row for each person, and one for each team that has no members listed."""
        teams = self.marking.teams
        return [
            self.of(team, person) for team in teams for person in team.members or [MarkedPerson()]
        ]

    def of(self, team: MarkedTeam, person: MarkedPerson | None = None) -> PersonMarks:
        """Return a person's marks, or a team's without what was given to single members."""
        marking, entered = self.marking, self._entered_for(team, person)
        by = author_name(self.directory, marking.marked_by)
        lines = [
            Line("played", title, award.points, award.reason, by)
            if (award := team.awards.get(title))
            else self._manual(title, entered)
            for title in marking.points
        ]
        if team.penalty:
            played = add_up(award.points for award in team.awards.values())
            lost = 0 - part_of(played, team.penalty / 100)
            reason = f"{team.lateness}."
            lines.append(Line("late", LATE, lost, reason, "the late rule"))
        lines += (self._line(row) for row in entered if row.title is None)
        return PersonMarks(team, person or MarkedPerson(), lines)

    def _entered_for(self, team: MarkedTeam, person: MarkedPerson | None) -> list[Adjustment]:
        keys: list[_Whose] = [(each, None) for each in team.known_as]
        keys += [(None, each) for each in (person.known_as if person else ())]
        found = {at: row for key in keys for at, row in self._entered.get(key, {}).items()}
        return [found[at] for at in sorted(found)]

    def _manual(self, title: str, entered: Sequence[Adjustment]) -> Line:
        if not (lines := [self._line(row) for row in entered if row.title == title]):
            return Line("manual", title, 0, "It has not been marked yet.")
        return replace(lines[-1], replaces=tuple(lines[:-1]))

    def _line(self, row: Adjustment) -> Line:
        details = row.points, row.reason, author_name(self.directory, row.author), row.at
        if row.title is None:
            return Line("adjustment", ADJUSTMENT, *details)
        return Line("manual", row.title, *details)


class WeightedTotal(NamedTuple):
    """One person's marks across the milestones."""

    person: MarkedPerson
    team: str
    """Their latest."""
    totals: dict[str, float]
    parts: dict[str, float]
    """Each milestone's total as a share of its weight. Both go by the milestone's name."""

    @property
    def total(self) -> float:
        return add_up(self.parts.values())


def weights_of(settings: CompetitionSettings) -> dict[str, float]:
    """Return the percentage of the weighted total that each milestone with a rubric is worth."""
    weights = {each.name: each.weight for each in settings.milestones if each.marks}
    whole = sum(weights.values())
    return {name: 100 * weight / whole if whole else 0 for name, weight in weights.items()}


def latest_markings(store: Store, settings: CompetitionSettings) -> list[Marking]:
    found = (find_marking(store, settings.name, milestone=m.name) for m in settings.milestones)
    return list(filter(None, found))


def weighted_totals(
    store: Store, markings: Iterable[Marking], weights: Mapping[str, float]
) -> list[WeightedTotal]:
    """Return everybody's weighted total, out of 100, given a marking for each milestone."""
    found: dict[str, WeightedTotal] = {}
    for marking in markings:
        name = marking.milestone
        for row in Totals(store, marking).people():
            key = row.person.identity or f"team {row.team.key or row.team.name}"
            so_far = found.get(key, WeightedTotal(row.person, "", {}, {}))
            found[key] = own = so_far._replace(person=row.person, team=row.team.name)
            own.totals[name] = row.total
            own.parts[name] = part_in_total(row.total, marking, weights.get(name, 0))
    return list(found.values())


def part_in_total(total: float, marking: Marking, weight: float) -> float:
    """Return what somebody's total for a milestone adds to their weighted total."""
    most = sum(marking.points.values())
    return round(weight * total / most, 2) if most else 0


def directory_of(store: Store, competition: str) -> Directory:
    """Return a competition's people. It has none if no server has hosted it."""
    hosted = store.competitions.find(competition)
    return Directory(store.people.load(hosted.id if hosted else 0))


def author_name(directory: Directory, author: str) -> str:
    person = directory.people.get(author)
    return person.label if person else author


def add_up(points: Iterable[float]) -> float:
    """Return a sum without the error of binary fractions. No part has more decimals than it."""
    return round(sum(points), DECIMALS) + 0.0
