"""What the organiser may do."""

from http import HTTPStatus

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel

from arena.errors import ArenaError
from arena.server.errors import not_found
from arena.server.tournament_plans import TournamentRequest, make_plan
from arena.storage.rows import Team
from arena.text import nearest, quote
from arena.web.api.entrants import Credentials
from arena.web.api.identity import require_organiser
from arena.web.site import Site, ThisSite, TournamentNumber

router = APIRouter(
    prefix="/api/admin", tags=["organiser"], dependencies=[Depends(require_organiser)]
)


async def _refuse_body(request: Request) -> None:
    """A key that would change nothing must not seem to be accepted."""
    if b"".join((await request.body()).split()) not in (b"", b"{}", b"null"):
        raise ArenaError("This request takes no keys. Send an empty body.")


_NO_BODY = [Depends(_refuse_body)]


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
    teams = sorted(service.teams, key=lambda team: team.name.lower())
    return Entrants(
        entrants=[_entrant(site, team) for team in teams],
        join_code=service.settings.join_code,
        running=[f"t{number}" for number in service.tournaments.running],
    )


@router.post("/entrants/{name}/ban", dependencies=_NO_BODY)
async def ban(site: ThisSite, name: str) -> Entrant:
    await site.service.set_banned(_team(site, name), True)
    return _entrant(site, _team(site, name))


@router.post("/entrants/{name}/unban", dependencies=_NO_BODY)
async def unban(site: ThisSite, name: str) -> Entrant:
    await site.service.set_banned(_team(site, name), False)
    return _entrant(site, _team(site, name))


@router.post("/entrants/{name}/reset", dependencies=_NO_BODY)
async def reset(site: ThisSite, name: str) -> Credentials:
    """Give the name a new token. Its games and rating stay."""
    team = _team(site, name)
    return Credentials(name=team.name, token=await site.service.reset(team))


@router.post("/tournaments", status_code=HTTPStatus.CREATED)
async def start_tournament(site: ThisSite, request: TournamentRequest) -> TournamentLink:
    service = site.service
    plan = make_plan(request, service.participants, service.leaderboard.standings)
    return _link(site, await service.tournaments.start(plan))


@router.post("/tournaments/{tournament}/stop", dependencies=_NO_BODY)
async def stop_tournament(site: ThisSite, number: TournamentNumber) -> TournamentLink:
    """End it for good, with the games so far."""
    await site.service.tournaments.stop(number)
    return _link(site, number)


def _team(site: Site, name: str) -> Team:
    teams = site.service.teams
    if team := teams.find(name):
        return team
    meant = nearest(name, [each.name for each in teams])
    hint = f"Did you mean {meant}?" if meant else "`arena admin list` shows them all."
    raise not_found(f"There is no entrant called {quote(name)}. {hint}")


def _entrant(site: Site, team: Team) -> Entrant:
    participants = site.service.participants
    standing = site.service.leaderboard.standings.get(team.name)
    return Entrant(
        name=team.name,
        registered_at=team.registered_at,
        banned=team.banned,
        connections=len(participants.lobby.by_name.get(team.name, ())),
        uploaded=team.name in participants.entries.latest_uploads,
        version=participants.entries.versions.get(team.name),
        rating=standing.rating if standing else None,
    )


def _link(site: Site, number: int) -> TournamentLink:
    return TournamentLink(id=f"t{number}", url=f"{site.about.url}/tournaments/t{number}")
