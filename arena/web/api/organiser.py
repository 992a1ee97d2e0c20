"""What the organiser may do."""

from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import FileResponse
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel, Field

from arena.common.errors import ArenaError
from arena.competition.entries.download import zip_entries
from arena.protocol.messages import Label
from arena.server.hosted.organiser import (
    Entrants,
    EntrantsWanted,
    FinalPreview,
    ListedTeam,
    LoggedAction,
)
from arena.server.hosted.plans import Contenders, TournamentRequest
from arena.server.hosted.status import WholeQueue
from arena.server.hosted.team import Submitted, TeamEntry
from arena.web.action_log import action_in_words
from arena.web.api.identity import TheOrganiser, needs, staff_router
from arena.web.api.team import Credentials, TournamentLink, as_handed_in
from arena.web.site import ThisSite, TournamentNumber

router = staff_router()
outside = APIRouter(tags=["organiser"])
"""For what is not under /api/admin."""


class Clearance(BaseModel, extra="forbid"):
    """A request to let an upload earn marks, although it has a withheld bot's code."""

    version: Label | None = Field(None, description="Default: the one that plays for the team.")
    undo: bool = Field(False, description="Take an earlier clearance back.")


class CancelledJob(BaseModel):
    id: int
    title: str


class Actions(BaseModel):
    actions: list[LoggedAction]


async def _refuse_body(request: Request) -> None:
    """Refuse any key, since one that would change nothing must not seem to be accepted."""
    if b"".join((await request.body()).split()) not in (b"", b"{}", b"null"):
        raise ArenaError("This request takes no keys. Send an empty body.")


NO_BODY = [Depends(_refuse_body)]


# Teams and tournaments


@router.get("/entrants", openapi_extra=needs("read"))
async def entrants(organiser: TheOrganiser, wanted: Annotated[EntrantsWanted, Query()]) -> Entrants:
    return await organiser.entrants(wanted)


@router.post("/entrants/{name}/ban", dependencies=NO_BODY, openapi_extra=needs("manage"))
async def ban(organiser: TheOrganiser, name: str) -> ListedTeam:
    return await organiser.set_banned(name, True)


@router.post("/entrants/{name}/unban", dependencies=NO_BODY, openapi_extra=needs("manage"))
async def unban(organiser: TheOrganiser, name: str) -> ListedTeam:
    return await organiser.set_banned(name, False)


@router.post("/entrants/{name}/reset", dependencies=NO_BODY, openapi_extra=needs("manage"))
async def reset(organiser: TheOrganiser, name: str) -> Credentials:
    """End the team's tokens and its members' keys, and give it a new token."""
    name, token = await organiser.reset(name)
    return Credentials(name=name, token=token)


@router.get("/contenders", openapi_extra=needs("read"))
async def contenders(organiser: TheOrganiser) -> Contenders:
    """Every team that a tournament can be started with."""
    return organiser.contenders()


@router.post("/tournaments", status_code=HTTPStatus.CREATED, openapi_extra=needs("manage"))
async def start_tournament(
    site: ThisSite, organiser: TheOrganiser, request: TournamentRequest
) -> TournamentLink:
    return TournamentLink.to(site, await organiser.start_tournament(request))


@router.get("/final", openapi_extra=needs("read"))
async def preview_final(organiser: TheOrganiser, milestone: Label | None = None) -> FinalPreview:
    """What the final would be if it started now."""
    return await organiser.preview_final(milestone)


@router.post(
    "/final", status_code=HTTPStatus.CREATED, dependencies=NO_BODY, openapi_extra=needs("manage")
)
async def final(
    site: ThisSite, organiser: TheOrganiser, milestone: Label | None = None
) -> TournamentLink:
    """Start a milestone's final among its entries, as the competition's file describes it."""
    return TournamentLink.to(site, *await organiser.start_final(milestone))


