"""From what the organiser asks for to a hosted tournament's plan."""

import math
import secrets
from collections.abc import Mapping

from pydantic import BaseModel, Field

from arena.errors import ArenaError
from arena.runner.source import BotSource
from arena.seeds import SEED_LIMIT
from arena.server import limits
from arena.server.house import house_name
from arena.server.rating import Standing
from arena.server.roster import Roster
from arena.server.settings import ServerSettings
from arena.text import quote, suggestion
from arena.tournament import formats
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules

HOSTED = "hosted tournament"
"""The kind of its plan."""


class TournamentRequest(BaseModel):
    format: str = Rules.format
    games: int | None = Field(None, description="For each pairing. Default: by the format.")
    rounds: int | None = Field(None, le=1000, description="Of a Swiss. Default: by the bots.")
    opening: int = Field(0, le=10_000, description="Random lines to start each pair of games from.")
    bots: list[str] = Field(
        [], description="Entrants and house bots. Default: all that are connected or uploaded."
    )


def make_plan(
    request: TournamentRequest,
    terms: ServerSettings,
    roster: Roster,
    ladder: Mapping[str, Standing],
) -> Plan:
    """Unless the bots are named, the ladder seeds them."""
    here = [each.name for each in roster.accounts if roster.presence(each.name) != "away"]
    names = request.bots or sorted(
        here, key=lambda n: -ladder[n].rating if n in ladder else math.inf
    )
    games = formats.default_games(request.format) if request.games is None else request.games
    plan = Plan(
        kind=HOSTED,
        game=terms.game.name,
        settings=terms.settings,
        rules=Rules(request.format, games, request.rounds, secrets.randbelow(SEED_LIMIT)),
        opening=request.opening,
        start_ms=terms.start_ms,
        bots=[_entrant(name, terms, roster) for name in names],
    )
    plan.check()
    if formats.planned_games(plan.rules, plan.names) > limits.MAX_TOURNAMENT_GAMES:
        raise ArenaError(
            f"A hosted tournament has {limits.MAX_TOURNAMENT_GAMES:,} games at most. "
            "Give each pairing fewer, or play a Swiss."
        )
    return plan


def _entrant(name: str, terms: ServerSettings, roster: Roster) -> BotSource:
    """A connection comes before an upload, which stays at the version that it has now."""
    if house_bot := house_name(terms.game, name):
        return roster.house[terms.game.name, house_bot]
    account = roster.accounts.find(name)
    if account is None:
        known = [*terms.game.house_bots, *(each.name for each in roster.accounts)]
        raise ArenaError(f"There is no bot called {quote(name)}. {suggestion(name, known[:200])}")
    if account.banned:
        raise ArenaError(f"{account.name} is banned. Leave it out, or lift the ban.")
    upload = roster.upload(account.name)
    if upload and account.name not in roster.lobby.by_name:
        return BotSource(account.name, "upload", "", version=upload.version)
    return BotSource(account.name, "remote", "")
