"""Where a competition's rules get the time."""

import time

from arena.records.record import timestamp


class Clock:
    """The real time. A test passes in a clock of its own, and never waits."""

    def seconds(self) -> float:
        """For measuring waits: it never goes back."""
        return time.monotonic()

    def timestamp(self) -> str:
        """The date and time, as the store writes them."""
        return timestamp()
