"""Who is asking. It is always a header and never a cookie, so no other site can borrow it."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from arena.common.errors import ArenaError
from arena.competition.people.roles import Right, require
from arena.protocol.refusal import Refusal
from arena.server.hosted.drafts import HostedDrafts
from arena.server.hosted.organiser import Organiser
from arena.server.hosted.person import HostedPerson
from arena.server.hosted.team import HostedTeam
from arena.web.queries.games import Reader
from arena.web.site import Hosted, ThisSite

_BEARER = HTTPBearer(
    auto_error=False, description="A person's key, a team's token, or the organiser's secret."
)
_RIGHT = "x-right"


async def _token(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> str | None:
    return bearer.credentials if bearer else None


_Token = Annotated[str | None, Depends(_token)]


async def _viewer(hosted: Hosted, token: _Token) -> Reader | None:
    """Return the team that asks, if one that takes part does."""
    with suppress(ArenaError):
        return reader_of(hosted, hosted.team(token))
    return None


def reader_of(hosted: Hosted, team: HostedTeam) -> Reader:
    return Reader(hosted.competition.id, team.names)


async def _owner(name: str, hosted: Hosted, token: _Token) -> HostedTeam:
    return hosted.team(token, name)


async def _author(site: ThisSite, hosted: Hosted, token: _Token) -> str | None:
    """Return the name of whoever runs code. That may be anybody, if anybody may register."""
    if not (site.about.needs_join_code or site.about.has_roster):
        viewer = await _viewer(hosted, token)
        return viewer.names[0] if viewer else None
    if not token:
        raise Refusal("bad_token", "Running code needs an entrant's token.")
    return hosted.team(token).name


async def _me(hosted: Hosted, token: _Token) -> HostedPerson:
    return hosted.person(token)


async def _drafts(hosted: Hosted, token: _Token) -> HostedDrafts:
    return hosted.drafts(token)


def needs(right: Right) -> dict[str, Right]:
    """Return the `openapi_extra` of a route that staff with this right may call."""
    return {_RIGHT: right}


async def require_organiser(hosted: Hosted, token: _Token, request: Request) -> Organiser:
    """Let staff in if their role has the route's right. With none, it needs the secret."""
    organiser, declared = hosted.organiser(token), request.scope["route"].openapi_extra or {}
    require(organiser.person, declared.get(_RIGHT, "operate"))
    return organiser


def staff_router(tag: str = "organiser") -> APIRouter:
    """Return a router under /api/admin, none of whose routes is open to anybody else."""
    return APIRouter(prefix="/api/admin", tags=[tag], dependencies=[Depends(require_organiser)])


Me = Annotated[HostedPerson, Depends(_me)]
MyDrafts = Annotated[HostedDrafts, Depends(_drafts)]


async def _staff_of(hosted: Hosted, token: _Token) -> str | None:
    """Return the competition's name if one of its staff asks."""
    with suppress(ArenaError):
        hosted.organiser(token)
        return hosted.competition.settings.name
    return None


StaffOf = Annotated[str | None, Depends(_staff_of)]
Viewer = Annotated[Reader | None, Depends(_viewer)]
Owner = Annotated[HostedTeam, Depends(_owner)]
Author = Annotated[str | None, Depends(_author)]
TheOrganiser = Annotated[Organiser, Depends(require_organiser)]
