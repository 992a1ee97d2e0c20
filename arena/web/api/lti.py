"""The staff's routes for course systems: registering one, and a competition's course in it."""

from typing import Annotated

from fastapi import Request
from pydantic import BaseModel, StringConstraints

from arena.competition.people.loading import RosterChanges
from arena.server.hosted.course import CourseStatus, OfferedCourse
from arena.server.hosted.roster import Done
from arena.storage.rows import Platform
from arena.web.api.identity import TheOrganiser, needs, staff_router
from arena.web.api.roster import Somebody

router = staff_router()

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class CourseSystem(BaseModel):
    """An LTI 1.3 platform."""

    issuer: _Text
    client_id: _Text
    deployment: Annotated[str, StringConstraints(strip_whitespace=True, max_length=255)]
    """If it is empty, the first course that is tied gives it."""
    login_url: _Text
    token_url: _Text
    jwks_url: _Text


class CourseSystems(BaseModel):
    """Those that are registered, and the arena's addresses for their forms."""

    platforms: list[CourseSystem]
    login_url: str
    launch_url: str
    jwks_url: str


class WhichSystem(BaseModel, extra="forbid"):
    issuer: _Text
    client_id: _Text | None = None
    deployment: _Text | None = None


class RegistrationLink(BaseModel):
    url: str


class Tying(BaseModel, extra="forbid"):
    offer: _Text
    """From the page that a teacher gets by opening the link in the course."""


class Fetching(BaseModel, extra="forbid"):
    add: bool = False
    dry_run: bool = False
    confirm: _Text | None = None


@router.get("/lti/platforms", openapi_extra=needs("read"))
async def course_systems(organiser: TheOrganiser, request: Request) -> CourseSystems:
    own = f"{request.scope['origin']}/lti"
    return CourseSystems(
        platforms=[CourseSystem(**each._asdict()) for each in organiser.course.platforms.all],
        login_url=f"{own}/login",
        launch_url=f"{own}/launch",
        jwks_url=f"{own}/jwks",
    )


@router.post("/lti/platforms")
async def add_course_system(
    organiser: TheOrganiser, request: Request, asked: CourseSystem
) -> CourseSystems:
    """Register a platform for all of the server's competitions, or correct its addresses."""
    await organiser.course.platforms.add(Platform(**asked.model_dump()))
    return await course_systems(organiser, request)


@router.post("/lti/platforms/remove")
async def remove_course_system(organiser: TheOrganiser, asked: WhichSystem) -> Done:
    removed = await organiser.course.platforms.remove(**asked.model_dump())
    return Done(message=f"The client {removed.client_id} of {removed.issuer} is removed.")


@router.post("/lti/link")
async def registration_link(organiser: TheOrganiser, request: Request) -> RegistrationLink:
    """Make a link by which one platform can register itself."""
    invitation = organiser.course.platforms.invitation()
    return RegistrationLink(url=f"{request.scope['origin']}/lti/register?invitation={invitation}")


@router.get("/lti/course", openapi_extra=needs("read"))
async def tied_course(organiser: TheOrganiser) -> CourseStatus:
    """The course that it is tied to, and whose released marks are not in that one's gradebook."""
    return await organiser.course.status()


@router.get("/lti/offers/{offer}", openapi_extra=needs("manage"))
async def offered_course(organiser: TheOrganiser, offer: str) -> OfferedCourse:
    return organiser.course.offered(offer)


@router.post("/lti/tie", openapi_extra=needs("manage"))
async def tie_course(organiser: TheOrganiser, asked: Tying) -> Done:
    return await organiser.course.tie(asked.offer)


@router.post("/lti/untie", openapi_extra=needs("manage"))
async def untie_course(organiser: TheOrganiser) -> Done:
    return await organiser.course.untie()


@router.post("/lti/roster", openapi_extra=needs("manage"))
async def fetch_roster(organiser: TheOrganiser, asked: Fetching) -> RosterChanges:
    """Load the course's students as `PUT /api/admin/roster` loads a file's."""
    return await organiser.course.fetch_roster(**asked.model_dump())


@router.post("/lti/send", openapi_extra=needs("manage"))
async def send_marks_again(organiser: TheOrganiser) -> Done:
    return await organiser.course.send_again()


@router.post("/unlink", openapi_extra=needs("manage"))
async def unlink_accounts(organiser: TheOrganiser, asked: Somebody) -> Done:
    """Forget which campus accounts are a person's."""
    return await organiser.course.unlink(asked.person)
