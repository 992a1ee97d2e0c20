"""Where rules get the time."""

import time
from datetime import UTC, datetime, timedelta


class Clock:
    """The real time. A test passes in a clock of its own, and never waits."""

    def seconds(self) -> float:
        """A time for measuring waits, which never goes back."""
        return time.monotonic()

    def utc(self, seconds_ago: float = 0) -> datetime:
        """The date and time in whole seconds, so that a receipt shows just what was judged."""
        return (datetime.now(UTC) - timedelta(seconds=seconds_ago)).replace(microsecond=0)

    def timestamp(self) -> str:
        """Now, as the store writes it."""
        return self.utc().isoformat()