@router.post("/tournaments/{tournament}/pause", dependencies=NO_BODY, openapi_extra=needs("manage"))
async def pause_tournament(
    site: ThisSite, organiser: TheOrganiser, number: TournamentNumber
) -> TournamentLink:
    """Start no more of its games, also after a restart. Those in play go on."""
    await organiser.set_paused(number, True)
    return TournamentLink.to(site, number)


@router.post(
    "/tournaments/{tournament}/resume", dependencies=NO_BODY, openapi_extra=needs("manage")
)
async def resume_tournament(
    site: ThisSite, organiser: TheOrganiser, number: TournamentNumber
) -> TournamentLink:
    await organiser.set_paused(number, False)
    return TournamentLink.to(site, number)


@router.post("/tournaments/{tournament}/stop", dependencies=NO_BODY, openapi_extra=needs("manage"))
async def stop_tournament(
    site: ThisSite, organiser: TheOrganiser, number: TournamentNumber
) -> TournamentLink:
    """End it for good, with the games so far."""
    await organiser.stop(number)
    return TournamentLink.to(site, number)


# A course


@router.post("/entrants/{name}/recheck", dependencies=NO_BODY, openapi_extra=needs("manage"))
async def recheck(organiser: TheOrganiser, name: str) -> Submitted:
    """Check a team's last upload again, after it has failed. It counts from when it first came."""
    return await organiser.recheck(name)


@router.post("/entrants/{name}/clear", openapi_extra=needs("manage"))
async def clear(
    organiser: TheOrganiser, name: str, clearance: Clearance | None = None
) -> Submitted:
    """Let one version earn marks, although it has a withheld bot's code."""
    asked = clearance or Clearance()
    return await organiser.set_cleared(name, asked.version, not asked.undo)


@router.get("/entrants/{name}/entry", openapi_extra=needs("read"))
async def team_entry(organiser: TheOrganiser, name: str) -> TeamEntry:
    return await organiser.team(name).entry()


@router.get("/uploads/{upload}", response_class=FileResponse, openapi_extra=needs("read"))
async def upload_file(organiser: TheOrganiser, upload: int) -> FileResponse:
    return as_handed_in(*await organiser.file(upload))


async def _scratch_folder(organiser: TheOrganiser) -> AsyncIterator[Path]:
    async with organiser.scratch_folder() as folder:
        yield folder


ScratchFolder = Annotated[Path, Depends(_scratch_folder)]


@router.get("/download", response_class=FileResponse, openapi_extra=needs("read"))
async def download(
    site: ThisSite, organiser: TheOrganiser, folder: ScratchFolder, milestone: Label | None = None
) -> FileResponse:
    """A zip with a folder for each entry, and a manifest. By default, the last milestone's."""
    name, file = site.about.name, folder / "entries.zip"
    await organiser.export(partial(zip_entries, milestone=milestone), name, file)
    return FileResponse(file, media_type="application/zip", filename=f"{name}-entries.zip")


# The server


@router.get("/queue", openapi_extra=needs("read"))
async def queue(organiser: TheOrganiser) -> WholeQueue:
    return organiser.queue()


@router.post("/jobs/{job}/cancel", dependencies=NO_BODY, openapi_extra=needs("manage"))
async def cancel(organiser: TheOrganiser, job: int) -> CancelledJob:
    """Take a job out of the queue, running or not. A tournament plays a cancelled game again."""
    return CancelledJob(id=job, title=organiser.cancel(job))


@router.get("/actions", openapi_extra=needs("read"))
async def actions(
    organiser: TheOrganiser,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
    before: int | None = None,
) -> Actions:
    """What staff have done, the latest first. The secret gives all the competitions' log."""
    found, named = await organiser.actions(limit, before), organiser.roster.with_names
    return Actions(actions=[replace(it, what=named(action_in_words(it.path))) for it in found])


@outside.get("/metrics", response_class=Response)
async def metrics(organiser: TheOrganiser) -> Response:
    """The figures of all the competitions, for Prometheus."""
    return Response(organiser.metrics(), media_type=CONTENT_TYPE_LATEST)
