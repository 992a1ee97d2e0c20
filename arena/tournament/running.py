"""Running a tournament: stage after stage, exactly the games that the store does not have yet."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Awaitable, Callable, Container, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from arena.execution.job import GameJob, LoadCheck
from arena.execution.lanes import for_each, in_batches
from arena.execution.queue import JobQueue
from arena.execution.ticket import Attempt, Ticket
from arena.llm.spending import Spending
from arena.packages.source import BotSource
from arena.records.log_writer import LogWriter
from arena.records.record import GameRecord
from arena.storage.store import Store
from arena.storage.writer import BatchWriter
from arena.tournament import formats
from arena.tournament.plan import MAX_GAMES, Plan
from arena.tournament.schedule import Schedule
from arena.tournament.stages import Stage
from arena.tournament.stored import StoredTournament

_GATHER_SECONDS = 0.1

Needed = Callable[[StoredTournament], int]
"""Tells how many more games a match is sure to need, taken in order. It may block."""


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


async def check_loading(plan: Plan, queue: JobQueue, observer: Observer) -> Plan:
    """Load each bot once. Returns the plan with what was found."""

    async def checked(bot: BotSource) -> BotSource:
        if bot.is_model:
            return bot
        cause = await queue.run(plan.job(LoadCheck, [bot], seed=plan.rules.seed))
        if cause:
            observer.on_load_failure(bot.name, cause)
        return replace(bot, is_proven=not cause, fault=cause)

    return plan.model_copy(update={"bots": await for_each(queue, checked, plan.bots)})


def next_stage(store: Store, tournament: int) -> Stage | None:
    """Pair what comes next. For a large Swiss that takes seconds."""
    stored = StoredTournament(store, tournament)
    return stored.plan.next_stage([each.stage for each in stored.stages()], stored.outcomes())


async def schedules(
    stored: StoredTournament,
    plan: Plan,
    finished: Container[int],
    pair: Callable[[], Awaitable[Stage | None]],
) -> AsyncIterator[Schedule]:
    """Yield each stage's missing games, which must be stored before the next is asked for.

    `pair` calls `next_stage` off the event loop. After the last stage, the tournament is finished.
    """
    stages = await asyncio.to_thread(stored.stages)
    for number in itertools.count():
        if number == len(stages):
            if (new := await pair()) is None:
                break
            stages.append(await asyncio.to_thread(stored.add_stage, number, new))
        yield Schedule(plan, stored.id, number, *stages[number], finished)
    await asyncio.to_thread(stored.finish)


class TournamentRun:
    """Has a command's queue play what a stored tournament is missing."""

    def __init__(self, stored: StoredTournament, observer: Observer, **terms: Any) -> None:
        """Bring the tournament's log up to date, which blocks. `terms` are fields of a Ticket."""
        self._terms = {"turn": f"tournament {stored.id}"} | terms
        self._stored = stored
        self._observer = observer
        self._already_finished = stored.store.tournaments.seeds(stored.id)
        self.finished = len(self._already_finished)
        self._planned = formats.planned_games(stored.plan.rules, stored.plan.names)
        self._spending = None
        if stored.plan.models and stored.plan.kind.plays_models:
            self._spending = Spending(stored.store, f"t{stored.id}", stored.plan.token_limit)
        log = LogWriter(Path(stored.plan.log)) if stored.plan.log else None
        if log and self._already_finished:
            logged = log.game_ids(stored.id, self._already_finished)
            missing = sorted(self._already_finished.keys() - logged)
            log.append(map(stored.store.games.log_line, missing))
        self._writer = BatchWriter[GameRecord](
            partial(stored.store.games.add, log=log),
            gather_seconds=_GATHER_SECONDS,
            on_written=self._on_saved,
        )

    async def check_and_run(self, queue: JobQueue) -> None:
        """Find out which bots load, and play to the end."""
        plan = self._stored.plan
        # Between two bots, the first game shows a wrong key or model just as soon.
        if self._spending and len(plan.bots) > 2:
            for bot in plan.models:
                check = partial(self._spending.check, bot, plan.clocks[bot.name] / 1000)
                await queue.result(Ticket(bot.name, partial(Attempt, check)))
        await self.run(queue, await check_loading(plan, queue, self._observer))

    async def run(self, queue: JobQueue, plan: Plan, needed: Needed | None = None) -> None:
        """Play to the end, or a match as far as it is `needed`.

        `plan` is the stored one, perhaps with what `check_loading` found.
        """
        stored, scheduled = self._stored, 0
        pair = partial(asyncio.to_thread, next_stage, stored.store, stored.id)
        async for schedule in schedules(stored, plan, self._already_finished, pair):
            self._observer.on_stage(schedule.games.start)
            scheduled += len(schedule.games)
            self._planned = max(self._planned, scheduled)
            self._observer.on_progress(self.finished, self._planned)
            if needed is None:
                await self._play(queue, schedule)
            # Only games that are sure to be needed start, so the order of their ends is no matter.
            while needed and (more := await asyncio.to_thread(needed, stored)):
                await self._play(queue, schedule, more)
        if self._spending:
            await asyncio.to_thread(self._spending.forget)

    async def _play(self, queue: JobQueue, schedule: Schedule, left: int = MAX_GAMES) -> None:
        def take(lane: int, most: int) -> list[GameJob]:
            nonlocal left
            if not left or self._observer.has_seen_enough():
                return []
            jobs = schedule.take(lane, min(most, left))
            left -= len(jobs)
            return (
                [replace(job, spending=self._spending) for job in jobs] if self._spending else jobs
            )

        try:
            await in_batches(queue, take, self._writer.add, **self._terms)
        finally:
            await self._writer.flush()

    def _on_saved(self, records: Sequence[GameRecord]) -> None:
        self.finished += len(records)
        self._observer.on_saved(records)
        self._observer.on_progress(self.finished, self._planned)
