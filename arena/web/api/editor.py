"""What the site's editor needs: running code, and keeping a team's draft."""

import asyncio
from collections.abc import Coroutine
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from arena.protocol.messages import Label
from arena.protocol.refusal import Refusal
from arena.server import limits
from arena.web.api.identity import Author, Owner
from arena.web.http.bodies import whole_body
from arena.web.queries import unstored
from arena.web.site import Hosted, ThisSite

router = APIRouter(prefix="/api", tags=["entrants"])

Result = TypeVar("Result")


class RunRequest(BaseModel, extra="forbid"):
    """Code to play once against a house bot."""

    source: str
    opponent: Label = "random"
    seat: Annotated[int, Field(ge=0, le=1)] = 0


class SavedDraft(BaseModel):
    """A team's draft on the server. Both fields are null if it has saved none."""

    source: str | None = None
    saved_at: str | None = None


@router.post("/runs", response_model=unstored.Run)
async def run(
    site: ThisSite, hosted: Hosted, author: Author, asked: RunRequest, request: Request
) -> Response:
    """Play code against a house bot, once. It needs a token unless anybody may register.

    Closing the connection stops the run.
    """
    playing = hosted.run(author, asked.source, asked.opponent, asked.seat)
    return await site.json(unstored.describe, await _while_awaited(request, playing), asked.seat)


@router.get("/bots/{name}/draft")
async def draft(owner: Owner) -> SavedDraft:
    """The code that the team last had in the editor."""
    found = await owner.draft()
    return SavedDraft(**found._asdict()) if found else SavedDraft()


@router.put("/bots/{name}/draft")
async def save_draft(owner: Owner, request: Request) -> SavedDraft:
    """Keep the body, in UTF-8, as the team's draft. This hands nothing in."""
    content = await whole_body(request, limits.MAX_DRAFT_BYTES, "A bot in the editor")
    saved = await owner.save_draft(content.decode(errors="replace"))
    return SavedDraft(**saved._asdict())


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
