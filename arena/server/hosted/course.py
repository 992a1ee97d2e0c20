"""What staff do with a course system: tie its course, fetch its roster, and watch marks arrive."""

from pydantic import BaseModel

from arena.common.errors import ArenaError
from arena.common.text import count
from arena.competition.people.identities import subject_at
from arena.competition.people.loading import RosterChanges, described
from arena.competition.people.roster import Member, RosterTeam, name_for_one
from arena.server.hosted.roster import Done, HostedRoster
from arena.server.parts import CompetitionParts
from arena.server.sources.gradebook import DueMark
from arena.storage.rows import Course

_NO_ACCOUNT = (
    "Their account in the course is not known. They can open its link, or a teacher can fetch "
    "its roster."
)


class CourseName(BaseModel):
    """A course in a course system."""

    title: str
    issuer: str


class OfferedCourse(CourseName):
    """A course whose link a teacher has opened, and which is not tied yet."""

    opened_by: str


class Unreached(BaseModel):
    """Somebody whose released mark is not in the gradebook."""

    person: str
    label: str
    milestone: str
    points: float
    cause: str


class CourseStatus(BaseModel):
    """The course that a competition is tied to, and how far its marks have got."""

    course: CourseName | None
    sent: int = 0
    unreached: list[Unreached] = []
    is_sending: bool = False
    fault: str | None = None
    """What holds the sending up. It is tried again by itself."""


def listed(account: Member) -> RosterTeam:
    """Return a course's member as a roster's row with no team."""
    is_named = account.id or account.email
    known = account if is_named else Member(id=" ".join(account.identity or ()))
    return RosterTeam(name_for_one(known), (account,))


class HostedCourse:
    """The staff's side of a competition's course."""

    def __init__(self, parts: CompetitionParts) -> None:
        self.platforms = parts.resources.platforms
        self._parts = parts
        self._tied = parts.course
        self._enrolment = parts.enrolment

    async def status(self) -> CourseStatus:
        if not (course := self._tied.course):
            return CourseStatus(course=None)
        sender = self._tied.marks
        is_sending, marks = sender.is_sending, await sender.marks()
        unreached = [self._unreached(course, each) for each in marks if each.state != "sent"]
        return CourseStatus(
            course=CourseName(title=course.title, issuer=course.issuer),
            sent=len(marks) - len(unreached),
            unreached=sorted(unreached, key=lambda each: (each.label.casefold(), each.milestone)),
            is_sending=is_sending,
            fault=sender.fault,
        )

    def offered(self, code: str) -> OfferedCourse:
        member, _, course, _ = self.platforms.offered(code)
        opened_by = ", ".join(filter(None, (member.name, member.email))) or "one of its teachers"
        return OfferedCourse(title=course.title, issuer=course.issuer, opened_by=opened_by)

    async def tie(self, code: str) -> Done:
        course, name = self.platforms.offered(code).course, self._parts.competition.settings.name
        if not self._enrolment.has_roster:
            raise ArenaError(f"{name} is open to all. Put lti = true in its file, and restart.")
        if (other := self._tied.course) and not self._tied.is_tied_to(course):
            raise ArenaError(f"{name} is tied to {other.title}. Untie that first.")
        await self.platforms.settle(course)
        await self._tied.tie(course)
        return Done(message=f"{name} is tied to {course.title}.")

    async def untie(self) -> Done:
        await self._tied.tie(None)
        return Done(message="No course's link leads here now, and no marks are sent.")

    async def fetch_roster(self, *, add: bool, dry_run: bool, confirm: str | None) -> RosterChanges:
        """Make the class that of the course. A fetch that fails or finds nobody changes nothing."""
        accounts = await self._tied.services().students()
        if not accounts:
            raise ArenaError("The course lists no students, so nothing was changed.")
        changes = await HostedRoster(self._parts).load(
            list(map(listed, accounts)), add=add, dry_run=dry_run, confirm=confirm
        )
        unnamed = sum(not (each.name or each.email) for each in accounts)
        doubt = (
            f"The course shares no name or address of {count(unnamed, 'student')}. Its "
            "administrator can allow that in the tool's privacy settings."
        )
        return changes.model_copy(update={"warnings": [doubt] if unnamed else []})

    async def send_again(self) -> Done:
        self._tied.services()  # which refuses if there is no course
        await self._tied.marks.send_again()
        return Done(message="All released marks are being sent again.")

    async def unlink(self, known_as: str) -> Done:
        """Forget a person's campus accounts, so that the next with their id or address is them."""
        async with self._enrolment.change() as change:
            person = change.person(known_as)
            if not (person.email or person.ids):
                raise ArenaError(f"{person.label} has no id or address to be found by again.")
            change.update_person(person, identities=())
        return Done(message=f"No campus account is linked to {described(person)} now.")

    def _unreached(self, course: Course, mark: DueMark) -> Unreached:
        person = self._enrolment.people[mark.person]
        cause = (mark.last and mark.last.problem) or "It has yet to be sent."
        return Unreached(
            person=person.id,
            label=described(person),
            milestone=mark.milestone,
            points=mark.points,
            cause=cause if subject_at(person, course.issuer) else _NO_ACCOUNT,
        )
