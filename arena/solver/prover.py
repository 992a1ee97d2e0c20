"""One thread's part in the exact search: its own stack, over a table that it may share."""

from threading import Event

import numpy as np

from arena.solver.compiled import compiled_prove
from arena.solver.kernel.jit import Array, aligned_zeros
from arena.solver.kernel.proof import FRAME, MAX_PROOF_LINKS, SEARCH
from arena.solver.position import Position
from arena.solver.weights import install_weights, trained_weights

_NODES_BETWEEN_PAUSES = 1500


class Prover:
    """Answers whether the value of a position with nothing on offer is at least a target."""

    def __init__(self, table: Array) -> None:
        self._prove = compiled_prove()
        self.frames = np.zeros(MAX_PROOF_LINKS + 2, FRAME)
        self.search = aligned_zeros(1, SEARCH)[0]
        install_weights(trained_weights(), self.search)
        self.workspace = self.frames, table, self.search
        """The arguments with which each of the kernel's searches starts."""

    def ask(self, position: Position, target: int) -> bool:
        """Take up a new question; whether the table alone answers it."""
        self._question = position.graph, position.boxes, target
        return self._prove(*self.workspace, *self._question, 0)

    def advance(self) -> bool:
        """Search for about a millisecond; whether the question is answered."""
        return self._prove(*self.workspace, *self._question, _NODES_BETWEEN_PAUSES)

    def help_with(self, position: Position, target: int, stop: Event) -> None:
        """Work on another thread's question, until it is answered or `stop` is set."""
        is_answered = self.ask(position, target)
        while not (is_answered or stop.is_set()):
            is_answered = self.advance()

    @property
    def bounds(self) -> tuple[int, int]:
        return int(self.frames[0]["lower"]), int(self.frames[0]["upper"])
