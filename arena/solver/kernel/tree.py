"""Tree search guided by the network (PUCT), for positions that are out of a proof's reach.

A node stands for a position and a lead, so orders of moves that meet share it, and it lasts from
move to move. The tree never opens a long chain, so what it calls proven is for the exact search
to confirm. A result runs from 0, a loss for the mover, through 0.5 to 1, a win.
"""

import math

import numpy as np

from arena.solver.kernel.features import MAX_NETWORK_LINKS
from arena.solver.kernel.graphs import ROW, cut, load
from arena.solver.kernel.jit import Array, Record, inlined, jit, pasted
from arena.solver.kernel.links import FIELD, LONGEST_SHORT, hash_of
from arena.solver.kernel.network import evaluate
from arena.solver.kernel.playouts import (
    PLAYOUT_FIELDS,
    UNKNOWN,
    play_out,
    proven_result,
    random_bits,
)
from arena.solver.kernel.previews import graph_size

NODES = 1 << 17
EDGES = 20 * NODES
_SLOTS = 2 * NODES
NODE = np.dtype(
    [
        ("key", np.int64),
        ("visits", np.int32),
        ("is_proven", np.int32),
        ("guess", np.float32),  # the result before any search
        ("result", np.float32),
        ("first_edge", np.int32),
        ("edges", np.int16),
        ("tried", np.int16),  # these edges come first, and then the likeliest of the others
    ]
)
EDGE = np.dtype(
    [("link", np.int32), ("prior", np.float32), ("visits", np.int32), ("child", np.int32)]
)
TREE = np.dtype(
    [
        ("node_count", np.int64),  # nodes are numbered from 1
        ("edge_count", np.int64),
        ("path", np.int64, ROW),
        ("slots", np.int32, _SLOTS),  # a hash table of the nodes' numbers
        *PLAYOUT_FIELDS,
    ],
    align=True,
)

_CURIOSITY = 0.8
_DOUBT_OF_THE_UNTRIED = 0.03
_SHARPNESS = 1.25
"""Priors follow the ratings a little more keenly than the network was taught to."""
_NOISE = 0.1 / (1 << 30)
"""A little chance in the priors makes one game differ from the next."""
_RATING_OF_A_BOX = -3.0
"""For positions that are too large for the network."""
_HORIZON = 16
"""A new node of up to this size is proven rather than guessed."""
_LINKS_A_DOUBLING = 1.3
"""This many more links double a proof's cost, so twice the visits earn that much horizon."""
_PROOF_NODES_A_VISIT = 200
_MOST_VISITS_A_TRY = 16
"""This keeps a try short, since the clock is not read during one."""


@inlined
def short_name(link: int) -> int:
    """A link in the 32 bits that an edge has for it. Ten are enough for each of its parts."""
    return link >> 32 << 20 | (link >> 16 & FIELD) << 10 | link & FIELD


@inlined
def link_number(graph: Record, name: int) -> int:
    number = 1
    while short_name(graph.links[number]) != name:
        number += 1
    return number


@inlined
def is_full(tree: Record) -> bool:
    return bool(tree.node_count + 2 >= NODES or tree.edge_count + ROW >= EDGES)


@jit
def _find(nodes: Array, tree: Record, graph: Record, lead: int) -> int:
    """The number of a position's node, which is made if there is none."""
    key = hash_of(graph.key + (lead << 48))
    slot = key >> 8 & _SLOTS - 1
    while tree.slots[slot] and nodes[tree.slots[slot]].key != key:
        slot = slot + 1 & _SLOTS - 1
    if not tree.slots[slot]:
        tree.node_count += 1
        tree.slots[slot] = tree.node_count
        node = nodes[tree.node_count]
        node.key = key
        node.visits = node.is_proven = node.edges = node.tried = 0
    return int(tree.slots[slot])


@jit
def _queue_likeliest(edges: Array, node: Record) -> None:
    """Put the untried edge with the highest prior in front of the other untried ones."""
    front = best = node.first_edge + node.tried
    for index in range(front + 1, node.first_edge + node.edges):
        best = index if edges[index].prior > edges[best].prior else best
    one, other = edges[front], edges[best]
    one.link, other.link = other.link, one.link
    one.prior, other.prior = other.prior, one.prior


@jit
def _add_edges(graph: Record, search: Record, edges: Array, tree: Record, node: Record) -> None:
    """Add an edge for each short link, with its rating as its prior. Equal links share one."""
    first = end = tree.edge_count
    weights = 0.0
    for number in range(1, graph.count + 1):
        link = graph.links[number]
        if link & FIELD > LONGEST_SHORT:
            continue
        is_rated = graph.count <= MAX_NETWORK_LINKS
        rating = search.ratings[number] if is_rated else _RATING_OF_A_BOX * (link & FIELD)
        weight = math.exp(rating * _SHARPNESS + _NOISE * random_bits(tree))
        weights += weight
        edge = edges[end]
        edge.link, edge.prior, edge.visits = short_name(link), 0, 0
        index = first if link >> 16 & FIELD == 0 and is_rated else end
        while edges[index].link != edge.link:
            index += 1
        edges[index].prior += weight
        end += index == end
    for index in range(first, end):
        edges[index].prior /= weights
    node.first_edge, node.edges, tree.edge_count = first, end - first, end
    _queue_likeliest(edges, node)


