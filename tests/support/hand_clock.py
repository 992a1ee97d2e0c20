"""A referee's clock and a bot's meter that a test moves."""

from arena.referee.clock import Stopwatch
from arena.runner.meter import Usage


class HandClock(Stopwatch):
    def __init__(self):
        super().__init__(enforce=True)
        self.time = 0.0

    def now(self):
        return self.time

    def advance(self, seconds):
        self.time += seconds
        self.ring_if_due()


class HandMeter:
    def __init__(self, clock):
        self._clock = clock
        self.start()

    def start(self):
        self._ms = self._cpu_ms = self._starved_ms = self._unbooked_ms = 0

    def note_sent(self):
        pass

    def read(self, *, at_most=False):
        return Usage(self._ms, self._cpu_ms, self._starved_ms + at_most * self._unbooked_ms)

    def spend(self, ms, doing, *, is_arena_stalled=False):
        """Let so many milliseconds pass, one at a time. A wait is booked when it ends."""
        for _ in range(ms):
            self._ms += 1
            if doing == "queueing":
                self._unbooked_ms += 1
            else:
                self._starved_ms, self._unbooked_ms = self._starved_ms + self._unbooked_ms, 0
                self._cpu_ms += doing == "thinking"
            if not is_arena_stalled:
                self._clock.advance(0.001)
