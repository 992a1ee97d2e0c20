"""Which cut to try first: the one that leaves the least to search, then the one that did well.

The weights were fitted to the number of nodes searched on random 5x5 and 7x7 positions.
"""

from arena.solver.kernel.graphs import Cut
from arena.solver.kernel.jit import Record, inlined, jit
from arena.solver.kernel.links import FIELD, LONGEST_SHORT, NO_LINK
from arena.solver.kernel.network import evaluate

HISTORY_SIZE = 1 << 14
_SHORT_LINK = 2048
_LONG_LINK = 1024
_BOX_OFFERED = 768
_KILLER = 1024
_SUCCESS = 224
_FAILURE = -160


@inlined
def _weight(link: int) -> int:
    return 0 if link == NO_LINK else _SHORT_LINK if link & FIELD <= LONGEST_SHORT else _LONG_LINK


@inlined
def _history_slot(frame: Record, number: int) -> int:
    slot: int = (frame.hashes[number] >> 8) + frame.side & HISTORY_SIZE - 1
    return slot


@inlined
def rank(frame: Record, number: int, plan: Cut, search: Record) -> int:
    offered, first, second, third, fourth, made, also_made = plan
    links = frame.links
    gone = _weight(links[number]) + _weight(links[first]) + _weight(links[second])
    gone += _weight(links[third]) + _weight(links[fourth]) - _weight(made) - _weight(also_made)
    history: int = search.history[_history_slot(frame, number)] >> 2
    history += _KILLER if links[number] == frame.killer else 0
    return gone - _BOX_OFFERED * (offered if offered < 3 else 3) + history


@jit
def consult_network(frame: Record, search: Record) -> None:
    """Add the network's ratings to the ranks of the queued cuts, if the position is worth it."""
    size = 0
    for number in range(1, frame.count + 1):
        size += _weight(frame.links[number])
    if size < search.knobs[6] * _SHORT_LINK:
        return
    evaluate(frame, search, 1 - frame.target)
    for index in range(frame.untried):
        frame.queue[index] += int(search.knobs[7] * search.ratings[frame.queue[index] & 0xFF]) << 8


@inlined
def learn(frame: Record, search: Record) -> None:
    """Move the history of the cut just searched a sixteenth of the way to how it did."""
    slot = _history_slot(frame, frame.trying)
    outcome = _FAILURE
    if frame.lower >= frame.target:
        outcome, frame.killer = _SUCCESS, frame.links[frame.trying]
    search.history[slot] += outcome - (search.history[slot] >> 4)
