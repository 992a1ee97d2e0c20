"""The exact search: is the mover's margin at least a target?

It keeps its own stack, one frame a depth, so that it can pause after any node and go on later.
"""

import numpy as np

from arena.solver.kernel.graphs import (
    GRAPH_FIELDS,
    cut,
    key_after,
    load,
    plan_cut,
    price_of_control,
    worth,
)
from arena.solver.kernel.jit import Array, Record, inlined, jit
from arena.solver.kernel.links import BORDER, FIELD, LONGEST_SHORT, LOOP
from arena.solver.kernel.network import NETWORK_FIELDS
from arena.solver.kernel.ordering import HISTORY_SIZE, consult_network, learn, rank
from arena.solver.kernel.table import expect, look_up, store

MAX_PROOF_LINKS = 126
"""Every cut removes a link, so this is also the deepest that a search goes."""

FRAME = np.dtype(
    [
        ("target", np.int64),
        ("lower", np.int64),
        ("upper", np.int64),
        ("best_refuted", np.int64),  # the most that any move ruled out so far could be worth
        ("side", np.int64),  # 0 and 1 by turns
        ("killer", np.int64),  # the link whose cut last succeeded at this depth
        ("first_node", np.int64),
        ("trying", np.int64),  # the number of the link whose cut is being searched, or 0
        ("untried", np.int64),
        ("queue", np.int64, MAX_PROOF_LINKS),  # for each untried move, its rank and link number
        ("offers", np.int64, MAX_PROOF_LINKS + 1),
        ("next_keys", np.int64, MAX_PROOF_LINKS + 1),
        *GRAPH_FIELDS,
    ],
    align=True,
)
SEARCH = np.dtype(
    [
        *NETWORK_FIELDS,
        ("knobs", np.float64, 16),
        ("depth", np.int64),
        ("nodes", np.int64),
        ("history", np.int32, HISTORY_SIZE),
    ],
    align=True,
)
_NUMBER = 0xFF


@inlined
def is_decided(frame: Record) -> bool:
    return not frame.lower < frame.target <= frame.upper


@inlined
def _shortest_free(frame: Record) -> tuple[int, int]:
    """The shortest long chain that touches no node, and the shortest loop."""
    chain = loop = 1 << 62
    for number in range(1, frame.count + 1):
        link = frame.links[number]
        chain = link if LONGEST_SHORT < link < chain else chain
        loop = link if link >> 32 == LOOP and link < loop else loop
    return chain, loop


@inlined
def _is_pointless(frame: Record, link: int, chain: int, loop: int) -> bool:
    """Whether a cut is no better than another one, or gives away too much to reach the target."""
    price = price_of_control(link)
    if not price:
        return bool(link == 2 and frame.key & 1)
    if (link >> 32 == BORDER and link != chain) or (link >> 32 == LOOP and link != loop):
        return True
    at_most = price - (link & FIELD)
    at_most -= (at_most ^ frame.boxes) & 1
    if frame.best_refuted < at_most < frame.target:
        frame.best_refuted = at_most
    return bool(at_most < frame.target)


@inlined
def _list_moves(frame: Record, table: Array, search: Record) -> None:
    """Queue the cuts that could reach the target."""
    chain, loop = _shortest_free(frame)
    untried = 0
    for number in range(1, frame.count + 1):
        if not _is_pointless(frame, frame.links[number], chain, loop):
            plan = plan_cut(frame, number)
            key = key_after(frame, number, plan)
            expect(table, key)
            frame.offers[number], frame.next_keys[number] = plan[0], key
            frame.queue[untried] = rank(frame, number, plan, search) << 8 | number
            untried += 1
    frame.untried = untried


@inlined
def _settles(frame: Record, number: int, lower: int, upper: int) -> bool:
    """Whether these bounds on what a cut leaves either prove the cut or refute it."""
    offered, price = frame.offers[number], price_of_control(frame.links[number])
    at_least = worth(offered, price, upper, lower)
    if at_least >= frame.target:
        frame.lower = at_least
        return True
    at_most = worth(offered, price, lower, upper)
    if at_most >= frame.target:
        return False
    if at_most > frame.best_refuted:
        frame.best_refuted = at_most
    return True


@jit
def _expand(frame: Record, table: Array, search: Record) -> None:
    """List a position's moves, and try them all in the table before any is searched."""
    frame.first_node = search.nodes
    search.nodes += 1
    frame.trying = 0
    frame.best_refuted = -frame.boxes
    if frame.count == 0:
        frame.lower = frame.upper = 0
        return
    _list_moves(frame, table, search)
    kept = 0
    for index in range(frame.untried):
        move = frame.queue[index]
        number = move & _NUMBER
        lower, upper = look_up(table, frame.next_keys[number], frame.boxes - frame.offers[number])
        if not _settles(frame, number, lower, upper):
            frame.queue[kept] = move
            kept += 1
        elif frame.lower >= frame.target:
            return
    frame.untried = kept
    if kept > 1 and frame.count >= search.knobs[6]:
        consult_network(frame, search)


@inlined
def _pop_best(frame: Record) -> int:
    queue = frame.queue
    frame.untried -= 1
    best = queue[frame.untried]
    for index in range(frame.untried):
        move = queue[index]
        queue[index], best = (best, move) if move > best else (move, best)
    number: int = best & _NUMBER
    return number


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
    search.depth = 0
    root.target = target + ((target ^ root.boxes) & 1)
    root.lower, root.upper = look_up(table, root.key, root.boxes)
    root.first_node = search.nodes
    if not is_decided(root):
        _expand(root, table, search)


@jit
def advance(frames: Array, table: Array, search: Record, nodes: int) -> bool:
    """Search about this many nodes; whether the first frame's bounds now answer the question."""
    last_node = search.nodes + nodes
    while search.nodes <= last_node:
        frame, child = frames[search.depth], frames[search.depth + 1]
        if is_decided(frame):
            store(table, frame.key, frame.lower, frame.upper, search.nodes - frame.first_node)
            if search.depth == 0:
                return True
            search.depth -= 1
            parent = frames[search.depth]
            if _settles(parent, parent.trying, frame.lower, frame.upper):
                learn(parent, search)
                parent.trying = 0
        elif frame.trying:
            cut(frame, frame.trying, child)
            child.target = _next_question(frame, child)
            child.side = 1 - frame.side
            _expand(child, table, search)
            search.depth += 1
        elif frame.untried:
            number = _pop_best(frame)
            boxes = frame.boxes - frame.offers[number]
            child.lower, child.upper = look_up(table, frame.next_keys[number], boxes)
            if not _settles(frame, number, child.lower, child.upper):
                frame.trying = number
        else:
            frame.upper = frame.best_refuted
    return False


def prove(
    frames: Array, table: Array, search: Record, links: Array, boxes: int, target: int, nodes: int
) -> bool:
    """With 0 `nodes`, ask about a new position and only consult the table; else go on with it."""
    if nodes:
        return advance(frames, table, search, nodes)
    load(frames[0], links, boxes)
    begin(frames, table, search, target)
    return is_decided(frames[0])
