"""Trying a bot in the situations that bring out a beginner's bugs, and what its games show.

A bot that thinks long is hurried in most turns. What goes wrong in such a turn counts only once it
has happened again there with the whole time.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from arena.common.errors import ArenaError
from arena.common.seeds import derive_seed
from arena.common.text import count
from arena.common.units import format_ms
from arena.execution.check_game import CheckJob, Hurry, Observed
from arena.execution.job import LoadCheck
from arena.execution.lanes import for_each
from arena.execution.queue import JobQueue
from arena.games import find_game
from arena.games.base import Game, Settings
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.tournament.plan import Plan

_LONGEST_OPENING = 1000
_CLOSE_SHARE = 0.8
_HINTS_TO_BE_SURE = 3
_SHARES = (1 / 40, 1 / 5)
"""The share of its time that a hurried bot should use, and the share if it cannot bear that."""
_SPARED_PARTS = (0.6, 0.4, 0.7, 0.2, 0.3, 0.5)
"""Game by game, how far into its turns a bot has its whole time again."""
_TURNS_WITHOUT_OPENINGS = 12
_HEADLINES = {
    "crash": "It crashed",
    "timeout": "It ran out of time",
    "invalid_move": "It sent an invalid move",
}
_ADVICE = {
    "timeout": 'Return a move before gamestate["ResponseDeadline"], in epoch milliseconds.',
    "invalid_move": "The arena asks again after an invalid move, but the clock runs on.",
}


@dataclass(frozen=True)
class Failure:
    """Something that a bot did wrong in a game."""

    kind: str
    """A forfeit's reason. An `invalid_move` need not have lost the game."""
    at: int
    """How many moves had been played."""
    detail: str

    @property
    def headline(self) -> str:
        return _HEADLINES.get(self.kind, "It gave up")

    @property
    def advice(self) -> str:
        return _ADVICE.get(self.kind, "")

    @property
    def likeness(self) -> tuple[str, str]:
        """Equal for failures that probably have one cause."""
        place = self.detail.partition("\n")[0].rpartition(" (")[2]
        return self.kind, place if self.kind == "crash" else ""


@dataclass
class CheckGame:
    """One game of `arena check`, and how it went."""

    job: CheckJob
    spared_turn: int = 0
    seen: Observed | None = None
    is_load_failure: bool = False

    @property
    def seat(self) -> int:
        """The seat of the bot that is checked."""
        return self.job.seat

    @property
    def record(self) -> GameRecord | None:
        return self.seen.record if self.seen else None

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

    @property
    def failures(self) -> list[Failure]:
        """The bot's first invalid move, and its forfeit."""
        if (record := self.record) is None:
            return []
        failures = [
            Failure("invalid_move", at, move.refusal or "")
            for at, move in enumerate(record.moves)
            if move.seat == self.seat and move.invalid
        ][:1]
        forfeit = record.result.forfeit_of(self.seat)
        if forfeit and not (failures and forfeit.reason == "invalid_move"):
            failures.append(Failure(forfeit.reason, len(record.moves), forfeit.detail or ""))
        return failures

    async def play(self, queue: JobQueue) -> bool:
        """Play it, and return whether it counts: not if the bot failed only for being hurried."""
        self.seen = seen = await queue.run(self.job, turn=self.job.bots[self.seat].name)
        for failure in self.failures:
            if failure.at in seen.told_ms:
                again = await self._ask_again(queue, seen.record, failure.at)
                if failure.likeness not in [each.likeness for each in again.failures]:
                    return False
        overruns = {
            at: move.own_ms - seen.told_ms[at]
            for at, move in enumerate(seen.record.moves)
            if at in seen.told_ms and move.own_ms > seen.told_ms[at]
        }
        if overruns and not self.failures:
            latest = max(overruns, key=lambda at: overruns[at])
            again = await self._ask_again(queue, seen.record, latest)
            if any(failure.kind == "timeout" for failure in again.failures):
                self.seen = again.seen
        return True

    async def _ask_again(self, queue: JobQueue, record: GameRecord, at: int) -> "CheckGame":
        """Give the bot its whole time for the one move that follows the first `at`."""
        moves = [move.move for move in record.moves[:at]]
        spec = replace(self.job.spec, opening_moves=moves, puzzle_seat=self.seat)
        again = CheckGame(replace(self.job, spec=spec, hurry=None))
        await again.play(queue)
        return again


