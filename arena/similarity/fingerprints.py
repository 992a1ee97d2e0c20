"""A hash of every short run of tokens, which stays the same when names are changed throughout."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arena.packages.capped import capped
from arena.similarity.sources import SourceFile
from arena.similarity.tokens import token_table

RUN = 14
"""The fewest tokens in a row that count as shared: about two lines."""
NO_RUN = 0
"""The hash of a token that is too near the end of its file to start a run."""
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

Hashes = NDArray[np.uint64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Fingerprints:
    """For each token of some files: the hash of the run that it starts, its file and its line."""

    hashes: Hashes
    files: NDArray[np.int32]
    lines: NDArray[np.int32]

    def distinct(self) -> Hashes:
        return np.unique(self.hashes[self.hashes != NO_RUN])

    def covered_by(self, known: Hashes) -> Mask:
        """Which tokens lie in a run that has one of these hashes, which are sorted."""
        if not (len(known) and len(self.hashes)):
            return np.zeros(len(self.hashes), bool)
        starts = known.take(known.searchsorted(self.hashes), mode="clip") == self.hashes
        return np.convolve(starts, np.ones(RUN))[: len(starts)] > 0


def fingerprints_of(files: Sequence[SourceFile]) -> Fingerprints:
    """Return the fingerprints of some files, which another process reads. Raises TooLarge."""
    rows = capped(token_table, [(file.text, file.language) for file in files])
    kinds, distances, numbers, lines = np.array(rows, np.uint64).reshape(-1, 4).T
    hashes = _hashes(kinds, distances, numbers)
    return Fingerprints(hashes, numbers.astype(np.int32), lines.astype(np.int32))


def _hashes(kinds: Hashes, distances: Hashes, files: Hashes) -> Hashes:
    """Hash each run. A name is known by how far back in it it was last used, not by its letters.

    So `a = a + b` matches `x = x + y`, but not `x = y + z`.
    """
    hashes = np.full(len(kinds), NO_RUN, np.uint64)
    if (count := len(kinds) - RUN + 1) > 0:
        runs = hashes[:count]
        for offset in range(RUN):
            distance = distances[offset : offset + count]
            runs += kinds[offset : offset + count] + distance * (distance <= offset)
            runs *= _MULTIPLIER
            runs ^= runs >> np.uint64(32)
        runs[files[:count] != files[RUN - 1 :]] = NO_RUN
    return hashes
