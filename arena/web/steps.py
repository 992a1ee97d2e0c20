"""What the rules make of each move, so that a browser need know none of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from arena.games import find_game
from arena.games.base import Settings, State


@dataclass(frozen=True)
class Step:
    """A game after one of its moves, or before the first."""

    scores: list[int]
    mover: int | None
    said: str | None
    """The move, in words to follow its player's name."""
    change: dict[str, Any] | None
    """What it did to a board that the browser draws."""
    sheets: list[dict[str, Any]]
    """What goes beside a picture of the board."""


def step_of(state: State, move: Any = None) -> Step:
    """`move` is the one that has just been played, if any has."""
    return Step(
        scores=list(state.scores),
        mover=state.mover,
        said=None if move is None else state.tell(move),
        change=state.last_change(),
        sheets=[sheet._asdict() for sheet in state.sheets()],
    )


class LiveSteps:
    """The steps of a game in play that has no secrets. They are made only once it is watched."""

    def __init__(self, game: str, settings: Settings) -> None:
        self._state = find_game(game).new_state(settings, 0)
        self.steps = [step_of(self._state)]

    @property
    def move_count(self) -> int:
        return len(self.steps) - 1

    def add(self, moves: Sequence[dict[str, Any]]) -> None:
        for entry in moves:
            self.steps.append(step_of(self._state, self._state.play(entry["move"]).move))
