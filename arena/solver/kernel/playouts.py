"""Guessing who wins, where the network cannot: cut the cheapest links at random, then prove.

A result runs from 0, a loss for the mover, through 0.5 to 1, a win.
"""

from typing import Any

import numpy as np

from arena.solver.kernel.graphs import cost_of, cut, price_of_control, worth
from arena.solver.kernel.jit import Array, Record, inlined, jit
from arena.solver.kernel.links import FIELD, LONGEST_SHORT, MAX_LINKS, hash_of
from arena.solver.kernel.proof import advance, begin

PLAYOUT_FIELDS = [
    ("random", np.int64),
    ("offers", np.int64, MAX_LINKS),
    ("prices", np.int64, MAX_LINKS),
]
UNKNOWN = -1.0
HORIZON = 14
"""A position with this many short links takes some tens of nodes to prove."""
_MOST_LINKS_TO_PROVE = 40
_MOST_NODES: Any = np.int64(2000)  # numba would compile the search once more for a plain literal
_NUMBER_BITS = 12


@inlined
def random_bits(tree: Record) -> int:
    """Thirty random bits."""
    tree.random += 1
    return hash_of(tree.random) >> 32 & (1 << 30) - 1


@inlined
def count_links(graph: Record, longest: int) -> int:
    """How many links have at most this many boxes."""
    count = 0
    for number in range(1, graph.count + 1):
        count += graph.links[number] & FIELD <= longest
    return count


@inlined
def is_within(graph: Record, horizon: float) -> bool:
    return graph.count <= _MOST_LINKS_TO_PROVE and count_links(graph, LONGEST_SHORT) <= horizon


@jit
def _cheapest(graph: Record, tree: Record) -> int:
    """One of the links that give away the least, at random."""
    best = 1 << 62
    for number in range(1, graph.count + 1):
        rank = cost_of(graph.links[number]) << 48 | random_bits(tree) << _NUMBER_BITS | number
        best = rank if rank < best else best
    return best & (1 << _NUMBER_BITS) - 1


@jit
def _approach_horizon(graph: Record, tree: Record, lead: int) -> tuple[int, int]:
    """Cut short links until a proof is quick or none is left: how many, and the mover's lead."""
    cuts = 0
    while not is_within(graph, HORIZON):
        number = _cheapest(graph, tree)
        if price_of_control(graph.links[number]):
            break
        lead = cut(graph, number, graph) - lead
        cuts += 1
    return cuts, lead


@jit
def proven_result(frames: Array, table: Array, search: Record, lead: int, nodes: int) -> float:
    """The first frame's result; or UNKNOWN, and then the table keeps the work for the next try."""
    result, search.pause_from = 0.0, MAX_LINKS
    for margin in range(2):
        begin(frames, table, search, margin - lead)
        if not advance(frames, table, search, nodes):
            return UNKNOWN
        if frames[0].lower < margin - lead:
            break
        result += 0.5
    return result


@jit
def _rough_result(graph: Record, tree: Record, lead: int) -> float:
    """Guess a result, which rises with the margin, by a quick playout.

    Always cut the cheapest link, and double-deal just when that pays.
    """
    cuts = 0
    while graph.count:
        number = _cheapest(graph, tree)
        tree.prices[cuts] = price_of_control(graph.links[number])
        tree.offers[cuts] = cut(graph, number, graph)
        cuts += 1
    value = 0
    while cuts:
        cuts -= 1
        value = worth(tree.offers[cuts], tree.prices[cuts], value, value)
    margin = lead + value
    return 0.5 + 0.5 * margin / ((margin if margin > 0 else -margin) + 2)


@jit
def play_out(frames: Array, table: Array, search: Record, tree: Record, lead: int) -> float:
    """A result for the mover in the first frame, which is used up."""
    graph = frames[0]
    cuts, lead = _approach_horizon(graph, tree, lead)
    result = UNKNOWN
    if is_within(graph, HORIZON):
        result = proven_result(frames, table, search, lead, _MOST_NODES)
    if result == UNKNOWN:
        result = _rough_result(graph, tree, lead)
    return 1 - result if cuts & 1 else result
