"""What the table knows of two short cuts in a row, found without making either of them.

A cut that has a winning reply needs no search. And the more of its replies are known to lose, the
less of its proof is left to find. One look-up serves both orders of the two cuts.
"""

import numpy as np

from arena.solver.kernel.cuts import keep
from arena.solver.kernel.jit import Array, Record, inlined
from arena.solver.kernel.links import (
    DOUBLE_CHAIN,
    FIELD,
    FIRST_BOX,
    KEY_BITS,
    SINGLE_CHAIN,
    ends_of,
)
from arena.solver.kernel.ordering import NUMBER, NUMBER_BITS
from arena.solver.kernel.table import expect, look_up, store

REPLY_FIELDS = [
    ("touched", np.int64, NUMBER + 1),  # by place in the queue
    ("at_most", np.int64, NUMBER + 1),  # by link number: what its cut could be worth
    ("pairs", np.int32, NUMBER * NUMBER // 2),  # of link numbers
]


@inlined
def _least(one: int, other: int) -> int:
    return one if one < other else other


@inlined
def key_after_both(frame: Record, number: int, other: int) -> int:
    """The key after two cuts, from their previews.

    If one cut changes what the other does, the sum is the key of no graph: it lacks a link that
    was not there, or has a box with two links. So the table knows nothing of it.
    """
    undone = 2 * (frame.key & (SINGLE_CHAIN | DOUBLE_CHAIN)) - frame.key  # those bits flip
    return int(frame.next_keys[number] + frame.next_keys[other] + undone & KEY_BITS)


@inlined
def _touched(frame: Record, number: int) -> int:
    """Bits for the links that a cut removes and, from the top, for the boxes that it leaves.

    Two cuts that share a bit are seldom worth a look-up.
    """
    bits = 1 << (number & 63)
    for end in ends_of(frame.links[number]):
        meeting = frame.meeting[end]
        melted = 1 << (meeting & 63) | 1 << (meeting >> 16 & 63) | 1 << (meeting >> 32 & 63)
        changed = 1 << (~end & 63) if meeting >> 48 else melted
        bits |= changed if end >= FIRST_BOX else 0
    return bits


@inlined
def _list_pairs(frame: Record, work: Record, listed: int) -> int:
    """List the pairs of cuts that lie apart and are not both settled; how many there are."""
    queue, touched, count = frame.queue, work.touched, 0
    for index in range(listed):
        number = queue[index] & NUMBER
        bits = touched[index] = _touched(frame, number)
        work.at_most[number] = frame.boxes
        for earlier in range(_least(index, frame.untried)):
            work.pairs[count & FIELD] = queue[earlier] << NUMBER_BITS | number
            count += touched[earlier] & bits == 0
    return count


@inlined
def look_up_replies(frame: Record, table: Array, work: Record, listed: int) -> int:
    """Drop each untried cut that a listed one refutes, and return how many were dropped.

    The others have their losing replies counted as `answered`.
    """
    offers, at_most, target = frame.offers, work.at_most, frame.target
    count = _list_pairs(frame, work, listed)
    for index in range(count):
        pair = work.pairs[index] & FIELD
        expect(table, key_after_both(frame, pair >> NUMBER_BITS, pair & NUMBER))
    for index in range(count):
        pair = work.pairs[index] & FIELD
        one, other = pair >> NUMBER_BITS, pair & NUMBER
        boxes = frame.boxes - offers[one] - offers[other]
        lower, upper = look_up(table, key_after_both(frame, one, other), boxes)
        gain = offers[other] - offers[one]
        at_most[one] = _least(at_most[one], upper + gain)
        at_most[other] = _least(at_most[other], upper - gain)
        frame.answered[one] += lower + gain >= target
        frame.answered[other] += lower - gain >= target
    untried, kept = frame.untried, 0
    for index in range(untried):
        number = frame.queue[index] & NUMBER
        if at_most[number] < target:
            if at_most[number] > frame.best_refuted:
                frame.best_refuted = at_most[number]
            key = frame.next_keys[number]
            _, upper = look_up(table, key, frame.boxes - offers[number])
            store(table, key, -offers[number] - at_most[number], upper, 1)
        kept = keep(frame, index, kept, at_most[number] >= target)
    frame.untried = kept
    return int(untried - kept)
