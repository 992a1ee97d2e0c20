"""The kernel's entry points as machine code, and the weights of its network.

Compiling takes seconds the first time on a machine, and a fraction of one in every later process.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np

from arena.solver.cache import compiled
from arena.solver.kernel import proof, tree
from arena.solver.kernel.jit import OPTIONS, Array, Record
from arena.solver.kernel.network import WEIGHTS

_numba: Any = numba
_NUMBER, _NUMBERS = _numba.int64, _numba.int64[::1]
_WORKSPACE = (_numba.from_dtype(proof.FRAME)[::1], _NUMBERS, _numba.from_dtype(proof.SEARCH))
_TREE = (
    _numba.from_dtype(tree.NODE)[::1],
    _numba.from_dtype(tree.EDGE)[::1],
    _numba.from_dtype(tree.TREE),
)
_QUESTION = (_NUMBERS, _NUMBER, _NUMBER, _NUMBER)
WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
"""Made by `scripts/training/train.py`."""


@cache
def compiled_prove() -> Callable[..., bool]:
    return compiled(proof.prove, (*_WORKSPACE, *_QUESTION), **OPTIONS)


@cache
def compiled_grow() -> Callable[..., bool]:
    return compiled(tree.grow, (*_WORKSPACE, *_TREE, *_QUESTION), **OPTIONS)


@cache
def trained_weights() -> Array:
    """The network's weights in one row, in the order of `WEIGHTS`."""
    return np.load(WEIGHTS_FILE).astype(np.float32)


def install_weights(weights: Array, net: Record) -> None:
    named = weights.view(WEIGHTS)[0]
    for name in named.dtype.names:
        net[name] = named[name]
