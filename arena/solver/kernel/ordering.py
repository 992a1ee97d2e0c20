"""Which cut to try first: the one that leaves the least to search, then the one that did well.

The weights were fitted to the number of nodes searched on random 5x5 positions.
"""

from arena.solver.kernel.jit import Record, inlined, pasted
from arena.solver.kernel.links import BORDER, FIRST_BOX, ends_of
from arena.solver.kernel.network import evaluate

HISTORY_SIZE = 1 << 12
NUMBER_BITS = 8
NUMBER = (1 << NUMBER_BITS) - 1
"""A queued cut is its rank, and below that the number of its link."""
_RATING = 3000
_SHRINK = 1024
_BOX_OFFERED = 768
_BOX_OFFERED_WHEN_BEHIND = 50
"""For each box of the target."""
_REPLY_ANSWERED = 1024
_FOUR_WAY_END = 1024
_TO_BORDER = -512
_SUCCESS = 224
_FAILURE = -160


@inlined
def _history_slot(frame: Record, number: int) -> int:
    slot: int = (frame.removals[number] >> 40) + frame.side & HISTORY_SIZE - 1
    return slot


@inlined
def _is_four_way(frame: Record, node: int) -> int:
    return int((node >= FIRST_BOX) & (frame.meeting[node] >> 48 != 0))


@inlined
def queued(frame: Record, number: int, search: Record) -> int:
    """A cut as it stands in the queue."""
    low, high = ends_of(frame.links[number])
    offered: int = frame.offers[number] if frame.offers[number] < 3 else 3
    rank: int = _SHRINK * frame.shrinks[number] + _REPLY_ANSWERED * frame.answered[number]
    rank -= (_BOX_OFFERED + _BOX_OFFERED_WHEN_BEHIND * frame.target) * offered
    rank += _FOUR_WAY_END * (_is_four_way(frame, low) + _is_four_way(frame, high))
    rank += _TO_BORDER * (low == BORDER)
    rank += int(search.history[_history_slot(frame, number)]) >> 1
    return int(rank << NUMBER_BITS | number)


@pasted
def consult_network(frame: Record, search: Record) -> None:
    """Add the network's ratings to the ranks of the queued cuts."""
    evaluate(frame, search, 1 - frame.target)
    for index in range(frame.untried):
        rating = search.ratings[frame.queue[index] & NUMBER]
        frame.queue[index] += int(_RATING * rating) << NUMBER_BITS


@inlined
def learn(frame: Record, search: Record) -> None:
    """Move the history of the cut just searched a sixteenth of the way to how it did."""
    slot = _history_slot(frame, frame.trying)
    outcome = _SUCCESS if frame.lower >= frame.target else _FAILURE
    search.history[slot] += outcome - (search.history[slot] >> 4)
