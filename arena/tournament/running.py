"""Running a tournament: stage after stage, exactly the games that the store does not have yet."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from arena.records.log_writer import LogWriter
from arena.records.record import GameRecord
from arena.runner.source import BotSource
from arena.storage.writer import BatchWriter
from arena.tournament import formats
from arena.tournament.executors import Executor
from arena.tournament.plan import Plan
from arena.tournament.schedule import Job, Schedule, job_for
from arena.tournament.stages import Stage
from arena.tournament.stored import StoredStage, StoredTournament

_LOADS_AT_ONCE = 6
"""More than the cores, so that a few bots which hang as they load are waited for together."""
_MAX_BATCH = 200
_GATHER_SECONDS = 0.1
_RECOUNT_LANES_SECONDS = 2


class Observer:
    """Told how a tournament goes, on the event loop."""

    def on_load_failure(self, name: str, cause: str) -> None:
        pass

    def on_progress(self, finished: int, planned: int) -> None:
        pass

    def on_saved(self, records: Sequence[GameRecord]) -> None:
        pass

    def has_seen_enough(self) -> bool:
        """Whether to end the tournament with the games that are under way."""
        return False


async def check_loading(plan: Plan, executor: Executor, observer: Observer) -> Plan:
    """Load each bot once, against an opponent that forfeits. Returns the plan with the findings."""
    bots = list(plan.bots)
    waiting = enumerate(plan.bots)

    async def load_some(lane: int) -> None:
        for index, bot in waiting:
            nobody = replace(bot, name="nobody", fault="There is no opponent.")
            [record] = await executor.play(lane, [job_for(plan, (bot, nobody), 0, plan.rules.seed)])
            bots[index] = _with_findings(bot, record, observer)

    with _first_error():
        async with asyncio.TaskGroup() as group:
            for lane in range(max(_LOADS_AT_ONCE, await executor.lanes())):
                group.create_task(load_some(lane))
    return plan.model_copy(update={"bots": bots})


def _with_findings(bot: BotSource, record: GameRecord, observer: Observer) -> BotSource:
    forfeit = record.result.forfeit_of(0)
    if forfeit is None:
        return replace(bot, is_proven=True)
    cause = forfeit.detail or "It did not load."
    observer.on_load_failure(bot.name, cause)
    return replace(bot, fault=cause)


def next_stage(stored: StoredTournament) -> Stage | None:
    return stored.plan.next_stage([each.stage for each in stored.stages()], stored.outcomes())


class TournamentRun:
    """Plays what a stored tournament is missing, and commits it."""

    def __init__(
        self,
        stored: StoredTournament,
        observer: Observer,
        pair: Callable[[StoredTournament], Stage | None] = next_stage,
        *,
        executor_commits: bool = False,
    ) -> None:
        """Blocks on the disk, and brings the tournament's log up to date with the store.

        A server's executor commits each game itself, before the players hear the result.
        """
        self._stored = stored
        self._observer = observer
        self._pair = pair
        self._already_finished = stored.store.tournaments.seeds(stored.id)
        self.finished = len(self._already_finished)
        self._planned = formats.planned_games(stored.plan.rules, stored.plan.names)
        log = LogWriter(Path(stored.plan.log)) if stored.plan.log else None
        if log and self._already_finished:
            logged = log.game_ids(stored.id, self._already_finished)
            log.append(
                map(stored.store.games.log_line, sorted(self._already_finished.keys() - logged))
            )
        self._writer = BatchWriter[GameRecord, None](
            lambda records: None if executor_commits else stored.store.games.add(records, log),
            gather_seconds=_GATHER_SECONDS,
            on_written=self._on_saved,
        )

    def first_game(self) -> int:
        """The id that the first game has or will have. Blocks on the disk."""
        stages = self._stored.stages()
        if not stages:
            self._add_stage(stages)
        return stages[0].first_game

    async def run(self, executor: Executor, plan: Plan) -> None:
        """`plan` is the stored one, perhaps with what `check_loading` found."""
        stages = await asyncio.to_thread(self._stored.stages)
        scheduled = 0
        for number in itertools.count():
            if number == len(stages) and not await asyncio.to_thread(self._add_stage, stages):
                break
            stage, first_game = stages[number]
            scheduled += sum(pairing.games for pairing in stage.pairings)
            self._planned = max(self._planned, scheduled)
            self._observer.on_progress(self.finished, self._planned)
            schedule = Schedule(
                plan, self._stored.id, number, stage, first_game, self._already_finished
            )
            try:
                await play_all(executor, partial(self._take, schedule), self._writer.add)
            finally:
                await self._writer.flush()
        await asyncio.to_thread(self._stored.finish)

    def _take(self, schedule: Schedule, lane: int, most: int) -> list[Job]:
        return [] if self._observer.has_seen_enough() else schedule.take(lane, most)

    def _add_stage(self, stages: list[StoredStage]) -> bool:
        stage = self._pair(self._stored)
        if stage is not None:
            stages.append(self._stored.add_stage(len(stages), stage))
        return stage is not None

    def _on_saved(self, records: Sequence[GameRecord]) -> None:
        self.finished += len(records)
        self._observer.on_saved(records)
        self._observer.on_progress(self.finished, self._planned)


async def play_all(
    executor: Executor,
    take: Callable[[int, int], Sequence[Job]],
    on_played: Callable[[Sequence[GameRecord]], Awaitable[None]],
) -> None:
    """Keep every lane of the executor busy until `take(lane, most)` has no more jobs."""
    handed_out = asyncio.Event()

    async def run_lane(lane: int) -> None:
        size = 1
        while jobs := take(lane, size):
            began = time.monotonic()
            await on_played(await executor.play(lane, jobs))
            is_quick = time.monotonic() - began < executor.batch_seconds
            size = min(size * 2, _MAX_BATCH) if is_quick else max(size // 2, 1)
        handed_out.set()

    with _first_error():
        async with asyncio.TaskGroup() as group:
            started = 0
            while not handed_out.is_set():  # a cluster may grow
                for lane in range(started, await executor.lanes()):
                    group.create_task(run_lane(lane))
                    started += 1
                with suppress(TimeoutError):
                    async with asyncio.timeout(_RECOUNT_LANES_SECONDS):
                        await handed_out.wait()


@contextmanager
def _first_error() -> Iterator[None]:
    """Lanes tend to fail together, for one cause."""
    try:
        yield
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
