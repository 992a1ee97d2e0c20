"""A link, packed into one integer, and the key of a set of links.

The nodes of a position are the border and the boxes with three or four open sides. A link joins
two of them through a run of two-sided boxes, which may be empty: a whole chain is one link.
"""

from arena.solver.kernel.jit import inlined

BORDER = 0
LOOP = 1
"""Stands at both ends of a loop, which touches no node."""
FIRST_BOX = 2
MAX_BOXES = 30 * 30
MAX_LINKS = 2 * 30 * 31

NO_LINK = 0
LONGEST_SHORT = 2
"""Up to this many boxes can be offered in a way that allows no double-deal."""
FIELD = 0xFFFF

CHAIN_PRICE = 2
LOOP_PRICE = 4
"""The boxes that a double-deal gives up to keep control."""

EMPTY_KEY = 0x1B873593CC9E2D50
SINGLE_CHAIN = 0b1
DOUBLE_CHAIN = 0b100
"""The bits of a key that say whether there is a free chain of one box, and one of two."""
KEY_BITS = ~0b1010
"""All but the bits into which those two carry."""


@inlined
def make_link(end: int, other: int, boxes: int) -> int:
    """Pack a link into an integer. A free chain, from border to border, is its number of boxes."""
    low, high = (end, other) if end < other else (other, end)
    return high << 32 | low << 16 | boxes


@inlined
def ends_of(link: int) -> tuple[int, int]:
    return link >> 16 & FIELD, link >> 32 & FIELD


@inlined
def joined(link: int, other: int, node: int) -> int:
    """The link that two links make once the node between them has no other."""
    far = (link >> 16 ^ link >> 32 ^ node) & FIELD
    other_far = (other >> 16 ^ other >> 32 ^ node) & FIELD
    return make_link(far, other_far, (link & FIELD) + (other & FIELD) + 1)


@inlined
def closed(cycle: int) -> int:
    """The loop that a cycle makes once its node has no other link."""
    return LOOP << 32 | LOOP << 16 | (cycle & FIELD) + 1


@inlined
def hash_of(link: int) -> int:
    # Without the addition, twice a link can have twice its hash: one chain of 14 is two of 7.
    mixed = (link + EMPTY_KEY) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ (mixed >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    return (mixed ^ (mixed >> 29 & 0x7FFFFFFFF)) & ~0b1111


@inlined
def key_part(link: int) -> int:
    """What a link adds to a key, which is then cut down to KEY_BITS.

    Two equal free short chains cancel out: whoever is offered one takes it and offers the other.
    So they flip a bit, where any other link adds its hash.
    """
    return link * link if link <= LONGEST_SHORT else hash_of(link)


@inlined
def removal(link: int) -> int:
    """What to add to a key to take a link out of it."""
    return key_part(link) if link <= LONGEST_SHORT else -key_part(link)
