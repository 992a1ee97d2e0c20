"""Jobs: all that another process or machine needs to play one game, or to load one bot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from arena.packages.source import BotSource
from arena.records.record import GameRecord, PlayerRecord
from arena.referee.player import GameSpec

Result = TypeVar("Result")


@dataclass(frozen=True)
class Job(Generic[Result]):
    """Work for an executor. A bot that needs building is built by the first job that has it."""

    spec: GameSpec
    bots: tuple[BotSource, ...]
    pool: str = "games"
    """It waits only for others of its pool, so an author need not queue behind a competition."""

    @classmethod
    def of(
        cls,
        bots: Sequence[BotSource],
        game: str,
        settings: dict[str, Any],
        clocks: Mapping[str, int] | None = None,
        /,
        **spec: Any,
    ) -> Self:
        """`clocks` has bots' own times for a move, and `spec` any other fields of a GameSpec."""
        players = _player_record(bots[0], clocks), _player_record(bots[-1], clocks)
        return cls(GameSpec(game=game, settings=settings, players=players, **spec), tuple(bots))


class GameJob(Job[GameRecord]):
    """A game between two bots, in the order of their seats. Its result is the record."""


class LoadCheck(Job[str | None]):
    """One bot, loaded as for a game. Its result is why it does not load, or None if it does."""


def _player_record(bot: BotSource, clocks: Mapping[str, int] | None) -> PlayerRecord:
    if bot.is_person:
        return PlayerRecord(name=bot.name, move_ms=None)
    if clocks and bot.name in clocks:
        return PlayerRecord(name=bot.name, version=bot.version, move_ms=clocks[bot.name])
    return PlayerRecord(name=bot.name, version=bot.version)
