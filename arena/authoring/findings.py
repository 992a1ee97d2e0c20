"""What a bot's games show, in words for a beginner."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.authoring.check_games import CheckGame
from arena.common.errors import ArenaError
from arena.common.text import count
from arena.common.units import format_ms

_CLOSE_SHARE = 0.8
_HINTS_TO_BE_SURE = 3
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


def failures_in(game: CheckGame) -> list[Failure]:
    if game.record is None:
        return []
    record, failures = game.record, []
    for at, move in enumerate(record.moves):
        if move.seat == game.seat and move.invalid:
            failures.append(Failure("invalid_move", at, move.refusal or ""))
            break
    forfeit = record.result.forfeit_of(game.seat)
    if forfeit and not (failures and forfeit.reason == "invalid_move"):
        failures.append(Failure(forfeit.reason, len(record.moves), forfeit.detail or ""))
    return failures


def not_loading(name: str, cause: str) -> ArenaError:
    """The error that ends a command which is pointless with a bot that does not load."""
    summary = cause.partition("\n")[0].removesuffix(".")
    return ArenaError(f"{name} does not load: {summary}. See: arena check")


def common_slip(games: Sequence[CheckGame]) -> str | None:
    """A slip that explains every invalid move. One that explains a few may be chance."""
    hints = [hint for game in games for hint in game.hints]
    return hints[0] if len(hints) >= _HINTS_TO_BE_SURE and all(hints) else None


def move_times(games: Sequence[CheckGame]) -> list[float]:
    """The bot's own time for each move, without what other programs took."""
    return [
        move.own_ms
        for game in games
        if game.record
        for move in game.record.moves
        if move.seat == game.seat and not move.opening
    ]


def starved_games(games: Sequence[CheckGame]) -> int:
    return sum(game.record.was_starved for game in games if game.record)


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