@dataclass(frozen=True)
class BotCheck:
    """The games in which one bot is tried. The first has it in the first seat."""

    name: str
    games: list[CheckGame]
    may_hurry: bool = True

    @property
    def bot(self) -> BotSource:
        return self.games[0].job.bots[0]

    async def run(self, queue: JobQueue, on_done: Callable[[int], None]) -> None:
        """Play the games, and count them off. If the bot does not load, only the first is kept."""
        first, games = self.games[0], self.games
        bot, partner = first.job.bots
        shares = list(_SHARES) if self.may_hurry else []

        async def play(game: CheckGame) -> None:
            while True:
                hurry = Hurry(shares[0], game.spared_turn) if shares else None
                game.job = replace(game.job, hurry=hurry)
                if await game.play(queue):
                    return on_done(1)
                if hurry and hurry.share in shares:
                    shares.remove(hurry.share)

        if fault := await queue.run(LoadCheck(first.job.spec, (bot,)), turn=bot.name):
            bots = replace(bot, fault=fault), replace(partner, is_proven=True)
            first.job, first.is_load_failure = replace(first.job, bots=bots), True
            on_done(len(games) - 1)
            games = [first]
        await for_each(queue, play, games)

    @property
    def played(self) -> list[CheckGame]:
        return [game for game in self.games if game.record]

    @property
    def failed(self) -> list[CheckGame]:
        return [game for game in self.games if game.failures]

    @property
    def starved_games(self) -> int:
        return sum(game.record.was_starved for game in self.games if game.record)

    @property
    def problem(self) -> str | None:
        """Its first failure, in one line."""
        for game in self.failed:
            failure = game.failures[0]
            what = "It does not load" if game.is_load_failure else failure.headline
            cause = failure.detail.partition("\n")[0]
            return f"{what}: {cause}" if cause else what
        return None

    @property
    def common_slip(self) -> str | None:
        """A slip that explains every invalid move. One that explains a few may be chance."""
        hints = [hint for game in self.games if game.seen for hint in game.seen.hints]
        return hints[0] if len(hints) >= _HINTS_TO_BE_SURE and all(hints) else None

    @property
    def hurried_moves(self) -> int:
        return sum(len(game.seen.told_ms) for game in self.games if game.seen)

    @property
    def move_times(self) -> list[float]:
        """The bot's own time for each move, without what other programs took."""
        return [
            move.own_ms
            for game in self.games
            if game.record
            for move in game.record.moves
            if move.seat == game.seat and not move.opening
        ]


def plan_check(plan: Plan, bot: BotSource, *, other_boards: bool, may_hurry: bool) -> BotCheck:
    """Lay out a bot's games. `plan.bots` are its sparring partners, the weakest first."""
    games: list[CheckGame] = []
    for number, (settings, opening) in enumerate(_situations(plan, other_boards)):
        # A bot has about as many turns as the longest opening has moves.
        turns = longest_opening(find_game(plan.game), settings, _LONGEST_OPENING) - opening // 2
        for seat in (0, 1):
            partner = plan.bots[(number + seat) % len(plan.bots)]
            bots = (partner, bot) if seat else (bot, partner)
            seed = derive_seed(plan.rules.seed, number, seat)
            start = {"settings": settings, "opening": opening, "seed": seed}
            job = plan.job(CheckJob, bots, id=len(games) + 1, **start)
            part = _SPARED_PARTS[len(games) % len(_SPARED_PARTS)]
            spared_turn = round(part * (turns or _TURNS_WITHOUT_OPENINGS))
            games.append(CheckGame(replace(job, seat=seat), spared_turn))
    return BotCheck(bot.name, games, may_hurry)


def on_timing(times: Sequence[float], move_ms: int) -> str:
    slowest = max(times)
    sentence = (
        f"The slowest of its {count(len(times), 'move')} took {format_ms(slowest)}: "
        f"{slowest / move_ms:.0%} of the {format_ms(move_ms)} allowed."
    )
    if slowest > move_ms * _CLOSE_SHARE:
        sentence += (
            " That is close: unless it watches its deadline, it may lose on a slower machine."
        )
    return sentence


def not_loading(name: str, cause: str) -> ArenaError:
    """The error that ends a command which is pointless with a bot that does not load."""
    summary = cause.partition("\n")[0].removesuffix(".")
    return ArenaError(f"{name} does not load: {summary}. See: arena check")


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


def _situations(plan: Plan, other_boards: bool) -> Iterator[tuple[dict[str, Any], int]]:
    game = find_game(plan.game)
    for given in plan.all_boards:
        for settings in game.settings_to_try(given) if other_boards else [given]:
            yield {**given, **settings}, 0
        # A bot that fails early would never get to show its endgame.
        if late := longest_opening(game, given, _LONGEST_OPENING) * 4 // 5:
            yield dict(given), late
