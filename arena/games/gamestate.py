"""The keys that every game's gamestate has."""

from typing import Any

from arena.games.base import State


def full_gamestate(
    state: State,
    seat: int,
    *,
    game_id: int,
    opponent: str,
    deadline: int,
    status: str = "RUNNING",
    invalid_move: str | None = None,
) -> dict[str, Any]:
    """A seat's whole gamestate. The game's own keys are fit only for orjson, and only now."""
    return {
        **state.gamestate_to_encode(seat),
        "IsMover": state.mover == seat and status == "RUNNING",
        "ResponseDeadline": deadline,
        "GameStatus": status,
        "MyScore": state.scores[seat],
        "OppScore": state.scores[1 - seat],
        "InvalidMove": invalid_move,
        "OpponentId": opponent,
        "GameId": game_id,
    }
