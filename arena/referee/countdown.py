"""A player's time for one move, or for loading. What other programs take from it is given back."""

import math
from collections.abc import Callable
from typing import Protocol

from arena.referee.clock import RefereeClock, Timer
from arena.runner.meter import Usage

_READINGS = 10
"""How often the meter is read before the deadline, unless that is more often than after it."""
_SECONDS_BETWEEN_READINGS = 0.01
_SHORTEST_WAIT = 0.001
# However starved a bot seems, its turn ends: after so many times its limit, and then some more.
_MOST_LIMITS, _MOST_SPARE_SECONDS = 20, 10


class Meter(Protocol):
    """Tells what became of a bot's time. `runner.meter.ProcessMeter` says what the methods do."""

    def start(self) -> None: ...

    def note_sent(self) -> None: ...

    def read(self, *, at_most: bool = False) -> Usage: ...


class Countdown:
    """Calls back once a player has had its time. Without a meter, that is the clock's time."""

    def __init__(self, clock: RefereeClock) -> None:
        self.meter: Meter | None = None
        self._clock = clock
        self._on_expiry: Callable[[], None] | None = None
        self._started_at = self._seconds = self._step = 0.0
        self._is_up = False
        self._timer: Timer | None = None
        self._rings_at = math.inf

    def start(self, seconds: float, on_expiry: Callable[[], None]) -> None:
        self._seconds, self._on_expiry, self._is_up = seconds, on_expiry, False
        self._started_at = self._clock.now()
        self._step = seconds
        if self.meter:
            self.meter.start()
            self._step = min(seconds, max(seconds / _READINGS, _SECONDS_BETWEEN_READINGS))
        # A timer of an earlier turn is left to ring early: that is cheaper than one a turn.
        if self._started_at + self._step < self._rings_at:
            self._ring_at(self._started_at + self._step)

    def stop(self) -> None:
        """End the turn. Another may follow."""
        self._on_expiry = None

    def cancel(self) -> None:
        """End the last turn."""
        if self._timer:
            self._timer.cancel()
        self._on_expiry, self._timer, self._rings_at = None, None, math.inf

    def spent(self) -> dict[str, float]:
        """The turn so far, as a record has it: `ms`, and with a meter `cpu_ms` and `starved_ms`."""
        ms = (self._clock.now() - self._started_at) * 1000
        if self.meter is None:
            return {"ms": round(ms * 100) / 100}
        real_ms, cpu_ms, starved_ms = self.meter.read()
        # The clock stands still while the arena is stalled, when the bot may be starved as well.
        ms = min(ms + starved_ms, real_ms)
        return {
            "ms": round(ms * 100) / 100,
            "cpu_ms": round(cpu_ms * 100) / 100,
            "starved_ms": round(starved_ms * 100) / 100,
        }

    def _ring_at(self, when: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._rings_at = when
        self._timer = self._clock.call_at(when, self._ring)

    def _ring(self) -> None:
        self._timer, self._rings_at = None, math.inf
        if self._on_expiry is None:
            return
        if self._is_up:
            self._on_expiry()
            return
        now = self._clock.now()
        wait = self._until_next_reading(now - self._started_at)
        # It rings once more even then, so that a reply which came meanwhile is read first.
        self._is_up = wait == 0
        self._ring_at(now + wait)

    def _until_next_reading(self, elapsed: float) -> float:
        """Return the seconds until the meter is read again, or 0 if the time is up."""
        usage = self.meter.read(at_most=True) if self.meter else None
        if elapsed < self._seconds:
            return min(max(self._seconds - elapsed, _SHORTEST_WAIT), self._step)
        if usage is None or elapsed > _MOST_LIMITS * self._seconds + _MOST_SPARE_SECONDS:
            return 0
        left = self._seconds - (usage.ms - usage.starved_ms) / 1000
        return min(max(left, _SHORTEST_WAIT), _SECONDS_BETWEEN_READINGS) if left > 0 else 0
