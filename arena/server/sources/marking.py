"""A marking that staff start on the site. It is made as by `arena grade`, in the server's queue."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Literal

from pydantic import BaseModel

from arena.common.errors import ArenaError
from arena.competition.settings import Competition
from arena.execution.ticket import Priority
from arena.marking.basis import settings_now
from arena.marking.gathering import gathered
from arena.marking.grading import Estimate, Grading, GradingObserver
from arena.marking.withheld import hold_copies
from arena.packages import cache
from arena.protocol.refusal import Refusal
from arena.records.record import GameRecord
from arena.server.background import Tasks, log
from arena.server.resources import ServerResources
from arena.storage.store import Store


class MarkingEstimate(BaseModel):
    """What a marking would have to play if it started now."""

    milestone: str
    teams: int
    """Those with a bot."""
    games: int
    """At most: a match ends once its points are settled."""
    seconds: float
    about: str


class MarkingProgress(BaseModel, json_schema_serialization_defaults_required=True):
    """How far the marking has come that was last started on the site."""

    state: Literal["running", "finished", "stopped", "failed"] = "running"
    estimate: MarkingEstimate
    started_at: str
    teams_done: int = 0
    games: int = 0
    marking: int | None = None
    """Its number, once it is finished."""
    problem: str | None = None


class _Counter(GradingObserver):
    def __init__(self, progress: MarkingProgress) -> None:
        self._progress = progress

    def on_team_done(self) -> None:
        self._progress.teams_done += 1

    def on_saved(self, records: Sequence[GameRecord]) -> None:
        self._progress.games += len(records)


class Markings:
    """Estimates, starts and stops a competition's markings, one at a time."""

    def __init__(self, resources: ServerResources, competition: Competition) -> None:
        self.progress: MarkingProgress | None = None
        self.listeners: list[Callable[[str], None]] = []
        """Each is called with a milestone's name after a release, or after points are entered."""
        self.changing = asyncio.Lock()
        """Held by whatever checks the marks and then adds a row."""
        self._resources = resources
        self._competition = competition
        self._tasks = Tasks()
        self._task: asyncio.Task[None] | None = None
        self._starting = asyncio.Lock()

    async def estimate(self, milestone: str | None) -> MarkingEstimate:
        resources = self._resources
        if self.progress and self.progress.state == "running":
            raise Refusal("under_way", "A marking is being played already.")
        if why := resources.settings.no_sandbox:
            raise ArenaError(f"This server cannot run the teams' code. {why}")
        worker = resources.workers.marking
        name, teams, estimate = await worker.call(_estimate, self._competition, milestone)
        at_once = max(1, resources.queue.executor.concurrency)
        return MarkingEstimate(
            milestone=name,
            teams=teams,
            games=estimate.games,
            seconds=round(estimate.core_seconds / at_once, 1),
            about=estimate.describe(at_once),
        )

    async def start(self, milestone: str | None, author: str) -> MarkingProgress:
        async with self._starting:
            estimate = await self.estimate(milestone)
            now = self._resources.clock.timestamp()
            self.progress = progress = MarkingProgress(estimate=estimate, started_at=now)
            self._task = self._tasks.start(self._see_through(progress, author))
        return progress

    async def stop(self) -> MarkingProgress:
        """Stop the marking. Its games so far are kept for the next."""
        if not (self._task and self.progress and self.progress.state == "running"):
            raise ArenaError("No marking is being played.")
        if not self._task.cancelling():
            self._task.cancel()
        await asyncio.wait([self._task])
        return self.progress

    async def close(self) -> None:
        await self._tasks.close()

    async def _see_through(self, progress: MarkingProgress, author: str) -> None:
        try:
            progress.marking = await self._mark(progress, author)
            progress.state = "finished"
        except asyncio.CancelledError:
            progress.state = "stopped"
            raise
        except ArenaError as error:
            progress.state, progress.problem = "failed", str(error)
        except Exception:
            log.exception("A marking failed.")
            progress.state, progress.problem = "failed", "The server has a bug. See its output."

    async def _mark(self, progress: MarkingProgress, author: str) -> int:
        resources, competition = self._resources, self._competition
        milestone = progress.estimate.milestone
        # Unpacking and the solver would hold the GIL here. The cache and the store keep their work.
        await resources.workers.marking.call(_get_ready, competition, milestone)
        # One thread, so that a stop cannot overtake the taking of the lock.
        thread, held, loop = ThreadPoolExecutor(1), ExitStack(), asyncio.get_running_loop()

        def begin() -> Grading:
            observer = _Counter(progress)
            grading = held.enter_context(
                _grading(resources.store, competition, milestone, observer)
            )
            grading.get_ready()
            return grading

        try:
            grading = await loop.run_in_executor(thread, begin)
            # It takes turns with the ladder and with practice matches, and holds up nothing else.
            grading.games.ticket_terms = {
                "priority": Priority.LADDER,
                "turn": f"marking {competition.id}",
                "competition": competition.id,
            }
            with cache.holding():
                await grading.play(resources.queue)
            file = str(competition.file.resolve()) if competition.file else None
            recording = partial(grading.record, marked_by=author, file=file)
            return (await loop.run_in_executor(thread, recording)).number
        finally:
            closing = loop.run_in_executor(thread, held.close)
            thread.shutdown(wait=False)
            await asyncio.shield(closing)


@contextmanager
def _grading(
    store: Store, competition: Competition, name: str | None, observer: GradingObserver
) -> Iterator[Grading]:
    settings = settings_now(competition)
    milestone = settings.milestone(name)
    if not milestone.marks:
        raise ArenaError("The competition's file has no rubric for this, so nothing can be marked.")
    gathering = gathered(settings, milestone, [], store.location, [], sandbox=True, on_wait=_refuse)
    with cache.holding(), gathering as (own, entrants):
        hold_copies(own, settings, entrants, {})
        grading = Grading(own, settings, milestone, entrants, observer)
        with grading.games.snapshots:
            yield grading


def _refuse() -> None:
    raise Refusal("under_way", "Another marking is using this store. Try again once it is over.")


def _estimate(
    store: Store, competition: Competition, milestone: str | None
) -> tuple[str, int, Estimate]:
    with _grading(store, competition, milestone, GradingObserver()) as grading:
        return grading.games.milestone.name, len(grading.bots), grading.estimate()


def _get_ready(store: Store, competition: Competition, milestone: str) -> None:
    with _grading(store, competition, milestone, GradingObserver()) as grading:
        grading.get_ready()
