"""Jobs: all that another process or machine needs to play one game, or to load one bot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from arena.common.errors import ArenaFault
from arena.packages.source import BotSource
from arena.protocol.reports import MAX_OWN_TEXT_BYTES_A_GAME, MAX_TEXT_BYTES_A_GAME
from arena.records.record import MODEL_MOVE_MS, GameRecord, PlayerRecord
from arena.referee.player import GameSpec, Player

if TYPE_CHECKING:
    from arena.llm.spending import Spending

Result = TypeVar("Result")


@dataclass(frozen=True)
class Job(Generic[Result]):
    """Work for an executor. A bot that needs building is built by the first job that has it."""

    spec: GameSpec
    bots: tuple[BotSource, ...]
    counts_for_marks: bool = False
    """Whether its game is void unless it was fair: see `require_fair`."""
    present: Mapping[int, Player] = field(default_factory=dict)
    """The players that need no process, by their seats. They tie the job to this process."""
    spending: "Spending | None" = None
    """Without one no model plays, so no server's job can spend a key. It too ties the job."""

    @property
    def title(self) -> str:
        return " against ".join(bot.name for bot in self.bots)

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
        players = player_record(bots[0], clocks), player_record(bots[-1], clocks)
        spec["report_bytes"] = report_bytes_of(bots[0]), report_bytes_of(bots[-1])
        return cls(GameSpec(game=game, settings=settings, players=players, **spec), tuple(bots))


class GameJob(Job[GameRecord]):
    """A game between two bots, in the order of their seats. Its result is the record."""


class LoadCheck(Job[str | None]):
    """One bot, loaded as for a game. Its result is why it does not load, or None if it does."""


class GameStarved(ArenaFault):
    """Other programs took so much of a bot's time that its game must not count."""


def require_fair(job: Job[Any], record: GameRecord) -> None:
    """Raise ArenaFault for a game that counts for marks, if the machine may have decided it."""
    if not job.counts_for_marks:
        return
    if record.was_starved:
        raise GameStarved(
            "The machine is busy: other programs took over a tenth of a bot's time. Such games do "
            "not count, and are played again until there is time for them."
        )
    for forfeit in record.result.forfeits:
        bot, is_a_puzzles = job.bots[forfeit.seat], job.spec.puzzle_seat == 1 - forfeit.seat
        if bot.is_house and not is_a_puzzles:
            cause = (forfeit.detail or forfeit.reason).partition("\n")[0]
            raise ArenaFault(f"The house bot {bot.name} forfeited, which is nobody's win: {cause}")


def report_bytes_of(bot: BotSource) -> int:
    return MAX_TEXT_BYTES_A_GAME if bot.is_confined else MAX_OWN_TEXT_BYTES_A_GAME


def player_record(bot: BotSource, clocks: Mapping[str, int] | None = None) -> PlayerRecord:
    """Return who takes a seat, with its own clock if the game's does not hold for it."""
    if bot.is_person:
        return PlayerRecord(name=bot.name, move_ms=None)
    if bot.level:  # its search ends by a count, and a clock would let the machine decide its games
        return PlayerRecord(name=bot.name, version=bot.version, move_ms=None)
    if bot.is_model:
        move_ms = (clocks or {}).get(bot.name, MODEL_MOVE_MS)
        return PlayerRecord(name=bot.name, version=bot.version, move_ms=move_ms, model=bot.target)
    if clocks and bot.name in clocks:
        return PlayerRecord(name=bot.name, version=bot.version, move_ms=clocks[bot.name])
    return PlayerRecord(name=bot.name, version=bot.version)
