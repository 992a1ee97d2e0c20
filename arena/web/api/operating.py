"""What the organiser sees of the server as a whole: the log of actions, and the metrics."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from arena.web.api.identity import require_organiser
from arena.web.site import ThisSite

router = APIRouter(tags=["organiser"], dependencies=[Depends(require_organiser)])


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


@router.get("/api/admin/actions")
async def actions(
    site: ThisSite, limit: Annotated[int, Query(ge=1, le=500)] = 100, before: int | None = None
) -> Actions:
    """What the organiser has done in all the competitions, the latest first."""
    found = await asyncio.to_thread(site.service.shared.store.actions.latest, limit, before)
    return Actions(actions=[Action(**each._asdict()) for each in found])


@router.get("/metrics", response_class=Response)
async def metrics(site: ThisSite) -> Response:
    """For Prometheus, of all the competitions."""
    return Response(generate_latest(site.server.metrics.registry), media_type=CONTENT_TYPE_LATEST)
