"""The executor that runs jobs on a Dask cluster."""

import asyncio
import pickle
import secrets
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any, Self

from arena.common.errors import ArenaError, ArenaFault
from arena.execution.cluster import file_sets, task
from arena.execution.cluster.connection import ClusterConnection, first_line
from arena.execution.cluster.file_sets import BotFiles, FileSet
from arena.execution.cluster.machines import Machine, best_for
from arena.execution.executor import Executor, Watcher
from arena.execution.job import Job, LoadCheck, Result
from arena.execution.slots import BUILDS, GAMES, RUNS, Slots, slots_for
from arena.execution.worker import WorkerFailed
from arena.packages.source import BotSource
from arena.runner.preparation.build import BUILD_SECONDS
from arena.runner.preparation.install import INSTALL_SECONDS

_COMMAND_PATIENCE_SECONDS = 60
_MOST_MOVES = 2000
_UNTIMED_MOVE_MS = 10_000
"""Far more than a level takes on average."""

_Packers = dict[FileSet, Callable[[], bytes]]


class ClusterExecutor(Executor):
    """Gives each batch of jobs to a worker that is fit for it. It works inside its context.

    A command keeps two batches at each thread, and gives up on a cluster that cannot be used. A
    server sends a job only when a thread is free, hears its moves, and waits for better times.
    """

    batch_seconds = 1.0

    def __init__(
        self,
        address: str,
        concurrency: int | None,
        *,
        needs_sandbox: bool,
        on_notice: Callable[[str], None],
        for_server: bool = False,
    ) -> None:
        super().__init__(0)
        self._most = concurrency
        self._for_server = for_server
        self._run = secrets.token_hex(8)
        self._connection = ClusterConnection(
            address, needs_sandbox, self._subscribe, self._on_change, on_notice
        )
        self._changed = asyncio.Event()
        self._usable_at = monotonic()
        self._watchers: dict[int, Watcher] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        await self._connection.connect()
        self._looking = asyncio.create_task(self._connection.keep_looking())
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)
        for each in (self._looking, *self._tasks):
            each.cancel()
        await asyncio.wait([self._looking])
        await self._connection.close()

    @property
    def machines(self) -> list[Machine]:
        return list(self._connection.machines.values())

    @property
    def fault(self) -> str | None:
        """Why no job can run just now, unless it is only that no worker has joined."""
        machines = self.machines
        is_hopeless = machines and all(each.problem for each in machines)
        return self._connection.fault or (machines[0].problem if is_hopeless else None)

    def slots_for(self, bots: Sequence[BotSource], pool: str = GAMES) -> Slots:
        # There are only the threads, of which builds and the editor's runs get half at most.
        share = {pool: max(1, self.concurrency // 2)} if pool in (BUILDS, RUNS) else {}
        return slots_for(bots, GAMES, self.concurrency) | share

    async def run(
        self, jobs: Sequence[Job[Result]], watcher: Watcher | None = None
    ) -> list[Result]:
        batch, packers = await asyncio.to_thread(self._batch_of, jobs)
        machine = await self._machine_for(packers)
        machine.jobs += 1
        if watcher:
            self._watchers[jobs[0].spec.id] = watcher
        work = asyncio.create_task(self._run_on(machine, batch, packers))
        lost = asyncio.create_task(machine.lost.wait())
        try:
            limit = _longest_seconds(jobs)
            await asyncio.wait((work, lost), timeout=limit, return_when="FIRST_COMPLETED")
            if not work.done() or work.cancelled():
                raise WorkerFailed(f"The worker {machine.address} was lost, or stopped answering.")
            return work.result()
        except ArenaFault:
            machine.file_sets.clear()  # in case it has lost them
            await self._changed.wait()  # the next try must know if it, or the scheduler, has gone
            raise
        finally:
            machine.jobs -= 1
            self._watchers.pop(jobs[0].spec.id, None)
            work.cancel()
            lost.cancel()

    def _batch_of(self, jobs: Sequence[Job[Any]]) -> tuple[task.Batch, _Packers]:
        spec, bots = jobs[0].spec, [bot for bot in jobs[0].bots if bot.top and not bot.fault]
        found = {bot.name: file_sets.files_of(bot) for bot in bots}
        bot_files = {name: each for name, each in found.items() if isinstance(each, BotFiles)}
        packers: _Packers = {
            p: partial(file_sets.pack_asset, spec, p) for p in file_sets.assets_of(spec)
        }
        packers |= {
            bot_files[b.name].file_set: partial(file_sets.pack_bot, b)
            for b in bots
            if b.name in bot_files
        }

        def checked(bot: BotSource) -> BotSource:
            return replace(bot, fault=why) if isinstance(why := found.get(bot.name), str) else bot

        jobs = [replace(job, bots=tuple(map(checked, job.bots))) for job in jobs]
        return task.Batch(self._run, jobs, bot_files, self._for_server), packers

    async def _machine_for(self, packers: _Packers) -> Machine:
        while not (machine := best_for(packers, self.machines)):
            if self._for_server:
                raise WorkerFailed("The cluster has no worker just now.")
            is_late = monotonic() - self._usable_at > _COMMAND_PATIENCE_SECONDS
            if self.fault and (self.machines or is_late):
                raise ArenaError(self.fault)
            await self._changed.wait()
        return machine

    async def _run_on(self, machine: Machine, batch: task.Batch, packers: _Packers) -> list[Any]:
        client, key, future = self._connection.client, f"games-{secrets.token_hex(8)}", None
        try:
            for file_set, pack in packers.items():
                if file_set not in machine.file_sets:
                    machine.file_sets[file_set] = self._start(self._send(machine, file_set, pack))
                await asyncio.shield(machine.file_sets[file_set])
            arguments = task.run_batch, key, pickle.dumps(batch)
            future = client.submit(*arguments, key=f"{key}-task", workers=[machine.address])
            outcome = pickle.loads(await future)
        except asyncio.CancelledError:
            if future and not machine.lost.is_set():
                self._start(client.run(task.call_off, key, workers=[machine.address]))
            raise
        except Exception as error:
            raise WorkerFailed(
                f"The worker {machine.address} failed: {first_line(error)}"
            ) from error
        finally:
            if future:
                future.release()
        if isinstance(outcome, ArenaError):
            raise outcome
        return list(outcome)

    async def _send(self, machine: Machine, file_set: FileSet, pack: Callable[[], bytes]) -> None:
        """Send files, unless they are there from an earlier day. The scheduler keeps no copy."""
        run = partial(
            self._connection.client.run, task.receive, file_set, workers=[machine.address]
        )
        if not (await run(None))[machine.address]:
            await run(await asyncio.to_thread(pack))

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def forget(done: asyncio.Task[None]) -> None:
            self._tasks.discard(done)
            with suppress(asyncio.CancelledError):
                done.exception()  # whoever needs it has awaited it

        self._tasks.add(started := asyncio.create_task(work))
        started.add_done_callback(forget)
        return started

    def _subscribe(self, client: Any) -> None:
        def on_event(event: tuple[float, bytes]) -> None:
            for game, frozen in pickle.loads(event[1]).items():
                if watcher := self._watchers.get(game):
                    watcher.on_news(frozen)

        client.subscribe_topic(self._run, on_event)

    def _on_change(self) -> None:
        threads = sum(each.threads for each in self.machines if each.is_fit)
        if self._for_server:
            self.concurrency = min(threads, self._most or threads)
        else:
            self.concurrency = self._most or max(1, 2 * threads)
        if not self.fault:
            self._usable_at = monotonic()
        self._changed.set()
        self._changed.clear()


def _longest_seconds(jobs: Sequence[Job[Any]]) -> float:
    """Return a time that only a hanging worker exceeds, since workers hold every deadline."""
    spec = jobs[0].spec
    clocks = (
        _UNTIMED_MOVE_MS if player.is_untimed else player.move_ms or spec.settings["move_ms"]
        for player in spec.players
    )
    move_ms = max(clocks) + spec.settings.get("grace_ms", 0)
    game_ms = 4 * spec.start_ms + _MOST_MOVES * move_ms * (not isinstance(jobs[0], LoadCheck))
    # Twice, since it may first have to wait for another batch on its thread.
    return float(2 * (2 * (BUILD_SECONDS + INSTALL_SECONDS) + len(jobs) * game_ms / 1000))
