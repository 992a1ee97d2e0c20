"""Who is asking. It is always a header and never a cookie, so no other site can borrow it."""

from contextlib import suppress
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from arena.common.errors import ArenaError
from arena.protocol.refusal import Refusal
from arena.server.hosted.organiser import Organiser
from arena.server.hosted.team import HostedTeam
from arena.web.site import Hosted, ThisSite

_BEARER = HTTPBearer(auto_error=False, description="An entrant's token, or the organiser's secret.")


async def _token(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> str | None:
    return bearer.credentials if bearer else None


_Token = Annotated[str | None, Depends(_token)]


async def _viewer(hosted: Hosted, token: _Token) -> str | None:
    """Return the name of the team that asks, if one that takes part does."""
    with suppress(ArenaError):
        return hosted.team(token).name
    return None


async def _holder(hosted: Hosted, token: _Token) -> HostedTeam:
    return hosted.team(token)


async def _owner(name: str, hosted: Hosted, token: _Token) -> HostedTeam:
    return hosted.team(token, name)


async def _author(site: ThisSite, hosted: Hosted, token: _Token) -> str | None:
    """Return the name of whoever runs code. That may be anybody, if anybody may register."""
    if not (site.about.needs_join_code or site.about.has_roster):
        return await _viewer(hosted, token)
    if not token:
        raise Refusal("bad_token", "Running code needs an entrant's token.")
    return hosted.team(token).name


async def require_organiser(hosted: Hosted, token: _Token) -> Organiser:
    return hosted.organiser(token)


Viewer = Annotated[str | None, Depends(_viewer)]
Owner = Annotated[HostedTeam, Depends(_owner)]
Holder = Annotated[HostedTeam, Depends(_holder)]
Author = Annotated[str | None, Depends(_author)]
TheOrganiser = Annotated[Organiser, Depends(require_organiser)]
