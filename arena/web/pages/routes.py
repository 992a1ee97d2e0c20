"""The routes of the pages. Each is rendered in the worker, and is the same for every visitor."""

import asyncio
from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from arena.protocol.refusal import Refusal, not_found
from arena.web.about import describe
from arena.web.front_end import StaticFile, ace_files, static_files
from arena.web.pages import game_views, tournament_views, views
from arena.web.site import ChosenGames, Hosted, Site, ThisSite, TournamentNumber, no_competition

router = APIRouter(include_in_schema=False)


async def _page(
    request: Request, view: Callable[..., str], arguments: Callable[[], tuple[Any, ...]]
) -> HTMLResponse:
    site: Site = request.scope["site"]

    def render() -> Coroutine[Any, Any, str]:
        return site.read(view, site.about_now(), *arguments())

    if "x-refresh" in request.headers:  # an open page, keeping itself current
        url = f"{request.url.path}?{request.url.query}"
        return HTMLResponse(await site.cache.get(url, render))
    return HTMLResponse(await render())


async def problem(site: Site, error: Refusal) -> HTMLResponse:
    html = await site.read(views.problem, site.about, error.status, str(error))
    return HTMLResponse(html, error.status)


@router.get("/")
async def home(request: Request, hosted: Hosted, page: Annotated[int, Query(ge=1)] = 1) -> Response:
    return await _page(
        request, views.home, lambda: (hosted.leaderboard(), hosted.running_tournaments(), page)
    )


@router.get("/competitions")
async def competitions(request: Request, site: ThisSite) -> Response:
    listed = [
        (describe(each, "", site.neighbours), len(each.team_names())) for each in site.neighbours
    ]
    return await _page(request, views.competitions, lambda: (listed,))


@router.get("/competitions/{name}")
async def competition(site: ThisSite, name: str) -> Response:
    """Redirect to a competition. An address under /c/ that names none comes here too."""
    if found := [each for each in site.about.competitions if each.name.lower() == name.lower()]:
        return RedirectResponse(found[0].path)
    raise no_competition(name, [each.name for each in site.about.competitions])


@router.get("/games")
async def games(request: Request, hosted: Hosted, wanted: ChosenGames) -> Response:
    playing = [each.spec for each in hosted.games_in_play().values() if wanted.admits(each.spec)]
    return await _page(request, game_views.games, lambda: (wanted, hosted.player_names(), playing))


@router.get("/games/{game}")
async def game(request: Request, hosted: Hosted, game: int) -> Response:
    playing = hosted.games_in_play().get(game)
    live = (playing.spec, playing.rated) if playing else None
    return await _page(request, game_views.game, lambda: (game, live))


@router.get("/tournaments")
async def tournaments(request: Request, before: int | None = None) -> Response:
    return await _page(request, tournament_views.tournaments, lambda: (before,))


@router.get("/tournaments/{tournament}")
async def tournament(request: Request, hosted: Hosted, number: TournamentNumber) -> Response:
    return await _page(
        request, tournament_views.tournament, lambda: (number, hosted.awaited(number))
    )


@router.get("/tournaments/{tournament}/projector")
async def projector(request: Request, hosted: Hosted, number: TournamentNumber) -> Response:
    return await _page(
        request, tournament_views.projector, lambda: (number, hosted.awaited(number))
    )


@router.get("/bots/{name}")
async def bot(request: Request, site: ThisSite, name: str) -> Response:
    return await _page(request, views.bot, lambda: (site.bot(name),))


def _add_plain_page(view: Callable[..., str]) -> None:
    @router.get(f"/{view.__name__}", name=view.__name__)
    async def plain_page(request: Request) -> Response:
        return await _page(request, view, tuple)


for _view in (views.play, views.editor, views.team, views.marks, views.admin):
    _add_plain_page(_view)


@router.get("/static/ace/{name}")
async def ace(request: Request, name: str) -> Response:
    return _file(request, (await asyncio.to_thread(ace_files)).get(name))


@router.get("/static/{name:path}")
async def static(request: Request, name: str) -> Response:
    return _file(request, static_files().get(name))


def _file(request: Request, file: StaticFile | None) -> Response:
    if not file:
        raise not_found("There is no such file.")
    if request.headers.get("if-none-match", "").removeprefix("W/") == file.etag:
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers={"ETag": file.etag})
    return Response(file.content, media_type=file.media_type, headers={"ETag": file.etag})
