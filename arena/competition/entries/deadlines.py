"""The deadlines that hold: the file's, as teachers have moved and extended them. Pure."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from arena.competition.milestones import Milestone
from arena.competition.people.directory import Directory
from arena.competition.settings import CompetitionSettings
from arena.storage.rows import DeadlineChange, Membership, Person

State = Literal["upcoming", "open", "late", "closed"]


class Deadlines:
    """Each milestone's deadline for everybody and for each team, and whose work it freezes.

    Teams go by name. Make a new one when the changes or the people have changed.
    """

    def __init__(
        self, settings: CompetitionSettings, changes: Sequence[DeadlineChange], people: Directory
    ) -> None:
        self.settings = settings
        self._people = people
        self.changes = in_force(changes)
        self._usual = {each.name: each.deadline for each in settings.milestones}
        self._extended: dict[tuple[str, str], datetime] = {}
        for change in self.changes:
            until = _time(change.until)
            if change.person:
                # A team has a person's extension for as long as it has the person.
                for membership in people.memberships_of(people.people[change.person]):
                    if not membership.since or _time(membership.since) <= until:
                        left = _time(membership.until) if membership.until else until
                        self._extend(change.milestone, membership.team, min(until, left))
            elif change.team:
                self._extend(change.milestone, change.team, until)
            elif is_of_this_file(change, settings):
                self._usual[change.milestone] = until

    def usual(self, milestone: Milestone) -> datetime | None:
        return self._usual[milestone.name]

    def of(self, team: str | None, milestone: Milestone) -> datetime | None:
        """Return a team's deadline, or with None everybody's."""
        usual = self.usual(milestone)
        return usual and max(usual, self._extended.get((milestone.name, team or ""), usual))

    def is_extended(self, team: str) -> bool:
        return any(self.of(team, each) != self.usual(each) for each in self.settings.milestones)

    def closes(self, team: str | None, milestone: Milestone) -> datetime | None:
        """Return when the team's late window ends, or without one its deadline."""
        return milestone.closes(self.of(team, milestone), self.settings.zone)

    def state(self, team: str | None, milestone: Milestone, at: datetime) -> State:
        if milestone.opens and at < milestone.opens:
            return "upcoming"
        lateness = milestone.lateness(at, self.of(team, milestone), self.settings.zone)
        return "closed" if lateness is None else "late" if lateness.days else "open"

    def those(self, state: State, team: str | None, at: datetime) -> list[Milestone]:
        """Return the milestones that are in a state for a team, by its deadlines."""
        return [each for each in self.in_order(team) if self.state(team, each, at) == state]

    def in_order(self, team: str | None) -> list[Milestone]:
        # Only a competition's one milestone can be without a deadline.
        return sorted(self.settings.milestones, key=lambda each: self.of(team, each) or 0)

    def current(self, team: str | None, at: datetime) -> Milestone:
        """Return the milestone that a team has to mind now."""
        due = (each for state in _BY_URGENCY for each in self.those(state, team, at))
        return next(due, self.in_order(team)[-1])

    def members(self, milestone: Milestone) -> dict[str, list[Person]]:
        """Return the people whose work each team's entry is. Nobody is in two teams."""
        usual, people = self.usual(milestone), self._people
        staffed = {each.team for each in people.memberships if _holds(each, usual)}
        members = defaultdict(list)
        for person in people.people.values():
            if team := self._team_for(milestone, people.memberships_of(person), staffed):
                members[people.teams[team].name].append(person)
        return members

    def _team_for(
        self, milestone: Milestone, memberships: list[Membership], staffed: set[str]
    ) -> str | None:
        """Return the id of a person's team. `staffed` had members at everybody's deadline."""
        usual, teams = self.usual(milestone), self._people.teams
        at_its_deadline = (
            s for s in memberships if _holds(s, self.of(teams[s.team].name, milestone))
        )
        at_the_usual = (each for each in memberships if _holds(each, usual))
        if membership := next(at_its_deadline, None) or next(at_the_usual, None):
            return membership.team
        # A latecomer shares no work that was frozen before they came.
        for membership in memberships:
            if usual and membership.since and (joined := _time(membership.since)) > usual:
                is_in_time = self.state(teams[membership.team].name, milestone, joined) != "closed"
                return membership.team if is_in_time or membership.team not in staffed else None
        return None

    def _extend(self, milestone: str, team: str, until: datetime) -> None:
        key = milestone, self._people.teams[team].name
        self._extended[key] = max(until, self._extended.get(key, until))


_BY_URGENCY: tuple[State, ...] = ("open", "late", "upcoming")


def in_force(changes: Sequence[DeadlineChange]) -> list[DeadlineChange]:
    """Return the last change for each subject, unless that took the earlier ones back."""
    latest = {(each.milestone, each.team, each.person): each for each in changes}
    return [each for each in latest.values() if each.until]


def is_of_this_file(change: DeadlineChange, settings: CompetitionSettings) -> bool:
    """Whether the file still has the deadline that a teacher moved. If not, the file is newer."""
    moved = change.milestone, _time(change.replaces)
    return any((each.name, each.deadline) == moved for each in settings.milestones)


def _holds(membership: Membership, at: datetime | None) -> bool:
    """Whether a person is in the team at a time; with None, now."""
    return membership.holds_at(at) if at else membership.until is None


def _time(text: str | None) -> datetime:
    return datetime.fromisoformat(text or "")
