"""What the organiser may do."""

from http import HTTPStatus

from fastapi import APIRouter, Depends, Request

from arena.common.errors import ArenaError
from arena.server.hosted.organiser import Entrant, Entrants, FinalPreview
from arena.server.hosted.plans import TournamentRequest
from arena.web.api.entrants import Credentials, TournamentLink
from arena.web.api.identity import TheOrganiser, require_organiser
from arena.web.site import ThisSite, TournamentNumber

router = APIRouter(
    prefix="/api/admin", tags=["organiser"], dependencies=[Depends(require_organiser)]
)


async def _refuse_body(request: Request) -> None:
    """Refuse any key, since one that would change nothing must not seem to be accepted."""
    if b"".join((await request.body()).split()) not in (b"", b"{}", b"null"):
        raise ArenaError("This request takes no keys. Send an empty body.")


NO_BODY = [Depends(_refuse_body)]


@router.get("/entrants")
async def entrants(organiser: TheOrganiser) -> Entrants:
    return await organiser.entrants()


@router.post("/entrants/{name}/ban", dependencies=NO_BODY)
async def ban(organiser: TheOrganiser, name: str) -> Entrant:
    return await organiser.set_banned(name, True)


@router.post("/entrants/{name}/unban", dependencies=NO_BODY)
async def unban(organiser: TheOrganiser, name: str) -> Entrant:
    return await organiser.set_banned(name, False)


@router.post("/entrants/{name}/reset", dependencies=NO_BODY)
async def reset(organiser: TheOrganiser, name: str) -> Credentials:
    """Give the name a new token. Its games and rating stay."""
    name, token = await organiser.reset(name)
    return Credentials(name=name, token=token)


@router.post("/tournaments", status_code=HTTPStatus.CREATED)
async def start_tournament(
    site: ThisSite, organiser: TheOrganiser, request: TournamentRequest
) -> TournamentLink:
    return TournamentLink.to(site, await organiser.start_tournament(request))


@router.get("/final")
async def preview_final(organiser: TheOrganiser) -> FinalPreview:
    """What the final would be if it started now."""
    return await organiser.preview_final()


@router.post("/final", status_code=HTTPStatus.CREATED, dependencies=NO_BODY)
async def final(site: ThisSite, organiser: TheOrganiser) -> TournamentLink:
    """Start the final among all the entries, as the competition's file describes it."""
    return TournamentLink.to(site, *await organiser.start_final())


@router.post("/tournaments/{tournament}/pause", dependencies=NO_BODY)
async def pause_tournament(
    site: ThisSite, organiser: TheOrganiser, number: TournamentNumber
) -> TournamentLink:
    """Start no more of its games, also after a restart. Those in play go on."""
    await organiser.set_paused(number, True)
    return TournamentLink.to(site, number)


@router.post("/tournaments/{tournament}/resume", dependencies=NO_BODY)
async def resume_tournament(
    site: ThisSite, organiser: TheOrganiser, number: TournamentNumber
) -> TournamentLink:
    await organiser.set_paused(number, False)
    return TournamentLink.to(site, number)


@router.post("/tournaments/{tournament}/stop", dependencies=NO_BODY)
async def stop_tournament(
    site: ThisSite, organiser: TheOrganiser, number: TournamentNumber
) -> TournamentLink:
    """End it for good, with the games so far."""
    await organiser.stop(number)
    return TournamentLink.to(site, number)
