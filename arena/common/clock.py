"""Where rules get the time, and how long failed work rests."""

import time
from datetime import UTC, datetime, timedelta

FIRST_REST_SECONDS, LONGEST_REST_SECONDS = 0.25, 10


def rest_after(failures: int, longest: float = LONGEST_REST_SECONDS) -> float:
    """Return the seconds until the next try, by the one retry rule: twice as long each time."""
    return min(FIRST_REST_SECONDS * 2.0 ** min(failures - 1, 16), longest)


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
