"""A game in which each seat sees the same puzzle once, and answers it in secret."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from arena.common.errors import InvalidMove
from arena.common.text import count
from arena.games.base import Played, Sheet, State

_WHY_HIDDEN = (
    "The letters are hidden until both have answered, "
    "or the second bot could read them here and start early."
)


class SealedState(State):
    """A game in progress in which each seat answers the same puzzle in secret.

    Seat 0 answers, then seat 1. The scores stay 0 until both have.
    """

    def __init__(self) -> None:
        self.mover = 0
        self.scores = [0, 0]
        self._revealed = False

    def reveal(self, moves: Sequence[Played] = ()) -> None:
        self._revealed = True

    def move_seen_by(self, seat: int | None, mover: int, move: Any) -> Any:
        return move if seat == mover or self._is_open_to(seat) else None

    def tell(self, move: Any) -> str:
        return f"hands in {count(len(move), 'word')}" if self._is_open_to(None) else "has answered"

    def sheets(self) -> list[Sheet]:
        if self._sees_puzzle(None):
            return self._open_sheets()
        return [Sheet(_WHY_HIDDEN, [], is_faint=True)]

    @abstractmethod
    def _open_sheets(self) -> list[Sheet]:
        """Return what goes beside the puzzle, once spectators may see it."""

    def _is_open_to(self, seat: int | None) -> bool:
        """Whether a seat, or with None a spectator, may see everything."""
        return self.mover is None or (seat is None and self._revealed)

    def _sees_puzzle(self, seat: int | None) -> bool:
        if seat is None or self.mover is None:
            return self._is_open_to(seat)
        return seat <= self.mover

    def _require_mover(self) -> None:
        if self.mover is None:
            raise InvalidMove("The game is over: both players have answered.")

    def _pass_turn(self) -> None:
        self.mover = 1 if self.mover == 0 else None
