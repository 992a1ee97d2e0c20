"""A second key, which is the same for positions of the same shape, such as mirror images.

Each box gets a label from what lies around it, in place of its number. Boxes that look alike are
told apart by their order. That may give one shape two keys, but never gives two shapes one key.
"""

import numpy as np

from arena.solver.kernel.jit import Record, jit
from arena.solver.kernel.links import BORDER, FIELD, FIRST_BOX, LOOP, MAX_BOXES, ends_of, hash_of

SHAPE_FIELDS = [(name, np.int64, FIRST_BOX + MAX_BOXES) for name in ("labels", "surroundings")]
_ROUNDS = 4
"""A label tells of everything up to this many links away."""


@jit
def shape_key(graph: Record, work: Record) -> int:
    labels, surroundings, boxes = work.labels, work.surroundings, graph.nodes[: graph.node_count]
    labels[BORDER], labels[LOOP] = hash_of(BORDER), hash_of(LOOP)
    for box in boxes:
        labels[box] = surroundings[box] = 0
    for _ in range(_ROUNDS):
        for number in range(1, graph.count + 1):
            (low, high), length = ends_of(graph.links[number]), graph.links[number] & FIELD
            surroundings[low] += hash_of(labels[high] + length)
            surroundings[high] += hash_of(labels[low] + length)
        for box in boxes:
            labels[box] = surroundings[box]
    for index, box in enumerate(boxes):
        for earlier in boxes[:index]:
            labels[box] += labels[earlier] == labels[box]
    key = 0
    for number in range(1, graph.count + 1):
        (low, high), length = ends_of(graph.links[number]), graph.links[number] & FIELD
        key += hash_of(hash_of(labels[low]) + hash_of(labels[high]) + length)
    return key
