"""Running a tournament: stage after stage, exactly the games that the store does not have yet."""

import asyncio
import itertools
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from arena.execution.executor import Executor, failing_together, run_together
from arena.execution.job import LoadCheck
from arena.execution.worker import Worker
from arena.packages.source import BotSource
from arena.records.log_writer import LogWriter
from arena.records.record import GameRecord
from arena.storage.store import Store
from arena.storage.writer import BatchWriter
from arena.tournament import formats
from arena.tournament.plan import Plan
from arena.tournament.schedule import Schedule
from arena.tournament.stages import Stage
from arena.tournament.stored import StoredTournament

_MAX_BATCH = 200
_GATHER_SECONDS = 0.1
_RECOUNT_LANES_SECONDS = 2


class Observer:
    """Told how a tournament goes, on the event loop."""

    def on_load_failure(self, name: str, cause: str) -> None:
        pass

    def on_stage(self, first_game: int) -> None:
        pass

    def on_progress(self, finished: int, planned: int) -> None:
        pass

    def on_saved(self, records: Sequence[GameRecord]) -> None:
        pass

    def has_seen_enough(self) -> bool:
        """Whether to end the tournament with the games that are under way."""
        return False


async def check_loading(plan: Plan, executor: Executor, observer: Observer) -> Plan:
    """Load each bot once. Returns the plan with what was found."""

    async def checked(bot: BotSource) -> BotSource:
        cause = await executor.run(plan.job(LoadCheck, [bot], seed=plan.rules.seed))
        if cause:
            observer.on_load_failure(bot.name, cause)
        return replace(bot, is_proven=not cause, fault=cause)

    return plan.model_copy(update={"bots": await run_together(map(checked, plan.bots))})


def next_stage(store: Store, tournament: int) -> Stage | None:
    """Pair what comes next. For a large Swiss that takes seconds."""
    stored = StoredTournament(store, tournament)
    return stored.plan.next_stage([each.stage for each in stored.stages()], stored.outcomes())


class TournamentRun:
    """Has an executor play what a stored tournament is missing."""

    def __init__(self, stored: StoredTournament, observer: Observer) -> None:
        """Blocks on the disk, and brings the tournament's log up to date with the store."""
        self._stored = stored
        self._observer = observer
        self._already_finished = stored.store.tournaments.seeds(stored.id)
        self.finished = len(self._already_finished)
        self._planned = formats.planned_games(stored.plan.rules, stored.plan.names)
        log = LogWriter(Path(stored.plan.log)) if stored.plan.log else None
        if log and self._already_finished:
            logged = log.game_ids(stored.id, self._already_finished)
            missing = sorted(self._already_finished.keys() - logged)
            log.append(map(stored.store.games.log_line, missing))
        self._writer = BatchWriter[GameRecord, None](
            partial(stored.store.games.add, log=log),
            gather_seconds=_GATHER_SECONDS,
            on_written=self._on_saved,
        )

    async def run(
        self,
        executor: Executor,
        plan: Plan,
        worker: Worker[Store] | None = None,
        *,
        lanes: int | None = None,
    ) -> None:
        """`plan` is the stored one, perhaps with what `check_loading` found.

        On a server, a `worker` does the pairing, which would otherwise hold the GIL.
        `lanes` sets how many games it plays at once, where many share the executor.
        """
        stored, scheduled = self._stored, 0
        stages = await asyncio.to_thread(stored.stages)
        for number in itertools.count():
            if number == len(stages):
                new = await (
                    worker.call(next_stage, stored.id)
                    if worker
                    else asyncio.to_thread(next_stage, stored.store, stored.id)
                )
                if new is None:
                    break
                stages.append(await asyncio.to_thread(stored.add_stage, number, new))
            stage, first_game = stages[number]
            self._observer.on_stage(first_game)
            scheduled += sum(pairing.games for pairing in stage.pairings)
            self._planned = max(self._planned, scheduled)
            self._observer.on_progress(self.finished, self._planned)
            schedule = Schedule(plan, stored.id, number, stage, first_game, self._already_finished)
            try:
                await self._play(executor, schedule, lanes)
            finally:
                await self._writer.flush()
        await asyncio.to_thread(stored.finish)

    async def _play(self, executor: Executor, schedule: Schedule, lanes: int | None) -> None:
        """Keep the executor supplied, with as many lanes as it has room for just now."""
        handed_out = asyncio.Event()

        async def run_lane(lane: int) -> None:
            size = 1
            while not self._observer.has_seen_enough() and (jobs := schedule.take(lane, size)):
                began = time.monotonic()
                records = await executor.run_batch(jobs)
                if not executor.commits:
                    await self._writer.add(records)
                is_quick = time.monotonic() - began < executor.batch_seconds
                size = min(size * 2, _MAX_BATCH) if is_quick else max(size // 2, 1)
            handed_out.set()

        async with failing_together() as group:
            started = 0
            while not handed_out.is_set():  # a cluster may grow
                room = lanes or await executor.capacity(len(self._stored.plan.bots))
                for lane in range(started, room):
                    group.create_task(run_lane(lane))
                    started += 1
                with suppress(TimeoutError):
                    await asyncio.wait_for(handed_out.wait(), _RECOUNT_LANES_SECONDS)

    def _on_saved(self, records: Sequence[GameRecord]) -> None:
        self.finished += len(records)
        self._observer.on_saved(records)
        self._observer.on_progress(self.finished, self._planned)
