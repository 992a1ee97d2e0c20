"""The exact search: is the mover's margin at least a target?

It keeps its own stack, one frame a depth, so that it can pause after any node and go on later.
"""

import numpy as np

from arena.solver.kernel.cuts import (
    list_long_cuts,
    list_short_cuts,
    look_up_cuts,
    settles,
)
from arena.solver.kernel.endgames import endgame_value
from arena.solver.kernel.graphs import GRAPH_FIELDS, cut, load, price_of_control
from arena.solver.kernel.jit import Array, Record, inlined, jit, pasted
from arena.solver.kernel.network import NETWORK_FIELDS
from arena.solver.kernel.ordering import HISTORY_SIZE, NUMBER, consult_network, learn, queued
from arena.solver.kernel.previews import graph_size, preview_cuts
from arena.solver.kernel.replies import REPLY_FIELDS, look_up_replies
from arena.solver.kernel.shapes import SHAPE_FIELDS, shape_key
from arena.solver.kernel.sharing import catch_up, is_claimed, is_shared, set_claim
from arena.solver.kernel.table import look_up, store

MAX_PROOF_LINKS = 126
"""Every cut removes a link, so this is also the deepest that a search goes."""

FRAME = np.dtype(
    [
        ("target", np.int64),
        ("lower", np.int64),
        ("upper", np.int64),
        ("best_refuted", np.int64),  # the most that any move ruled out so far could be worth
        ("side", np.int64),  # 0 and 1 by turns
        ("first_node", np.int64),
        ("shape", np.int64),  # its second key, or 0 if it is too small to be worth one
        ("trying", np.int64),  # the number of the link whose cut is being searched, or 0
        ("untried", np.int64),
        ("has_long_cuts", np.int64),  # whether they have been queued
        ("queue", np.int64, MAX_PROOF_LINKS + 1),  # for each untried move, its rank and link number
        ("offers", np.int64, MAX_PROOF_LINKS + 1),
        ("next_keys", np.int64, MAX_PROOF_LINKS + 1),
        ("shrinks", np.int64, MAX_PROOF_LINKS + 1),  # by how much a cut lessens the size
        ("answered", np.int64, MAX_PROOF_LINKS + 1),  # the replies to a cut that are known to lose
        *GRAPH_FIELDS,
    ],
    align=True,
)
SEARCH = np.dtype(
    [
        *NETWORK_FIELDS,
        *SHAPE_FIELDS,
        *REPLY_FIELDS,
        ("depth", np.int64),
        ("nodes", np.int64),
        ("pause_from", np.int64),
        ("has_helpers", np.int64),  # whether other threads search the same question
        ("history", np.int32, HISTORY_SIZE),
    ],
    align=True,
)
_LARGE = 21
"""From this size on, a position is worth a second key."""
_VERY_LARGE = 23
"""And from this size on the network's ratings, which take as long as some thirty nodes."""
_PUT_OFF = -1 << 48
"""Added to a queued cut, it goes behind all that have not been put off."""


@inlined
def is_decided(frame: Record) -> bool:
    return not frame.lower < frame.target <= frame.upper


@jit
def _queue_cuts(frame: Record, table: Array, search: Record) -> None:
    """Settle what the table can of the listed cuts, and rank those that stay open."""
    listed = frame.untried
    look_up_cuts(frame, table)
    if frame.lower >= frame.target:
        return
    if not frame.has_long_cuts:
        # What a dropped cut leaves is solved, so it counts as a node.
        search.nodes += look_up_replies(frame, table, search, listed)
    for index in range(frame.untried):
        frame.queue[index] = queued(frame, frame.queue[index] & NUMBER, search)


@jit
def _expand(frame: Record, table: Array, search: Record) -> None:
    """Queue a position's short cuts. The long ones seldom help, so they wait for these to fail."""
    frame.trying = frame.has_long_cuts = frame.shape = 0
    frame.best_refuted = -frame.boxes
    if frame.node_count:
        preview_cuts(frame)
        list_short_cuts(frame)
        _queue_cuts(frame, table, search)
    else:
        frame.lower = frame.upper = endgame_value(frame)
    frame.first_node = search.nodes
    search.nodes += 1


@inlined
def _pop_best(frame: Record) -> int:
    queue = frame.queue
    frame.untried -= 1
    best = queue[frame.untried]
    for index in range(frame.untried):
        move = queue[index]
        queue[index], best = (best, move) if move > best else (move, best)
    return int(best)


