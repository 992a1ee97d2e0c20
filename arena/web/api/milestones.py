"""The routes for milestones: their times, extensions, and handing in for a team."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from arena.protocol.messages import Label
from arena.server.hosted.deadlines import NewDeadline, StaffMilestones
from arena.server.hosted.milestones import Milestones
from arena.server.hosted.organiser import ListedTeam
from arena.server.hosted.team import Submitted
from arena.web.api.identity import TheOrganiser, Viewer, needs
from arena.web.api.team import UPLOAD_ANSWERS, UPLOAD_BODY, as_receipt
from arena.web.http.bodies import chunks_of
from arena.web.site import Hosted, ThisSite

router = APIRouter(prefix="/api", tags=["milestones"])
_MAX_REASON = 500


class Extension(BaseModel, extra="forbid"):
    """A request for another deadline."""

    until: Label = Field(
        description="A date and time; so long after the present deadline, like 48h; or 0 to undo."
    )
    milestone: Label | None = Field(None, description="Needed once several have opened.")
    reason: str = Field("", max_length=_MAX_REASON, pattern=r"^[^\x00]*$")


class DeadlineRequest(Extension):
    """A request for another deadline, which says whose."""

    subject: Label | None = Field(description="A team, a person, or null for everybody.")


@router.get("/milestones")
async def milestones(hosted: Hosted, viewer: Viewer) -> Milestones:
    """The milestones' times: with a team's token its own, and otherwise everybody's."""
    return Milestones(milestones=hosted.milestones(viewer.names[0] if viewer else None))


@router.get("/admin/milestones", openapi_extra=needs("read"))
async def staff_milestones(organiser: TheOrganiser) -> StaffMilestones:
    """The milestones with their extensions."""
    return organiser.deadlines.overview()


@router.post("/admin/deadlines", openapi_extra=needs("manage"))
async def change_deadline(organiser: TheOrganiser, asked: DeadlineRequest) -> NewDeadline:
    """Give a team or a person an extension, or move everybody's deadline."""
    return await organiser.deadlines.change(
        asked.subject, asked.until, asked.milestone, asked.reason
    )


@router.post("/admin/entrants/{name}/extend", openapi_extra=needs("manage"))
async def extend(organiser: TheOrganiser, name: str, asked: Extension) -> ListedTeam:
    """Give a team an extension. The answer has its deadline for that milestone."""
    team = organiser.team(name).name
    changed = await organiser.deadlines.change(team, asked.until, asked.milestone, asked.reason)
    return organiser.entrant(team).model_copy(update={"deadline": changed.deadline})


@router.put(
    "/admin/entrants/{name}/source",
    response_model=Submitted,
    responses=UPLOAD_ANSWERS,
    openapi_extra=UPLOAD_BODY | needs("manage"),
)
async def submit_for_team(
    site: ThisSite,
    organiser: TheOrganiser,
    name: str,
    request: Request,
    reason: Annotated[str, Query(max_length=_MAX_REASON, pattern=r"^[^\x00]*$")],
    milestone: Label | None = None,
    received: Annotated[Label | None, Query(description="Default: it is in time.")] = None,
    wait: bool = True,
) -> Response:
    """Hand in the body for a team, as when a bot has come by e-mail. The team sees the reason."""
    receipt = await organiser.deadlines.submit(
        organiser.team(name),
        chunks_of(request, site.about.max_upload_bytes, "An upload"),
        request.scope["seconds_since_data"],
        name=milestone,
        reason=reason,
        received=received,
        wait=wait,
    )
    return as_receipt(receipt)
