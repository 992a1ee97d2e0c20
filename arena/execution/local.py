"""The executors of this machine: on this event loop, or in workers that each have a loop."""

import asyncio
import gc
import math
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from arena.common.errors import BotFailure
from arena.common.importing import ALLOCATIONS_PER_COLLECTION
from arena.execution.check_game import CheckJob, CheckWatcher, Observed
from arena.execution.executor import Executor, Watcher
from arena.execution.job import (
    GameJob,
    Job,
    LoadCheck,
    Result,
    require_fair,
)
from arena.execution.load_check import why_not_loading
from arena.execution.local_bot import LocalBot
from arena.execution.process_pool import ProcessPool, give_cores
from arena.execution.short_game import Checked, UploadCheck, play_short_game
from arena.execution.worker import Worker
from arena.games import find_game
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.referee.clock import FairClock
from arena.referee.feed import GameFeed
from arena.referee.player import GameSpec, Player, StandIn
from arena.referee.referee import Referee
from arena.runner.launcher import Launcher

if TYPE_CHECKING:
    from arena.llm.players import PaidGame

GAMES_PER_LOOP = 4
_LEAST_IDLE_PROCESSES = 8


class LocalExecutor(Executor):
    """Starts bots on this machine and referees their games. It works inside its context."""

    def __init__(self, concurrency: int = 1, *, keeps_sandboxes: bool = True) -> None:
        super().__init__(concurrency)
        self.feeds: dict[int, GameFeed] = {}
        """Of the games in play, by their ids."""
        self._keeps_sandboxes = keeps_sandboxes

    async def __aenter__(self) -> Self:
        # Collections that visit every loaded module were a fifth of a move's cost, and long stalls.
        gc.freeze()
        gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
        async with AsyncExitStack() as stack:
            self.clock = FairClock()
            self._launcher = launcher = await stack.enter_async_context(Launcher())
            most_idle = max(_LEAST_IDLE_PROCESSES, 2 * self.concurrency)
            self._pool = ProcessPool(launcher, most_idle, self._keeps_sandboxes)
            stack.push_async_callback(self._pool.close)
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    async def run(
        self, jobs: Sequence[Job[Result]], watcher: Watcher | None = None
    ) -> list[Result]:
        ways: dict[type, Any] = {
            GameJob: partial(self._play, watcher=watcher),
            CheckJob: self._play_observed,
            LoadCheck: self._check_loading,
            UploadCheck: self._check_upload,
        }
        return [await ways[type(job)](job) for job in jobs]

    async def _play(self, job: Job[Any], watcher: Watcher | None) -> GameRecord:
        present = job.present
        await _prepare(job.spec)
        if job.spec.puzzle_seat is not None:
            present = {1 - job.spec.puzzle_seat: StandIn()}
        paid = await _paid_game(job)
        if paid:
            models = {seat: paid.player(bot) for seat, bot in enumerate(job.bots) if bot.is_model}
            present = {**models, **present}
        async with AsyncExitStack() as stack:
            stack.enter_context(self.clock)
            players = await self._players(job.bots, present, stack)
            local = [player for player in players if isinstance(player, LocalBot)]
            in_turn = await give_cores(local, stack)
            spec = paid.spec if paid else job.spec
            referee = Referee(spec, players, self.clock, loads_in_turn=in_turn)
            feed = self.feeds[job.spec.id] = GameFeed(
                find_game(job.spec.game), referee.state, referee.moves
            )
            stack.callback(self.feeds.pop, job.spec.id, None)
            referee.on_move = partial(_on_move, feed, watcher)
            if watcher:
                watcher.on_referee(referee)
                watcher.on_news(feed)
            record = await (paid.play(referee) if paid else referee.play())
            for bot in local:
                await bot.complete(record, players.index(bot))
            require_fair(job, record)
            return record

    async def _play_observed(self, job: CheckJob) -> Observed:
        record = await self._play(job, watcher := CheckWatcher(job))
        return Observed(record, watcher.hints, watcher.told_ms)

    @asynccontextmanager
    async def borrow(self, source: BotSource) -> AsyncIterator[LocalBot]:
        """Lend a process of this bot, for something other than a game that is refereed here."""
        async with AsyncExitStack() as stack:
            stack.enter_context(self.clock)
            bot = await stack.enter_async_context(self._pool.borrow(source))
            await give_cores([bot], stack)
            yield bot

    async def _check_loading(self, job: LoadCheck) -> str | None:
        [source] = job.bots
        if source.fault:
            return source.fault
        await _prepare(job.spec)
        try:
            async with self.borrow(source) as bot:
                return await why_not_loading(bot, job.spec, self.clock)
        except BotFailure as failure:
            return str(failure)

    async def _check_upload(self, job: UploadCheck) -> Checked:
        bot, build_log = job.bots[0], None
        if bot.build and not bot.fault:
            try:
                build_log = (await self._launcher.prepare(bot)).build_log
            except BotFailure as failure:
                return Checked(str(failure))
        return (await play_short_game(job, self._play))._replace(build_log=build_log)

    async def _players(
        self, bots: Sequence[BotSource], present: Mapping[int, Player], stack: AsyncExitStack
    ) -> list[Player]:
        async def player_for(seat: int, bot: BotSource) -> Player:
            if seat in present:
                return present[seat]
            if bot.fault:
                return StandIn("crash", bot.fault)
            if bot.is_proven and bots[1 - seat].fault:
                return StandIn()
            try:
                return await stack.enter_async_context(self._pool.borrow(bot))
            except BotFailure as failure:
                return StandIn("crash", str(failure))

        players = await asyncio.gather(*map(player_for, (0, 1), bots), return_exceptions=True)
        for player in players:
            if isinstance(player, BaseException):
                raise player
        return [player for player in players if not isinstance(player, BaseException)]


class WorkerExecutor(Executor):
    """Passes each job to a worker's LocalExecutor, for more cores than one loop can feed."""

    def __init__(self, concurrency: int, cores: int) -> None:
        super().__init__(concurrency)
        count = math.ceil(min(concurrency, cores) / GAMES_PER_LOOP)
        open_executor = partial(LocalExecutor, math.ceil(concurrency / count))
        self.workers = [Worker(open_executor) for _ in range(count)]

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*(worker.close() for worker in self.workers))

    async def run(
        self, jobs: Sequence[Job[Result]], watcher: Watcher | None = None
    ) -> list[Result]:
        # The least busy is mostly the one that has just played these bots, and has their processes.
        worker = min(self.workers, key=lambda each: len(each.calls))
        return await worker.call(LocalExecutor.run, jobs)


def _on_move(feed: GameFeed, watcher: Watcher | None) -> None:
    feed.note_move()
    if watcher:
        watcher.on_news(feed)


async def _paid_game(job: Job[Any]) -> "PaidGame | None":
    if not (job.spending and any(bot.is_model for bot in job.bots)):
        return None
    from arena.llm.players import PaidGame  # few runs need its libraries

    return await PaidGame.open(job.spec, job.spending)


async def _prepare(spec: GameSpec) -> None:
    game = find_game(spec.game)
    if game.assets(spec.settings):
        await asyncio.to_thread(game.prepare, spec.settings)
