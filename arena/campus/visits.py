"""A browser's visit to a campus's server, from when it is sent there until it is back.

All that is known of it is in a signed cookie, so no number of visits that are begun can crowd
out another. The key lasts as long as the process, like the list of those that have been used.
"""

import hmac
import secrets
from typing import NamedTuple

from arena.common.clock import Clock
from arena.protocol.refusal import Refusal

VISIT_SECONDS = 900


class Visit(NamedTuple):
    """The secrets of one visit."""

    state: str
    cookie: str
    """Its value. Its name has the `state` in it, so that two tabs keep a visit each."""
    note: str
    """What it is for."""
    nonce: str
    verifier: str


class Visits:
    """Begins visits, and lets each end once, in the browser that began it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._key = secrets.token_bytes(32)
        self._used: dict[str, float] = {}

    def begin(self, note: str) -> Visit:
        until = int(self._clock.seconds()) + VISIT_SECONDS
        return self._visit(secrets.token_hex(16), str(until), note)

    def find(self, state: str, cookie: str | None) -> Visit:
        """Return the visit that a browser says it is back from, or refuse it."""
        self._refuse_if_used(state)
        if not cookie:
            raise Refusal(
                "bad_token",
                "That sign-in was not begun in this browser, or the browser keeps no cookies "
                "for this site, as in a frame. Start again in a window of its own.",
            )
        until, _, rest = cookie.partition(":")
        visit = self._visit(state, until, rest.rpartition(":")[0])
        is_ours = hmac.compare_digest(visit.cookie.encode(), cookie.encode())
        if not is_ours or int(until) < self._clock.seconds():
            message = "That sign-in took too long, or the server was restarted. Start again."
            raise Refusal("bad_token", message)
        return visit

    def use(self, visit: Visit) -> None:
        """End a visit whose token has been checked, so that the token cannot be shown again."""
        self._refuse_if_used(visit.state)
        now = self._clock.seconds()
        self._used = {state: until for state, until in self._used.items() if until >= now}
        self._used[visit.state] = now + VISIT_SECONDS

    def _refuse_if_used(self, state: str) -> None:
        if state in self._used:
            raise Refusal("bad_token", "That sign-in has been used already. Start again.")

    def _visit(self, state: str, until: str, note: str) -> Visit:
        def derived(use: str) -> str:
            return hmac.digest(self._key, repr((use, state, until, note)).encode(), "sha256").hex()

        cookie = f"{until}:{note}:{derived('cookie')}"
        return Visit(state, cookie, note, derived("nonce"), derived("verifier"))
