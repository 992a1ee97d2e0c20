"""A competition's deadlines while it runs, and the changes that teachers make to them."""

import asyncio
from collections.abc import Callable
from datetime import datetime

from arena.common.clock import Clock
from arena.common.dates import Span
from arena.common.errors import ArenaError
from arena.competition.entries.deadlines import Deadlines
from arena.competition.milestones import Milestone
from arena.competition.people.directory import Directory
from arena.competition.settings import Competition
from arena.protocol.refusal import Refusal
from arena.storage.rows import DeadlineChange, Person, Team
from arena.storage.store import Store


class Timetable:
    """Keeps `deadlines` current. It answers from memory, which changes once the store has."""

    def __init__(
        self, store: Store, competition: Competition, people: Directory, clock: Clock
    ) -> None:
        """Read the changes so far. Blocks on the disk."""
        self.listeners: list[Callable[[], object]] = []
        """Each is called when a deadline may have changed."""
        self._queries = store.deadlines
        self._competition = competition
        self._people = people
        self._clock = clock
        self._turn = asyncio.Lock()
        self._changes = store.deadlines.of(competition.id)
        self.deadlines = Deadlines(competition.settings, self._changes, people)

    def refresh(self) -> None:
        """Work the deadlines out again, as after a change of teams."""
        if not self._changes:
            return
        self.deadlines = Deadlines(self._competition.settings, self._changes, self._people)
        for listener in self.listeners:
            listener()

    async def reread(self) -> None:
        """Take the changes from the store again, since an erasure has rewritten their reasons."""
        async with self._turn:
            self._changes = await asyncio.to_thread(self._queries.of, self._competition.id)
            self.refresh()

    def meant(self, name: str | None) -> Milestone:
        """Return a milestone by its name, which can be left out while only one has opened."""
        settings, now = self._competition.settings, self._clock.utc()
        opened = [each for each in settings.milestones if not each.opens or each.opens <= now]
        return opened[0] if name is None and len(opened) == 1 else settings.milestone(name)

    def is_open(self, team: str, at: datetime | None = None) -> bool:
        """Whether some milestone takes the team's uploads, in time or late."""
        deadlines, at = self.deadlines, at or self._clock.utc()
        return deadlines.state(team, deadlines.current(team, at), at) in ("open", "late")

    def check_open(self, team: str, at: datetime | None = None) -> None:
        deadlines, at = self.deadlines, at or self._clock.utc()
        if self.is_open(team, at):
            return
        said = [self.why_closed(team, each) for each in deadlines.those("closed", team, at)[-1:]]
        for each in deadlines.those("upcoming", team, at)[:1]:
            said.append(f"Uploads{self._of(each, 'for')} are taken from {_iso(each.opens)}.")
        raise Refusal("closed", " ".join(said))

    def why_closed(self, team: str, milestone: Milestone) -> str:
        deadline, closes = (
            at(team, milestone) for at in (self.deadlines.of, self.deadlines.closes)
        )
        late = f" and late uploads were taken until {_iso(closes)}," if milestone.late else ""
        return (
            f"The deadline{self._of(milestone)} was {_iso(deadline)},{late} so the entry of "
            f"{team} is frozen. Only the organiser can extend it."
        )

    async def change(
        self,
        whose: Team | Person | None,
        milestone: Milestone,
        until: datetime | Span,
        reason: str = "",
        author: Person | None = None,
    ) -> None:
        """Set the deadline of a team, of a person, or with None of everybody.

        A span adds to the deadline that they have, and an empty one takes the changes back.
        """
        async with self._turn:
            is_undone = until == Span()
            moment = self._new_deadline(whose, milestone, until)
            if not is_undone:
                self._check(whose, milestone, moment)
            change = DeadlineChange(
                milestone=milestone.name,
                team=whose.id if isinstance(whose, Team) else None,
                person=whose.id if isinstance(whose, Person) else None,
                until=None if is_undone else _iso(moment),
                replaces=None if whose else _iso(milestone.deadline),
                reason=" ".join(reason.split()),
                author=author.id if author else None,
                at=self._clock.timestamp(),
            )
            await asyncio.to_thread(self._queries.add, self._competition.id, change)
            self._changes.append(change)
            self.refresh()

    def deadline_of(self, whose: Team | Person | None, milestone: Milestone) -> datetime:
        """Return the deadline that a team, a person or everybody has now."""
        team = self._people.team_of(whose) if isinstance(whose, Person) else whose
        if (deadline := self.deadlines.of(team.name if team else None, milestone)) is None:
            name = self._competition.settings.name
            raise ArenaError(f"{name} has no deadline to change. Give it one in its file.")
        own = (
            datetime.fromisoformat(each.until or "")
            for each in self.deadlines.changes
            if whose and (each.person, each.milestone) == (whose.id, milestone.name)
        )
        return max([deadline, *own])

    def _new_deadline(
        self, whose: Team | Person | None, milestone: Milestone, until: datetime | Span
    ) -> datetime:
        had = self.deadline_of(whose, milestone)
        zone = self._competition.settings.zone
        return until.after(had, zone) if isinstance(until, Span) else until

    def _check(self, whose: Team | Person | None, milestone: Milestone, until: datetime) -> None:
        usual = self.deadline_of(None, milestone)
        if whose and until < usual:
            raise ArenaError(
                f"{_iso(until)} is before everybody's deadline, which is {_iso(usual)}."
            )
        if until < self._clock.utc():
            raise ArenaError(f"{_iso(until)} has passed already. Give a time that is yet to come.")
        if milestone.opens and until <= milestone.opens:
            raise ArenaError(f"{_iso(until)} is before the opening, at {_iso(milestone.opens)}.")

    def _of(self, milestone: Milestone, word: str = "of") -> str:
        return f" {word} {milestone.label}" if self._competition.settings.has_milestones else ""


def _iso(moment: datetime | None) -> str:
    """Return a time as the site and the commands find it in a sentence, to restate it."""
    assert moment is not None
    return moment.isoformat(timespec="seconds")
