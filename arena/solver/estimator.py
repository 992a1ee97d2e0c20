"""Estimates of positions that are too large to solve exactly."""

import random
import time
from typing import NamedTuple

import numpy as np

from arena.solver.compiled import compiled_grow
from arena.solver.engine import Engine
from arena.solver.kernel.tree import NODE, NODES, TREE
from arena.solver.position import Position

_WORK_BETWEEN_CLOCK_READINGS = 1500


class Estimate(NamedTuple):
    """Chances run from 0, a sure loss for the mover, to 1, a sure win."""

    chance: float
    lines: dict[int, float]
    """The chance with each line that was tried, the most trusted line first."""


class Estimator:
    """Monte Carlo tree search, whose playouts end in the engine's proofs and share its table."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._grow = compiled_grow()
        self._nodes = np.zeros(NODES, NODE)
        self._tree = np.zeros(1, TREE)[0]

    def forget(self) -> None:
        self._nodes.view(np.int64).fill(0)
        self._tree["random"] = random.getrandbits(48)

    def estimate(self, position: Position, lead: int, stop_at: float) -> Estimate:
        """For a position with nothing on offer, whose mover is `lead` boxes ahead."""
        engine, tree = self._engine, self._tree
        workspace = engine.frames, engine.table, engine.search, self._nodes, tree
        question = position.graph, position.boxes, lead, _WORK_BETWEEN_CLOCK_READINGS
        while not self._grow(*workspace, *question) and time.perf_counter() < stop_at:
            pass
        ranked = []
        for number, (_, line) in enumerate(position.links, 1):
            if visits := int(tree["visits"][number]):
                chance = float(tree["results"][number])
                ranked.append((chance - visits**-0.5, chance, line))
        lines = {line: chance for _, chance, line in sorted(ranked, reverse=True)}
        return Estimate(float(tree["result"]), lines)
