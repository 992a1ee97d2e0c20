"""Which seat of a game was a bot's, and which of its turns to go back to."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from arena.common.errors import ArenaError
from arena.common.text import count, suggestion
from arena.packages.source import BotSource
from arena.records import narration
from arena.records.record import GameRecord, state_at


class Moment(NamedTuple):
    """One turn of a game."""

    seat: int
    at: int
    """How many moves had been played."""
    why: str = ""
    """A sentence on why it was chosen."""

    def is_crash_in(self, record: GameRecord) -> bool:
        forfeit = record.result.forfeit_of(self.seat)
        return bool(forfeit and forfeit.reason == "crash" and self.at == len(record.moves))


def seats_of(bot: BotSource, record: GameRecord, name: str | None = None) -> list[int]:
    """The seats that the bot had, going by its name and version; or those of the player `name`."""
    players = list(enumerate(record.players))
    if name is not None:
        return [seat for seat, player in players if player.name.casefold() == name.casefold()]
    names = f"{bot.name}:", f"{bot.name}-2:"
    named = [seat for seat, player in players if f"{player.name}:".startswith(names)]
    same = [seat for seat, player in players if bot.version and player.version == bot.version]
    return [seat for seat in named if seat in same] or named or same


def game_to_debug(
    bot: BotSource, load: Callable[[int], GameRecord], games: int, name: str | None
) -> int:
    """Of so many games, the last that the bot did not win cleanly, or else its very last."""
    played, others = [], set[str]()
    for position in reversed(range(games)):
        record = load(position)
        others.update(player.name for player in record.players)
        if seats := seats_of(bot, record, name):
            if seats != [record.result.winner] or failure(record, seats):
                return position
            played.append(position)
    if not played:
        raise not_among(name or bot.name, others)
    return played[0]


def not_among(name: str, players: Collection[str]) -> ArenaError:
    hint = suggestion(name, sorted(players)[:20])
    return ArenaError(f"None of those games is by {name}. Say whose to take with --as NAME. {hint}")


def failure(record: GameRecord, seats: Sequence[int]) -> Moment | None:
    """The turn at which one of the seats forfeited, or else first sent an invalid move."""
    for seat in seats:
        if forfeit := record.result.forfeit_of(seat):
            cause = (forfeit.detail or "").partition("\n")[0]
            return Moment(seat, len(record.moves), f"{narration.outcome(record)} {cause}".strip())
    for at, move in enumerate(record.moves):
        if move.seat in seats and move.invalid:
            return Moment(move.seat, at, f"It first sent an invalid move. {move.refusal or ''}")
    return None


def turn_at(record: GameRecord, seats: Sequence[int], at: int) -> Moment:
    """The turn after so many moves. Raises ArenaError unless it was that of one of the seats."""
    mover = state_at(record, at).mover
    if mover is not None and mover in seats:
        return Moment(mover, at)
    turns = _turns(record, seats)
    nearest = [n for n in turns if n < at][-1:] + [n for n in turns if n > at][:1]
    hint = " or ".join(f"--at {n} for move {n + 1}" for n in nearest)
    hint = f" For {record.players[seats[0]].name}, give {hint}." if hint else ""
    if mover is None:
        raise ArenaError(f"The game was over after {count(at, 'move')}.{hint}")
    other = record.players[mover].name
    raise ArenaError(f"After {count(at, 'move')} it was the turn of {other}.{hint}")


def last_turn(
    record: GameRecord, seats: Sequence[int], why: str, before: int | None = None
) -> Moment:
    """The seats' last turn `before` so many moves, or else their very last."""
    if not (turns := _turns(record, seats)):
        raise ArenaError(f"{record.players[seats[0]].name} made no move in game {record.id}.")
    at = max((n for n in turns if before is not None and n < before), default=turns[-1])
    return Moment(record.moves[at].seat, at, f"{why} Choose any turn with --at N.")


def _turns(record: GameRecord, seats: Sequence[int]) -> list[int]:
    return [at for at, move in enumerate(record.moves) if move.seat in seats and not move.opening]
