"""The chains of a position, and who has control, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.common.text import count
from arena.solver.engine import OutOfReach
from arena.solver.kernel.links import FIELD, LONGEST_SHORT, LOOP, ends_of
from arena.solver.nimstring import Nimstring
from arena.solver.position import Position


class Chains(NamedTuple):
    """The boxes in each long chain and each loop, once all that is on offer has been taken."""

    long: list[int]
    loops: list[int]


def chains_of(position: Position) -> Chains:
    chains = Chains([], [])
    for link, _ in sorted(position.settled.links, key=lambda each: each[0] & FIELD):
        if link & FIELD > LONGEST_SHORT:
            (chains.loops if LOOP in ends_of(link) else chains.long).append(link & FIELD)
    return chains


def chains_in_words(position: Position) -> str:
    chains = chains_of(position)
    counted = f"{_sized(chains.long, 'long chain')} and {_sized(chains.loops, 'loop')}"
    safe = count(len(position.settled.safe_lines), "safe line")
    if position.offer.boxes:
        offered = count(position.offer.boxes, "box", "boxes")
        return f"After the {offered} on offer, the board has {counted}, with {safe} left."
    return f"The board has {counted}, with {safe} left."


def mover_has_control(position: Position, stop_at: float) -> bool | None:
    """Whether the mover can make the other open the long chains. None if that is out of reach."""
    if position.offer.price:
        return True
    try:
        return Nimstring().mover_gets_control(position.settled, stop_at)
    except OutOfReach:
        return None


def control_in_words(position: Position, has_control: bool | None, names: Sequence[str]) -> str:
    """Say who has control. `names` has the mover's first, and `has_control` is the mover's."""
    rest = position.settled
    if not rest.boxes:
        return f"{names[0]} takes all that is left."
    if position.offer.price:
        return (
            f"{names[0]} has control: it can take all the boxes on offer, or hand the last "
            f"{position.offer.price} back so that {names[1]} must move next."
        )
    if has_control is None:
        # Every long chain but the last ends in a double-deal, which passes the move once more.
        own, other = ("even", "odd") if (len(rest.open_lines) - rest.boxes) % 2 else ("odd", "even")
        return (
            f"Control is still open: {names[0]} gets it if the board ends with an {own} "
            f"number of long chains, and {names[1]} if that number is {other}."
        )
    holder, other = names if has_control else reversed(names)
    if any(chains_of(position)):
        return f"{holder} has control: it can make {other} open the first long chain or loop."
    if rest.safe_lines:
        return f"{holder} has control: if a long chain or loop forms, it can make {other} open it."
    return "Control does not matter here, since only short chains are on the board."


def _sized(lengths: list[int], noun: str) -> str:
    if not lengths:
        return f"no {noun}"
    *others, last = map(str, lengths)
    boxes = f"{', '.join(others)} and {last}" if others else last
    return f"{count(len(lengths), noun)} ({boxes} boxes)"
