"""What a course's organiser may do: the roster, invitations, extensions, hand-ins and marks."""

from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from arena.common.spreadsheets import csv_text
from arena.common.units import parse_moment_or_span
from arena.competition.entries.download import zip_entries
from arena.competition.people.roster import MAX_ROSTER_BYTES, invitation_rows
from arena.protocol.messages import Label
from arena.server.hosted.organiser import Entrant, Invitations, RosterLoaded
from arena.server.hosted.team import Submitted, TeamEntry
from arena.web.api.admin import NO_BODY
from arena.web.api.identity import TheOrganiser, require_organiser
from arena.web.api.uploads import as_handed_in
from arena.web.http.bodies import whole_body
from arena.web.queries import course
from arena.web.site import ThisSite, csv_file

router = APIRouter(
    prefix="/api/admin", tags=["organiser"], dependencies=[Depends(require_organiser)]
)


class Clearance(BaseModel, extra="forbid"):
    """A request to let an upload earn marks, although it has a withheld bot's code."""

    version: Label | None = Field(None, description="Default: the one that plays for the team.")
    undo: bool = Field(False, description="Take an earlier clearance back.")


class Extension(BaseModel, extra="forbid"):
    """A request to give one team a later deadline."""

    until: Label = Field(description="A date and time, or so long after the deadline, like 48h.")


@router.put("/roster")
async def load_roster(
    organiser: TheOrganiser, request: Request, file: Label = "The roster"
) -> RosterLoaded:
    """Load the body, a CSV file or a workbook, as the roster. It adds people, and removes none."""
    content = await whole_body(request, MAX_ROSTER_BYTES, "A roster")
    return await organiser.load_roster(content, file)


@router.post("/invites", dependencies=NO_BODY)
async def invites(site: ThisSite, organiser: TheOrganiser) -> Invitations:
    """Every team's invitation. It is the same each time, until the team is reset."""
    return await organiser.invite(f"{site.about.url}/team#token=")


@router.post("/invites.csv", dependencies=NO_BODY, response_class=Response)
async def invites_csv(site: ThisSite, organiser: TheOrganiser) -> Response:
    """The invitations with a row a person, for a mail merge."""
    rows = invitation_rows((await invites(site, organiser)).model_dump()["teams"])
    return csv_file(csv_text(rows), f"{site.about.name}-invitations.csv")


@router.post("/entrants/{name}/extend")
async def extend(organiser: TheOrganiser, name: str, extension: Extension) -> Entrant:
    return await organiser.extend(name, parse_moment_or_span(extension.until, "The extension"))


@router.post("/entrants/{name}/recheck", dependencies=NO_BODY)
async def recheck(organiser: TheOrganiser, name: str) -> Submitted:
    """Check a team's last upload again, after it has failed. It counts from when it first came."""
    return await organiser.recheck(name)


@router.post("/entrants/{name}/clear")
async def clear(
    organiser: TheOrganiser, name: str, clearance: Clearance | None = None
) -> Submitted:
    """Let one version earn marks, although it has a withheld bot's code."""
    asked = clearance or Clearance()
    return await organiser.set_cleared(name, asked.version, not asked.undo)


@router.get("/entrants/{name}/entry")
async def team_entry(organiser: TheOrganiser, name: str) -> TeamEntry:
    return await organiser.team(name).entry()


@router.get("/uploads/{upload}", response_class=FileResponse)
async def upload_file(organiser: TheOrganiser, upload: int) -> FileResponse:
    return as_handed_in(*await organiser.file(upload))


async def _scratch_folder(organiser: TheOrganiser) -> AsyncIterator[Path]:
    async with organiser.scratch_folder() as folder:
        yield folder


_Folder = Annotated[Path, Depends(_scratch_folder)]


@router.get("/download", response_class=FileResponse)
async def download(site: ThisSite, organiser: TheOrganiser, folder: _Folder) -> FileResponse:
    """A zip with a folder for each entry, and a manifest."""
    name, file = site.about.name, folder / "entries.zip"
    await organiser.export(zip_entries, name, file)
    return FileResponse(file, media_type="application/zip", filename=f"{name}-entries.zip")


@router.get("/marks", response_model=course.Marks)
async def marks(site: ThisSite) -> Response:
    """What `arena grade` last made of the uploads. It plays nothing."""
    return await site.json(course.marks, site.about.id)


@router.get("/marks.{suffix}", response_class=FileResponse)
async def marks_sheet(
    site: ThisSite, organiser: TheOrganiser, suffix: Literal["csv", "xlsx"], folder: _Folder
) -> FileResponse:
    """The same marks, with a row a person."""
    file = folder / f"marks.{suffix}"
    await organiser.export(course.write_marks, site.about.id, file)
    return FileResponse(file, filename=f"{site.about.name}-{file.name}")
