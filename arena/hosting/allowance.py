"""Token buckets."""

import time
from collections.abc import Callable

_MAX_KEYS = 10_000


class Allowance:
    def __init__(
        self, at_once: float, a_second: float, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._at_once = at_once
        self._a_second = a_second
        self._now = now
        self._left = at_once
        self._counted_at = now()

    def take(self, amount: float = 1) -> bool:
        now = self._now()
        self.give_back((now - self._counted_at) * self._a_second)
        self._counted_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def give_back(self, amount: float = 1) -> None:
        self._left = min(self._at_once, self._left + amount)


class HourlyAllowances:
    """One allowance for each address or name."""

    def __init__(self, an_hour: int) -> None:
        self._an_hour = an_hour
        self._by_key: dict[str, Allowance] = {}

    def take(self, key: str) -> bool:
        allowance = self._by_key.pop(key, None) or Allowance(self._an_hour, self._an_hour / 3600)
        self._by_key[key] = allowance
        if len(self._by_key) > _MAX_KEYS:
            del self._by_key[next(iter(self._by_key))]
        return allowance.take()
