"""Who is asking. It is always a header and never a cookie, so no other site can borrow it."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from arena.competition.people.teams import same_secret
from arena.server.errors import Denied
from arena.web.site import ThisSite

_Bearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(
        HTTPBearer(auto_error=False, description="An entrant's token, or the organiser's secret.")
    ),
]


async def _viewer(site: ThisSite, bearer: _Bearer) -> str | None:
    team = bearer and site.service.shared.teams.holder_of(bearer.credentials)
    is_in = team and not team.banned and site.service.enrolment.admits(team.name)
    return team.name if team and is_in else None


async def _holder(site: ThisSite, bearer: _Bearer) -> str:
    team = bearer and site.service.shared.teams.holder_of(bearer.credentials)
    if not team:
        raise Denied(HTTPStatus.UNAUTHORIZED, "bad_token", "That needs this bot's own token.")
    if team.banned:
        raise Denied(HTTPStatus.FORBIDDEN, "banned", f"The organiser has banned {team.name}.")
    site.service.enrolment.check(team.name)
    return team.name


async def _owner(name: str, site: ThisSite, bearer: _Bearer) -> str:
    team = bearer and site.service.shared.teams.holder_of(bearer.credentials)
    return await _holder(site, bearer if team and team.name.lower() == name.lower() else None)


async def _author(site: ThisSite, bearer: _Bearer) -> str | None:
    """Whoever runs code. That may be anybody, if anybody may register."""
    if not (site.about.needs_join_code or site.about.has_roster):
        return await _viewer(site, bearer)
    if not bearer:
        raise Denied(HTTPStatus.UNAUTHORIZED, "bad_token", "Running code needs an entrant's token.")
    return await _holder(site, bearer)


async def require_organiser(site: ThisSite, bearer: _Bearer) -> None:
    if not (bearer and same_secret(bearer.credentials, site.service.shared.settings.secret)):
        message = "That needs the organiser's secret. `arena admin secret` on the server shows it."
        raise Denied(HTTPStatus.UNAUTHORIZED, "bad_secret", message)


Viewer = Annotated[str | None, Depends(_viewer)]
Owner = Annotated[str, Depends(_owner)]
Holder = Annotated[str, Depends(_holder)]
Author = Annotated[str | None, Depends(_author)]
