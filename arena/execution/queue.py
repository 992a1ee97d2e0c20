"""The one queue for all work: priorities, a fair turn for each team, cancellation and retries."""

import asyncio
import heapq
import itertools
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Self

from arena.common.clock import LONGEST_REST_SECONDS, Clock, rest_after
from arena.common.errors import ArenaFault, StoreError
from arena.execution.executor import Executor
from arena.execution.job import GameStarved, Job, Result
from arena.execution.slots import GAMES, Pools, Slots
from arena.execution.ticket import JobCancelled, Priority, Source, Ticket

FEW_ATTEMPTS = 5
LONGEST_OUTBOUND_REST_SECONDS = 300
SLOW_SECONDS = 3
STARTS_AT_ONCE = 8
"""In one turn of the loop: hundreds at once would hold up the games in play."""
_TICK_SECONDS = 0.125
_IDLE_TICK_SECONDS, _IDLE_AFTER_SECONDS = 1, 5
_PAUSE_PER_WORK = 5
_SHORTEST_TIMER_SECONDS = 0.001
_WEIGHT_OF_LATEST = 0.2
_UNMEASURED_SECONDS = 1.0

_Line = dict[Ticket[Any] | Source, None]
"""What waits with one priority for one team's turn, the oldest first."""


class JobQueue:
    """Starts each job when it has the priority, the turn and the room.

    Inside its context it does that by itself. A test calls `dispatch` instead.
    """

    def __init__(
        self,
        executor: Executor,
        clock: Clock,
        on_trouble: Callable[[Ticket[Any], BaseException], None],
        gather_seconds: float = 0,
    ) -> None:
        """`gather_seconds` lets changes pile up, so that bots which finish together can meet."""
        self.executor = executor
        self.tickets: dict[int, Ticket[Any]] = {}
        """By id, the oldest first, those that run included."""
        self.awaited: set[str] = set()
        """The pools in which a job has found no room, so far in this dispatch."""
        self._now = clock.seconds
        self._on_trouble = on_trouble
        self._gather_seconds = gather_seconds
        self._ids, self._turns = itertools.count(1), itertools.count(1)
        self._lines: dict[Priority, dict[str, _Line]] = {p: defaultdict(dict) for p in Priority}
        self._last_turn: dict[str, int] = {}
        self._games_of: Counter[str] = Counter()
        self._may_slow: set[Ticket[Any]] = set()
        self._pools = Pools()
        self._durations = _Durations()
        self._starts_left = STARTS_AT_ONCE
        self._last_trouble: str | None = None
        self._timer: asyncio.Handle | None = None
        self._is_woken = False
        self._pauses_until = self._woken_at = 0.0

    async def __aenter__(self) -> Self:
        self._timer = asyncio.get_running_loop().call_soon(self._tick)
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    # For the sources of work

    def add(self, ticket: Ticket[Result]) -> Ticket[Result]:
        """Queue a job. Cancelling its `outcome` takes it out again."""
        ticket.id, ticket.since = next(self._ids), self._now()
        self.tickets[ticket.id] = ticket
        self._lines[ticket.priority][ticket.turn][ticket] = None
        ticket.outcome.add_done_callback(lambda _: self._remove(ticket))
        self.wake()
        return ticket

    def add_source(self, source: Source) -> None:
        self._lines[source.priority][source.turn][source] = None

    async def result(self, ticket: Ticket[Result]) -> Result:
        """Queue a job and await it. If the caller is cancelled, so is the job, and it has ended."""
        try:
            return await self.add(ticket).outcome
        finally:
            if ticket.task:
                await asyncio.wait([ticket.task])

    async def run(self, job: Job[Result], pool: str = GAMES, **terms: Any) -> Result:
        """Return the result of one job of the executor's. `terms` are fields of its Ticket."""
        offer = partial(self.executor.attempt, [job], pool)
        return (await self.result(Ticket(job.title, offer, **terms)))[0]

    def cancel(self, ticket: Ticket[Any], why: str) -> None:
        """Take a job out. Whoever awaits it gets JobCancelled, unless it finishes all the same."""
        if ticket.outcome.done() or ticket.why_cancelled:
            return
        ticket.why_cancelled = why
        if ticket.task:
            ticket.task.cancel()
        else:
            ticket.outcome.set_exception(JobCancelled(why))

    def has_room(self, slots: Slots) -> bool:
        return self._starts_left > 0 and self._pools.have_room(slots, self._now())

    def wake(self) -> None:
        """Dispatch soon, because some job may now be able to start."""
        if self._timer and not self._is_woken:
            self._timer.cancel()
            self._is_woken, loop = True, asyncio.get_running_loop()
            self._woken_at = loop.time()
            pause = max(self._gather_seconds, self._pauses_until - loop.time())
            if pause < _SHORTEST_TIMER_SECONDS:
                self._timer = loop.call_soon(self._tick)
            else:
                self._timer = loop.call_later(pause, self._tick)

    # For whoever watches

    @property
    def trouble(self) -> str | None:
        """What holds up some job, if anything does."""
        own = (each for each in self.tickets.values() if not each.is_outbound)
        return next((each.fault for each in own if each.fault), None)

    def forecast(self, ticket: Ticket[Any]) -> tuple[int, float]:
        """Return how many jobs of its pool are before a job, and the seconds until it has ended."""
        now, slots = self._now(), _slots_of(ticket)
        own = self._durations.left(ticket, now)
        if ticket.task or not slots:
            return 0, own + max(0, ticket.rests_until - now)
        pool, size = next(reversed(slots.items()))
        peers = [t for t in self.tickets.values() if pool in _slots_of(t) and t is not ticket]
        ahead = [t for t in peers if t.task or self._rank(t) < self._rank(ticket)]
        free_in = [0.0] * max(1, self._pools.size(pool, size, now))
        slow_slots = ticket.attempt.slow_slots if ticket.attempt else None
        steps_aside = slow_slots and self._pools.have_room(slow_slots, now)
        for other in sorted(ahead, key=lambda each: not each.task):
            left = self._durations.left(other, now)
            heapq.heapreplace(
                free_in, free_in[0] + (min(left, SLOW_SECONDS) if steps_aside else left)
            )
        return len(ahead), max(free_in[0], ticket.rests_until - now) + own

    # Starting jobs

    def dispatch(self) -> None:
        """Start all that can start now: by priority, and within one a job for each team in turn."""
        self._starts_left, now = STARTS_AT_ONCE, self._now()
        self.awaited.clear()
        for ticket in [each for each in self._may_slow if now - each.since >= SLOW_SECONDS]:
            self._step_aside(ticket)
        for lines in self._lines.values():
            turns = [
                (self._place_of(turn), age, turn, self._starts(line))
                for age, (turn, line) in enumerate(lines.items())
            ]
            heapq.heapify(turns)
            while turns and self._starts_left > 0:
                _, age, turn, starts = heapq.heappop(turns)
                if next(starts, None):
                    heapq.heappush(turns, (self._place_of(turn), age, turn, starts))
        if self._starts_left <= 0:
            self.wake()

    def _tick(self) -> None:
        self._is_woken, loop = False, asyncio.get_running_loop()
        is_idle = not self.tickets and loop.time() - self._woken_at > _IDLE_AFTER_SECONDS
        self._timer = loop.call_later(_IDLE_TICK_SECONDS if is_idle else _TICK_SECONDS, self._tick)
        began = time.thread_time()
        self.dispatch()
        # A long queue is looked through less often, so that it leaves the loop to the games.
        work = min(time.thread_time() - began, _TICK_SECONDS)
        self._pauses_until = loop.time() + _PAUSE_PER_WORK * work

    def _place_of(self, turn: str) -> tuple[int, int]:
        return self._games_of[turn], self._last_turn.get(turn, 0)

    def _rank(self, ticket: Ticket[Any]) -> tuple[object, ...]:
        return ticket.priority, self._place_of(ticket.turn), ticket.id

    def _starts(self, line: _Line) -> Iterator[bool]:
        """Go down a line, and pause after each job that has started."""
        for entry in list(line):
            if not isinstance(entry, Ticket):
                if [self._try(self.add(ticket)) for ticket in entry.due()]:
                    yield True
            elif self._try(entry):
                yield True

    def _try(self, ticket: Ticket[Any]) -> bool:
        if ticket.outcome.done() or (ticket.failures and self._now() < ticket.rests_until):
            return False
        try:
            if (attempt := ticket.offer()) is None:
                return False
            ticket.attempt = attempt
            if not self.has_room(attempt.slots):
                self.awaited.update(attempt.slots)
                return False
            ticket.task = asyncio.ensure_future(attempt.start())
        except Exception as error:
            self._fail(ticket, error)
            return False
        ticket.task.add_done_callback(partial(self._on_end, ticket))
        ticket.since, self._last_turn[ticket.turn] = self._now(), next(self._turns)
        self._leave_line(ticket)
        self._starts_left -= 1
        self._pools.take(attempt.slots)
        self._games_of[ticket.turn] += GAMES in attempt.slots
        if attempt.slow_slots:
            self._may_slow.add(ticket)
        return True

    def _step_aside(self, ticket: Ticket[Any]) -> None:
        attempt = ticket.attempt
        if attempt and attempt.slow_slots and self.has_room(attempt.slow_slots):
            self._may_slow.remove(ticket)
            self._pools.give_back(attempt.slots)
            self._pools.take(attempt.slow_slots)
            ticket.attempt = replace(attempt, slots=attempt.slow_slots)

    # Ending them

    def _on_end(self, ticket: Ticket[Any], task: asyncio.Future[Any]) -> None:
        slots = _slots_of(ticket)
        self._pools.give_back(slots)
        self._games_of[ticket.turn] -= GAMES in slots
        self._may_slow.discard(ticket)
        error = ArenaFault("It was called off.") if task.cancelled() else task.exception()
        if error is None:
            self._durations.note(ticket, self._now() - ticket.since)
            self._pools.grow(slots)
        elif isinstance(error, GameStarved):
            self._pools.halve(slots, self._now())
        ticket.task, ticket.since = None, self._now()
        if ticket.outcome.done():
            pass  # nobody awaits it any more
        elif error and ticket.why_cancelled:
            ticket.outcome.set_exception(JobCancelled(ticket.why_cancelled))
        elif error:
            self._fail(ticket, error)
        else:
            ticket.outcome.set_result(task.result())
        self.wake()

    def _fail(self, ticket: Ticket[Any], error: BaseException) -> None:
        """Apply the one retry rule: rest twice as long each time, and give up unless it is kept."""
        ticket.failures += 1
        ticket.starvations += (is_starved := isinstance(error, GameStarved))
        has_attempts = ticket.failures - ticket.starvations < FEW_ATTEMPTS
        may_pass = isinstance(error, ArenaFault | StoreError) and has_attempts
        if isinstance(error, JobCancelled) or not (may_pass or is_starved or ticket.is_kept):
            ticket.outcome.set_exception(error)
            return
        longest = LONGEST_OUTBOUND_REST_SECONDS if ticket.is_outbound else LONGEST_REST_SECONDS
        ticket.rests_until = self._now() + rest_after(ticket.failures, longest)
        self._lines[ticket.priority][ticket.turn][ticket] = None
        if ticket.failures > 1:
            ticket.fault = str(error)
            if ticket.fault != self._last_trouble:  # many jobs tend to fail for one cause
                self._last_trouble = ticket.fault
                self._on_trouble(ticket, error)

    def _remove(self, ticket: Ticket[Any]) -> None:
        del self.tickets[ticket.id]
        self._leave_line(ticket)
        if ticket.task:
            ticket.task.cancel()
        if (ticket.outcome.cancelled() or not ticket.outcome.exception()) and ticket.fault:
            self._last_trouble = None

    def _leave_line(self, ticket: Ticket[Any]) -> None:
        lines = self._lines[ticket.priority]
        lines[ticket.turn].pop(ticket, None)
        if not lines[ticket.turn]:
            del lines[ticket.turn]


class _Durations:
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


def _slots_of(ticket: Ticket[Any]) -> Slots:
    return ticket.attempt.slots if ticket.attempt else {}
