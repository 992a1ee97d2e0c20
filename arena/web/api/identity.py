"""Who is asking. It is always a header and never a cookie, so no other site can borrow it."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from arena.competition.teams import same_secret
from arena.server.errors import Denied
from arena.web.site import ThisSite

_Bearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(
        HTTPBearer(auto_error=False, description="An entrant's token, or the organiser's secret.")
    ),
]


async def _viewer(site: ThisSite, bearer: _Bearer) -> str | None:
    team = bearer and site.service.teams.holder_of(bearer.credentials)
    return team.name if team and not team.banned else None


async def _owner(name: str, site: ThisSite, bearer: _Bearer) -> str:
    team = bearer and site.service.teams.holder_of(bearer.credentials)
    if not team or team.name.lower() != name.lower():
        raise Denied(HTTPStatus.UNAUTHORIZED, "bad_token", "That needs this bot's own token.")
    if team.banned:
        raise Denied(HTTPStatus.FORBIDDEN, "banned", f"The organiser has banned {team.name}.")
    return team.name


async def require_organiser(site: ThisSite, bearer: _Bearer) -> None:
    if not (bearer and same_secret(bearer.credentials, site.service.settings.secret)):
        message = "That needs the organiser's secret. `arena admin secret` on the server shows it."
        raise Denied(HTTPStatus.UNAUTHORIZED, "bad_secret", message)


Viewer = Annotated[str | None, Depends(_viewer)]
Owner = Annotated[str, Depends(_owner)]
