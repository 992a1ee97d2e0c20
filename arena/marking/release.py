"""Releasing a marking, and whose marks in a released one are whose."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from pydantic import BaseModel, Field

from arena.common.errors import ArenaError
from arena.common.text import count, shorten
from arena.competition.entries.download import handed_in
from arena.competition.settings import Competition, CompetitionSettings
from arena.marking.basis import marked_people, settings_now, why_out_of_date
from arena.marking.record import MarkedPerson, MarkedTeam, Marking, find_marking
from arena.marking.totals import ALL, PersonMarks, Totals, add_up, latest_markings
from arena.protocol.messages import Label
from arena.protocol.refusal import not_found
from arena.storage.releases import Release
from arena.storage.store import Store


class ReleaseRequest(BaseModel, extra="forbid"):
    """Which marks to show to the students."""

    milestone: Label | None = Field(None, description="Needed once several have been marked.")
    marking: int | None = Field(None, ge=1, description="Refuse unless this is still the latest.")
    dry_run: bool = Field(False, description="Only say what a release would show.")


class Released(BaseModel):
    """What came of a release, or would."""

    milestone: str
    marking: int
    people: int
    """How many have marks in it. A team with no members listed counts as one."""
    is_new: bool
    """False if the marking had been released already."""
    notes: list[str]
    """What a teacher may want to see to."""


class MarksReader(NamedTuple):
    """Whoever asks for their marks, by ids in the store: a person, or else a team's token."""

    person: str | None
    team: str | None
    people_revision: int | None = None
    """That of the server's people as they ask. With it, what is read can serve the next student."""


class ReleasedTotals(NamedTuple):
    """What the students of one milestone see as their totals."""

    marking: int
    most: float
    totals: dict[str, float]
    """By each person's id in the store."""


class ReleasedMarking:
    """A marking as its students see it."""

    def __init__(self, store: Store, release: Release, following: Release | None) -> None:
        """Read it with all that staff have entered, up to the release that took its place."""
        marking = find_marking(store, release.competition, release.marking)
        assert marking is not None
        self.release, self.marking = release, marking
        self.totals = Totals(store, marking, until=following.last_adjustment if following else ALL)

    def of(self, student: MarksReader) -> PersonMarks | None:
        """Return a student's marks, going by the members that the marking has frozen.

        A shared token opens its team's only while nobody else has joined, who may hold it too.
        """
        places = self._places
        if student.person:
            return self.totals.of(*places[student.person]) if student.person in places else None
        directory = self.totals.directory
        today = directory.members(directory.teams[student.team or ""])
        if not today:
            own = [team for team in self.marking.teams if team.key == student.team]
            return self.totals.of(own[0]) if own and not own[0].members else None
        first, *others = (places.get(each.id, (None,))[0] for each in today)
        if first and first.key in (student.team, None) and all(it is first for it in others):
            return self.totals.of(first)
        return None

    def everybody(self) -> dict[str, PersonMarks]:
        return {person: self.totals.of(*place) for person, place in self._places.items()}

    @cached_property
    def _places(self) -> dict[str, tuple[MarkedTeam, MarkedPerson]]:
        """Return where each person is in the marking, by their id in the store."""
        places = [(team, member) for team in self.marking.teams for member in team.members]
        found = {member.key: (team, member) for team, member in places if member.key}
        # Files may have been marked before a server knew the class.
        if unknown := [(team, member) for team, member in places if not member.key]:
            now = marked_people(self.totals.directory)(member.as_member() for _, member in unknown)
            found = {it.key: at for it, at in zip(now, unknown, strict=True) if it.key} | found
        return found


def released_markings(
    store: Store, competition: str, milestone: str, reader: MarksReader | None = None
) -> Iterator[ReleasedMarking]:
    """Yield a milestone's released markings: the one that counts, and then those before it."""
    following, read = None, {}
    if reader and reader.people_revision is not None:
        read = _read_so_far(store, competition, reader.people_revision, store.markings.revision())
    for each in reversed(store.releases.listed(competition)):
        if each.milestone == milestone:
            if (each, following) not in read:
                read[each, following] = ReleasedMarking(store, each, following)
            yield read[each, following]
            following = each


@lru_cache(maxsize=4)
def _read_so_far(*state: object) -> dict[tuple[Release, Release | None], ReleasedMarking]:
    """Return the cache for one state of the store, since a whole class asks at once."""
    return {}


def released_totals(store: Store, competition: str, milestone: str) -> ReleasedTotals | None:
    """Return each person's total for a milestone, unless none of its markings is released."""
    if not (released := next(released_markings(store, competition, milestone), None)):
        return None
    totals = {person: marks.total for person, marks in released.everybody().items()}
    return ReleasedTotals(released.marking.number, add_up(released.marking.points.values()), totals)


def release(
    store: Store, competition: Competition, request: ReleaseRequest, author: str, at: str
) -> Released:
    """Show a milestone's latest marking to its students. That cannot be taken back."""
    settings = settings_now(competition)
    marking = _marking_meant(store, settings, request)
    if unmatched := marking.unmatched:
        names = shorten(", ".join(each.name for each in unmatched), 300)
        raise ArenaError(
            f"Marking {marking.number} is held, as nobody knows whose these hand-ins are: {names}. "
            "Somebody with no hand-in may be owed their marks. Settle each under [hand-ins] in the "
            "competition's file, and mark again."
        )
    people = Totals(store, marking).people()
    notes = list(_notes(store, competition, marking, people, at))
    row = Release(settings.name, marking.milestone, marking.number, author, at)
    is_new = all(each.marking != marking.number for each in store.releases.listed(settings.name))
    return Released(
        milestone=marking.milestone,
        marking=marking.number,
        people=len(people),
        is_new=is_new if request.dry_run else store.releases.add(row),
        notes=notes,
    )


def _marking_meant(store: Store, settings: CompetitionSettings, request: ReleaseRequest) -> Marking:
    if request.milestone is None:
        found = latest_markings(store, settings)
    else:
        name = settings.milestone(request.milestone).name
        found = list(filter(None, [find_marking(store, settings.name, milestone=name)]))
    if not found:
        raise not_found(
            "There are no marks to release, and a trial never is. "
            "Mark on the staff's page, or with `arena grade`."
        )
    if len(found) > 1:
        names = ", ".join(each.milestone for each in found)
        raise ArenaError(f"Several milestones have been marked: {names}. Say which to release.")
    if request.marking not in (None, latest := found[0].number):
        raise ArenaError(f"Only the latest marking can be released, and that is now {latest}.")
    return found[0]


def _notes(
    store: Store, competition: Competition, marking: Marking, people: list[PersonMarks], at: str
) -> Iterator[str]:
    if changes := why_out_of_date(store, competition, marking):
        more = f" And {count(len(changes) - 1, 'other change')}." if changes[1:] else ""
        yield f"Marking {marking.number} is out of date. {changes[0]}{more}"
    if waiting := sum(any(line.author is None for line in row.lines) for row in people):
        yield f"A manual mark has yet to be entered for {count(waiting, 'person', 'people')}."
    if held := [team.name for team in marking.teams if team.held]:
        yield f"These get nothing, for a withheld bot's code: {shorten(', '.join(held), 300)}."
    settings, now = settings_now(competition), datetime.fromisoformat(at)
    teams = handed_in(store, settings, settings.milestone(marking.milestone))
    if still_open := sum(bool(each.closes and now < each.closes) for each in teams):
        yield f"{count(still_open, 'team')} may still hand in, and would then play new games."
