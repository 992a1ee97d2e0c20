"""Jobs: all that another process or machine needs to play one game, or to load one bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from arena.records.record import GameRecord, PlayerRecord
from arena.referee.player import GameSpec
from arena.runner.source import BotSource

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
        cls, bots: Sequence[BotSource], game: str, settings: dict[str, Any], **spec: Any
    ) -> Self:
        """`spec` has any other fields of a GameSpec."""
        players = _player_record(bots[0]), _player_record(bots[-1])
        return cls(GameSpec(game=game, settings=settings, players=players, **spec), tuple(bots))


class GameJob(Job[GameRecord]):
    """A game between two bots, in the order of their seats. Its result is the record."""


class LoadCheck(Job[str | None]):
    """One bot, loaded as for a game. Its result is why it does not load, or None if it does."""


def _player_record(bot: BotSource) -> PlayerRecord:
    if bot.is_person:
        return PlayerRecord(name=bot.name, move_ms=None)
    return PlayerRecord(name=bot.name, version=bot.version)