@jit
def _select(nodes: Array, edges: Array, node: Record) -> int:
    """The edge to follow next."""
    curiosity = _CURIOSITY * math.sqrt(node.visits)
    chosen, top = node.first_edge + node.tried, -math.inf
    if node.tried < node.edges:
        top = node.result - _DOUBT_OF_THE_UNTRIED + curiosity * edges[chosen].prior
    for index in range(node.first_edge, node.first_edge + node.tried):
        edge = edges[index]
        child = nodes[edge.child]
        score = 1 - child.result + curiosity * edge.prior / (1 + edge.visits)
        if score > top and not (child.is_proven and child.result == 1):
            chosen, top = index, score
    return int(chosen)


@jit
def _update(nodes: Array, edges: Array, node: Record) -> None:
    """Make a node's result the mean of its children's, less those that are proven to lose."""
    weights, results = 1.0, node.guess + 0.0
    proven, best_proven = 0, 0.0
    for index in range(node.first_edge, node.first_edge + node.tried):
        edge = edges[index]
        child = nodes[edge.child]
        result = 1.0 - child.result
        if child.is_proven:
            proven += 1
            best_proven = result if result > best_proven else best_proven
        if result or not child.is_proven:
            weights += edge.visits
            results += edge.visits * result
    node.is_proven = best_proven == 1 or 0 < proven == node.edges
    mean = results / weights
    node.result = best_proven if node.is_proven or best_proven > mean else mean


@pasted
def _try_to_prove(frames: Array, table: Array, search: Record, node: Record, lead: int) -> None:
    """Visits earn a node some work on its proof, which the table keeps from one try to the next."""
    visits = node.visits + 1
    if visits & node.visits and visits % _MOST_VISITS_A_TRY:
        return
    if graph_size(frames[0]) <= _HORIZON + _LINKS_A_DOUBLING * math.log2(visits):
        earned = visits if visits < _MOST_VISITS_A_TRY else _MOST_VISITS_A_TRY
        result = proven_result(frames, table, search, lead, _PROOF_NODES_A_VISIT * earned)
        if result != UNKNOWN:
            node.is_proven, node.result = True, result


@pasted
def _descend(
    frames: Array, table: Array, search: Record, nodes: Array, edges: Array, tree: Record, lead: int
) -> int:
    """Walk from the first frame to a node that has something new to tell; its depth."""
    graph, depth = frames[0], 0
    while True:
        node = nodes[tree.path[depth]]
        # The root is left to its children to prove, since one of them must be chosen.
        if not node.is_proven and (depth or (node.visits and not node.edges)):
            _try_to_prove(frames, table, search, node, lead)
        node.visits += 1
        if node.is_proven:
            return depth
        if node.visits == 1:
            if graph.count <= MAX_NETWORK_LINKS:
                node.guess = 1 / (1 + math.exp(-evaluate(graph, search, lead)))
            _add_edges(graph, search, edges, tree, node)
            if graph.count > MAX_NETWORK_LINKS:
                node.guess = play_out(frames, table, search, tree, lead)
            node.result = node.guess
            return depth
        _update(nodes, edges, node)  # its children may have been searched by another way
        if node.is_proven or not node.edges:
            return depth
        edge = edges[_select(nodes, edges, node)]
        lead = cut(graph, link_number(graph, edge.link), graph) - lead
        if not edge.visits:
            edge.child = _find(nodes, tree, graph, lead)
            node.tried += 1
            if node.tried < node.edges:
                _queue_likeliest(edges, node)
        edge.visits += 1
        depth += 1
        tree.path[depth] = edge.child
        if edge.visits < nodes[edge.child].visits:
            return depth


def grow(
    frames: Array,
    table: Array,
    search: Record,
    nodes: Array,
    edges: Array,
    tree: Record,
    links: Array,
    boxes: int,
    lead: int,
    work: int,
) -> bool:
    """Search for about as long as a proof of `work` nodes; whether there is no more to do.

    The root is then `tree.path[0]`. The links must hold no pair of free chains that cancels out.
    """
    graph, last_node = frames[0], search.nodes + work
    load(graph, links, boxes)
    tree.path[0] = _find(nodes, tree, graph, lead)
    root = nodes[tree.path[0]]
    while search.nodes <= last_node and not (root.is_proven or is_full(tree)):
        for depth in range(_descend(frames, table, search, nodes, edges, tree, lead) - 1, -1, -1):
            _update(nodes, edges, nodes[tree.path[depth]])
        load(graph, links, boxes)
        size = len(links)
        search.nodes += 1 + (size if size <= MAX_NETWORK_LINKS else size * size // 64)
    return bool(root.is_proven or is_full(tree))
