"""The course in a course system that a running competition is tied to."""

import asyncio

from arena.campus.lti.services import Services
from arena.competition.people.enrolment import Enrolment
from arena.protocol.refusal import Refusal
from arena.server.resources import ServerResources
from arena.server.sources.gradebook import MarkSender
from arena.storage.rows import Course


class TiedCourse:
    """Which course's members may launch into a competition, and whose gradebook gets its marks."""

    def __init__(self, resources: ServerResources, enrolment: Enrolment) -> None:
        """Read it from the store, which blocks."""
        self._resources = resources
        self._competition = enrolment.competition.id
        self._changing = asyncio.Lock()
        self.course = resources.store.campus.course(self._competition)
        self.marks = MarkSender(resources, enrolment, lambda: self.course)

    def is_tied_to(self, course: Course) -> bool:
        """Whether it has this platform and context, whatever the title and services are now."""
        return self.course is not None and self.course[:4] == course[:4]

    def services(self) -> Services:
        if not self.course:
            message = "No course is tied to it. A teacher starts by opening its link in the course."
            raise Refusal("not_offered", message)
        return self._resources.platforms.services(self.course)

    async def tie(self, course: Course | None) -> None:
        """Tie it to a course, whose gradebook then gets all released marks, or to none."""
        async with self._changing:
            await self._save(course, keeps_sent=False)

    async def learn_from(self, launched: Course) -> None:
        """Take up services that were switched on after it was tied, or that have moved."""
        async with self._changing:
            if not (self.course and self.is_tied_to(launched)):
                return
            course = self.course._replace(
                title=launched.title,
                members_url=launched.members_url or self.course.members_url,
                line_items_url=launched.line_items_url or self.course.line_items_url,
                # A second link in the course has a column of its own.
                line_item_url=self.course.line_item_url or launched.line_item_url,
            )
            if course != self.course:
                await self._save(course, keeps_sent=course[-1] == self.course.line_item_url)

    async def _save(self, course: Course | None, *, keeps_sent: bool) -> None:
        async with self.marks.paused():
            save = self._resources.store.campus.set_course
            await asyncio.to_thread(save, self._competition, course, keeps_sent=keeps_sent)
            self.course = course
