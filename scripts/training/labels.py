"""Labels for positions: exact ones from the solver, and estimates from a searched tree."""

import math

from arena.solver.kernel.graphs import cut, load, price_of_control
from arena.solver.kernel.jit import Array, Record, entry_point, jit
from arena.solver.kernel.links import FIELD, LONGEST_SHORT
from arena.solver.kernel.playouts import UNKNOWN, count_links, proven_result, random_bits
from arena.solver.kernel.tree import link_number, short_name
from examples import note

FEWEST_VISITS_A_LINK = 0.5
"""A node with fewer knows little more than the network does."""
ONE_PROVEN_LEAF_IN = 6
GREED_OF_RESULTS = 6.0
GREED_OF_SHARES = 8.0
MEMORY_OF_PRIORS = 0.6
_RELUCTANCE = 8


@entry_point
def cut_from(graph: Record, links: Array, boxes: int, index: int) -> int:
    """Write into `graph` what is left after a cut; the boxes offered."""
    load(graph, links, boxes)
    return cut(graph, index + 1, graph)


@entry_point
def label_by_proof(
    frames: Array,
    table: Array,
    search: Record,
    notebook: Record,
    links: Array,
    boxes: int,
    lead: int,
    most_nodes: int,
    results: Array,
) -> bool:
    """Solve every cut into `results`, and note the best ones; whether all were in reach."""
    graph, best, ties = frames[0], 0.0, 0
    for index in range(len(links)):
        offered, price = cut_from(graph, links, boxes, index), price_of_control(links[index])
        reply = proven_result(frames, table, search, offered - lead, most_nodes)
        if reply == UNKNOWN:
            return False
        if search.nodes % ONE_PROVEN_LEAF_IN == 0 and search.nodes > graph.first_node:
            note(notebook, graph, offered - lead, reply)
        result = 1 - reply
        if price and result:
            declined = proven_result(frames, table, search, lead - offered + 2 * price, most_nodes)
            if declined == UNKNOWN:
                return False
            result = min(result, declined)
        results[index] = result
        ties = 1 if result > best else ties + (result == best)
        best = max(best, result)
    load(graph, links, boxes)
    shares = notebook.shares[note(notebook, graph, lead, best) :]
    for index in range(len(links)):
        shares[index] = (0 < best == results[index]) / ties
    return True


@jit
def _sharpen(nodes: Array, edges: Array, node: Record) -> None:
    """Move a result towards that of the best children. The search's mean counts its probes too."""
    weights = results = 0.0
    for edge in edges[node.first_edge : node.first_edge + node.tried]:
        child = nodes[edge.child]
        result = 1.0 - child.result
        weight = math.sqrt(edge.visits * abs(child.visits)) * math.exp(GREED_OF_RESULTS * result)
        weights += weight
        results += weight * result
    if weights and not node.is_proven:
        node.result = results / weights


@jit
def _share_out(graph: Record, nodes: Array, edges: Array, node: Record, shares: Array) -> None:
    """Improve the priors by what the search found. An untried link keeps its standing."""
    weights = 0.0
    for place in range(node.edges):
        edge = edges[node.first_edge + place]
        weight = edge.prior**MEMORY_OF_PRIORS
        if place < node.tried:
            child = nodes[edge.child]
            weight *= math.exp(GREED_OF_SHARES * (1 - child.result - node.result))
            weight *= not (child.is_proven and child.result == 1)
        else:
            weight *= 0.5
        equals = 0
        for number in range(1, graph.count + 1):
            equals += short_name(graph.links[number]) == edge.link
        for number in range(1, graph.count + 1):
            if short_name(graph.links[number]) == edge.link:
                shares[number - 1] = weight / equals
        weights += weight
    for index in range(graph.count):
        shares[index] = shares[index] / weights if weights and node.result else 0


@jit
def _label_below(
    frames: Array, nodes: Array, edges: Array, tree: Record, notebook: Record, at: int, lead: int
) -> int:
    """Children first, so that the end of a game informs its start. A node's visits are negated."""
    graph, node = frames[0], nodes[at]
    visits, node.visits = node.visits, -node.visits
    if visits < FEWEST_VISITS_A_LINK * graph.count or not node.tried:
        if node.is_proven and graph.count and random_bits(tree) % ONE_PROVEN_LEAF_IN == 0:
            note(notebook, graph, lead, node.result + 0.0)
        return 0
    for edge in edges[node.first_edge : node.first_edge + node.tried]:
        if nodes[edge.child].visits > 0:
            offered = cut(graph, link_number(graph, edge.link), frames[1])
            _label_below(frames[1:], nodes, edges, tree, notebook, edge.child + 0, offered - lead)
    _sharpen(nodes, edges, node)
    start = note(notebook, graph, lead, node.result + 0.0)
    _share_out(graph, nodes, edges, node, notebook.shares[start:])
    return 0


@entry_point
def label_by_tree(
    frames: Array,
    nodes: Array,
    edges: Array,
    tree: Record,
    notebook: Record,
    links: Array,
    boxes: int,
    lead: int,
) -> None:
    """Note the well-searched nodes of a tree that was grown from this position, and spoil it."""
    load(frames[0], links, boxes)
    _label_below(frames, nodes, edges, tree, notebook, min(tree.node_count, 1), lead)


@entry_point
def cut_at_random(graph: Record, tree: Record, links: Array, boxes: int, short_links: int) -> int:
    """Play from `links` until `graph` has so few short links; the mover's lead. Few cuts offer."""
    load(graph, links, boxes)
    lead = 0
    while count_links(graph, LONGEST_SHORT) > short_links:
        number = 1 + random_bits(tree) % graph.count
        length = graph.links[number] & FIELD
        if length == 0 or (length <= LONGEST_SHORT and random_bits(tree) % _RELUCTANCE == 0):
            lead = cut(graph, number, graph) - lead
    return lead


@entry_point
def label_endgames(
    frames: Array,
    table: Array,
    search: Record,
    tree: Record,
    notebook: Record,
    links: Array,
    boxes: int,
    sizes: Array,
    most_nodes: int,
) -> None:
    """For each size, note the exact result of a random game that has so many short links left."""
    for size in sizes:
        lead = cut_at_random(frames[0], tree, links, boxes, size)
        if random_bits(tree) & 1:
            lead += random_bits(tree) % 5 - random_bits(tree) % 5
        result = proven_result(frames, table, search, lead, most_nodes)
        if result != UNKNOWN and frames[0].count:
            note(notebook, frames[0], lead, result)
