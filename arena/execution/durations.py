"""How long jobs have taken, from which the queue estimates how long others will."""

from typing import Any

from arena.execution.ticket import Ticket

_WEIGHT_OF_LATEST = 0.2
_UNMEASURED_SECONDS = 1.0


class Durations:
    """The usual time of each kind of job, and the last that each team took for one."""

    def __init__(self) -> None:
        self._usual: dict[str, float] = {}
        self._last: dict[tuple[str, str], float] = {}

    def note(self, ticket: Ticket[Any], seconds: float) -> None:
        if kind := _kind_of(ticket):
            usual = self._usual.get(kind, seconds)
            self._usual[kind] = usual + _WEIGHT_OF_LATEST * (seconds - usual)
            self._last[kind, ticket.turn] = seconds

    def left(self, ticket: Ticket[Any], now: float) -> float:
        """Return the seconds that a job has yet to run. An overdue one is taken to be half done."""
        kind, elapsed = _kind_of(ticket), now - ticket.since if ticket.task else 0
        whole = self._last.get((kind, ticket.turn), self._usual.get(kind, _UNMEASURED_SECONDS))
        return whole - elapsed if elapsed < whole else elapsed


def _kind_of(ticket: Ticket[Any]) -> str:
    return ticket.attempt.kind if ticket.attempt else ""
