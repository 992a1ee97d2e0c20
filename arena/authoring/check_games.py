"""Trying one bot in the situations that bring out a beginner's bugs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from arena.common.errors import ArenaError
from arena.common.seeds import derive_seed
from arena.execution.job import HintedGame, LoadCheck
from arena.execution.lanes import for_each
from arena.execution.queue import JobQueue
from arena.games import find_game
from arena.games.base import Game, Settings
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.tournament.plan import Plan

_LONGEST_OPENING = 1000


@dataclass
class CheckGame:
    """One game of `arena check`, and how it went."""

    job: HintedGame
    seat: int
    """The seat of the bot that is checked."""
    record: GameRecord | None = None
    is_load_failure: bool = False
    hints: list[str | None] = field(default_factory=list)
    """For each move of the bot's that was refused, the game's guess at the slip behind it."""

    @property
    def situation(self) -> str:
        if self.is_load_failure:
            return "loading its file"
        spec = self.job.spec
        parts = [find_game(spec.game).describe(spec.settings)]
        parts.append("second seat" if self.seat else "first seat")
        if spec.opening:
            parts.append(f"late in the game (from move {spec.opening + 1})")
        return ", ".join(parts)


def plan_check(plan: Plan) -> list[CheckGame]:
    """Return the games of a check. `plan.bots` are its bot, then the partners, weakest first."""
    bot, *partners = plan.bots
    games: list[CheckGame] = []
    for number, (settings, opening) in enumerate(_situations(find_game(plan.game), plan.settings)):
        variant = plan.model_copy(update={"settings": settings, "opening": opening})
        for seat in (0, 1):
            partner = partners[(number + seat) % len(partners)]
            bots: tuple[BotSource, BotSource] = (partner, bot) if seat else (bot, partner)
            seed = derive_seed(plan.rules.seed, number, seat)
            games.append(
                CheckGame(variant.job(HintedGame, bots, id=len(games) + 1, seed=seed), seat)
            )
    return games


async def run_check(
    queue: JobQueue, games: Sequence[CheckGame], on_played: Callable[[], None]
) -> None:
    """Play the games. Of a bot that does not load, only the first gets a record."""
    first = games[0]
    bot, partner = first.job.bots

    async def play(game: CheckGame) -> None:
        game.record, game.hints = await queue.run(game.job, turn=bot.name)
        on_played()

    if fault := await queue.run(LoadCheck(first.job.spec, (bot,)), turn=bot.name):
        bots = replace(bot, fault=fault), replace(partner, is_proven=True)
        first.job, first.is_load_failure = replace(first.job, bots=bots), True
        games = [first]
    await for_each(queue, play, games)


def longest_opening(game: Game, settings: Settings, most: int) -> int:
    """The longest that the board can hold, up to `most`; 0 for a game without openings."""
    fits, too_long = 0, most + 1
    while too_long - fits > 1:
        length = (fits + too_long) // 2
        try:
            game.opening(settings, 0, length)
            fits = length
        except ArenaError:
            too_long = length
    return fits


def _situations(game: Game, given: Settings) -> Iterator[tuple[dict[str, Any], int]]:
    for settings in game.settings_to_try(given):
        yield {**given, **settings}, 0
    # A bot that fails early would never get to show its endgame.
    if late := longest_opening(game, given, _LONGEST_OPENING) * 4 // 5:
        yield dict(given), late
