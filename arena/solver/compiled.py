"""The kernel's entry points as machine code."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numba

from arena.solver.cache import compiled
from arena.solver.kernel import proof
from arena.solver.kernel.jit import OPTIONS

_numba: Any = numba


class Kernel(NamedTuple):
    ask: Callable[..., None]
    advance: Callable[..., bool]


@cache
def kernel() -> Kernel:
    """Takes seconds the first time on a machine, and a fraction of one in each later process."""
    number, numbers = _numba.int64, _numba.int64[::1]
    frames, search = _numba.from_dtype(proof.FRAME)[::1], _numba.from_dtype(proof.SEARCH)
    return Kernel(
        compiled(proof.ask, (frames, numbers, search, numbers, number, number), **OPTIONS),
        compiled(proof.advance, (frames, numbers, search, number), **OPTIONS),
    )
