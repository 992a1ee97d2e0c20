"""Trying one bot in the situations that bring out a beginner's bugs."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from arena.errors import ArenaError
from arena.execution.local_arena import LocalArena
from arena.games import find_game
from arena.games.base import Game, Settings
from arena.records.record import GameRecord
from arena.referee.player import StandIn
from arena.referee.referee import Referee
from arena.runner.source import BotSource
from arena.seeds import derive_seed
from arena.tournament.plan import Plan
from arena.tournament.schedule import Job, job_for

_LONGEST_OPENING = 1000


@dataclass
class Trial:
    """One game of `arena check`, and how it went."""

    job: Job
    seat: int
    """The seat of the bot on trial."""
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


def plan_trials(plan: Plan) -> list[Trial]:
    """`plan.bots` are the bot on trial, then its sparring partners, the weakest first."""
    bot, *partners = plan.bots
    trials: list[Trial] = []
    for number, (settings, opening) in enumerate(_situations(find_game(plan.game), plan.settings)):
        variant = plan.model_copy(update={"settings": settings, "opening": opening})
        for seat in (0, 1):
            partner = partners[(number + seat) % len(partners)]
            bots: tuple[BotSource, BotSource] = (partner, bot) if seat else (bot, partner)
            seed = derive_seed(plan.rules.seed, number, seat)
            trials.append(Trial(job_for(variant, bots, len(trials) + 1, seed), seat))
    return trials


async def run_trials(trials: Sequence[Trial], lanes: int, on_played: Callable[[], None]) -> None:
    """A bot that does not load gets the first trial alone, and the rest stay without a record."""
    waiting = iter(trials)

    async def play(trial: Trial) -> None:
        def listen(referee: Referee) -> None:
            trial.hints.clear()
            referee.on_refusal = lambda move: trial.hints.append(referee.state.hint(move))

        trial.record = await arena.play_until_it_counts(trial.job.spec, trial.job.bots, listen)
        on_played()

    async def run_lane() -> None:
        for trial in waiting:
            await play(trial)

    async with LocalArena() as arena:
        first = trials[0]
        bot, partner = first.job.bots
        loaded = await arena.play_until_it_counts(
            first.job.spec, (bot, replace(partner, fault="It sits this one out."))
        )
        if forfeit := loaded.result.forfeit_of(0):
            first.is_load_failure = True
            first.record = await arena.play(
                first.job.spec, (StandIn(forfeit.reason, forfeit.detail), StandIn())
            )
            return
        await asyncio.gather(*(run_lane() for _ in range(lanes)))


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
    for settings in game.trial_settings(given):
        yield {**given, **settings}, 0
    # A bot that fails early would never get to show its endgame.
    if late := longest_opening(game, given, _LONGEST_OPENING) * 4 // 5:
        yield dict(given), late
