"""What the queue is given: a ticket for each job, and sources that make tickets on demand."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from typing import Any, Generic, Protocol

from arena.common.errors import ArenaError
from arena.execution.job import Result
from arena.execution.slots import Slots


class Priority(IntEnum):
    """Who gets a free slot first."""

    EDITOR = 0
    CHECK = 1
    TOURNAMENT = 2
    CHALLENGE = 3
    LADDER = 4
    """Practice matches too."""


class JobCancelled(ArenaError):
    """A job was taken out of the queue before it had a result."""


@dataclass(frozen=True)
class Attempt(Generic[Result]):
    """One try at a job: how it starts, and the slots that it holds until it ends."""

    start: Callable[[], Awaitable[Result]]
    slots: Slots = field(default_factory=dict)
    slow_slots: Slots | None = None
    """What it holds instead once it has run for a while, so that quick jobs can get by."""
    kind: str = ""
    """Jobs of one kind take about as long as each other. With none, it is not timed."""


@dataclass(eq=False)
class Ticket(Generic[Result]):
    """A job's place in the queue, from when it is added until it has an outcome."""

    title: str
    offer: Callable[[], Attempt[Result] | None]
    """Asked whenever the job might start. It gives None while a player is busy or away, and
    raises JobCancelled if the job is no longer wanted."""
    _: KW_ONLY
    priority: Priority = Priority.TOURNAMENT
    turn: str = ""
    """The team, tournament or ladder whose turn it uses up."""
    competition: int | None = None
    is_kept: bool = False
    """Whether it outlasts any trouble of the arena's. Other jobs give up after a few attempts."""
    is_outbound: bool = False
    """Whether it waits for somebody else's server. It then rests longer, and its trouble is not
    the arena's."""

    # The rest is the queue's to set.
    outcome: asyncio.Future[Result] = field(default_factory=asyncio.Future, init=False)
    id: int = field(default=0, init=False)
    since: float = field(default=0, init=False)
    """When it began to wait, or to run."""
    attempt: Attempt[Result] | None = field(default=None, init=False)
    """The latest that was offered."""
    task: asyncio.Future[Result] | None = field(default=None, init=False)
    """Set while it runs."""
    why_cancelled: str | None = field(default=None, init=False)
    failures: int = field(default=0, init=False)
    starvations: int = field(default=0, init=False)
    """Those of its failures that only mean a busy machine, and use up no attempt."""
    fault: str | None = field(default=None, init=False)
    """Why it is held up, once it has failed twice. One failure is often a passing thing."""
    rests_until: float = field(default=0, init=False)


class Source(Protocol):
    """Work that is decided only when there is room for it, as the ladder's pairs are."""

    priority: Priority
    turn: str

    def due(self) -> Iterable[Ticket[Any]]:
        """Yield the jobs to start now. Each has started before the next is asked for."""
