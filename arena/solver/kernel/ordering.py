"""Which cut to try first: the one that leaves the least to search, then the one that did well.

The weights were fitted to the number of nodes searched on random 5x5 and 7x7 positions.
"""

from arena.solver.kernel.jit import Record, inlined, pasted
from arena.solver.kernel.network import evaluate

HISTORY_SIZE = 1 << 12
NUMBER_BITS = 8
NUMBER = (1 << NUMBER_BITS) - 1
"""A queued cut is its rank, and below that the number of its link."""
_RATING = 3000
_SHRINK = 1024
_BOX_OFFERED = 768
_KILLER = 1024
_SUCCESS = 224
_FAILURE = -160


@inlined
def _history_slot(frame: Record, number: int) -> int:
    slot: int = (frame.removals[number] >> 40) + frame.side & HISTORY_SIZE - 1
    return slot


@inlined
def queued(frame: Record, number: int, search: Record) -> int:
    offered: int = frame.offers[number]
    rank: int = _SHRINK * frame.shrinks[number] - _BOX_OFFERED * (offered if offered < 3 else 3)
    rank += int(search.history[_history_slot(frame, number)]) >> 2
    rank += _KILLER if frame.links[number] == frame.killer else 0
    return rank << NUMBER_BITS | number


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
    outcome = _FAILURE
    if frame.lower >= frame.target:
        outcome, frame.killer = _SUCCESS, frame.links[frame.trying]
    search.history[slot] += outcome - (search.history[slot] >> 4)
