"""Estimates of positions that are too large to solve exactly."""

import math
import random
from typing import NamedTuple

import numpy as np

from arena.solver.compiled import compiled_grow
from arena.solver.engine import Engine
from arena.solver.kernel.jit import Array, Record
from arena.solver.kernel.links import LONGEST_SHORT
from arena.solver.kernel.tree import EDGE, EDGES, NODE, NODES, TREE, short_name
from arena.solver.position import Position

_WORK_BETWEEN_CLOCK_READINGS = 1500
_FULLEST_TO_KEEP = 0.4
_BOLDNESS = 2.8
"""The power to which odds are raised. It was fitted to solved 5x5 positions."""


class Estimate(NamedTuple):
    """The mover's chance in a position, from 0 for a sure loss to 1 for a sure win."""

    chance: float
    lines: dict[int, float]
    """The chance with each line that was tried, the most trusted line first."""


class Estimator:
    """A tree search that asks the network, and the engine where a proof is quick."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._grow = compiled_grow()
        self.nodes = np.zeros(NODES, NODE)
        self.edges = np.zeros(EDGES, EDGE)
        self.tree = np.zeros(1, TREE)[0]

    def forget(self) -> None:
        tree = self.tree
        tree["slots"].fill(0)
        tree["node_count"] = tree["edge_count"] = 0
        tree["random"] = random.getrandbits(48)

    def estimate(self, position: Position, lead: int, stop_at: float) -> Estimate:
        """Estimate a position with nothing on offer, whose mover is `lead` boxes ahead."""
        self.make_room()
        question = without_pairs(position.graph), position.boxes, lead
        while not self.grow(*question) and self._engine.clock() < stop_at:
            pass
        line_of = {short_name(link): line for link, line in position.links}
        ranked = []
        for link, _, visits, child in self.edges_of(self.root)[: self.root["tried"]].tolist():
            chance = 1 - float(self.nodes[child]["result"])
            doubt = 0 if self.nodes[child]["is_proven"] else visits**-0.5
            trust = -1 if chance == doubt == 0 else chance - doubt
            ranked.append((trust, visits, chance, line_of[link]))
        lines = {line: _calibrated(chance) for _, _, chance, line in sorted(ranked, reverse=True)}
        if lines and not self.root["is_proven"]:
            return Estimate(next(iter(lines.values())), lines)
        return Estimate(float(self.root["result"]), lines)

    def make_room(self) -> None:
        """Forget everything if what is left of the tree's memory may not last for a search."""
        tree = self.tree
        if max(tree["node_count"] / NODES, tree["edge_count"] / EDGES) > _FULLEST_TO_KEEP:
            self.forget()

    def grow(
        self, links: Array, boxes: int, lead: int, work: int = _WORK_BETWEEN_CLOCK_READINGS
    ) -> bool:
        """Search a graph for a moment; whether there is no more to do."""
        workspace = *self._engine.prover.workspace, self.nodes, self.edges, self.tree
        return self._grow(*workspace, links, boxes, lead, work)

    @property
    def root(self) -> Record:
        """The node of the position that was searched last."""
        return self.nodes[self.tree["path"][0]]

    def edges_of(self, node: Record) -> Array:
        return self.edges[node["first_edge"] :][: node["edges"]]


def _calibrated(result: float) -> float:
    """The tree's results are means that include poor moves, and so lie too near to a half."""
    win, loss = math.pow(result, _BOLDNESS), math.pow(1 - result, _BOLDNESS)
    return win / (win + loss)


def without_pairs(links: Array) -> Array:
    """A graph less its pairs of equal free short chains, which cancel out."""
    odd = [chain for chain in (1, 2) if np.count_nonzero(links == chain) % 2]
    return np.append(links[links > LONGEST_SHORT], np.array(odd, np.int64))
