"""What staff may know of a competition's deadlines, and how a teacher changes them."""

from collections.abc import AsyncIterable, Callable
from datetime import datetime

from pydantic import BaseModel

from arena.common.dates import parse_moment, parse_moment_or_span
from arena.common.errors import ArenaError
from arena.common.text import nearest, quote
from arena.competition.entries.deadlines import is_of_this_file
from arena.competition.entries.uploads import Purpose
from arena.competition.milestones import Milestone
from arena.protocol.refusal import not_found
from arena.server.hosted.milestones import MilestoneTimes, times_of
from arena.server.hosted.team import HostedTeam, Submitted
from arena.server.parts import CompetitionParts
from arena.storage.rows import DeadlineChange, Person, Team


class ChangedDeadline(BaseModel):
    """An extension, or everybody's deadline as a teacher has moved it."""

    subject: str | None
    """What to call the team or person in a request. None is everybody."""
    label: str | None
    team: str | None
    """The team that it is for, or that the person is in."""
    until: datetime
    reason: str
    author: str | None
    at: str | None


class StaffMilestone(MilestoneTimes):
    """A milestone as the staff see it."""

    in_file: datetime | None
    """The deadline that the competition's file has."""
    moved: ChangedDeadline | None
    extensions: list[ChangedDeadline]


class StaffMilestones(BaseModel):
    timezone: str | None
    milestones: list[StaffMilestone]


class NewDeadline(BaseModel):
    """What came of changing a deadline."""

    label: str | None
    """Whose it is. None is everybody's."""
    team: str | None
    milestone: str
    deadline: datetime
    notes: list[str]


class StaffDeadlines:
    """A competition's deadlines, for one of its staff or for the holder of the secret."""

    def __init__(self, parts: CompetitionParts, person: Person | None) -> None:
        self._parts = parts
        self._person = person
        self._settings = parts.competition.settings
        self._timetable = parts.timetable

    def overview(self) -> StaffMilestones:
        deadlines, milestones = self._timetable.deadlines, []
        everybodys = times_of(deadlines, None, self._parts.resources.clock.utc())
        for milestone, times in zip(self._settings.milestones, everybodys, strict=True):
            changes = [each for each in deadlines.changes if each.milestone == milestone.name]
            moved = (c for c in changes if c.replaces and is_of_this_file(c, self._settings))
            milestones.append(
                StaffMilestone(
                    **dict(times),
                    in_file=milestone.deadline,
                    moved=next(map(self._described, moved), None),
                    extensions=[self._described(each) for each in changes if not each.replaces],
                )
            )
        return StaffMilestones(timezone=self._settings.timezone, milestones=milestones)

    async def change(
        self, subject: str | None, until: str, name: str | None, reason: str
    ) -> NewDeadline:
        """Change the deadline of a team or person, or with no `subject` everybody's."""
        whose = None if subject is None else self._team_or_person(subject)
        milestone, people = self._timetable.meant(name), self._parts.enrolment
        time = parse_moment_or_span(until, "The deadline", self._settings.zone)
        team = people.team_of(whose) if isinstance(whose, Person) else whose
        before = self._entry_of(team, milestone)
        await self._timetable.change(whose, milestone, time, reason, self._person)
        notes = []
        if team and (after := self._entry_of(team, milestone)) != before:
            notes.append(f"What counts for {team.name} has changed from {before} to {after}.")
        if isinstance(whose, Person) and team and len(people.members(team)) > 1:
            notes.append(f"A team hands in together, so this holds for all of {team.name}.")
        return NewDeadline(
            label=_label(whose),
            team=team.name if team else None,
            milestone=milestone.name,
            deadline=self._timetable.deadline_of(whose, milestone),
            notes=notes,
        )

    async def submit(
        self,
        team: HostedTeam,
        body: AsyncIterable[bytes],
        seconds_since_data: Callable[[], float],
        *,
        name: str | None,
        reason: str,
        received: str | None,
        wait: bool,
    ) -> Submitted:
        """Hand in for a team. It counts as in time, or as of when staff `received` it."""
        milestone, zone, dated = self._timetable.meant(name), self._settings.zone, None
        if not (reason := " ".join(reason.split())):
            raise ArenaError("Give the reason why staff hand this in. The team will see it.")
        if received is not None:
            dated = parse_moment(received, "The time of receipt", zone)
            if dated > self._parts.resources.clock.utc():
                raise ArenaError(f"The time of receipt, {dated.isoformat()}, is yet to come.")
            deadline = self._timetable.deadlines.of(team.name, milestone)
            if milestone.lateness(dated, deadline, zone) is None:
                raise ArenaError(
                    f"Received at {dated.isoformat()}, it is too late to count. "
                    "Leave the time out to count it as in time."
                )
        sender = self._person.id if self._person else None
        purpose = Purpose(sender, milestone.name, reason, dated.isoformat() if dated else None)
        return await team.hand_in(body, seconds_since_data, wait, lambda _: purpose)

    def _team_or_person(self, text: str) -> Team | Person:
        people = self._parts.enrolment
        team, person = people.team_known_as(text), people.person_known_as(text)
        if team and person and people.team_of(person) != team:
            raise ArenaError(
                f"{quote(text)} is a team's name, and the id of {person.label}. "
                f"For the team write {team.id}, and for the person {person.id}."
            )
        if found := team or person:
            return found
        meant = nearest(text, [each.name for each in people])
        hint = f"Did you mean {meant}?" if meant else "A person goes by their id or address."
        raise not_found(f"There is no team or person called {quote(text)}. {hint}")

    def _entry_of(self, team: Team | None, milestone: Milestone) -> str:
        if not (counted := team and self._parts.entries.of(team.name).entry(milestone)):
            return "nothing"
        upload, (days, penalty) = counted
        return f"version {upload.version}" + (f" less {penalty:g}%" if days else "")

    def _described(self, change: DeadlineChange) -> ChangedDeadline:
        people = self._parts.enrolment
        person, author = (people.people.get(each or "") for each in (change.person, change.author))
        team = people.team_of(person) if person else people.teams.get(change.team or "")
        return ChangedDeadline(
            subject=change.person or change.team,
            label=_label(person or team),
            team=team.name if team else None,
            until=datetime.fromisoformat(change.until or ""),
            reason=change.reason,
            author=author.label if author else None,
            at=change.at,
        )


def _label(whose: Team | Person | None) -> str | None:
    return whose.label if isinstance(whose, Person) else whose.name if whose else None
