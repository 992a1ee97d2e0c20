"""What is known about the positions seen so far: a lower and an upper bound on each one's value.

An entry is one integer: 40 bits of the key, 4 for the work that it saves, and 10 for each bound.
A value has the parity of the boxes left, so a bound is kept halved; 0 stands for no bound.
"""

import numpy as np

from arena.solver.kernel.jit import Array, aligned_zeros, inlined, prefetch

BUCKET = 4
MAX_MEGABYTES = 128
CLAIMS = 1 << 10
"""Slots after the last bucket, for the keys of the positions that threads are searching."""
_CHECK_SHIFT = 24
_WORK_SHIFT = 20
_BOUND_BITS = 10
_BOUND = (1 << _BOUND_BITS) - 1
_MOST_WORK = 15
_ZERO = 512


def new_table(megabytes: int) -> Array:
    """An empty table whose buckets do not straddle cache lines."""
    entries = 1 << (min(megabytes, MAX_MEGABYTES) * 2**20 // 8).bit_length() - 1
    return aligned_zeros(entries + CLAIMS, np.dtype(np.int64))


@inlined
def _place(table: Array, key: int) -> tuple[int, int]:
    """Where a key's bucket starts, and the bits that tell its entry from the others there."""
    mixed = key * 0x2545F4914F6CDD1D
    return mixed >> 40 & (len(table) - CLAIMS - BUCKET) & 0xFFFFFF, mixed << _CHECK_SHIFT


@inlined
def claim_slot(table: Array, key: int) -> int:
    return len(table) - CLAIMS + ((key >> 32 ^ key) & CLAIMS - 1)


@inlined
def expect(table: Array, key: int) -> None:
    """Say that a key will soon be looked up. Waiting for memory is most of a look-up's cost."""
    prefetch(table, _place(table, key)[0])


@inlined
def look_up(table: Array, key: int, boxes: int) -> tuple[int, int]:
    start, check = _place(table, key)
    found = 0
    for slot in range(BUCKET):
        entry = table[start + slot]
        found = entry if (entry ^ check) >> _CHECK_SHIFT == 0 else found
    lower, upper = found >> _BOUND_BITS & _BOUND, found & _BOUND
    return (
        2 * (lower - _ZERO) + (boxes & 1) if lower else -boxes,
        2 * (_ZERO - upper) + (boxes & 1) if upper else boxes,
    )


@inlined
def store(table: Array, key: int, lower: int, upper: int, nodes: int) -> None:
    """Replace the key's entry, or else the one in its bucket that took the least work."""
    start, check = _place(table, key)
    work = 1
    while nodes > 1 and work < _MOST_WORK:
        nodes >>= 1
        work += 1
    victim, least = start, _MOST_WORK + 1
    for slot in range(start, start + BUCKET):
        its_work = table[slot] >> _WORK_SHIFT & _MOST_WORK
        if (table[slot] ^ check) >> _CHECK_SHIFT == 0:
            victim, work = slot, its_work if its_work > work else work
            break
        if its_work < least:
            victim, least = slot, its_work
    bounds = (_ZERO + (lower >> 1)) << _BOUND_BITS | (_ZERO - (upper >> 1))
    table[victim] = check | work << _WORK_SHIFT | bounds
