"""What a bot is told when it resumes a game that is no longer in play. This runs in a worker."""

from arena.games.base import full_gamestate
from arena.protocol.messages import State
from arena.records.record import GameRecord, states
from arena.referee.player import GameSpec, voided_state
from arena.referee.referee import final_status
from arena.storage.store import Store


def last_messages(store: Store, game_id: int, name: str) -> list[bytes]:
    """Encoded. None at all if the game is somebody else's."""
    if not (game := store.games.summary(game_id)):
        return [voided_state(game_id).encode()]
    names = (game.name0, game.name1) if game.hosted else ()
    return _finished(store.games.record(game_id), names.index(name)) if name in names else []


def _finished(record: GameRecord, seat: int) -> list[bytes]:
    *_, state = states(record)
    opponent = record.players[1 - seat].name
    spec = GameSpec(
        id=record.id,
        game=record.game,
        settings=record.settings,
        seed=record.seed,
        players=record.players,
    )
    moves = [
        {"seat": each.seat, "move": state.move_seen_by(seat, each.seat, each.move)}
        for each in record.moves
    ]
    status = final_status(record, seat)
    gamestate = full_gamestate(
        state, seat, game_id=record.id, opponent=opponent, deadline=0, status=status
    )
    turn = sum(1 + move.invalid for move in record.moves if not move.opening)
    last = State(game_id=record.id, turn=turn, time_left_ms=None, moves=moves, gamestate=gamestate)
    return [spec.start_for(seat).encode(), last.encode()]
