"""A team's uploads: handing one in, its receipt, getting it back, and choosing which one plays."""

import asyncio
from datetime import datetime
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse
from pydantic import BaseModel

from arena.competition.entries.differences import Diff, compare
from arena.competition.entries.uploads import PYTHON_FILE, is_held, withheld_copies
from arena.packages.source_text import source_text
from arena.protocol.messages import Label
from arena.server import limits
from arena.server.errors import not_found
from arena.server.service import Service
from arena.server.sources.editor import line_of
from arena.similarity.house_copies import Copy, notice_of
from arena.storage.rows import Upload
from arena.web.api.identity import Owner
from arena.web.http.bodies import chunks_of
from arena.web.queries.encoding import dump
from arena.web.site import ThisSite, as_response

router = APIRouter(prefix="/api/bots/{name}", tags=["entrants"])

_LONGEST_WAIT_SECONDS = 60
_FILE = {"schema": {"type": "string"}}
_BODY = {"content": {"text/plain": _FILE, "application/zip": _FILE}, "required": True}


class Submitted(BaseModel):
    """The receipt for an upload, and what has come of it so far."""

    id: int
    team: str
    version: str
    received_at: str
    sha256: str
    file: str
    size: int
    status: Literal["queued", "checking", "passed", "failed", "skipped"]
    """It is skipped if a newer one of its team's has passed before its turn."""
    plays: bool
    """Whether it is of the version that plays for the team."""
    message: str | None
    """Why it failed: the cause in one line, then the traceback or the build's output."""
    line: int | None
    ahead: int | None = None
    """While it is queued, how many uploads are before it."""
    wait_seconds: int | None = None
    copies: list[Copy] = []
    """The withheld bots whose code it has, once it has been checked."""
    held: bool = False
    """Whether it earns nothing for that, until the organiser clears it."""
    notice: str | None = None
    """Those two in words."""


class LoadFailure(Submitted):
    """The receipt for an upload that does not load, which is also an error's answer."""

    code: str = "does_not_load"
    message: str


class TeamEntry(BaseModel):
    """All that a team has handed in, and until when it may hand in more."""

    name: str
    version: str | None
    """Of the upload that plays."""
    deadline: datetime | None
    is_open: bool
    uploads: list[Submitted]
    """The latest first."""
    match: str | None
    """The practice match that it has asked for, while that lasts."""
    games_ahead: int | None
    """While its upload has its first games: at most how many others start before its next."""


class Choice(BaseModel, extra="forbid"):
    """The version that a team wants to play for it."""

    version: Label


@router.put(
    "/source",
    response_model=Submitted,
    responses={202: {"model": Submitted}, 422: {"model": LoadFailure}},
    openapi_extra={"requestBody": _BODY},
)
async def submit(site: ThisSite, owner: Owner, request: Request, wait: bool = True) -> Response:
    """Hand in a Python file, a notebook or a zip, as the body. It is entered once it has loaded.

    With `wait=false`, or when the queue is long, the answer is 202 and comes before that is known.
    """
    service = site.service
    body = chunks_of(request, service.competition.settings.max_upload_bytes, "An upload")
    upload = await service.uploads.submit(owner, body, request.scope["seconds_since_data"])
    if wait and upload.id in service.checks.queued:
        check = service.checks.queued[upload.id].settled
        if service.checks.forecast(upload)[0] < limits.MAX_QUEUED_RUNS:
            await asyncio.wait([check], timeout=_LONGEST_WAIT_SECONDS)
        upload = check.result() if check.done() else upload
    receipt = receipt_of(service, upload)
    if upload.status == "failed":
        failure = LoadFailure(**dict(receipt)).model_dump_json()
        return as_response(failure, HTTPStatus.UNPROCESSABLE_ENTITY)
    status = HTTPStatus.OK if upload.status == "passed" else HTTPStatus.ACCEPTED
    return as_response(receipt.model_dump_json(), status)


