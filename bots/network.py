"""A position with no box on offer, reduced to what decides the rest of the game.

A junction is a box with three or four undrawn sides. A link is a chain that joins two junctions,
or a junction and the outside, or the outside to itself. A safe line is a link of no boxes.
However a link is opened, all its boxes fall, so a search needs only one move for each link.
"""

from bots.chains import OUTSIDE, Exits

Link = tuple[int, int, int]  # length in boxes, then its two ends, the smaller first
Network = tuple[Link, ...]  # sorted: safe lines first, then ever longer chains
Side = tuple[int, int]  # a box, and which of its sides

LOOP = -2  # both "ends" of a loop
LONG = 3  # from this length on, whoever is given a chain can decline its last two boxes


def find_links(exits: Exits) -> list[tuple[Link, Side]]:
    """Every link, sorted, with the best side to draw in it."""
    links = []
    seen: set[Side] = set()
    starts = [(box, side) for box, ways in exits.items() for side in ways]
    from_junctions = [(box, side) for box, side in starts if len(exits[box]) > 2]
    from_outside = [(box, side) for box, side in starts if exits[box][side] == OUTSIDE]
    for box, side in (*from_junctions, *from_outside, *starts):
        if (box, side) in seen:
            continue
        if len(exits[box]) > 2:
            seen.add((box, side))
            start, first = box, (exits[box][side], 3 - side)
        else:
            start, first = (OUTSIDE if exits[box][side] == OUTSIDE else LOOP), (box, side)
        end, crossed = _follow(first, exits, seen)
        link = (len(crossed), min(start, end), max(start, end))
        # The far side of the first box is the middle of a 2-chain, which cannot then be declined.
        links.append((link, crossed[0] if crossed else (box, side)))
    return sorted(links)


def _follow(first: Side, exits: Exits, seen: set[Side]) -> tuple[int, list[Side]]:
    """Enter a box and walk to the link's end. Returns that, and the side each box was left by."""
    box, entry = first
    crossed: list[Side] = []
    while box != OUTSIDE:
        if (box, entry) in seen:
            return LOOP, crossed
        seen.add((box, entry))
        if len(exits[box]) > 2:
            break
        onward = sum(exits[box]) - entry
        seen.add((box, onward))
        crossed.append((box, onward))
        box, entry = exits[box][onward], 3 - onward
    return box, crossed


def open_link(network: Network, link: Link) -> tuple[int, Network]:
    """The boxes that fall when a link is opened, and the network left once they are taken."""
    boxes, start, end = link
    links = list(network)
    links.remove(link)
    if end < 0:
        return boxes, tuple(links)
    if start != end:
        _dissolve(end, links)
        if start != OUTSIDE:
            _dissolve(start, links)
    elif stem := _dissolve(end, links):
        # The link left its junction and came back, so the junction and its last link fall too.
        boxes += 1 + stem[0]
        links.remove(stem)
        if (beyond := stem[1] + stem[2] - end) != OUTSIDE:
            _dissolve(beyond, links)
    links.sort()
    return boxes, tuple(links)


def _dissolve(junction: int, links: list[Link]) -> Link | None:
    """Join the links of a junction that has two sides left. If it has only one, return it."""
    touching = [link for link in links if link[1] == junction or link[2] == junction]
    if len(touching) == 1:
        length, start, end = only = touching[0]
        if start != end:
            return only
        links.remove(only)
        links.append((length + 1, LOOP, LOOP))
    elif len(touching) == 2:
        one, other = touching
        if one[1] != one[2] and other[1] != other[2]:
            start, end = one[1] + one[2] - junction, other[1] + other[2] - junction
            length = one[0] + 1 + other[0]
            links.remove(one)
            links.remove(other)
            links.append((length, start, end) if start < end else (length, end, start))
    return None


def price_of_control(link: Link) -> int:
    """The boxes to hand back in order to decline an opened link, or 0 if it cannot be declined."""
    if link[0] < LONG:
        return 0
    return 4 if link[1] == LOOP else 2


def cheapest_link(network: Network) -> Link:
    """The link that a rule of thumb would open."""
    if network[0][0] < LONG:
        return network[0]
    # A link that comes back to its junction can cost far more than its length.
    return next((link for link in network if not link[1] == link[2] >= 0), network[0])
