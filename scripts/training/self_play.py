"""Games of the network against itself, which give the positions that it learns from.

A game starts after some random safe lines, and the tree search plays it until a proof is cheap.
Then comes a walk through that proof, in which the loser tries anything.
"""

import random
from functools import cache
from typing import NamedTuple

import numpy as np
from labels import cut_from, label_by_proof, label_by_tree, label_endgames

from arena.solver.compiled import install_weights
from arena.solver.engine import Engine
from arena.solver.estimator import Estimator
from arena.solver.kernel.jit import Array
from arena.solver.kernel.links import FIELD, LONGEST_SHORT
from arena.solver.kernel.tree import short_name
from arena.solver.position import Position
from examples import NOTEBOOK, Examples, take_examples

BOARDS = {(5, 5): 24, (7, 7): 2, (4, 4): 1, (4, 5): 1, (5, 7): 1.5, (8, 8): 0.2}
"""Boxes, and how often they are played. 4x6 and 6x6 are kept out, to test on."""
SOLVED_FROM = 19
SOLVED_UNTIL = 15
"""Numbers of short links."""
PROOF_NODES = 2000
EVEN_PRIOR = 0.2
"""This much of the root's priors is spread over all its links, so that new ones get tried."""

_empty_board = cache(Position.empty)


class State(NamedTuple):
    """A position with nothing on offer, whose mover is `lead` boxes ahead."""

    links: Array
    boxes: int
    lead: int

    @property
    def is_short(self) -> Array:
        return self.links & FIELD <= LONGEST_SHORT


class SelfPlay:
    """Makes examples with one network. Its chance is that of the module `random`."""

    def __init__(self, weights: Array) -> None:
        engine = Engine(8)
        self.prover = engine.prover
        install_weights(weights, self.prover.search)
        self._estimator = Estimator(engine)
        self._notebook = np.zeros(1, NOTEBOOK)[0]

    def game(self, visits: int, most_links: int) -> Examples:
        """The examples of a game that starts with up to `most_links` links."""
        state = opening = self._opening(most_links)
        estimator = self._estimator
        estimator.forget()
        while (index := self._search(state, visits)) is not None:
            state = self._after(state, index)
        tree = estimator.nodes, estimator.edges, estimator.tree
        label_by_tree(self.prover.frames, *tree, self._notebook, *opening)
        if state.is_short.sum() <= SOLVED_FROM + 2:
            self._walk(state)
        return take_examples(self._notebook)

    def endgames(self, count: int, short_links: range) -> Examples:
        """The exact results of random games on one board, each stopped at one of these sizes."""
        empty = self._empty()
        workspace = *self.prover.workspace, self._estimator.tree, self._notebook
        sizes = np.array(random.choices(short_links, k=count))
        label_endgames(*workspace, empty.links, empty.boxes, sizes, PROOF_NODES)
        return take_examples(self._notebook)

    def _empty(self) -> State:
        [(columns, rows)] = random.choices(list(BOARDS), list(BOARDS.values()))
        empty = _empty_board(columns + 1, rows + 1)
        return State(empty.graph, empty.boxes, 0)

    def _opening(self, most_links: int) -> State:
        state = self._empty()
        wanted = random.uniform(SOLVED_FROM + 5, min(most_links, len(state.links) + 2))
        while len(state.links) > min(wanted, 126):
            if not len(safe := np.flatnonzero(state.links & FIELD == 0)):
                break
            state = self._after(state, random.choice(safe))
        return state._replace(lead=round(random.gauss(0, 2.5)) if random.random() < 0.4 else 0)

    def _after(self, state: State, index: int) -> State:
        graph = self.prover.frames[0]
        offered = cut_from(graph, state.links, state.boxes, index)
        links = graph["links"][1 : graph["count"] + 1].copy()
        return State(links, state.boxes - offered, offered - state.lead)

    def _search(self, state: State, visits: int) -> int | None:
        """The link to cut, or None if the solver should take over."""
        estimator = self._estimator
        estimator.grow(*state, 0)
        root = estimator.root
        edges = estimator.edges_of(root)
        edges["prior"] += EVEN_PRIOR * (1 / max(len(edges), 1) - edges["prior"])
        # Once the game looks decided, it only has to be seen through.
        effort = 1 if abs(root["result"] - 0.5) < 0.45 else 0.3
        estimator.grow(*state, int(effort * visits * len(state.links)))
        if not root["tried"] or state.is_short.sum() <= SOLVED_FROM:
            return None
        tried = edges[: root["tried"]]
        weights = tried["visits"] ** 1.5 * (1.001 - estimator.nodes["result"][tried["child"]]) ** 3
        [chosen] = random.choices(tried, weights.tolist())
        return int(np.argmax(short_name(state.links) == chosen["link"]))

    def _walk(self, state: State) -> None:
        workspace = *self.prover.workspace, self._notebook
        while state.is_short.sum() >= SOLVED_UNTIL:
            results = np.zeros(len(state.links))
            if not label_by_proof(*workspace, *state, PROOF_NODES, results):
                return
            choices = results == results.max() if results.any() else state.is_short
            state = self._after(state, random.choice(np.flatnonzero(choices)))
