"""What a course's organiser may do: the roster, invitations, extensions, hand-ins and marks."""

import asyncio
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
from arena.web.api.admin import NO_BODY, Entrant, Member, entrant_of, members_of, team_named
from arena.web.api.identity import require_organiser
from arena.web.api.uploads import Submitted, TeamEntry, entry_of, file_of, find_upload, receipt_of
from arena.web.http.bodies import whole_body
from arena.web.queries import course
from arena.web.site import ThisSite, csv_file

router = APIRouter(
    prefix="/api/admin", tags=["organiser"], dependencies=[Depends(require_organiser)]
)


class Invitation(BaseModel):
    """What a team needs to sign in, and whom to send it to."""

    name: str
    token: str
    url: str
    """It signs the team in."""
    members: list[Member]


class Invitations(BaseModel):
    teams: list[Invitation]


class RosterLoaded(BaseModel):
    """What came of loading a roster."""

    teams: int
    added: list[str]
    notes: list[str]
    warnings: list[str]
    """What looked doubtful in the file."""


class Clearance(BaseModel, extra="forbid"):
    """A request to let an upload earn marks, although it has a withheld bot's code."""

    version: Label | None = Field(None, description="Default: the one that plays for the team.")
    undo: bool = Field(False, description="Take an earlier clearance back.")


class Extension(BaseModel, extra="forbid"):
    """A request to give one team a later deadline."""

    until: Label = Field(description="A date and time, or so long after the deadline, like 48h.")


@router.put("/roster")
async def load_roster(site: ThisSite, request: Request, file: Label = "The roster") -> RosterLoaded:
    """The body is a CSV file or a workbook. Whoever is new is added, and nobody is removed."""
    content = await whole_body(request, MAX_ROSTER_BYTES, "A roster")
    enrolment = site.service.enrolment
    teams, warnings = await site.service.shared.workers.exports.call(course.roster, content, file)
    change = await enrolment.load(teams)
    return RosterLoaded(
        teams=len(enrolment.listed), added=change.added, notes=change.notes, warnings=warnings
    )


@router.post("/invites", dependencies=NO_BODY)
async def invites(site: ThisSite) -> Invitations:
    """The same each time, until a team is reset."""
    shared, teams = site.service.shared, list(site.service.enrolment)
    key = shared.settings.invitation_key
    tokens = await asyncio.gather(*(shared.teams.invite(team.name, key) for team in teams))
    invitations = (
        Invitation(
            name=team.name,
            token=token,
            url=f"{site.about.url}/team#token={token}",
            members=members_of(site, team),
        )
        for team, token in zip(teams, tokens, strict=True)
    )
    return Invitations(teams=sorted(invitations, key=lambda each: each.name.lower()))


@router.post("/invites.csv", dependencies=NO_BODY, response_class=Response)
async def invites_csv(site: ThisSite) -> Response:
    """A row a person, for a mail merge."""
    rows = invitation_rows((await invites(site)).model_dump()["teams"])
    return csv_file(csv_text(rows), f"{site.about.name}-invitations.csv")


@router.post("/entrants/{name}/extend")
async def extend(site: ThisSite, name: str, extension: Extension) -> Entrant:
    team, until = team_named(site, name), parse_moment_or_span(extension.until, "The extension")
    await site.service.entries.extend(team.name, until)
    return entrant_of(site, team)


@router.post("/entrants/{name}/recheck", dependencies=NO_BODY)
async def recheck(site: ThisSite, name: str) -> Submitted:
    """Check a team's last upload again, after it has failed. It counts from when it first came."""
    upload = await site.service.checks.recheck(team_named(site, name).name)
    return receipt_of(site.service, upload)


@router.post("/entrants/{name}/clear")
async def clear(site: ThisSite, name: str, clearance: Clearance | None = None) -> Submitted:
    """Let one version earn marks, although it has a withheld bot's code."""
    service, team, asked = site.service, team_named(site, name).name, clearance or Clearance()
    version = asked.version or service.entries.of(team).upload or ""
    await find_upload(service, team=team, version=version)
    save = service.shared.store.entries.set_cleared
    await asyncio.to_thread(save, site.about.name, team, version, is_cleared=not asked.undo)
    return receipt_of(service, await find_upload(service, team=team, version=version))


@router.get("/entrants/{name}/entry")
async def team_entry(site: ThisSite, name: str) -> TeamEntry:
    return await entry_of(site.service, team_named(site, name).name)


@router.get("/uploads/{upload}", response_class=FileResponse)
async def upload_file(site: ThisSite, upload: int) -> FileResponse:
    return await file_of(site.service, await find_upload(site.service, id=upload))


async def _scratch_folder(site: ThisSite) -> AsyncIterator[Path]:
    async with site.service.packages.scratch_folder() as folder:
        yield folder


@router.get("/download", response_class=FileResponse)
async def download(
    site: ThisSite, folder: Annotated[Path, Depends(_scratch_folder)]
) -> FileResponse:
    """A zip with a folder for each entry, and a manifest."""
    name, file = site.about.name, folder / "entries"
    await site.service.shared.workers.exports.call(zip_entries, name, file)
    return FileResponse(file, media_type="application/zip", filename=f"{name}-entries.zip")


@router.get("/marks", response_model=course.Marks)
async def marks(site: ThisSite) -> Response:
    """What `arena grade` last made of the uploads. It plays nothing."""
    return await site.json(course.marks, site.service.competition.id)


@router.get("/marks.{suffix}", response_class=FileResponse)
async def marks_sheet(
    site: ThisSite,
    suffix: Literal["csv", "xlsx"],
    folder: Annotated[Path, Depends(_scratch_folder)],
) -> FileResponse:
    """The same marks, with a row a person."""
    service, file = site.service, folder / f"marks.{suffix}"
    await service.shared.workers.exports.call(course.write_marks, service.competition.id, file)
    return FileResponse(file, filename=f"{site.about.name}-{file.name}")
