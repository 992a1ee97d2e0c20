"""Marks, for staff: making a marking, reading one, and entering points beside it."""

import copy
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import Depends, Query, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from arena.marking.entering import Adjusted, AdjustmentRequest
from arena.protocol.messages import Label
from arena.server.hosted.marks import MarkingEstimate, MarkingProgress
from arena.web.api.identity import TheOrganiser, needs, staff_router
from arena.web.api.organiser import NO_BODY, ScratchFolder
from arena.web.queries import marks as stored
from arena.web.queries.games import GameList
from arena.web.queries.tournaments import TournamentList, finals
from arena.web.site import Hosted, ThisSite

router = staff_router("marks")
_Suffix = Literal["csv", "xlsx"]


class MarkingRequest(BaseModel, extra="forbid"):
    milestone: Label | None = Field(None, description="Needed if there are several.")


class LastStarted(BaseModel):
    progress: MarkingProgress | None
    """Null if no marking has been started on the site since the server's start."""
    revision: int
    """It changes with the marks, their release and regrades, so that a page need not ask."""


async def _wanted(
    hosted: Hosted,
    marking: Annotated[int | None, Query(ge=1, le=10**9, description="Its number.")] = None,
    milestone: Annotated[Label | None, Query(description="Its latest that is no trial.")] = None,
) -> stored.MarkingQuery:
    return stored.MarkingQuery(hosted.competition, marking, milestone)


WantedMarking = Annotated[stored.MarkingQuery, Depends(_wanted)]


@router.get("/marks", response_model=stored.Marks, openapi_extra=needs("read"))
async def marks(
    site: ThisSite,
    wanted: WantedMarking,
    find: Annotated[str, Query(max_length=300, description="Words in a team's details.")] = "",
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    """A marking; by default the latest that is no trial. It plays nothing."""
    return await site.json(stored.marks, wanted, find, offset, limit)


@router.get("/marks.{suffix}", response_class=FileResponse, openapi_extra=needs("read"))
async def marks_sheet(
    organiser: TheOrganiser, wanted: WantedMarking, suffix: _Suffix, folder: ScratchFolder
) -> FileResponse:
    """The same marks, with a row a person."""
    file = folder / f"marks.{suffix}"
    await organiser.export(stored.write_marks, wanted, file)
    return FileResponse(file, filename=f"{wanted.competition.settings.name}-{file.name}")


@router.get("/marks/games", response_model=GameList, openapi_extra=needs("read"))
async def evidence(site: ThisSite, wanted: WantedMarking, team: str, mark: str) -> Response:
    """The games that one mark of one team rests on."""
    return await site.json(stored.evidence, wanted, team, mark)


@router.get("/finals", response_model=TournamentList, openapi_extra=needs("read"))
async def all_finals(site: ThisSite, hosted: Hosted, milestone: Label | None = None) -> Response:
    """Every final of a milestone, the latest first, however long ago it was played."""
    name = hosted.competition.settings.milestone(milestone).name
    return await site.json(finals, site.about.id, name)


@router.get("/totals", response_model=stored.WeightedTotals, openapi_extra=needs("read"))
async def totals(site: ThisSite, hosted: Hosted) -> Response:
    """Everybody's weighted total, from each milestone's latest marking."""
    return await site.json(stored.totals, hosted.competition)


@router.get("/totals.{suffix}", response_class=FileResponse, openapi_extra=needs("read"))
async def totals_sheet(
    hosted: Hosted, organiser: TheOrganiser, suffix: _Suffix, folder: ScratchFolder
) -> FileResponse:
    file = folder / f"totals.{suffix}"
    await organiser.export(stored.write_totals, hosted.competition, file)
    return FileResponse(file, filename=f"{hosted.competition.settings.name}-{file.name}")


@router.post("/adjustments", status_code=HTTPStatus.CREATED, openapi_extra=needs("mark"))
async def adjust(organiser: TheOrganiser, request: AdjustmentRequest) -> Adjusted:
    """Enter a manual mark, or add points to a total. What was entered before stays on record."""
    return await organiser.marks.adjust(request)


@router.get("/marking", openapi_extra=needs("read"))
async def marking_progress(site: ThisSite, organiser: TheOrganiser) -> LastStarted:
    # A copy, and first, so that the revision is never older than what it says.
    progress = copy.copy(organiser.marks.progress)
    return LastStarted(progress=progress, revision=await site.read(stored.revision))


@router.get("/marking/estimate", openapi_extra=needs("read"))
async def estimate(organiser: TheOrganiser, milestone: Label | None = None) -> MarkingEstimate:
    return await organiser.marks.estimate(milestone)


@router.post("/marking", status_code=HTTPStatus.ACCEPTED, openapi_extra=needs("manage"))
async def start_marking(
    organiser: TheOrganiser, request: MarkingRequest | None = None
) -> MarkingProgress:
    """Mark the entries, by the competition's file as it is now."""
    return await organiser.marks.start(request.milestone if request else None)


@router.post("/marking/stop", dependencies=NO_BODY, openapi_extra=needs("manage"))
async def stop_marking(organiser: TheOrganiser) -> MarkingProgress:
    """Stop it. The next one uses its games."""
    return await organiser.marks.stop()
