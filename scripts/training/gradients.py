"""The network's loss on a batch of examples, and its gradient, by backpropagation."""

import math

import numpy as np

from arena.solver.kernel.features import COUNTS, MAX_NETWORK_LINKS, NODE_ROWS
from arena.solver.kernel.graphs import load
from arena.solver.kernel.jit import Array, Record, entry_point, inlined, jit
from arena.solver.kernel.network import (
    CHANCE,
    LAYERS,
    OWN,
    POOLING,
    RATING,
    SEND,
    TELL,
    UPDATE,
    WEIGHT_FIELDS,
    WHOLE_HEAR,
    WHOLE_OWN,
    WHOLE_UPDATE,
    add_to_row,
    evaluate,
    messages,
    multiply,
    times,
)
from arena.solver.kernel.vectors import WIDTH, filled, row, set_row, where_positive

RATING_WEIGHT = 0.5
"""Of the loss of the links' ratings, beside that of the winning chance."""

# Each field but `transposed` is the gradient of the network's field of that name.
GRADIENT = np.dtype(
    [
        *WEIGHT_FIELDS,
        ("transposed", np.float32, (LAYERS, 7, WIDTH, WIDTH)),
        *((name, np.float32, (NODE_ROWS, WIDTH)) for name in ("states", "own", "sent", "heard")),
        *((name, np.float32, (1, WIDTH)) for name in ("whole", "hidden", "told")),
        ("ratings", np.float64, MAX_NETWORK_LINKS + 1),
    ],
    align=True,
)


@jit
def _add_outer_products(inputs: Array, slopes: Array, into: Array, count: int) -> None:
    """`into += inputs.T @ slopes`, over the first `count` rows."""
    for place in range(0, WIDTH, 2):
        first, second = row(into, place), row(into, place + 1)
        for index in range(count):
            slope = row(slopes, index)
            first = first + filled(inputs[index, place]) * slope
            second = second + filled(inputs[index, place + 1]) * slope
        set_row(into, place, first)
        set_row(into, place + 1, second)


@inlined
def _back_through_whole(net: Record, slope: Record, layer: int) -> None:
    matrices, back = slope.matrices[layer], slope.transposed[layer]
    _add_outer_products(net.hidden[layer:], slope.whole, matrices[WHOLE_UPDATE], 1)
    hidden = times(slope.whole, 0, back[WHOLE_UPDATE])
    set_row(slope.hidden, 0, where_positive(row(net.hidden, layer), hidden))
    _add_outer_products(net.whole[layer:], slope.hidden, matrices[WHOLE_OWN], 1)
    _add_outer_products(net.pooled[layer:], slope.hidden, matrices[WHOLE_HEAR], 1)
    add_to_row(slope.whole, 0, times(slope.hidden, 0, back[WHOLE_OWN]))
    pooled = times(slope.hidden, 0, back[WHOLE_HEAR]) * filled(POOLING)
    for node in range(net.node_count + 1):
        set_row(slope.heard, node, pooled)
        set_row(slope.own, node, filled(0))
        set_row(slope.sent, node, filled(0))


@inlined
def _back_through_messages(net: Record, slope: Record, layer: int, links: int) -> None:
    matrices, back, nodes = slope.matrices[layer], slope.transposed[layer], net.node_count
    if layer < LAYERS - 1:
        _add_outer_products(net.heard[layer], slope.states, matrices[UPDATE], nodes)
        multiply(slope.states, back[UPDATE], slope.heard, slope.heard, nodes)
    for number in range(1, links + 1):
        near, far = net.near[number], net.far[number]
        to_near, to_far = messages(net, layer, number)
        rated = filled(0)
        if layer == LAYERS - 1:
            rating = filled(slope.ratings[number])
            add_to_row(slope.outputs, RATING, rating * (to_near + to_far))
            rated = rating * row(net.outputs, RATING)
        at_near = where_positive(to_near, row(slope.heard, near) + rated)
        at_far = where_positive(to_far, row(slope.heard, far) + rated)
        add_to_row(slope.own, near, at_near)
        add_to_row(slope.sent, far, at_near)
        add_to_row(slope.own, far, at_far)
        add_to_row(slope.sent, near, at_far)
        add_to_row(slope.of_kind[layer], net.kinds[number], at_near + at_far)
    set_row(slope.told, 0, filled(0))
    for node in range(nodes):
        add_to_row(slope.told, 0, row(slope.own, node))
    _add_outer_products(net.whole[layer:], slope.told, matrices[TELL], 1)
    add_to_row(slope.whole, 0, times(slope.told, 0, back[TELL]))
    _add_outer_products(net.states[layer], slope.own, matrices[OWN], nodes)
    _add_outer_products(net.states[layer], slope.sent, matrices[SEND], nodes)
    multiply(slope.own, back[OWN], slope.states, slope.states, nodes)
    multiply(slope.sent, back[SEND], slope.states, slope.states, nodes)
    set_row(slope.states, 0, filled(0))


@jit
def _backpropagate(net: Record, slope: Record, links: int, error: float) -> None:
    add_to_row(slope.outputs, CHANCE, filled(error) * row(net.whole, LAYERS))
    set_row(slope.whole, 0, filled(error) * row(net.outputs, CHANCE))
    for node in range(net.node_count + 1):
        set_row(slope.states, node, filled(0))
    for layer in range(LAYERS - 1, -1, -1):
        _back_through_whole(net, slope, layer)
        _back_through_messages(net, slope, layer, links)
    for number in range(1, links + 1):
        ends = row(slope.states, net.near[number]) + row(slope.states, net.far[number])
        add_to_row(slope.of_kind[LAYERS], net.kinds[number], ends)
    for index in range(COUNTS):
        add_to_row(slope.of_count, index, filled(net.counts[index]) * row(slope.whole, 0))


@jit
def _rating_loss(net: Record, slope: Record, shares: Array) -> float:
    """How far the softmax of the ratings is from `shares`, which add up to 1 or are all 0."""
    weights = known = loss = 0.0
    top = -math.inf
    for index in range(len(shares)):
        top = max(top, net.ratings[index + 1])
    for index in range(len(shares)):
        slope.ratings[index + 1] = math.exp(net.ratings[index + 1] - top) + 1e-30
        weights += slope.ratings[index + 1]
        known += shares[index]
    for index in range(len(shares)):
        share, guess = shares[index], slope.ratings[index + 1] / weights
        slope.ratings[index + 1] = RATING_WEIGHT * (known * guess - share)
        if share:
            loss += share * math.log(share / guess)
    return RATING_WEIGHT * loss


@entry_point
def add_gradient(
    graph: Record, net: Record, slope: Record, batch: Array, links: Array, shares: Array
) -> tuple[float, float]:
    """Add to `slope` for each example; the summed losses of the chances and of the ratings."""
    chance_loss = rating_loss = 0.0
    for example in batch:
        start, end = example.start, example.start + example.size
        load(graph, links[start:end], 0)
        logit = evaluate(graph, net, example.lead + 0)
        chance_loss += math.log1p(math.exp(logit)) - example.result * logit
        rating_loss += _rating_loss(net, slope, shares[start:end])
        _backpropagate(net, slope, graph.count, 1 / (1 + math.exp(-logit)) - example.result)
    return chance_loss, rating_loss
