"""What the organiser may do."""

from http import HTTPStatus

from fastapi import APIRouter, Depends
from pydantic import BaseModel

from arena.server.accounts import Account
from arena.server.errors import not_found
from arena.server.tournament_plans import TournamentRequest, make_plan
from arena.text import nearest, quote
from arena.web.api.entrants import Credentials
from arena.web.api.identity import require_organiser
from arena.web.site import Site, ThisSite, TournamentNumber

router = APIRouter(
    prefix="/api/admin", tags=["organiser"], dependencies=[Depends(require_organiser)]
)


class Entrant(BaseModel):
    name: str
    registered_at: str
    banned: bool
    connections: int
    uploaded: bool
    version: str | None
    rating: float | None


class Entrants(BaseModel):
    entrants: list[Entrant]
    join_code: str | None
    running: list[str]
    """The tournaments that this server is playing."""


class TournamentLink(BaseModel):
    id: str
    url: str


@router.get("/entrants")
async def entrants(site: ThisSite) -> Entrants:
    service = site.service
    accounts = sorted(service.roster.accounts, key=lambda account: account.name.lower())
    return Entrants(
        entrants=[_entrant(site, account) for account in accounts],
        join_code=service.terms.join_code,
        running=[f"t{number}" for number in service.tournaments.running],
    )


@router.post("/entrants/{name}/ban")
async def ban(site: ThisSite, name: str) -> Entrant:
    await site.service.set_banned(_account(site, name), True)
    return _entrant(site, _account(site, name))


@router.post("/entrants/{name}/unban")
async def unban(site: ThisSite, name: str) -> Entrant:
    await site.service.set_banned(_account(site, name), False)
    return _entrant(site, _account(site, name))


@router.post("/entrants/{name}/reset")
async def reset(site: ThisSite, name: str) -> Credentials:
    """Give the name a new token. Its games and rating stay."""
    account = _account(site, name)
    return Credentials(name=account.name, token=await site.service.reset(account))


@router.post("/tournaments", status_code=HTTPStatus.CREATED)
async def start_tournament(site: ThisSite, request: TournamentRequest) -> TournamentLink:
    service = site.service
    plan = make_plan(request, service.terms, service.roster, service.leaderboard.standings)
    return _link(site, await service.tournaments.start(plan))


@router.post("/tournaments/{tournament}/stop")
async def stop_tournament(site: ThisSite, number: TournamentNumber) -> TournamentLink:
    """End it for good, with the games so far."""
    await site.service.tournaments.stop(number)
    return _link(site, number)


def _account(site: Site, name: str) -> Account:
    accounts = site.service.roster.accounts
    if account := accounts.find(name):
        return account
    meant = nearest(name, [each.name for each in accounts])
    hint = f"Did you mean {meant}?" if meant else "`arena admin list` shows them all."
    raise not_found(f"There is no entrant called {quote(name)}. {hint}")


def _entrant(site: Site, account: Account) -> Entrant:
    roster = site.service.roster
    standing = site.service.leaderboard.standings.get(account.name)
    return Entrant(
        name=account.name,
        registered_at=account.registered_at,
        banned=account.banned,
        connections=len(roster.lobby.by_name.get(account.name, ())),
        uploaded=account.name in roster.uploads.latest,
        version=account.version,
        rating=standing.rating if standing else None,
    )


def _link(site: Site, number: int) -> TournamentLink:
    return TournamentLink(id=f"t{number}", url=f"{site.about.url}/tournaments/t{number}")
