"""What the network is told about a position: a kind for each link, and some counts of the whole."""

import numpy as np

from arena.solver.kernel.graphs import price_of_control
from arena.solver.kernel.jit import Record, inlined, jit
from arena.solver.kernel.links import BORDER, FIELD, FIRST_BOX, LOOP, MAX_BOXES, ends_of

MAX_NETWORK_LINKS = 126
NODE_ROWS = 2 * MAX_NETWORK_LINKS // 3 + 2
"""Every box has three links or more. Row 0 is the border, and one more makes the count even."""

# A link's kind is its shape and its length. Passing messages cannot find the cycles that may
# become loops, so the shape of a link between two boxes is the shortest cycle that it is on.
_FREE_CHAIN, _LOOP, _TO_BORDER, _CYCLE, _TWIN, _TRIANGLE, _SQUARE, _INNER = range(8)
_LENGTHS = 12
KINDS = 8 * _LENGTHS

_NEAR_LEADS = 6
_LEAD_FLAGS = 16
_PARITY_FLAGS = _LEAD_FLAGS + 2 * _NEAR_LEADS + 1
COUNTS = _PARITY_FLAGS + 8

FEATURE_FIELDS = [
    ("node_count", np.int64),
    ("node_rows", np.int64, FIRST_BOX + MAX_BOXES),
    ("neighbours", np.int64, NODE_ROWS),  # as sets of bits; beyond 64 rows, two share a bit
    ("twins", np.int64, NODE_ROWS),
    ("near", np.int64, MAX_NETWORK_LINKS + 1),  # by link number: the rows of its ends, its kind
    ("far", np.int64, MAX_NETWORK_LINKS + 1),
    ("kinds", np.int64, MAX_NETWORK_LINKS + 1),
    ("counts", np.float32, COUNTS + COUNTS % 2),
]


@inlined
def _bit(node: int) -> int:
    return 1 << (node & 63)


@inlined
def _number_nodes(graph: Record, net: Record) -> None:
    rows = net.node_rows
    for number in range(1, graph.count + 1):
        low, high = ends_of(graph.links[number])
        rows[low] = rows[high] = -1
    rows[BORDER] = rows[LOOP] = 0
    count = 1
    for number in range(1, graph.count + 1):
        low, high = ends_of(graph.links[number])
        for node in (low, high):
            if rows[node] < 0:
                rows[node] = count
                net.neighbours[count] = net.twins[count] = 0
                count += 1
        near, far = net.near[number], net.far[number] = rows[low], rows[high]
        if near and near != far:
            net.twins[near] |= net.neighbours[near] & _bit(far)
            net.neighbours[near] |= _bit(far)
            net.neighbours[far] |= _bit(near)
    net.node_count = count


@inlined
def _shape(graph: Record, net: Record, number: int) -> int:
    low, high = ends_of(graph.links[number])
    if low < FIRST_BOX:
        return _TO_BORDER if high >= FIRST_BOX else _LOOP if high == LOOP else _FREE_CHAIN
    near, far = net.near[number], net.far[number]
    if near == far:
        return _CYCLE
    if net.twins[near] & _bit(far):
        return _TWIN
    beyond = net.neighbours[far] & ~_bit(near)
    if net.neighbours[near] & beyond:
        return _TRIANGLE
    meeting = graph.meeting[low]
    while meeting:
        other = net.near[meeting & FIELD] + net.far[meeting & FIELD] - near
        if other and other != far and net.neighbours[other] & beyond:
            return _SQUARE
        meeting >>= 16
    return _INNER


@inlined
def _count(graph: Record, net: Record, lead: int) -> None:
    boxes = nodes = net.node_count - 1
    safe = single = long = long_boxes = prices = free_long = loops = 0
    for number in range(1, graph.count + 1):
        link = graph.links[number]
        length, price = link & FIELD, price_of_control(link)
        boxes += length
        safe += length == 0
        single += length == 1
        loops += link >> 32 == LOOP
        if price:
            long += 1
            long_boxes += length
            prices += price
            free_long += link >> 32 == BORDER
    short = graph.count - long
    # The long chain rule: the parity of the turns left, if no more loops are made.
    turns = graph.count - nodes - loops
    counts = net.counts
    for index in range(COUNTS):
        counts[index] = 0
    counts[0] = 1
    counts[1] = lead / 4
    counts[2] = 4 * lead / (boxes + 1)
    counts[3] = (lead + boxes) & 1
    counts[4] = boxes / 16
    counts[5] = nodes / 8
    counts[6] = safe / 16
    counts[7] = single / 4
    counts[8] = (short - safe - single) / 4
    counts[9] = long / 4
    counts[10] = (long_boxes - 2 * prices) / 8
    counts[11] = 2 * (turns & 1) - 1
    counts[12] = 2 * ((turns - free_long) & 1) - 1
    counts[13] = 2 * ((turns - long + loops) & 1) - 1
    counts[14] = 2 * (short & 1) - 1
    counts[15] = 2 * (safe & 1) - 1
    near_lead = _NEAR_LEADS if lead > _NEAR_LEADS else -_NEAR_LEADS if lead < -_NEAR_LEADS else lead
    counts[_LEAD_FLAGS + _NEAR_LEADS + near_lead] = 1
    counts[_PARITY_FLAGS + ((turns - free_long) & 1) + 2 * (short & 1) + 4 * (nodes & 1)] = 1


@jit
def describe(graph: Record, net: Record, lead: int) -> None:
    """Fill in the features of a graph whose mover is `lead` boxes ahead."""
    _number_nodes(graph, net)
    for number in range(1, graph.count + 1):
        length = graph.links[number] & FIELD
        length = length if length < _LENGTHS else _LENGTHS - 1
        net.kinds[number] = _shape(graph, net, number) * _LENGTHS + length
    _count(graph, net, lead)
