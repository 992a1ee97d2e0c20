"""What spectators may know of a game in play."""

from collections.abc import Sequence
from typing import Any

from arena.games.base import State


class GameFeed:
    """A window on a game that shows no secret, and through which nothing can be changed."""

    def __init__(self, state: State, moves: Sequence[dict[str, Any]]) -> None:
        self._state = state
        self._moves = moves

    def standing(self) -> dict[str, Any]:
        return {"scores": list(self._state.scores), "mover": self._state.mover}

    def moves_since(self, count: int) -> list[dict[str, Any]]:
        """Built key by key, since a move's notes may hold a secret."""
        return [
            {
                "seat": entry["seat"],
                "move": self._state.move_seen_by(None, entry["seat"], entry["move"]),
                "ms": entry["ms"],
                "opening": entry.get("opening", False),
            }
            for entry in self._moves[count:]
        ]

    def view(self) -> dict[str, Any]:
        return self._state.view()

    def picture(self) -> str:
        return self._state.svg()
