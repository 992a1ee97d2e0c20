"""Random numbers that never change between versions of Python, so that old logs replay.

The `random` module may shuffle differently in another version of Python, and its next numbers can
be worked out from earlier ones. A hash of the seed and a counter has neither fault.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A random generator that gives the same numbers for a seed in every version of Python."""

    def __init__(self, purpose: str, seed: int) -> None:
        self._key = f"{purpose} {seed} ".encode()
        self._draws = 0

    def below(self, limit: int) -> int:
        self._draws += 1
        digest = hashlib.blake2b(b"%b%d" % (self._key, self._draws), digest_size=8).digest()
        return int.from_bytes(digest) % limit

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
