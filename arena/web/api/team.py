"""What a team may do: register, practise, use the editor, and hand in uploads."""

import asyncio
from collections.abc import Coroutine, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse
from pydantic import BaseModel, Field

from arena.competition.entries.differences import Diff
from arena.competition.entries.uploads import PYTHON_FILE
from arena.packages.source_text import source_text
from arena.protocol.messages import Label
from arena.protocol.refusal import Refusal
from arena.server.hosted.plans import PracticeRequest
from arena.server.hosted.team import Remarks, Submitted, TeamEntry
from arena.storage.rows import Upload
from arena.web.api.identity import Author, Owner, reader_of
from arena.web.http.bodies import chunks_of
from arena.web.queries import bots, matches, unstored
from arena.web.site import Hosted, Site, ThisSite, as_response

router = APIRouter(prefix="/api", tags=["entrants"])
Result = TypeVar("Result")
_FILE = {"schema": {"type": "string"}}
UPLOAD_BODY: dict[str, Any] = {
    "requestBody": {"content": {"text/plain": _FILE, "application/zip": _FILE}, "required": True}
}


class Registration(BaseModel, extra="forbid"):
    """A request for a new name."""

    name: Label
    join_code: Label | None = None


class Credentials(BaseModel):
    """A name with its new token, which the server does not keep."""

    name: str
    token: str


class TournamentLink(BaseModel):
    """Where to follow a tournament or a practice match."""

    id: str
    url: str
    notes: list[str] = []

    @classmethod
    def to(cls, site: Site, number: int, notes: Sequence[str] = ()) -> Self:
        url = f"{site.about.url}/tournaments/t{number}"
        return cls(id=f"t{number}", url=url, notes=list(notes))


class LoadFailure(Submitted):
    """The receipt for an upload that does not load, which is also an error's answer."""

    code: str = "does_not_load"
    message: str


UPLOAD_ANSWERS: dict[int | str, Any] = {202: {"model": Submitted}, 422: {"model": LoadFailure}}


class ChoiceRequest(BaseModel, extra="forbid"):
    """The version that a team wants to play for it."""

    version: Label
    milestone: Label | None = Field(None, description="Default: all that are yet to freeze.")


class Note(BaseModel, extra="forbid"):
    note: Label


class RunRequest(BaseModel, extra="forbid"):
    """Code to play once against a house bot."""

    source: str
    opponent: Label = "random"
    seat: Annotated[int, Field(ge=0, le=1)] = 0


# Signing in, and practice


@router.post("/bots", status_code=HTTPStatus.CREATED)
async def register(hosted: Hosted, asked: Registration, request: Request) -> Credentials:
    token = await hosted.register(asked.name, asked.join_code, request.scope["address"])
    return Credentials(name=asked.name, token=token)


@router.get("/bots/{name}/output", response_model=bots.Outputs)
async def output(site: ThisSite, owner: Owner) -> Response:
    """The prints and tracebacks of its latest games."""
    return await site.json(bots.outputs, reader_of(site.hosted, owner))


@router.post("/bots/{name}/matches", status_code=HTTPStatus.CREATED)
async def practise(site: ThisSite, owner: Owner, request: PracticeRequest) -> TournamentLink:
    """Have an upload play unrated games, also after the deadline."""
    return TournamentLink.to(site, await owner.practise(request))


@router.get("/bots/{name}/matches", response_model=matches.PracticeMatches)
async def practice_matches(site: ThisSite, owner: Owner, before: int | None = None) -> Response:
    """The matches that it asked for, and those that others asked for against it."""
    own, others = owner.practice_match(), owner.opponents()
    team = reader_of(site.hosted, owner)
    return await site.json(matches.practice_matches, team, own, others, before)


# The editor


@router.post("/runs", response_model=unstored.Run)
async def run(
    site: ThisSite, hosted: Hosted, author: Author, asked: RunRequest, request: Request
) -> Response:
    """Play code against a house bot, once. It needs a token unless anybody may register.

    Closing the connection stops the run.
    """
    playing = hosted.run(author, asked.source, asked.opponent, asked.seat)
    return await site.json(unstored.describe, await _while_awaited(request, playing), asked.seat)


async def _while_awaited(request: Request, work: Coroutine[Any, Any, Result]) -> Result:
    """Do the work, unless the client leaves first. Its request must have been read to the end."""
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
        is_given_up = working.cancel()
    if is_given_up:
        await asyncio.wait([working])
        raise Refusal("bad_request", "The request was given up.")
    return working.result()


# Uploads


@router.put(
    "/bots/{name}/source",
    response_model=Submitted,
    responses=UPLOAD_ANSWERS,
    openapi_extra=UPLOAD_BODY,
)
async def submit(
    site: ThisSite,
    owner: Owner,
    request: Request,
    remarks: Annotated[Remarks, Depends()],
    wait: bool = True,
) -> Response:
    """Hand in a Python file, a notebook or a zip, as the body. It is entered once it has loaded.

    With `wait=false`, or when the queue is long, the answer is 202 and comes before that is known.
    A late upload takes the place of a less late one only with `count_late=true`.
    One that forfeits its short game takes the place of a working one only with `insist=true`.
    """
    body = chunks_of(request, site.about.max_upload_bytes, "An upload")
    return as_receipt(await owner.submit(body, request.scope["seconds_since_data"], wait, remarks))


def as_receipt(receipt: Submitted) -> Response:
    """Answer with a new upload's receipt, and the status that fits it."""
    if receipt.status == "failed":
        failure = LoadFailure(**dict(receipt)).model_dump_json()
        return as_response(failure, HTTPStatus.UNPROCESSABLE_ENTITY)
    status = HTTPStatus.OK if receipt.status == "passed" else HTTPStatus.ACCEPTED
    return as_response(receipt.model_dump_json(), status)


@router.get("/bots/{name}/source", response_class=PlainTextResponse)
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


@router.get("/bots/{name}/uploads/{upload}")
async def receipt(owner: Owner, upload: int) -> Submitted:
    return await owner.receipt(upload)


@router.get("/bots/{name}/uploads/{upload}/game", response_model=unstored.Run)
async def short_game(site: ThisSite, owner: Owner, upload: int) -> Response:
    """The short game of its check, with its prints."""
    return await site.json(unstored.short_game, (await owner.receipt(upload)).id)


@router.post("/bots/{name}/uploads/{upload}/note")
async def set_note(owner: Owner, upload: int, asked: Note) -> Submitted:
    return await owner.set_note(upload, asked.note)


@router.get("/bots/{name}/diff", response_model=Diff)
async def diff(owner: Owner, old: int, new: int) -> Response:
    """What changed between two uploads, given by their receipts' ids."""
    return as_response(await owner.diff(old, new))


@router.get("/bots/{name}/entry")
async def entry(owner: Owner) -> TeamEntry:
    return await owner.entry()


@router.post("/bots/{name}/entry")
async def choose(owner: Owner, choice: ChoiceRequest) -> TeamEntry:
    """Have an upload play until another is handed in, or count for a milestone that is late."""
    return await owner.choose(choice.version, choice.milestone)


def as_handed_in(upload: Upload, file: Path) -> FileResponse:
    """Answer with an upload's file, byte for byte."""
    name = f"{upload.team}-{upload.version}{file.suffix}"
    return FileResponse(file, media_type="application/octet-stream", filename=name)
