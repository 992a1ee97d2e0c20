"""Monte Carlo tree search (UCT), for positions that are out of a proof's reach.

The tree is a table of statistics by position and lead, so orders of moves that meet share them,
and they last from move to move. It never opens a long chain, so what it calls proven is for the
exact search to confirm.
"""

import math

import numpy as np

from arena.solver.kernel.graphs import ROW, cut, key_after, load, plan_cut
from arena.solver.kernel.jit import Array, Record, inlined, jit
from arena.solver.kernel.links import FIELD, LONGEST_SHORT, hash_of
from arena.solver.kernel.playouts import (
    HORIZON,
    PLAYOUT_FIELDS,
    UNKNOWN,
    count_links,
    is_within,
    play_out,
    proven_result,
    random_bits,
)

NODES = 1 << 19
PROVEN = 1 << 30
NODE = np.dtype(
    [
        ("key", np.int64),
        ("visits", np.int32),  # PROVEN once the result is certain
        ("result", np.float32),  # the mean, for the mover
    ]
)
TREE = np.dtype(
    [
        ("path", np.int64, ROW),
        # What `grow` reports: the root's result, and that of each of its links to their cutter.
        ("result", np.float64),
        ("visits", np.int64, ROW),
        ("results", np.float64, ROW),
        *PLAYOUT_FIELDS,
    ],
    align=True,
)

_CURIOSITY = 0.4
_PRIOR_VISITS = 2.0
_PRIOR_COST_OF_A_BOX = 0.1
_SACRIFICES_FROM = 22
"""With more safe lines than this, only they are tried."""
_HEAD_START = 3
_LINKS_A_DOUBLING = 1.3
"""This many more short links double a proof's cost, so twice the visits earn that much horizon."""


@inlined
def _find(nodes: Array, key: int, lead: int) -> tuple[int, int]:
    """The node's own key, and its slot or else the one that it would take over."""
    key = hash_of(key + (lead << 48))
    slot = key >> 8 & NODES - 1
    here, beside = nodes[slot], nodes[slot ^ 1]
    is_beside = here.key != key and (beside.key == key or beside.visits < here.visits)
    return key, slot ^ is_beside


@jit
def _child(nodes: Array, graph: Record, number: int, lead: int) -> tuple[int, float]:
    """The visits to what a cut leaves, and their mean result for its maker."""
    plan = plan_cut(graph, number)
    key, slot = _find(nodes, key_after(graph, number, plan), plan[0] - lead)
    node = nodes[slot]
    return (node.visits + 0, 1.0 - node.result) if node.key == key else (0, 0.0)


@jit
def _select(
    nodes: Array, graph: Record, tree: Record, node: Record, lead: int
) -> tuple[int, float]:
    """The link to cut next; or 0, with the result of the proven cut that is better, if any."""
    safe = count_links(graph, 0)
    longest = LONGEST_SHORT if safe <= _SACRIFICES_FROM else 0
    curiosity = _CURIOSITY * math.sqrt(math.log(node.visits + 1.0))
    chosen, top, best_proven = 0, -math.inf, UNKNOWN
    for number in range(1, graph.count + 1):
        boxes = graph.links[number] & FIELD
        if boxes > longest:
            continue
        visits, result = _child(nodes, graph, number, lead)
        if visits == PROVEN:
            best_proven = result if result > best_proven else best_proven
            continue
        prior, weight = node.result - _PRIOR_COST_OF_A_BOX * boxes, visits + _PRIOR_VISITS
        score = (visits * result + _PRIOR_VISITS * prior) / weight + curiosity / math.sqrt(weight)
        score += random_bits(tree) * 1e-12
        if score > top:
            chosen, top = number, score
    if best_proven == 1 or (best_proven != UNKNOWN and not chosen):
        node.visits, node.result = PROVEN, best_proven
        return 0, best_proven
    return (0, best_proven) if best_proven > top else (chosen, UNKNOWN)


@jit
def _descend(
    frames: Array, table: Array, search: Record, nodes: Array, tree: Record, lead: int
) -> tuple[int, float]:
    """Walk from the first frame to a node that is new or proven: its depth, and a result for it."""
    graph, depth = frames[0], 0
    while True:
        key, slot = _find(nodes, graph.key, lead)
        tree.path[depth], node = slot, nodes[slot]
        if node.key != key:
            node.key, node.visits, node.result = key, 0, 0.5
        # The root is left to its children to prove, since one of them must be chosen.
        earned = _HEAD_START + _LINKS_A_DOUBLING * math.log2(node.visits) if node.visits else 0
        if node.visits != PROVEN and is_within(graph, HORIZON + (earned if depth else 0)):
            result = proven_result(frames, table, search, lead)
            if result != UNKNOWN:
                node.visits, node.result = PROVEN, result
        if node.visits == PROVEN:
            return depth, node.result + 0.0
        number, result = _select(nodes, graph, tree, node, lead) if node.visits else (0, UNKNOWN)
        if not number:
            if result == UNKNOWN:
                result = play_out(frames, table, search, tree, lead)
            return depth, result
        lead = cut(graph, number, graph) - lead
        depth += 1


@jit
def _back_up(nodes: Array, tree: Record, depth: int, result: float) -> None:
    while depth >= 0:
        node = nodes[tree.path[depth]]
        if node.visits != PROVEN:
            node.visits += 1
            node.result += (result - node.result) / node.visits
        depth, result = depth - 1, 1 - result


def grow(
    frames: Array,
    table: Array,
    search: Record,
    nodes: Array,
    tree: Record,
    links: Array,
    boxes: int,
    lead: int,
    work: int,
) -> bool:
    """Search for about as long as a proof of `work` nodes, then report; whether it is proven."""
    graph, last_node = frames[0], search.nodes + work
    load(graph, links, boxes)
    while search.nodes <= last_node:
        depth, result = _descend(frames, table, search, nodes, tree, lead)
        _back_up(nodes, tree, depth, result)
        load(graph, links, boxes)
        last_node -= 1 + len(links) * len(links) // 64
    root = nodes[tree.path[0]]
    tree.result = root.result
    for number in range(1, graph.count + 1):
        tree.visits[number], tree.results[number] = _child(nodes, graph, number, lead)
    return bool(root.visits == PROVEN)
