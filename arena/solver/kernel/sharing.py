"""How threads share a proof. All search the same question, and one table tells each the results.

A thread claims the large positions that it is in. Once a position's first cut has failed, the
others will likely all be needed, so a thread puts off any whose position another one has claimed.
"""

from arena.solver.kernel.jit import Array, Record, inlined, jit
from arena.solver.kernel.table import claim_slot, look_up

_FEWEST_LINKS = 15
"""A smaller position is solved before another thread could help."""


@inlined
def is_shared(frame: Record, search: Record) -> bool:
    return bool(search.has_helpers and frame.count >= _FEWEST_LINKS)


@inlined
def set_claim(table: Array, key: int, is_held: bool) -> None:
    table[claim_slot(table, key)] = key if is_held else 0


@inlined
def is_claimed(table: Array, key: int) -> bool:
    return bool(table[claim_slot(table, key)] == key)


@jit
def catch_up(frames: Array, table: Array, search: Record) -> None:
    """Go back to the first position on the stack that another thread has decided, if any."""
    for depth in range(search.depth):
        frame = frames[depth]
        lower, upper = look_up(table, frame.key, frame.boxes)
        if not lower < frame.target <= upper:
            frame.lower, frame.upper = lower, upper
            for deeper in range(depth + 1, search.depth + 1):
                set_claim(table, frames[deeper].key, False)
            search.depth = depth
            return
