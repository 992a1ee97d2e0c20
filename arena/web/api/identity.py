"""Who is asking. It is always a header and never a cookie, so no other site can borrow it."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from arena.server.accounts import same_secret
from arena.server.errors import Denied
from arena.web.site import ThisSite

_Bearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(
        HTTPBearer(auto_error=False, description="An entrant's token, or the organiser's secret.")
    ),
]


async def _viewer(site: ThisSite, bearer: _Bearer) -> str | None:
    account = bearer and site.service.roster.accounts.holder_of(bearer.credentials)
    return account.name if account and not account.banned else None


async def _owner(name: str, site: ThisSite, bearer: _Bearer) -> str:
    account = bearer and site.service.roster.accounts.holder_of(bearer.credentials)
    if not account or account.name.lower() != name.lower():
        raise Denied(HTTPStatus.UNAUTHORIZED, "bad_token", "That needs this bot's own token.")
    if account.banned:
        raise Denied(HTTPStatus.FORBIDDEN, "banned", f"The organiser has banned {account.name}.")
    return account.name


async def require_organiser(site: ThisSite, bearer: _Bearer) -> None:
    if not (bearer and same_secret(bearer.credentials, site.service.terms.secret)):
        message = "That needs the organiser's secret. `arena admin secret` on the server shows it."
        raise Denied(HTTPStatus.UNAUTHORIZED, "bad_secret", message)


Viewer = Annotated[str | None, Depends(_viewer)]
Owner = Annotated[str, Depends(_owner)]
