"""What an entrant may do: register, ask for games, and read their own bot's output."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Self

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from arena.protocol.messages import Label
from arena.server.hosted.plans import PracticeRequest
from arena.web.api.identity import Holder, Owner
from arena.web.queries import bots, matches
from arena.web.site import Hosted, Site, ThisSite

router = APIRouter(prefix="/api", tags=["entrants"])


class Registration(BaseModel, extra="forbid"):
    """A request for a new name."""

    name: Label
    join_code: Label | None = None


class Credentials(BaseModel):
    """A name with its new token, which the server does not keep."""

    name: str
    token: str


class SignedIn(BaseModel):
    name: str


class TournamentLink(BaseModel):
    """Where to follow a tournament or a practice match."""

    id: str
    url: str
    notes: list[str] = []

    @classmethod
    def to(cls, site: Site, number: int, notes: Sequence[str] = ()) -> Self:
        url = f"{site.about.url}/tournaments/t{number}"
        return cls(id=f"t{number}", url=url, notes=list(notes))


@router.get("/me")
async def me(holder: Holder) -> SignedIn:
    """Whose token this is."""
    return SignedIn(name=holder.name)


@router.post("/bots", status_code=HTTPStatus.CREATED)
async def register(hosted: Hosted, asked: Registration, request: Request) -> Credentials:
    token = await hosted.register(asked.name, asked.join_code, request.scope["address"])
    return Credentials(name=asked.name, token=token)


@router.get("/bots/{name}/output", response_model=bots.Outputs)
async def output(site: ThisSite, owner: Owner) -> Response:
    """The prints and tracebacks of its latest games."""
    return await site.json(bots.outputs, owner.name, site.about.scope)


@router.post("/bots/{name}/matches", status_code=HTTPStatus.CREATED)
async def practise(site: ThisSite, owner: Owner, request: PracticeRequest) -> TournamentLink:
    """Have an upload play unrated games, also after the deadline."""
    return TournamentLink.to(site, await owner.practise(request))


@router.get("/bots/{name}/matches", response_model=matches.PracticeMatches)
async def practice_matches(site: ThisSite, owner: Owner, before: int | None = None) -> Response:
    """The matches that it asked for, and those that others asked for against it."""
    own, others = owner.practice_match(), owner.opponents()
    return await site.json(matches.practice_matches, site.about.id, owner.name, own, others, before)
