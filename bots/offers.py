"""Boxes on offer: the order to take them in, so that the choice to decline comes last."""

from bots.chains import Chain, Exits, find_exits
from bots.helpers import Gamestate, size_in_boxes


def can_be_declined(chain: Chain) -> bool:
    """Whether an open chain is down to its last two boxes, or its last four if open at both ends.

    Drawing its second line then hands those boxes over, and with them the duty to move.
    """
    return (len(chain.boxes), len(chain.lines)) in ((2, 2), (4, 3))


def first_to_take(on_offer: list[Chain], gamestate: Gamestate) -> Chain:
    """The open chain to take from now, leaving to the end the one that is cheapest to decline."""
    for chain in on_offer:
        if not can_be_declined(chain):
            return chain
    _, rows = size_in_boxes(gamestate["Squares"])
    walled_in = take_all(find_exits(gamestate["Squares"]))
    # A group of boxes with no way out costs four to decline, and any other only two.
    for chain in on_offer:
        x, y = chain.boxes[0]
        if x * rows + y in walled_in:
            return chain
    return on_offer[0]


def take_all(exits: Exits) -> set[int]:
    """Remove every box that falls. Returns those whose group's last line completed two boxes."""
    falling = [box for box, ways in exits.items() if len(ways) == 1]
    fallen: list[tuple[int, int]] = []
    walled_in = set()
    while falling:
        box = falling.pop()
        ways = exits.pop(box)
        if not ways:
            walled_in.add(box)
            continue
        side, behind = ways.popitem()
        fallen.append((box, behind))
        if behind in exits:
            del exits[behind][3 - side]
            if len(exits[behind]) == 1:
                falling.append(behind)
    for box, behind in reversed(fallen):
        if behind in walled_in:
            walled_in.add(box)
    return walled_in
