"""The organiser's view of the server: the queue, the log of actions, and the metrics."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel

from arena.server.hosted.status import WholeQueue
from arena.web.api.admin import NO_BODY
from arena.web.api.identity import TheOrganiser, require_organiser

router = APIRouter(tags=["organiser"], dependencies=[Depends(require_organiser)])


class CancelledJob(BaseModel):
    id: int
    title: str


class Action(BaseModel):
    """A request that was made with the organiser's secret."""

    id: int
    at: str
    competition: str
    address: str
    """Where the request came from."""
    method: str
    path: str
    details: str
    """Its query and the keys of its body, in words."""
    status: int | None
    """Of the answer; null while it is under way, and if the server stopped before answering."""


class Actions(BaseModel):
    actions: list[Action]


@router.get("/api/admin/queue")
async def queue(organiser: TheOrganiser) -> WholeQueue:
    return organiser.queue()


@router.post("/api/admin/jobs/{job}/cancel", dependencies=NO_BODY)
async def cancel(organiser: TheOrganiser, job: int) -> CancelledJob:
    """Take a job out of the queue, running or not. A tournament plays a cancelled game again."""
    return CancelledJob(id=job, title=organiser.cancel(job))


@router.get("/api/admin/actions")
async def actions(
    organiser: TheOrganiser,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
    before: int | None = None,
) -> Actions:
    """What the organiser has done in all the competitions, the latest first."""
    found = await organiser.actions(limit, before)
    return Actions(actions=[Action(**each._asdict()) for each in found])


@router.get("/metrics", response_class=Response)
async def metrics(organiser: TheOrganiser) -> Response:
    """The figures of all the competitions, for Prometheus."""
    return Response(organiser.metrics(), media_type=CONTENT_TYPE_LATEST)
