"""A small graph network that guesses who wins a position, and by cutting which link.

Each node has a state, and so has the position as a whole. In each layer, every link makes a
message for each of its ends out of its kind, the states of both ends and that of the whole. A node
adds up its messages to change its state, and the whole adds up all of them. The last messages
rate the links, and the last state of the whole gives the winning chance.
"""

import numpy as np

from arena.solver.kernel.features import (
    COUNTS,
    FEATURE_FIELDS,
    KINDS,
    MAX_NETWORK_LINKS,
    NODE_ROWS,
    describe,
)
from arena.solver.kernel.jit import Array, Record, inlined, jit
from arena.solver.kernel.vectors import WIDTH, Vector, filled, row, set_row, total, where_positive

LAYERS = 6
# The matrices of a layer: three for the nodes, one from the whole to them, three for the whole.
OWN, SEND, UPDATE, TELL, WHOLE_OWN, WHOLE_HEAR, WHOLE_UPDATE = range(7)
CHANCE, RATING = range(2)
POOLING = 1 / 16

WEIGHT_FIELDS = [
    ("matrices", np.float32, (LAYERS, 7, WIDTH, WIDTH)),
    ("of_kind", np.float32, (LAYERS + 1, KINDS, WIDTH)),  # the last makes the nodes' first states
    ("of_count", np.float32, (COUNTS, WIDTH)),
    ("outputs", np.float32, (2, WIDTH)),
]
WEIGHTS = np.dtype(WEIGHT_FIELDS)
# Each layer has rows of its own, which training reads on its way back.
NETWORK_FIELDS = [
    *WEIGHT_FIELDS,
    ("states", np.float32, (LAYERS, NODE_ROWS, WIDTH)),
    ("own", np.float32, (LAYERS, NODE_ROWS, WIDTH)),
    ("sent", np.float32, (LAYERS, NODE_ROWS, WIDTH)),
    ("heard", np.float32, (LAYERS, NODE_ROWS, WIDTH)),
    ("whole", np.float32, (LAYERS + 1, WIDTH)),
    ("pooled", np.float32, (LAYERS, WIDTH)),
    ("hidden", np.float32, (LAYERS, WIDTH)),
    ("blank", np.float32, (NODE_ROWS, WIDTH)),
    ("ratings", np.float64, MAX_NETWORK_LINKS + 1),  # by link number, as logits
    *FEATURE_FIELDS,
]


@inlined
def relu(vector: Vector) -> Vector:
    return where_positive(vector, vector)


@inlined
def add_to_row(rows: Array, index: int, vector: Vector) -> None:
    set_row(rows, index, row(rows, index) + vector)


@inlined
def times(rows: Array, index: int, matrix: Array) -> Vector:
    """One row times a matrix. Two sums let the processor work on both at once."""
    even = odd = filled(0)
    for place in range(0, WIDTH, 2):
        even = even + filled(rows[index, place]) * row(matrix, place)
        odd = odd + filled(rows[index, place + 1]) * row(matrix, place + 1)
    return even + odd


@jit
def multiply(rows: Array, matrix: Array, plus: Array, into: Array, count: int) -> None:
    """`into = rows @ matrix + plus` for the first `count` rows, rounded up to a pair."""
    for index in range(0, count, 2):
        first, second = row(plus, index), row(plus, index + 1)
        for place in range(WIDTH):
            weights = row(matrix, place)
            first = first + filled(rows[index, place]) * weights
            second = second + filled(rows[index + 1, place]) * weights
        set_row(into, index, first)
        set_row(into, index + 1, second)


@inlined
def messages(net: Record, layer: int, number: int) -> tuple[Vector, Vector]:
    """What a link tells its near end, and its far end."""
    near, far, own, sent = net.near[number], net.far[number], net.own[layer], net.sent[layer]
    kind = row(net.of_kind[layer], net.kinds[number])
    return relu(kind + row(own, near) + row(sent, far)), relu(
        kind + row(own, far) + row(sent, near)
    )


@inlined
def _start(net: Record, links: int) -> None:
    states, whole = net.states[0], filled(0)
    for node in range(net.node_count + 1):
        set_row(states, node, filled(0))
    for number in range(1, links + 1):
        kind = row(net.of_kind[LAYERS], net.kinds[number])
        add_to_row(states, net.near[number], kind)
        add_to_row(states, net.far[number], kind)
    for index in range(COUNTS):
        whole = whole + filled(net.counts[index]) * row(net.of_count, index)
    set_row(net.whole, 0, whole)


@inlined
def _pass_messages(net: Record, layer: int, links: int) -> None:
    matrices, states, heard = net.matrices[layer], net.states[layer], net.heard[layer]
    set_row(states, 0, filled(0))  # the border is the same everywhere, and remembers nothing
    multiply(states, matrices[OWN], net.blank, net.own[layer], net.node_count)
    multiply(states, matrices[SEND], net.blank, net.sent[layer], net.node_count)
    told = times(net.whole, layer, matrices[TELL])
    for node in range(net.node_count + 1):
        add_to_row(net.own[layer], node, told)
        set_row(heard, node, filled(0))
    for number in range(1, links + 1):
        to_near, to_far = messages(net, layer, number)
        add_to_row(heard, net.near[number], to_near)
        add_to_row(heard, net.far[number], to_far)
        if layer == LAYERS - 1:
            net.ratings[number] = total((to_near + to_far) * row(net.outputs, RATING))
    if layer < LAYERS - 1:
        multiply(heard, matrices[UPDATE], states, net.states[layer + 1], net.node_count)


@inlined
def _update_whole(net: Record, layer: int) -> None:
    matrices, pooled = net.matrices[layer], filled(0)
    for node in range(net.node_count):
        pooled = pooled + row(net.heard[layer], node)
    set_row(net.pooled, layer, pooled * filled(POOLING))
    own = times(net.whole, layer, matrices[WHOLE_OWN])
    set_row(net.hidden, layer, relu(own + times(net.pooled, layer, matrices[WHOLE_HEAR])))
    change = times(net.hidden, layer, matrices[WHOLE_UPDATE])
    set_row(net.whole, layer + 1, row(net.whole, layer) + change)


@jit
def evaluate(graph: Record, net: Record, lead: int) -> float:
    """The logit of the result for a mover `lead` boxes ahead. It also sets `net.ratings`."""
    describe(graph, net, lead)
    _start(net, graph.count)
    for layer in range(LAYERS):
        _pass_messages(net, layer, graph.count)
        _update_whole(net, layer)
    return total(row(net.whole, LAYERS) * row(net.outputs, CHANCE))
