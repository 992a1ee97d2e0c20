"""Finding out whether a bot loads, without a game."""

import asyncio
from functools import partial
from typing import Any

from arena.execution.local_bot import LocalBot
from arena.protocol.reports import Report
from arena.records.record import Forfeit, Reason
from arena.referee.clock import RefereeClock
from arena.referee.countdown import Countdown, Meter
from arena.referee.player import GameSpec, voided_state


async def why_not_loading(bot: LocalBot, spec: GameSpec, clock: RefereeClock) -> str | None:
    """Load a bot. Returns why that failed in one line, then any traceback; or None if it loads."""
    seat = _LoadingSeat(spec, clock)
    bot.join(seat)
    try:
        forfeit = await seat.outcome
    finally:
        seat.countdown.cancel()
    bot.show(voided_state(spec.id))
    if forfeit is None:
        return None
    await bot.explain(forfeit)
    return forfeit.detail or "It did not load."


class _LoadingSeat:
    """A Seat that waits only to hear that its bot is ready."""

    def __init__(self, spec: GameSpec, clock: RefereeClock) -> None:
        self.start = spec.start_for(0)
        self.outcome: asyncio.Future[Forfeit | None] = asyncio.Future()
        self._spec = spec
        self.countdown = Countdown(clock)

    def ready(self) -> None:
        if not self.outcome.done():
            self.outcome.set_result(None)

    def load(self, meter: Meter | None) -> None:
        self.countdown.meter = meter
        is_late = partial(self.forfeit, "crash", self._spec.late_start)
        self.countdown.start(self._spec.loading_ms(0) / 1000, is_late)

    def move(
        self, turn: int, move: Any, unsendable: str | None = None, report: Report | None = None
    ) -> None:
        pass

    def forfeit(self, reason: Reason, detail: str | None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(Forfeit(seat=0, reason=reason, detail=detail, loading=True))
