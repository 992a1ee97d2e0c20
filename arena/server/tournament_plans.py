"""From what the organiser asks for to a hosted tournament's plan."""

import secrets
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from arena.competition.ratings import Standing
from arena.competition.settings import CompetitionSettings
from arena.errors import ArenaError
from arena.runner.source import BotSource
from arena.seeds import SEED_LIMIT
from arena.server import limits
from arena.server.house import house_name
from arena.server.participants import Participants
from arena.text import quote, suggestion
from arena.tournament import formats
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules

HOSTED = "hosted tournament"
"""The kind of its plan."""


class TournamentRequest(BaseModel, extra="forbid"):
    """What the organiser asks for. Whatever it leaves out is as on the ladder, or the default."""

    format: str = Rules.format
    games: int | None = Field(None, description="For each pairing. Default: by the format.")
    rounds: int | None = Field(None, le=1000, description="Of a Swiss. Default: by the bots.")
    opening: int = Field(0, le=10_000, description="Random lines to start each pair of games from.")
    boxes: str | None = Field(None, description="The board, like 4x6. Default: the ladder's.")
    bots: list[str] = Field(
        [], description="Entrants and house bots. Default: all that are connected or uploaded."
    )


def make_plan(
    request: TournamentRequest, participants: Participants, ladder: Mapping[str, Standing]
) -> Plan:
    """Unless the bots are named, the ladder seeds them."""
    hosted, connected = participants.competition.settings, participants.lobby.by_name
    everyone = dict.fromkeys([*ladder, *(team.name for team in participants.teams)])
    names = request.bots or [n for n in everyone if n in connected or participants.upload(n)]
    games = formats.default_games(request.format) if request.games is None else request.games
    plan = Plan(
        kind=HOSTED,
        game=hosted.game.name,
        settings=_game_settings(hosted, request.boxes),
        rules=Rules(request.format, games, request.rounds, secrets.randbelow(SEED_LIMIT)),
        opening=request.opening,
        start_ms=hosted.start_ms,
        bots=[_entrant(name, participants) for name in names],
    )
    plan.check()
    if formats.planned_games(plan.rules, plan.names) > limits.MAX_TOURNAMENT_GAMES:
        raise ArenaError(
            f"A hosted tournament has {limits.MAX_TOURNAMENT_GAMES:,} games at most. "
            "Give each pairing fewer, or play a Swiss."
        )
    return plan


def _game_settings(hosted: CompetitionSettings, boxes: str | None) -> dict[str, Any]:
    if boxes is None:
        return hosted.game_settings
    if not any(option.name == "boxes" for option in hosted.game.options):
        raise ArenaError(f"boxes is no option of {hosted.game.title}. Leave it out.")
    return hosted.game_settings | hosted.game.settings_from_options({"boxes": boxes})


def _entrant(name: str, participants: Participants) -> BotSource:
    """A connection comes before an upload, which stays at the version that it has now."""
    game = participants.competition.settings.game
    if house_bot := house_name(game, name):
        return participants.house[game.name, house_bot]
    team = participants.teams.find(name)
    if team is None:
        known = [*game.house_bots, *(each.name for each in participants.teams)]
        raise ArenaError(f"There is no bot called {quote(name)}. {suggestion(name, known[:200])}")
    if team.banned:
        raise ArenaError(f"{team.name} is banned. Leave it out, or lift the ban.")
    upload = participants.upload(team.name)
    if upload and team.name not in participants.lobby.by_name:
        return upload
    return BotSource(team.name, "remote", "")
