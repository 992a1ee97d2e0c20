"""The network's weights, which `scripts/training/train.py` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from arena.solver.kernel.jit import Array, Record
from arena.solver.kernel.network import WEIGHTS

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")


@cache
def trained_weights() -> Array:
    """All of them in one row, in the order of `WEIGHTS`."""
    return np.load(WEIGHTS_FILE).astype(np.float32)


def install_weights(weights: Array, net: Record) -> None:
    named = weights.view(WEIGHTS)[0]
    for name in named.dtype.names:
        net[name] = named[name]
