"""The time that bots are held to: it stands still while the arena itself is stalled."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, Self

_TICK_SECONDS = 0.01
_STALL_SECONDS = 0.015
_SUSPENSION_SECONDS = 5.0


class Timer(Protocol):
    """A callback that is due later, and can be cancelled."""

    def cancel(self) -> None: ...


class RefereeClock(Protocol):
    """The referee's source of time and timers."""

    suspensions: int
    """How often the whole arena has been paused, as by a closed laptop."""

    def now(self) -> float:
        """Seconds since some fixed moment."""

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer: ...


class FairClock:
    """A clock that stands still while the arena is stalled.

    `perf_counter` less the stalls, which show as a regular tick of the loop coming late. It ticks
    only inside its context, which each game enters, so that an idle server sleeps.
    """

    def __init__(self) -> None:
        self.suspensions = 0
        self._loop = asyncio.get_running_loop()
        self._stalled = 0.0
        self._users = 0
        self._tick_due = self._told = time.perf_counter()
        self._wall_offset = time.time() - self._tick_due

    def __enter__(self) -> Self:
        self._users += 1
        if self._users == 1:  # the time without a tick was neither a stall nor a suspension
            self._tick_due = time.perf_counter()
            self._wall_offset = time.time() - self._tick_due
            self._tick()
        return self

    def __exit__(self, *_: object) -> None:
        self._users -= 1
        if not self._users:
            self._ticker.cancel()

    def now(self) -> float:
        real = time.perf_counter()
        late = real - self._tick_due
        if late > _STALL_SECONDS:
            self._stalled += late
            self._tick_due = real
        # On some systems perf_counter sleeps with the laptop, and only the wall clock jumps.
        wall_offset = time.time() - real
        if late > _SUSPENSION_SECONDS or abs(wall_offset - self._wall_offset) > _SUSPENSION_SECONDS:
            self.suspensions += 1
        self._wall_offset = wall_offset
        # The start of a stall may have been told as time passing, which cannot be taken back.
        if real - self._stalled < self._told:
            self._stalled = real - self._told
        else:
            self._told = real - self._stalled
        return self._told

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        return _FairTimer(self._loop, self, when, callback)

    def _tick(self) -> None:
        self.now()
        self._tick_due = time.perf_counter() + _TICK_SECONDS
        self._ticker = self._loop.call_later(_TICK_SECONDS, self._tick)


class _FairTimer:
    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        clock: FairClock,
        when: float,
        callback: Callable[[], None],
    ) -> None:
        self._loop = loop
        self._clock = clock
        self._when = when
        self._callback = callback
        self._check()

    def cancel(self) -> None:
        self._handle.cancel()

    def _check(self) -> None:
        left = self._when - self._clock.now()
        if left > 0:
            self._handle: asyncio.TimerHandle = self._loop.call_later(left, self._check)
        else:
            # A timer, unlike call_soon, runs only after the loop has read its sockets once more.
            self._handle = self._loop.call_later(0, self._callback)


class Stopwatch:
    """A clock without an event loop. It cannot interrupt a bot, only find it late afterwards."""

    suspensions = 0

    def __init__(self, *, enforce: bool) -> None:
        self._enforce = enforce
        self._alarms: list[_Alarm] = []

    def now(self) -> float:
        return time.perf_counter()

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        self._alarms.append(_Alarm(when, callback, self._alarms))
        return self._alarms[-1]

    def ring_if_due(self) -> None:
        while self._enforce and (due := [a for a in self._alarms if a.when <= self.now()]):
            due[0].cancel()
            due[0].callback()


@dataclass(eq=False)
class _Alarm:
    when: float
    callback: Callable[[], None]
    pending: list["_Alarm"]

    def cancel(self) -> None:
        self.pending.remove(self)
