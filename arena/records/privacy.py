"""What of a game's record only a bot's owner may see."""

from collections.abc import Container, Sequence

from pydantic import BaseModel

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.games import find_game
from arena.games.levels import house_opponents
from arena.records.record import GameRecord


def redacted(record: GameRecord, own_seats: Container[int] = ()) -> GameRecord:
    """A copy of a record without the other seats' prints, reports, tracebacks and refused moves."""
    record = record.model_copy(deep=True)
    # A model is nobody's entry, and its reasoning is what its games are watched for.
    own_seats = [seat for seat in (0, 1) if seat in own_seats or record.players[seat].model]
    for seat, player in enumerate(record.players):
        if seat not in own_seats:
            _erase(player, "output", [])
    for move in record.moves:
        if move.seat not in own_seats:
            _erase(move, "refusal", None)
            _erase(move, "report", None)
    for forfeit in record.result.forfeits:
        if forfeit.seat not in own_seats:
            _erase(forfeit, "detail", None)
            _erase(forfeit, "report", None)
    return record


def seats_of(record: GameRecord, owners: Sequence[str]) -> list[int]:
    """The seats of the named bots. If none is named, that of a bot that played a house bot."""
    names = [player.name for player in record.players]
    for owner in owners:
        if owner not in names:
            hint = suggestion(owner, names)
            raise ArenaError(f"{quote(owner)} did not play in game {record.id}. {hint}")
    if owners:
        return [seat for seat, name in enumerate(names) if name in owners]
    house_bots = house_opponents(find_game(record.game))
    return [seat for seat in (0, 1) if names[1 - seat] in house_bots]


def _erase(model: BaseModel, field: str, empty: object) -> None:
    setattr(model, field, empty)
    model.model_fields_set.discard(field)
