"""One game in the form that the environments step quickly: its observations, changed in place."""

import numpy as np

from arena.games.base import State
from arena.games.dots import Dots
from arena.learn.encoding import Observations
from arena.learn.numbering import Numbering


class Position:
    """A game in progress, by the numbers of its actions. It is plain data, so it can be copied."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering = numbering
        self.mover: int | None = 0
        self.scores = [0, 0]
        self.actions: list[int] = []
        self.open_sides = [4] * numbering.boxes
        self.open_lines = bytearray(b"\1" * numbering.lines)
        self._owned = bytearray(numbering.boxes), bytearray(numbering.boxes)

    def play(self, action: int) -> None:
        """Draw a line, which must be open."""
        seat, open_sides = self.mover, self.open_sides
        assert seat is not None
        self.open_lines[action] = 0
        self.actions.append(action)
        self.mover = 1 - seat
        for box in self.numbering.beside[action]:
            open_sides[box] -= 1
            if not open_sides[box]:
                self._owned[seat][box] = 1
                self.scores[seat] += 1
                self.mover = seat if 1 in self.open_lines else None

    def lead(self, seat: int) -> int:
        return self.scores[seat] - self.scores[1 - seat]

    def observation(self, seat: int) -> Observations:
        return np.frombuffer(self.open_lines + self._owned[seat] + self._owned[1 - seat], np.int8)

    def mask(self) -> Observations:
        """Return 1 for each open line. `Discrete.sample` takes a mask of no other type."""
        return np.frombuffer(self.open_lines.copy(), np.int8)

    def state(self) -> State:
        """Return the same game as the arena's rules have it."""
        state = Dots().new_state(self.numbering.settings, 0)
        for action in self.actions:
            state.play(self.numbering.move_of(action))
        return state
