"""What anyone may read."""

import asyncio
from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from arena.analysis import Analysis
from arena.common import assets
from arena.games import GAMES
from arena.records.record import GameRecord
from arena.server.errors import Denied, not_found
from arena.server.sources.challenges import offered_assets
from arena.web import spectators
from arena.web.about import About
from arena.web.api.identity import Viewer
from arena.web.queries import bots, games, tournaments, variations
from arena.web.queries.encoding import dump
from arena.web.replay import Replay
from arena.web.site import ChosenGames, ThisSite, TournamentNumber, as_response, csv_file

router = APIRouter(prefix="/api", tags=["public"])


class Health(BaseModel):
    """That the server is up, and how busy it is."""

    status: str
    bots: int
    """Names that are connected."""
    games: int
    """In play."""


class Time(BaseModel):
    now: datetime


class LiveGame(BaseModel):
    """A game in play, as it stands."""

    id: int
    game: str
    players: tuple[str, str]
    tournament: int | None
    rated: bool
    scores: tuple[int, int]
    mover: int | None


class LiveGames(BaseModel):
    games: list[LiveGame]


@router.get("/health")
async def health(site: ThisSite) -> Health:
    """503 while trouble of the server's own holds up some work."""
    service = site.service
    if service.trouble:
        message = "Some work has to wait for the server. Its organiser can see why."
        raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, "server_error", message)
    connected, playing = service.participants.lobby.by_name, service.live_games.by_id
    return Health(status="ok", bots=len(connected), games=len(playing))


@router.get("/time")
async def time() -> Time:
    """The clock that deadlines are judged by."""
    return Time(now=datetime.now(UTC))


@router.get("/server")
async def server(site: ThisSite) -> About:
    return site.about


@router.get("/leaderboard", response_model=bots.Ladder)
async def leaderboard(site: ThisSite) -> Response:
    return await site.json(bots.ladder, site.service.listings())


@router.get("/leaderboard.csv", response_class=Response)
async def leaderboard_csv(site: ThisSite) -> Response:
    text = await site.service.shared.workers.pages.call(bots.ladder_csv, site.service.listings())
    return csv_file(text, f"{site.about.name}-ladder.csv")


@router.get("/live", response_model=LiveGames)
async def games_in_play(site: ThisSite) -> Response:
    playing = site.service.live_games.by_id.values()
    return as_response(orjson.dumps({"games": [spectators.summary(game) for game in playing]}))


@router.get("/games", response_model=games.GameList)
async def finished_games(site: ThisSite, wanted: ChosenGames) -> Response:
    return await site.json(games.list_games, site.about.scope, wanted)


@router.get("/games/{game}", response_model=GameRecord)
async def match_log(site: ThisSite, game: int, viewer: Viewer) -> Response:
    """One line of a match log. A bot's prints and tracebacks come only with its token."""
    return as_response(
        await site.service.shared.workers.pages.call(games.log_line, site.about.scope, game, viewer)
    )


@router.get("/games/{game}/replay", response_model=Replay)
async def replay(site: ThisSite, game: int, viewer: Viewer) -> Response:
    return await site.json(games.replay, site.about.scope, game, viewer)


@router.get("/games/{game}/analysis", response_model=Analysis)
async def analysis(site: ThisSite, game: int) -> Response:
    """The first request for a game takes some seconds."""
    known = await site.service.shared.workers.pages.call(
        games.known_analysis, site.about.scope, game
    )
    search = partial(site.service.shared.workers.analysis.call, dump, games.new_analysis, game)
    return as_response(known or await site.shared.get(f"analysis {game}", search))


@router.get("/games/{game}/variation", response_model=variations.Variation)
async def variation(
    site: ThisSite,
    game: int,
    move: Annotated[int, Query(ge=0)],
    line: Annotated[list[int], Query(default_factory=list)],
) -> Response:
    """The position after the game's first `move` moves and then each `line`, with its value."""
    worker = site.service.shared.workers.variations
    return as_response(
        await worker.call(dump, variations.variation, site.about.scope, game, move, line)
    )


@router.get("/tournaments", response_model=tournaments.TournamentList)
async def all_tournaments(site: ThisSite, before: int | None = None) -> Response:
    return await site.json(tournaments.list_tournaments, site.about.scope, before)


@router.get("/tournaments/{tournament}", response_model=tournaments.Tournament)
async def tournament(site: ThisSite, number: TournamentNumber) -> Response:
    return await site.json(tournaments.tournament, site.about.scope, number, site.waits(number))


@router.get("/tournaments/{tournament}/standings.csv", response_class=Response)
async def standings_csv(site: ThisSite, number: TournamentNumber) -> Response:
    pages = site.service.shared.workers.pages
    text = await pages.call(tournaments.standings_csv, site.about.scope, number)
    return csv_file(text, f"{site.about.name}-t{number}.csv")


@router.get("/bots/{name}", response_model=bots.Bot)
async def bot(site: ThisSite, name: str) -> Response:
    return await site.json(bots.bot, site.bot(name))


@router.get("/assets/{digest}", response_class=Response)
async def asset(site: ThisSite, digest: str) -> Response:
    """A file that a game's settings name by its hash, such as the word list."""
    if digest not in offered_assets(site.service.competition.settings):
        raise not_found("This server offers no file with that hash.")
    return Response(await asyncio.to_thread(_read, digest), media_type="application/octet-stream")


def _read(digest: str) -> bytes:
    for game in GAMES.values():
        if digest in game.assets(defaults := game.check_settings({})) and not assets.has(digest):
            game.prepare(defaults)
    return assets.get(digest)
