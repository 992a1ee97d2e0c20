"""The value of a position that is only free chains and loops, in closed form.

The formula for long chains and loops is from Allcock, "Best play in Dots & Boxes endgames", which
builds on Buzzard and Ciere. Short chains are given away first, the shorter before the longer.
"""

from arena.solver.kernel.jit import Record, inlined, jit
from arena.solver.kernel.links import (
    CHAIN_PRICE,
    DOUBLE_CHAIN,
    FIELD,
    LONGEST_SHORT,
    LOOP,
    LOOP_PRICE,
    SINGLE_CHAIN,
)


@inlined
def _margin_of_control(boxes: int, chains: int, threes: int, loops: int, fours: int) -> int:
    """The margin of the player who need not open any of these long chains and loops.

    `threes` of the chains have three boxes, and `fours` of the loops have four.
    """
    if not boxes:
        return 0
    # The controlled value: double-deal in all but the last, which the opener chooses.
    bonus = 4 if chains > threes or not loops else 6 if chains else 8
    controlled = boxes - 2 * CHAIN_PRICE * chains - 2 * LOOP_PRICE * loops + bonus
    if controlled >= 2:
        return controlled
    if controlled == 0 and fours and not (boxes == 10 and threes == 2):
        return 0
    if threes > 1 or (threes == 1 and boxes & 3 != 3):
        return 2 - (boxes & 1)
    # Here the loops of four are opened first, and each turns a margin m into |m - 4|.
    margin = controlled + 4 * fours
    if margin < 2:
        margin = 3 if boxes & 1 else 4 - (boxes & 3)
    margin = margin - 4 * fours & 7
    return margin if margin <= 4 else 8 - margin


@jit
def endgame_value(graph: Record) -> int:
    """The mover's margin in a graph that has no node but the border."""
    boxes = chains = threes = loops = fours = 0
    for number in range(1, graph.count + 1):
        length, is_loop = graph.links[number] & FIELD, graph.links[number] >> 32 == LOOP
        if length > LONGEST_SHORT:
            boxes += length
            chains += not is_loop
            threes += length == 3
            loops += is_loop
            fours += is_loop and length == 4
    value = -_margin_of_control(boxes, chains, threes, loops, fours)
    if graph.key & DOUBLE_CHAIN:
        value = -2 - value
    return -1 - value if graph.key & SINGLE_CHAIN else value
