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
from arena.solver.kernel.links import FIELD, LONGEST_SHORT, LOOP
from arena.solver.kernel.table import expect, look_up, store

MAX_PROOF_LINKS = 126
"""Every cut removes a link, so this is also the deepest that a search goes."""
HISTORY_SIZE = 1 << 14

FRAME = np.dtype(
    [
        ("target", np.int64),
        ("lower", np.int64),
        ("upper", np.int64),
        ("best_refuted", np.int64),  # the most that any move ruled out so far could be worth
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
        ("depth", np.int64),
        ("nodes", np.int64),
        ("w", np.int64, 32),
        ("history", np.int32, HISTORY_SIZE),
    ],
    align=True,
)
_NUMBER = 0xFF


@inlined
def is_decided(frame: Record) -> bool:
    return not frame.lower < frame.target <= frame.upper


@inlined
def _history_slot(frame: Record, number: int) -> int:
    slot: int = frame.hashes[number] >> 8 & HISTORY_SIZE - 1
    return slot


@inlined
def _weight(link: int, search: Record) -> int:
    n = link & FIELD
    return 0 if link == 0 else search.w[n if n < 3 else 3]


@inlined
def _list_moves(frame: Record, table: Array, search: Record) -> None:
    """Queue the cuts that could reach the target."""
    links = frame.links
    shortest_chain = shortest_loop = 1 << 62
    for number in range(1, frame.count + 1):
        link = links[number]
        if link > LONGEST_SHORT and link < shortest_chain:
            shortest_chain = link
        if link >> 32 == LOOP and link < shortest_loop:
            shortest_loop = link
    untried = 0
    for number in range(1, frame.count + 1):
        link = links[number]
        price = price_of_control(link)
        if price:
            if (link >> 32 == 0 and link != shortest_chain) or (
                link >> 32 == LOOP and link != shortest_loop
            ):
                continue
            at_most = price - (link & FIELD)
            if at_most < frame.target:
                at_most -= (at_most ^ frame.boxes) & 1
                frame.best_refuted = at_most if at_most > frame.best_refuted else frame.best_refuted
                continue
        elif link == 2 and frame.key & 1:
            continue
        plan = plan_cut(frame, number)
        offered, a, b, c, d, m1, m2 = plan
        key = key_after(frame, number, plan)
        expect(table, key)
        frame.offers[number], frame.next_keys[number] = offered, key
        rank = (
            _weight(link, search)
            + _weight(links[a], search)
            + _weight(links[b], search)
            + _weight(links[c], search)
            + _weight(links[d], search)
            - _weight(m1, search)
            - _weight(m2, search)
        )
        n = offered if offered < 3 else 3
        rank -= search.w[4 + n + (4 if frame.target > search.w[15] else 0)]
        rank = rank * 256 + (search.history[_history_slot(frame, number)] * search.w[12] >> 8)
        frame.queue[untried] = rank << 8 | number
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


def ask(frames: Array, table: Array, search: Record, links: Array, boxes: int, target: int) -> None:
    load(frames[0], links, boxes)
    begin(frames, table, search, target)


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
                slot = _history_slot(parent, parent.trying)
                h = search.history[slot]
                goal = 4096 if parent.lower >= parent.target else -search.w[14]
                search.history[slot] = h + ((goal - h) >> search.w[13])
                parent.trying = 0
        elif frame.trying:
            cut(frame, frame.trying, child)
            child.target = _next_question(frame, child)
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
