"""Sending released marks to a course's gradebook, as a job in the queue.

Nothing is kept of what is to be sent. It is the difference between the released marks and those
that the gradebook has taken, so a restart, an outage or an adjustment loses none.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from arena.campus.http import CampusFault
from arena.campus.lti.services import ScoreRefused, ScoreTooEarly, Services
from arena.competition.people.enrolment import Enrolment
from arena.competition.people.identities import link, match_accounts, subject_at
from arena.competition.settings import Competition
from arena.execution.ticket import Attempt, JobCancelled, Priority, Ticket
from arena.marking.release import released_totals
from arena.server.background import Tasks
from arena.server.resources import ServerResources
from arena.storage.rows import Course, SentMark
from arena.storage.store import Store

_MOST_FAULTS = 3
"""After so many people in one attempt, the course system is taken to be down."""


class DueMark(NamedTuple):
    """A person's released mark, and the last try at sending one for that milestone."""

    milestone: str
    person: str
    points: float
    most: float
    last: SentMark | None

    @property
    def state(self) -> str:
        last = self.last
        is_same = last and (last.points, last.most) == (self.points, self.most)
        return last.state if last and is_same else "waiting"


def due_marks(store: Store, competition: Competition) -> list[DueMark]:
    """Return every released mark, a milestone at a time."""
    sent = {(each.milestone, each.person): each for each in store.campus.sent(competition.id)}
    marks = []
    for name in (each.name for each in competition.settings.milestones):
        released = released_totals(store, competition.settings.name, name)
        if released and released.most > 0:  # a gradebook has no column that is worth nothing
            marks += [
                DueMark(name, person, points, released.most, sent.get((name, person)))
                for person, points in released.totals.items()
            ]
    return marks


class MarkSender:
    """Keeps one job in the queue for as long as a course's gradebook lacks some mark."""

    def __init__(
        self, resources: ServerResources, enrolment: Enrolment, course: Callable[[], Course | None]
    ) -> None:
        self.fault: str | None = None
        """Why the last attempt did not get through."""
        self._resources = resources
        self._enrolment = enrolment
        self._competition = enrolment.competition
        self._course = course
        self._tasks = Tasks()
        self._task: asyncio.Task[None] | None = None
        self._is_due = False
        self._pauses = 0
        self._accounts: dict[str, object] = {}
        enrolment.listeners.append(lambda _: self._follow_people())

    @property
    def is_sending(self) -> bool:
        return bool(self._task and not self._task.done())

    def wake(self) -> None:
        """Look for what is to be sent, since marks or people have changed."""
        self._is_due = True
        if self._course() and not (self.is_sending or self._pauses):
            self._task = self._tasks.start(self._send_while_due())

    async def send_again(self) -> None:
        """Send every mark now, as after a column was deleted or the course system mended."""
        async with self.paused():
            await asyncio.to_thread(self._resources.store.campus.send_again, self._competition.id)

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        self._pauses += 1
        try:
            await self.close()
            yield
        finally:
            self._pauses -= 1
            self.fault = None
            self.wake()

    async def close(self) -> None:
        await self._tasks.close()

    async def marks(self) -> list[DueMark]:
        """Return the released marks of all who are still in the class."""
        marks = await self._resources.workers.pages.call(due_marks, self._competition)
        students = {each.id for each in self._enrolment.students()}
        return [each for each in marks if each.person in students]

    def _follow_people(self) -> None:
        """Wake if somebody has joined, come back or been linked, whose mark may be waiting."""
        if self._course():
            accounts: dict[str, object] = {p.id: p.identities for p in self._enrolment.students()}
            if accounts != self._accounts:
                self._accounts = accounts
                self.wake()

    async def _waiting(self) -> list[DueMark]:
        return [each for each in await self.marks() if each.state == "waiting"]

    async def _send_while_due(self) -> None:
        while self._is_due:
            self._is_due = False
            if not await self._waiting():
                continue
            ticket = Ticket(
                "Sending marks to the course's gradebook",
                lambda: Attempt(self._attempt),
                priority=Priority.CHECK,
                competition=self._competition.id,
                is_kept=True,
                is_outbound=True,
            )
            with suppress(JobCancelled):
                await self._resources.queue.result(ticket)

    async def _attempt(self) -> None:
        try:
            if course := self._course():
                await self._send_all(course, self._resources.platforms.services(course))
        except Exception as error:
            self.fault = str(error)
            raise
        self.fault = None

    async def _send_all(self, course: Course, services: Services) -> None:
        waiting, people = await self._waiting(), self._enrolment.people
        if course.members_url and not all(
            subject_at(people[m.person], course.issuer) for m in waiting
        ):
            with suppress(CampusFault):  # the others' marks need not wait for that
                await self._link_students(services)
        faults: list[CampusFault] = []
        for milestone, marks in groupby(waiting, lambda each: each.milestone):
            column = None
            # Whoever has failed before goes last, and so holds up nobody else.
            for mark in sorted(marks, key=lambda each: each.last.at if each.last else ""):
                if user := subject_at(self._enrolment.people[mark.person], course.issuer):
                    column = column or await self._column(course, services, milestone, mark.most)
                    faults += filter(None, [await self._send(services, column, user, mark)])
                if sum(not isinstance(each, ScoreTooEarly) for each in faults) >= _MOST_FAULTS:
                    raise faults[-1]
        if faults:
            raise faults[-1]

    async def _link_students(self, services: Services) -> None:
        """Find the accounts of those on the roster who have never opened the course's link."""
        accounts = await services.students()
        async with self._enrolment.change() as change:
            by_address = [each._replace(ids=()) for each in accounts]
            for at, person in match_accounts(change, by_address).items():
                if change.people[person].role == "student":
                    link(change, change.people[person], accounts[at].identity)

    async def _column(self, course: Course, services: Services, name: str, most: float) -> str:
        settings = self._competition.settings
        if course.line_item_url and len(settings.milestones) == 1:
            return course.line_item_url
        label = settings.title or settings.name
        if settings.has_milestones:
            label += f": {settings.milestone(name).title or name}"
        return await services.column(f"{settings.name}:{name}", label, most)

    async def _send(
        self, services: Services, column: str, user: str, mark: DueMark
    ) -> CampusFault | None:
        """Send one mark and note how that went. Returns a fault that may pass."""
        at, fault = self._resources.clock.utc(), None
        if mark.last and mark.last.state == "sent":  # a score must be newer, by a whole second
            at = max(at, datetime.fromisoformat(mark.last.at) + timedelta(seconds=1))
        sent = SentMark(*mark[:4], at.isoformat(), "sent")
        try:
            await services.send(column, user, mark.points, mark.most, at)
        except ScoreRefused as error:
            sent = sent._replace(state="refused", problem=str(error))
        except CampusFault as error:
            sent, fault = sent._replace(state="waiting", problem=str(error)), error
        if not self._enrolment.people[mark.person].is_erased:
            note = self._resources.store.campus.note_sent
            await asyncio.to_thread(note, self._competition.id, sent)
        return fault
