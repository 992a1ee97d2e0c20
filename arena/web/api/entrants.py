"""What an entrant may do: register, run and submit code, and read their own bot's output."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from arena.files import decode
from arena.protocol.messages import Label
from arena.server.errors import Denied, not_found
from arena.server.submissions import line_of
from arena.web.api.identity import Owner, Viewer
from arena.web.reading import bots, runs
from arena.web.site import ThisSite, as_response

router = APIRouter(prefix="/api", tags=["entrants"])

_FILE = {"content": {"text/plain": {"schema": {"type": "string"}}}, "required": True}


class Registration(BaseModel, extra="forbid"):
    name: Label
    join_code: Label | None = None


class Credentials(BaseModel):
    name: str
    token: str


class RunRequest(BaseModel, extra="forbid"):
    source: str
    opponent: Label = "random"
    seat: Annotated[int, Field(ge=0, le=1)] = 0


class Submitted(BaseModel):
    version: str


class LoadFailure(BaseModel):
    code: str = "does_not_load"
    message: str
    line: int | None


@router.post("/bots", status_code=HTTPStatus.CREATED)
async def register(site: ThisSite, registration: Registration, request: Request) -> Credentials:
    name, teams = registration.name, site.service.teams
    if taken := teams.find(name):
        message = f"The name {taken.name} is taken. Choose another, or sign in with its token."
        raise Denied(HTTPStatus.CONFLICT, "name_taken", message)
    token = await teams.register(name, registration.join_code, request.scope["address"])
    return Credentials(name=name, token=token)


@router.get("/bots/{name}/output", response_model=bots.Outputs)
async def output(site: ThisSite, owner: Owner) -> Response:
    """The prints and tracebacks of its latest games."""
    return await site.json(bots.outputs, owner)


@router.get("/bots/{name}/source", response_class=PlainTextResponse)
async def source(site: ThisSite, owner: Owner, version: str | None = None) -> str:
    """The code that was submitted; by default the latest."""
    entries = site.service.entries
    upload = entries.uploads.get((owner, version)) if version else entries.latest_uploads.get(owner)
    if upload is None:
        raise not_found(f"{owner} has submitted no {'such version' if version else 'code'}.")
    return await asyncio.to_thread(entries.source_of, upload)


@router.put(
    "/bots/{name}/source",
    response_model=Submitted,
    responses={422: {"model": LoadFailure}},
    openapi_extra={"requestBody": _FILE},
)
async def submit(site: ThisSite, owner: Owner, request: Request) -> Response:
    """Enter a Python file in the ladder, unless it does not load. The body is the file itself."""
    version, failure = await site.service.submissions.submit(owner, decode(await request.body()))
    if failure is None:
        return as_response(Submitted(version=version).model_dump_json())
    response = as_response(LoadFailure(message=failure, line=line_of(failure)).model_dump_json())
    response.status_code = HTTPStatus.UNPROCESSABLE_ENTITY
    return response


@router.post("/runs", response_model=runs.Run)
async def run(site: ThisSite, viewer: Viewer, asked: RunRequest) -> Response:
    """Play code against a house bot, once. It needs a token where registering needs a code."""
    if viewer is None and site.about.needs_join_code:
        raise Denied(HTTPStatus.UNAUTHORIZED, "bad_token", "Running code needs an entrant's token.")
    record = await site.service.submissions.run(viewer, asked.source, asked.opponent, asked.seat)
    return await site.json(runs.describe, record, asked.seat)
