"""A team's uploads: handing one in, its receipt, getting it back, and choosing which one plays."""

import asyncio
from http import HTTPStatus
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse
from pydantic import BaseModel

from arena.competition.entries.differences import Diff
from arena.competition.entries.uploads import PYTHON_FILE
from arena.packages.source_text import source_text
from arena.protocol.messages import Label
from arena.server.hosted.team import Submitted, TeamEntry
from arena.storage.rows import Upload
from arena.web.api.identity import Owner
from arena.web.http.bodies import chunks_of
from arena.web.site import ThisSite, as_response

router = APIRouter(prefix="/api/bots/{name}", tags=["entrants"])

_FILE = {"schema": {"type": "string"}}
_BODY = {"content": {"text/plain": _FILE, "application/zip": _FILE}, "required": True}


class LoadFailure(Submitted):
    """The receipt for an upload that does not load, which is also an error's answer."""

    code: str = "does_not_load"
    message: str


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
    body = chunks_of(request, site.about.max_upload_bytes, "An upload")
    receipt = await owner.submit(body, request.scope["seconds_since_data"], wait)
    if receipt.status == "failed":
        failure = LoadFailure(**dict(receipt)).model_dump_json()
        return as_response(failure, HTTPStatus.UNPROCESSABLE_ENTITY)
    status = HTTPStatus.OK if receipt.status == "passed" else HTTPStatus.ACCEPTED
    return as_response(receipt.model_dump_json(), status)


@router.get("/source", response_class=PlainTextResponse)
async def source(
    owner: Owner,
    version: str | None = None,
    upload: Annotated[int | None, Query(description="A receipt's id.")] = None,
    as_text: Annotated[bool, Query(description="Give an `upload` of Python as UTF-8.")] = False,
) -> Response:
    """What was handed in: Python as text, anything else as a file. By default, what plays."""
    found, file = await owner.file(upload, version)
    if found.file == PYTHON_FILE and (as_text or upload is None):
        return PlainTextResponse(await asyncio.to_thread(source_text, file))
    return as_handed_in(found, file)


@router.get("/uploads/{upload}")
async def receipt(owner: Owner, upload: int) -> Submitted:
    return await owner.receipt(upload)


@router.get("/diff", response_model=Diff)
async def diff(owner: Owner, old: int, new: int) -> Response:
    """What changed between two uploads, given by their receipts' ids."""
    return as_response(await owner.diff(old, new))


@router.get("/entry")
async def entry(owner: Owner) -> TeamEntry:
    return await owner.entry()


@router.post("/entry")
async def choose(owner: Owner, choice: Choice) -> TeamEntry:
    """Have an earlier upload play, until another is handed in."""
    return await owner.choose(choice.version)


def as_handed_in(upload: Upload, file: Path) -> FileResponse:
    """Answer with an upload's file, byte for byte."""
    name = f"{upload.team}-{upload.version}{file.suffix}"
    return FileResponse(file, media_type="application/octet-stream", filename=name)
