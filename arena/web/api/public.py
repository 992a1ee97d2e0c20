"""What anyone may read."""

from datetime import UTC, datetime
from functools import partial
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from arena.analysis import Analysis
from arena.execution.worker import as_json
from arena.records.record import GameRecord
from arena.server.hosted.competition import Health
from arena.web import spectators
from arena.web.about import About
from arena.web.api.identity import StaffOf, Viewer
from arena.web.queries import bots, games, tournaments, unstored
from arena.web.replay import Replay
from arena.web.site import ChosenGames, Hosted, ThisSite, TournamentNumber, as_response, csv_file

router = APIRouter(prefix="/api", tags=["public"])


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
async def health(hosted: Hosted) -> Health:
    """How busy the server is; or 503, while trouble of its own holds up some work."""
    return hosted.health()


@router.get("/time")
async def time() -> Time:
    """The clock that deadlines are judged by."""
    return Time(now=datetime.now(UTC))


@router.get("/server")
async def server(site: ThisSite) -> About:
    return site.about_now()


@router.get("/leaderboard", response_model=bots.Ladder)
async def leaderboard(site: ThisSite, hosted: Hosted) -> Response:
    return await site.json(bots.ladder, hosted.leaderboard())


@router.get("/leaderboard.csv", response_class=Response)
async def leaderboard_csv(site: ThisSite, hosted: Hosted) -> Response:
    text = await site.read(bots.ladder_csv, hosted.leaderboard())
    return csv_file(text, f"{site.about.name}-ladder.csv")


@router.get("/live", response_model=LiveGames)
async def games_in_play(hosted: Hosted) -> Response:
    playing = hosted.games_in_play().values()
    return as_response(orjson.dumps({"games": [spectators.summary(game) for game in playing]}))


@router.get("/games", response_model=games.GameList)
async def finished_games(site: ThisSite, wanted: ChosenGames, staff_of: StaffOf) -> Response:
    return await site.json(games.list_games, site.about.scope, wanted, staff_of=staff_of)


@router.get("/games/{game}", response_model=GameRecord)
async def match_log(site: ThisSite, game: int, viewer: Viewer, staff_of: StaffOf) -> Response:
    """One line of a match log. A bot's prints and tracebacks come only with its token."""
    return as_response(await site.read(games.log_line, site.about.scope, game, viewer, staff_of))


@router.get("/games/{game}/replay", response_model=Replay)
async def replay(site: ThisSite, game: int, viewer: Viewer, staff_of: StaffOf) -> Response:
    return await site.json(games.replay, site.about.scope, game, viewer, staff_of)


@router.get("/games/{game}/analysis", response_model=Analysis)
async def analysis(site: ThisSite, hosted: Hosted, game: int) -> Response:
    """A game judged against perfect play. The first request for it takes some seconds."""
    known = await site.read(games.known_analysis, site.about.scope, game)
    search = partial(hosted.query, "analysis", as_json, games.new_analysis, game)
    return as_response(known or await site.cache.get(f"analysis {game}", search))


@router.get("/games/{game}/variation", response_model=unstored.Variation)
async def variation(
    site: ThisSite,
    hosted: Hosted,
    game: int,
    move: Annotated[int, Query(ge=0)],
    line: Annotated[list[int], Query(default_factory=list)],
) -> Response:
    """The position after the game's first `move` moves and then each `line`, with its value."""
    asked = site.about.scope, game, move, line
    return as_response(await hosted.query("variations", as_json, unstored.variation, *asked))


@router.get("/tournaments", response_model=tournaments.TournamentList)
async def all_tournaments(site: ThisSite, before: int | None = None) -> Response:
    return await site.json(tournaments.list_tournaments, site.about.scope, before)


@router.get("/tournaments/{tournament}", response_model=tournaments.Tournament)
async def tournament(
    site: ThisSite, hosted: Hosted, number: TournamentNumber, staff_of: StaffOf
) -> Response:
    asked = site.about.scope, number, hosted.awaited(number), staff_of
    return await site.json(tournaments.tournament, *asked)


@router.get("/tournaments/{tournament}/standings.csv", response_class=Response)
async def standings_csv(site: ThisSite, number: TournamentNumber) -> Response:
    text = await site.read(tournaments.standings_csv, site.about.scope, number)
    return csv_file(text, f"{site.about.name}-t{number}.csv")


@router.get("/bots/{name}", response_model=bots.Bot)
async def bot(site: ThisSite, name: str) -> Response:
    return await site.json(bots.bot, site.bot(name))


@router.get("/assets/{digest}", response_class=Response)
async def asset(hosted: Hosted, digest: str) -> Response:
    """A file that a game's settings name by its hash, such as the word list."""
    return Response(await hosted.asset(digest), media_type="application/octet-stream")