@inlined
def _take_next_cut(frame: Record, child: Record, table: Array, search: Record) -> None:
    """Settle the best untried cut by the table, or put it off, or else start `trying` it."""
    move = _pop_best(frame)
    number = move & NUMBER
    key = frame.next_keys[number]
    child.lower, child.upper = look_up(table, key, frame.boxes - frame.offers[number])
    if settles(frame, number, child.lower, child.upper):
        return
    may_wait = is_shared(frame, search) and search.nodes > frame.first_node + 1
    if may_wait and move > _PUT_OFF // 2 and is_claimed(table, key):
        frame.queue[frame.untried] = move + _PUT_OFF
        frame.untried += 1
    else:
        frame.trying = number


@inlined
def _next_question(frame: Record, child: Record) -> int:
    """The target for what a cut leaves. A long chain must stand up to both of the replies."""
    offered, price = frame.offers[frame.trying], price_of_control(frame.links[frame.trying])
    against_declining: int = frame.target + offered - 2 * price
    against_taking: int = 2 - frame.target - offered
    return against_declining if price and child.lower < against_declining else against_taking


@jit
def begin(frames: Array, table: Array, search: Record, target: int) -> None:
    """Ask a new question about the position in the first frame."""
    root = frames[0]
    search.depth = root.shape = 0
    root.target = target + ((target ^ root.boxes) & 1)
    root.lower, root.upper = look_up(table, root.key, root.boxes)
    root.first_node = search.nodes
    if not is_decided(root):
        _expand(root, table, search)


@jit
def advance(frames: Array, table: Array, search: Record, nodes: int) -> bool:
    """Search about this many nodes; whether the first frame's bounds now answer the question.

    It also pauses at each new position of `search.pause_from` links or more.
    """
    last_node = search.nodes + nodes
    while search.nodes <= last_node:
        frame, child = frames[search.depth], frames[search.depth + 1]
        if is_decided(frame):
            work = search.nodes - frame.first_node
            store(table, frame.key, frame.lower, frame.upper, work)
            if frame.shape:
                store(table, frame.shape, frame.lower, frame.upper, work)
            if is_shared(frame, search):
                set_claim(table, frame.key, False)
            if search.depth == 0:
                return True
            search.depth -= 1
            parent = frames[search.depth]
            if settles(parent, parent.trying, frame.lower, frame.upper):
                learn(parent, search)
                parent.trying = 0
        elif frame.trying:
            cut(frame, frame.trying, child)
            child.target = _next_question(frame, child)
            child.side = 1 - frame.side
            if is_shared(child, search):
                set_claim(table, child.key, True)
            _expand(child, table, search)
            search.depth += 1
            if child.count >= search.pause_from:
                break
        elif frame.untried:
            _take_next_cut(frame, child, table, search)
        elif not frame.has_long_cuts:
            frame.has_long_cuts = True
            list_long_cuts(frame)
            _queue_cuts(frame, table, search)
        else:
            frame.upper = frame.best_refuted
    return False


@pasted
def _study(frame: Record, table: Array, search: Record) -> None:
    """If a new position is large, look for its shape in the table, and ask the network."""
    size = graph_size(frame)
    if size >= _LARGE:
        frame.shape = shape_key(frame, search)
        lower, upper = look_up(table, frame.shape, frame.boxes)
        frame.lower = lower if lower > frame.lower else frame.lower
        frame.upper = upper if upper < frame.upper else frame.upper
        if size >= _VERY_LARGE and frame.untried > 1 and not is_decided(frame):
            consult_network(frame, search)


def prove(
    frames: Array, table: Array, search: Record, links: Array, boxes: int, target: int, nodes: int
) -> bool:
    """With 0 `nodes`, ask about a new position and only consult the table; else go on with it."""
    if not nodes:
        load(frames[0], links, boxes)
        begin(frames, table, search, target)
        return is_decided(frames[0])
    if search.has_helpers:
        catch_up(frames, table, search)
    # Only this loop calls the network, which numba would compile again for each of its callers.
    last_node, search.pause_from = search.nodes + nodes, _LARGE
    while search.nodes <= last_node:
        frame = frames[search.depth]
        if search.nodes == frame.first_node + 1 and not is_decided(frame):
            _study(frame, table, search)
        if advance(frames, table, search, last_node - search.nodes):
            return True
    return False
