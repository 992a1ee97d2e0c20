"""What each cut of a position would leave, worked out for all of its links at once.

Most nodes of a proof go no further than to look their cuts up in the table, so this is the
search's inner loop. It goes by box rather than by link: a box with three links melts in the same
way whichever one is cut, and what happens at one end of a link adds to what happens at the other.
"""

from arena.solver.kernel.graphs import key_after, plan_cut
from arena.solver.kernel.jit import Record, inlined, jit
from arena.solver.kernel.links import (
    FIELD,
    FIRST_BOX,
    KEY_BITS,
    LONGEST_SHORT,
    NO_LINK,
    key_part,
    make_link,
)

_TANGLED = -1
"""In place of a cut's offer: it is on a cycle of one or two links, and must be planned in full."""


@inlined
def size_of(link: int) -> int:
    """What a link adds to the logarithm of a proof's cost, roughly."""
    return 2 if link & FIELD <= LONGEST_SHORT else 1


@inlined
def graph_size(graph: Record) -> float:
    """The number of links, with a long one counted as half."""
    size = 0
    for number in range(1, graph.count + 1):
        size += size_of(graph.links[number])
    return size / 2


@inlined
def _far_end(link: int, box: int) -> int:
    return (link >> 16 ^ link >> 32 ^ box) & FIELD


@inlined
def _add_melt(frame: Record, lost: int, first: int, second: int, made: int) -> None:
    """If `lost` is cut, the links `first` and `second` make way for `made`."""
    frame.next_keys[lost] += frame.removals[first] + frame.removals[second] + key_part(made)
    frame.shrinks[lost] += (
        size_of(frame.links[first]) + size_of(frame.links[second]) - size_of(made)
    )


@inlined
def _preview_box(frame: Record, box: int) -> None:
    meeting, links = frame.meeting[box], frame.links
    a, b, c = meeting & FIELD, meeting >> 16 & FIELD, meeting >> 32 & FIELD
    end_a, end_b, end_c = _far_end(links[a], box), _far_end(links[b], box), _far_end(links[c], box)
    length_a, length_b, length_c = links[a] & FIELD, links[b] & FIELD, links[c] & FIELD
    _add_melt(frame, a, b, c, make_link(end_b, end_c, length_b + length_c + 1))
    _add_melt(frame, b, a, c, make_link(end_a, end_c, length_a + length_c + 1))
    _add_melt(frame, c, a, b, make_link(end_a, end_b, length_a + length_b + 1))
    twice = end_a if (end_a == end_b) | (end_a == end_c) else end_b if end_b == end_c else 0
    if twice:
        for number, end in ((a, end_a), (b, end_b), (c, end_c)):
            if twice in (end, box):
                frame.offers[number] = _TANGLED


@jit
def _preview_in_full(frame: Record, number: int) -> None:
    plan = plan_cut(frame, number)
    offered, first, second, third, fourth, made, also_made = plan
    shrink = -(size_of(made) if made != NO_LINK else 0)
    shrink -= size_of(also_made) if also_made != NO_LINK else 0
    for gone in (number, first, second, third, fourth):
        shrink += size_of(frame.links[gone]) if gone else 0
    frame.offers[number], frame.shrinks[number] = offered, shrink
    frame.next_keys[number] = key_after(frame, number, plan)


@inlined
def preview_cuts(frame: Record) -> None:
    """Begin the `offers`, `next_keys` and `shrinks` of all links. `finish_preview` ends one."""
    for number in range(1, frame.count + 1):
        link = frame.links[number]
        is_cycle = (link >> 32 == link >> 16 & FIELD) & (link >> 32 >= FIRST_BOX)
        frame.offers[number] = _TANGLED if is_cycle else link & FIELD
        frame.next_keys[number] = frame.key + frame.removals[number]
        frame.shrinks[number] = size_of(link)
    for index in range(frame.node_count):
        box = frame.nodes[index] & FIELD
        if not frame.meeting[box] >> 48:
            _preview_box(frame, box)


@inlined
def finish_preview(frame: Record, number: int) -> None:
    if frame.offers[number] == _TANGLED:
        _preview_in_full(frame, number)
    frame.next_keys[number] &= KEY_BITS
