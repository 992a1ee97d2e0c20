"""Limits on how often something may happen."""

import time
from collections.abc import Callable

_MAX_KEYS = 10_000


class TokenBucket:
    """A rate limit that refills steadily, and allows a burst of what it has saved."""

    def __init__(
        self, burst: float, per_second: float, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst = burst
        self._per_second = per_second
        self._now = now
        self._left = burst
        self._counted_at = now()

    def take(self, amount: float = 1) -> bool:
        now = self._now()
        self.give_back((now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def give_back(self, amount: float = 1) -> None:
        self._left = min(self._burst, self._left + amount)


class HourlyLimit:
    """One bucket for each address or name."""

    def __init__(self, per_hour: int, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._per_hour = per_hour
        self._by_key: dict[str, TokenBucket] = {}

    def take(self, key: str) -> bool:
        rate = self._per_hour / 3600
        bucket = self._by_key.pop(key, None) or TokenBucket(self._per_hour, rate, self._now)
        self._by_key[key] = bucket
        if len(self._by_key) > _MAX_KEYS:
            del self._by_key[next(iter(self._by_key))]
        return bucket.take()
