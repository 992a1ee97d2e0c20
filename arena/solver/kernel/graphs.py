"""A position with no box on offer, as a graph, and its one kind of move: to cut a link."""

import numpy as np

from arena.solver.kernel.jit import Array, Record, inlined, jit
from arena.solver.kernel.links import (
    CHAIN_PRICE,
    DOUBLE_CHAIN,
    EMPTY_KEY,
    FIELD,
    FIRST_BOX,
    KEY_BITS,
    LONGEST_SHORT,
    LOOP,
    LOOP_PRICE,
    MAX_BOXES,
    MAX_LINKS,
    NO_LINK,
    SINGLE_CHAIN,
    closed,
    ends_of,
    joined,
    key_part,
    removal,
)

# Links are numbered from 1, so that 0 can stand for none: `links[0]` and `removals[0]` stay 0.
ROW = MAX_LINKS + 4
GRAPH_FIELDS = [
    ("count", np.int64),
    ("key", np.int64),
    ("boxes", np.int64),  # includes the short chains that cancelled out
    ("links", np.int64, ROW),
    ("removals", np.int64, ROW),  # for each link, what takes it out of the key
    ("node_count", np.int64),
    ("nodes", np.int16, MAX_BOXES + 4),  # the boxes among them
    ("meeting", np.int64, FIRST_BOX + MAX_BOXES),  # each node's link numbers, 16 bits apiece
]

Cut = tuple[int, int, int, int, int, int, int]
"""The boxes offered, the numbers of four other links that vanish, and two links that appear."""


@jit
def load(graph: Record, links: Array, boxes: int) -> None:
    graph.count = len(links)
    graph.boxes = boxes
    graph.key = EMPTY_KEY
    for index in range(len(links)):
        graph.links[index + 1] = links[index]
        graph.removals[index + 1] = removal(links[index])
        graph.key = graph.key + key_part(links[index]) & KEY_BITS
    _index_links(graph)


@inlined
def _index_links(graph: Record) -> None:
    links, meeting, nodes = graph.links, graph.meeting, graph.nodes
    for number in range(1, graph.count + 1):
        low, high = ends_of(links[number])
        meeting[low] = meeting[high] = 0
    count = 0
    for number in range(1, graph.count + 1):
        for end in ends_of(links[number]):
            nodes[count & FIELD] = end
            count += (meeting[end] == 0) & (end >= FIRST_BOX)
            meeting[end] = meeting[end] << 16 | number
    graph.node_count = count


@inlined
def _melt(graph: Record, node: int, lost: int) -> tuple[int, int, int]:
    """When a three-way box loses a link: the numbers of its other two, and the link they make."""
    meeting = graph.meeting[node]
    if node < FIRST_BOX or meeting >> 48:
        return 0, 0, NO_LINK
    first, second, third = meeting & FIELD, meeting >> 16 & FIELD, meeting >> 32 & FIELD
    first = third if first == lost else first
    second = third if second == lost else second
    link, other = graph.links[first], graph.links[second]
    if first == second:
        return first, 0, closed(link)
    return first, second, joined(link, other, node)


@jit
def _plan_cycle_cut(graph: Record, number: int, node: int) -> Cut:
    """Cut a link that leaves a box and comes back to it."""
    offered = graph.links[number] & FIELD
    first = second = 0
    meeting = graph.meeting[node]
    while meeting:
        if meeting & FIELD != number:
            first, second = meeting & FIELD, first
        meeting >>= 16
    link = graph.links[first]
    if first == second:
        return offered, first, 0, 0, 0, closed(link), NO_LINK
    if second:
        return offered, first, second, 0, 0, joined(link, graph.links[second], node), NO_LINK
    # The box is left hanging on its stem, and both go with the cycle.
    low, high = ends_of(link)
    third, fourth, made = _melt(graph, low + high - node, first)
    return offered + 1 + (link & FIELD), first, 0, third, fourth, made, NO_LINK


@inlined
def plan_cut(graph: Record, number: int) -> Cut:
    """What cutting a link would change, once the boxes on offer are taken."""
    link = graph.links[number]
    low, high = ends_of(link)
    if low == high and low >= FIRST_BOX:
        return _plan_cycle_cut(graph, number, low)
    first, second, made = _melt(graph, low, number)
    third, fourth, also_made = _melt(graph, high, number)
    if first and third:
        # Where both ends melt and another link joins them too, all of it becomes one link.
        third_shared = (third == first) | (third == second)
        fourth_shared = (fourth != 0) & ((fourth == first) | (fourth == second))
        if third_shared & fourth_shared:
            return link & FIELD, first, second, 0, 0, closed(made), NO_LINK
        if third_shared | fourth_shared:
            rest = fourth if third_shared else third
            whole = joined(made, graph.links[rest], high)
            return link & FIELD, first, second, rest, 0, whole, NO_LINK
    return link & FIELD, first, second, third, fourth, made, also_made


@inlined
def price_of_control(link: int) -> int:
    """What the taker must give up to stay in control after this link is cut; 0 if they cannot."""
    if link & FIELD <= LONGEST_SHORT:
        return 0
    return LOOP_PRICE if link >> 32 == LOOP else CHAIN_PRICE


@inlined
def cost_of(link: int) -> int:
    """Ranks cuts, cheapest first: the short by length, the long by what the taker keeps of them."""
    price = price_of_control(link)
    return (link & FIELD) + (2 * (LOOP_PRICE - price) if price else 0)


@inlined
def worth(offered: int, price: int, if_taken: int, if_declined: int) -> int:
    """A cut's value to its maker, from the value of what is left to whoever must move in it."""
    gain = offered + if_taken
    declining = offered - 2 * price - if_declined
    return -declining if price and declining > gain else -gain


@inlined
def key_after(graph: Record, number: int, plan: Cut) -> int:
    _, first, second, third, fourth, made, also_made = plan
    removals = graph.removals
    key: int = graph.key + removals[number] + key_part(made) + key_part(also_made)
    key += removals[first] + removals[second] + removals[third] + removals[fourth]
    return int(key & KEY_BITS)


@jit
def cut(graph: Record, number: int, after: Record) -> int:
    """Write the position after a cut into `after`, which may be `graph`; the boxes offered."""
    plan = plan_cut(graph, number)
    offered, first, second, third, fourth, made, also_made = plan
    key = key_after(graph, number, plan)
    links, removals, count = after.links, after.removals, 0
    for index in range(1, graph.count + 1):
        link = links[count + 1 & FIELD] = graph.links[index]
        removals[count + 1 & FIELD] = graph.removals[index]
        is_gone = (index == first) | (index == second) | (index == third) | (index == fourth)
        count += (link > LONGEST_SHORT) & (index != number) & (not is_gone)
    # The key knows which free short chains have not cancelled out.
    for link, is_there in (
        (made, made > LONGEST_SHORT),
        (also_made, also_made > LONGEST_SHORT),
        (1, key & SINGLE_CHAIN != 0),
        (2, key & DOUBLE_CHAIN != 0),
    ):
        links[count + 1 & FIELD], removals[count + 1 & FIELD] = link, removal(link)
        count += is_there
    after.count = count
    after.key = key
    after.boxes = graph.boxes - offered
    _index_links(after)
    return offered