@router.get("/source", response_class=PlainTextResponse)
async def source(
    site: ThisSite,
    owner: Owner,
    version: str | None = None,
    upload: Annotated[int | None, Query(description="A receipt's id.")] = None,
    as_text: Annotated[bool, Query(description="Give an `upload` of Python as UTF-8.")] = False,
) -> Response:
    """What was handed in: Python as text, anything else as a file. By default, what plays."""
    if upload is not None:
        asked = await find_upload(site.service, team=owner, id=upload)
        return await (_text_or_file if as_text else file_of)(site.service, asked)
    wanted = version or site.service.entries.of(owner).upload or ""
    found = await _uploads(site.service, team=owner, version=wanted)
    if not found:
        raise not_found(f"{owner} has submitted no {'such version' if version else 'code'}.")
    best = max(found, key=lambda each: (each.status == "passed", each.id))
    return await _text_or_file(site.service, best)


@router.get("/uploads/{upload}")
async def receipt(site: ThisSite, owner: Owner, upload: int) -> Submitted:
    return receipt_of(site.service, await find_upload(site.service, team=owner, id=upload))


@router.get("/diff", response_model=Diff)
async def diff(site: ThisSite, owner: Owner, old: int, new: int) -> Response:
    """What changed between two uploads, given by their receipts' ids."""
    uploads = [await find_upload(site.service, team=owner, id=each) for each in (old, new)]
    return as_response(await site.service.shared.workers.diffs.call(dump, compare, *uploads))


@router.get("/entry")
async def entry(site: ThisSite, owner: Owner) -> TeamEntry:
    return await entry_of(site.service, owner)


@router.post("/entry")
async def choose(site: ThisSite, owner: Owner, choice: Choice) -> TeamEntry:
    """Have an earlier upload play, until another is handed in."""
    await site.service.entries.choose(owner, choice.version)
    return await entry_of(site.service, owner)


async def entry_of(service: Service, team: str) -> TeamEntry:
    uploads, match = await _uploads(service, team=team), service.tournaments.practice_of(team)
    return TeamEntry(
        name=team,
        version=service.entries.of(team).upload,
        deadline=service.entries.deadline_of(team),
        is_open=service.entries.is_open(team),
        uploads=[receipt_of(service, each) for each in reversed(uploads)],
        games_ahead=service.ladder.games_ahead(team),
        match=None if match is None else f"t{match}",
    )


def receipt_of(service: Service, upload: Upload) -> Submitted:
    checks, plays = service.checks, service.entries.of(upload.team).upload == upload.version
    # The store has a check's outcome a moment before the entry in memory does.
    is_queued = upload.id in checks.queued or upload.status == "queued"
    status = "checking" if checks.is_under_way(upload) else "queued" if is_queued else upload.status
    ahead, seconds = checks.forecast(upload) if is_queued else (None, None)
    settings = service.competition.settings
    copies = withheld_copies(upload, settings)
    return Submitted(
        **upload._asdict() | {"status": status, "copies": copies},
        held=is_held(upload, settings),
        notice=notice_of(copies, is_cleared=upload.is_cleared),
        sha256=upload.package,
        plays=plays and status == "passed",
        message=upload.problem,
        line=line_of(upload.problem or ""),
        ahead=ahead,
        wait_seconds=seconds,
    )


async def find_upload(service: Service, **only: object) -> Upload:
    if found := await _uploads(service, **only):
        return found[-1]
    raise not_found("There is no such upload.")


async def _text_or_file(service: Service, upload: Upload) -> Response:
    if upload.file != PYTHON_FILE:
        return await file_of(service, upload)
    file = await service.packages.file_of(upload)
    return PlainTextResponse(await asyncio.to_thread(source_text, file))


async def file_of(service: Service, upload: Upload) -> FileResponse:
    """Byte for byte as it was handed in."""
    path = await service.packages.file_of(upload)
    name = f"{upload.team}-{upload.version}{path.suffix}"
    return FileResponse(path, media_type="application/octet-stream", filename=name)


async def _uploads(service: Service, **only: object) -> list[Upload]:
    queries = service.shared.store.entries
    return await asyncio.to_thread(queries.uploads, service.competition.id, **only)
