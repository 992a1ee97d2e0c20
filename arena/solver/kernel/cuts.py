"""Which cuts of a position need a search, once the table and some rules have had their say.

A frame's `queue` starts with the cuts that are still `untried`.
"""

from arena.solver.kernel.graphs import price_of_control, worth
from arena.solver.kernel.jit import Array, Record, inlined
from arena.solver.kernel.links import (
    BORDER,
    FIELD,
    FIRST_BOX,
    LONGEST_SHORT,
    LOOP,
    NO_LINK,
    SINGLE_CHAIN,
    ends_of,
)
from arena.solver.kernel.ordering import NUMBER
from arena.solver.kernel.previews import finish_preview
from arena.solver.kernel.table import expect, look_up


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
    """Whether a long cut is no better than another, or gives away too much to reach the target."""
    if (link >> 32 == BORDER and link != chain) or (link >> 32 == LOOP and link != loop):
        return True
    at_most = price_of_control(link) - (link & FIELD)
    at_most -= (at_most ^ frame.boxes) & 1
    if frame.best_refuted < at_most < frame.target:
        frame.best_refuted = at_most
    return bool(at_most < frame.target)


@inlined
def list_short_cuts(frame: Record) -> None:
    """List the short cuts. Beside a free chain of one box, one of two is no better a gift."""
    untried, needless = 0, 2 if frame.key & SINGLE_CHAIN else NO_LINK
    for number in range(1, frame.count + 1):
        link = frame.links[number]
        frame.queue[untried & NUMBER] = number
        untried += (link & FIELD <= LONGEST_SHORT) & (link != needless)
    frame.untried = untried


@inlined
def list_long_cuts(frame: Record) -> None:
    """List the long cuts that might reach the target."""
    chain, loop = _shortest_free(frame)
    for number in range(1, frame.count + 1):
        link = frame.links[number]
        if link & FIELD > LONGEST_SHORT and not _is_pointless(frame, link, chain, loop):
            frame.queue[frame.untried] = number
            frame.untried += 1


@inlined
def settles(frame: Record, number: int, lower: int, upper: int) -> bool:
    """Whether these bounds on what a cut leaves either prove the cut or refute it."""
    offered, price = frame.offers[number], price_of_control(frame.links[number])
    at_least = worth(offered, price, upper, lower)
    if at_least >= frame.target:
        frame.lower = at_least
        return True
    at_most = worth(offered, price, lower, upper)
    is_refuted: bool = at_most < frame.target
    is_closer = is_refuted & (at_most > frame.best_refuted)
    frame.best_refuted = at_most if is_closer else frame.best_refuted
    return is_refuted


@inlined
def _growth(frame: Record, node: int, lost: int, kept: int) -> int:
    """The boxes that link `kept` gains at one of its ends when link `lost` goes from there."""
    meeting = frame.meeting[node]
    if node < FIRST_BOX or meeting >> 48:
        return 0
    third = (meeting + (meeting >> 16) + (meeting >> 32) - lost - kept) & FIELD
    return int(frame.links[third] & FIELD) + 1


@inlined
def _is_dominated(frame: Record, number: int) -> bool:
    """Whether a shorter link between the same nodes is at least as good to cut.

    The two cuts leave the same graph but for the length of one link. If that is long either way,
    each box more in it changes the value by one at most, which the box more on offer outweighs.
    """
    link = frame.links[number]
    low, high = ends_of(link)
    meeting = frame.meeting[high] if low != high else 0
    while meeting:
        other = meeting & FIELD
        meeting >>= 16
        if (frame.links[other] >> 16 == link >> 16) & (other != number):
            if frame.links[other] == link and other < number:
                return True
            growth = _growth(frame, low, number, other) + _growth(frame, high, number, other)
            if frame.links[other] < link and (frame.links[other] & FIELD) + growth > LONGEST_SHORT:
                return True
    return False


@inlined
def keep(frame: Record, index: int, kept: int, is_kept: bool) -> int:
    """Swap a cut to the place after the `kept` ones; how many are kept now."""
    queue, place = frame.queue, kept & NUMBER
    queue[index], queue[place] = queue[place], queue[index]
    return kept + is_kept


@inlined
def look_up_cuts(frame: Record, table: Array) -> None:
    """Try the listed cuts in the table, and keep those that stay open and are not dominated."""
    for index in range(frame.untried):
        number = frame.queue[index] & NUMBER
        finish_preview(frame, number)
        expect(table, frame.next_keys[number])
        frame.answered[number] = 0
    kept = 0
    for index in range(frame.untried):
        number = frame.queue[index] & NUMBER
        lower, upper = look_up(table, frame.next_keys[number], frame.boxes - frame.offers[number])
        kept = keep(frame, index, kept, not settles(frame, number, lower, upper))
        if frame.lower >= frame.target:
            return
    frame.untried = 0
    for index in range(kept):
        is_needed = not _is_dominated(frame, frame.queue[index] & NUMBER)
        frame.untried = keep(frame, index, frame.untried, is_needed)
