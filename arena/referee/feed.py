"""What spectators may know of a game in play."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from arena.games.base import Game, State


class FrozenFeed(NamedTuple):
    """A game as it stands at one moment, with no secret in it. It answers as a GameFeed does."""

    standing: dict[str, Any]
    moves: list[dict[str, Any]]
    looks: dict[str, Any]

    def moves_since(self, count: int) -> list[dict[str, Any]]:
        return self.moves[count:]


class GameFeed:
    """A view of a game on this machine that shows no secret, and can change nothing."""

    def __init__(self, game: Game, state: State, moves: Sequence[dict[str, Any]]) -> None:
        self._game = game
        self._state = state
        self._moves = moves
        self._said: dict[int, dict[str, str]] = {}

    def note_move(self) -> None:
        """Call it after each move: a state can put only its latest into words."""
        if not self._game.is_drawn_by_browser:
            self._said[len(self._moves) - 1] = {"said": self._state.tell(self._moves[-1]["move"])}

    @property
    def move_count(self) -> int:
        return len(self._moves)

    @property
    def standing(self) -> dict[str, Any]:
        return {"scores": list(self._state.scores), "mover": self._state.mover}

    @property
    def looks(self) -> dict[str, Any]:
        """What the browser draws it from, or else its picture and sheets."""
        if self._game.is_drawn_by_browser:
            return {"view": self._state.view()}
        return {
            "picture": self._state.svg(),
            "sheets": [sheet._asdict() for sheet in self._state.sheets()],
        }

    def moves_since(self, count: int) -> list[dict[str, Any]]:
        """The moves after the first `count`, without their notes, which may hold a secret."""
        return [
            {
                "seat": entry["seat"],
                "move": self._state.move_seen_by(None, entry["seat"], entry["move"]),
                "ms": entry["ms"],
                "opening": entry.get("opening", False),
                **self._said.get(at, {}),
            }
            for at, entry in enumerate(self._moves[count:], count)
        ]

    def frozen(self) -> FrozenFeed:
        return FrozenFeed(self.standing, self.moves_since(0), self.looks)
