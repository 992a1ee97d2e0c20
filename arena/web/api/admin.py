"""What the organiser may do."""

from datetime import datetime
from http import HTTPStatus

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel

from arena.common.errors import ArenaError
from arena.common.text import nearest, quote
from arena.server.errors import not_found
from arena.server.sources.final import held_teams, plan_final, start_final
from arena.server.sources.tournament_plans import TournamentRequest, tournament_plan
from arena.storage.rows import Team
from arena.web.api.entrants import Credentials, TournamentLink
from arena.web.api.identity import require_organiser
from arena.web.site import Site, ThisSite, TournamentNumber

router = APIRouter(
    prefix="/api/admin", tags=["organiser"], dependencies=[Depends(require_organiser)]
)


async def _refuse_body(request: Request) -> None:
    """A key that would change nothing must not seem to be accepted."""
    if b"".join((await request.body()).split()) not in (b"", b"{}", b"null"):
        raise ArenaError("This request takes no keys. Send an empty body.")


NO_BODY = [Depends(_refuse_body)]


class Member(BaseModel):
    """A person on the roster. Only the organiser sees this."""

    name: str
    id: str
    email: str


class Entrant(BaseModel):
    """A team as the organiser sees it."""

    name: str
    registered_at: str
    banned: bool
    connections: int
    uploaded: bool
    version: str | None
    rating: float | None
    upload: str | None
    """The version of the upload that plays for it."""
    deadline: datetime | None
    """With any extension."""
    members: list[Member]
    last_upload_at: str | None
    last_upload_status: str | None
    """`queued`, `passed` or `failed`."""


class Entrants(BaseModel):
    entrants: list[Entrant]
    join_code: str | None
    running: list[str]
    """The tournaments that this server is playing."""
    held: list[str]
    """The teams whose entries earn nothing, for having a withheld bot's code."""


class FinalPreview(BaseModel):
    """What the final would be if it started now."""

    about: str
    teams: list[str]
    """Those that would play, by their seeds."""
    notes: list[str]


@router.get("/entrants")
async def entrants(site: ThisSite) -> Entrants:
    service = site.service
    teams = sorted(service.enrolment, key=lambda team: team.name.lower())
    return Entrants(
        entrants=[entrant_of(site, team) for team in teams],
        join_code=service.enrolment.join_code,
        running=[f"t{number}" for number in service.tournaments.public],
        held=await held_teams(service),
    )


@router.post("/entrants/{name}/ban", dependencies=NO_BODY)
async def ban(site: ThisSite, name: str) -> Entrant:
    await site.server.set_banned(team_named(site, name), True)
    return entrant_of(site, team_named(site, name))


@router.post("/entrants/{name}/unban", dependencies=NO_BODY)
async def unban(site: ThisSite, name: str) -> Entrant:
    await site.server.set_banned(team_named(site, name), False)
    return entrant_of(site, team_named(site, name))


@router.post("/entrants/{name}/reset", dependencies=NO_BODY)
async def reset(site: ThisSite, name: str) -> Credentials:
    """Give the name a new token. Its games and rating stay."""
    team = team_named(site, name)
    return Credentials(name=team.name, token=await site.server.reset(team))


@router.post("/tournaments", status_code=HTTPStatus.CREATED)
async def start_tournament(site: ThisSite, request: TournamentRequest) -> TournamentLink:
    service = site.service
    plan = tournament_plan(request, service.participants, service.leaderboard.standings)
    return TournamentLink.to(site, await service.tournaments.start(plan, key=request.key))


@router.get("/final")
async def preview_final(site: ThisSite) -> FinalPreview:
    """What the final would be if it started now."""
    plan, notes = await plan_final(site.service)
    return FinalPreview(about=plan.describe(), teams=plan.names, notes=notes)


@router.post("/final", status_code=HTTPStatus.CREATED, dependencies=NO_BODY)
async def final(site: ThisSite) -> TournamentLink:
    """Start the final among all the entries, as the competition's file describes it."""
    return TournamentLink.to(site, *await start_final(site.service))


@router.post("/tournaments/{tournament}/pause", dependencies=NO_BODY)
async def pause_tournament(site: ThisSite, number: TournamentNumber) -> TournamentLink:
    """Start no more of its games, also after a restart. Those in play go on."""
    await site.service.tournaments.set_paused(number, True)
    return TournamentLink.to(site, number)


@router.post("/tournaments/{tournament}/resume", dependencies=NO_BODY)
async def resume_tournament(site: ThisSite, number: TournamentNumber) -> TournamentLink:
    await site.service.tournaments.set_paused(number, False)
    return TournamentLink.to(site, number)


@router.post("/tournaments/{tournament}/stop", dependencies=NO_BODY)
async def stop_tournament(site: ThisSite, number: TournamentNumber) -> TournamentLink:
    """End it for good, with the games so far."""
    await site.service.tournaments.stop(number)
    return TournamentLink.to(site, number)


def team_named(site: Site, name: str) -> Team:
    teams = site.service.enrolment
    if team := teams.find(name):
        return team
    meant = nearest(name, [each.name for each in teams])
    hint = f"Did you mean {meant}?" if meant else "`arena admin list` shows them all."
    raise not_found(f"There is no entrant called {quote(name)}. {hint}")


def entrant_of(site: Site, team: Team) -> Entrant:
    participants = site.service.participants
    standing = site.service.leaderboard.standings.get(team.name)
    last = participants.entries.last_uploads.get(team.name)
    return Entrant(
        name=team.name,
        registered_at=team.registered_at,
        banned=team.banned,
        connections=len(participants.lobby.by_name.get(team.name, ())),
        uploaded=team.name in participants.entries.chosen_uploads,
        version=participants.entries.versions.get(team.name),
        rating=standing.rating if standing else None,
        upload=participants.entries.of(team.name).upload,
        deadline=participants.entries.deadline_of(team.name),
        members=members_of(site, team),
        last_upload_at=last.received_at if last else None,
        last_upload_status=last.status if last else None,
    )


def members_of(site: Site, team: Team) -> list[Member]:
    listed = site.service.enrolment.listed.get(team.name)
    return [Member(**each) for each in listed.members] if listed else []
