"""Worker processes, each with an event loop of its own, for more cores than one loop can feed."""

import asyncio
import itertools
import math
import subprocess
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from pydantic import TypeAdapter

from arena.errors import ArenaError
from arena.records.record import GameRecord
from arena.runner.spawning import detached, python_command
from arena.tournament.schedule import Job

LANES_PER_LOOP = 4
JOB = TypeAdapter(Job)
_ATTEMPTS = 3
_EXIT_SECONDS = 10


class WorkerLost(ArenaError):
    """A worker process died, which counts against no bot."""


class Workers:
    """A Executor. `submit` may be called from any thread."""

    batch_seconds = 0.0

    def __init__(self, lanes: int, cores: int) -> None:
        self._lanes = lanes
        self._count = math.ceil(min(lanes, cores) / LANES_PER_LOOP)
        self._workers: dict[int, _Worker] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        for worker in self._workers.values():
            worker.dismiss()
        for worker in self._workers.values():
            worker.wait()

    async def lanes(self) -> int:
        return self._lanes

    async def play(self, lane: int, jobs: Sequence[Job]) -> list[GameRecord]:
        return [GameRecord.model_validate_json(await self._play(lane, job)) for job in jobs]

    def submit(self, lane: int, job: Job) -> Future[bytes]:
        """The future log line of the game."""
        with self._lock:
            number = lane % self._count
            if number not in self._workers or self._workers[number].is_lost:
                self._workers[number] = _Worker()
            return self._workers[number].submit(job)

    async def _play(self, lane: int, job: Job) -> bytes:
        for _ in range(_ATTEMPTS - 1):
            with suppress(WorkerLost):
                return await asyncio.wrap_future(self.submit(lane, job))
        return await asyncio.wrap_future(self.submit(lane, job))


class _Worker:
    """Sends `TICKET JOB` lines, and gets `TICKET ok RECORD` or `TICKET error MESSAGE` back."""

    def __init__(self) -> None:
        self.is_lost = False
        self._tickets = itertools.count()
        self._open: dict[int, Future[bytes]] = {}
        self._lock = threading.Lock()
        try:
            self._process = subprocess.Popen(
                python_command("arena.tournament.worker"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                **detached(),
            )
        except OSError as error:
            raise WorkerLost(f"Cannot start a worker process: {error}.") from error
        self._reader = threading.Thread(target=self._read_answers, daemon=True)
        self._reader.start()

    def submit(self, job: Job) -> Future[bytes]:
        assert self._process.stdin is not None
        future: Future[bytes] = Future()
        future.set_running_or_notify_cancel()
        ticket = next(self._tickets)
        with self._lock:
            self._open[ticket] = future
        with suppress(OSError, ValueError):
            self._process.stdin.write(b"%d %s\n" % (ticket, JOB.dump_json(job)))
            self._process.stdin.flush()
        if self.is_lost:
            self._fail_open_jobs()
        return future

    def dismiss(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()

    def wait(self) -> None:
        self._reader.join(_EXIT_SECONDS)
        if self._reader.is_alive():
            self._process.kill()

    def _read_answers(self) -> None:
        assert self._process.stdout is not None
        with self._process:
            for line in self._process.stdout:
                if not line.endswith(b"\n"):
                    break
                ticket, status, answer = line[:-1].split(b" ", 2)
                with self._lock:
                    future = self._open.pop(int(ticket))
                if status == b"ok":
                    future.set_result(answer)
                else:
                    future.set_exception(ArenaError(answer.decode()))
            self.is_lost = True
            self._fail_open_jobs()
            self.dismiss()

    def _fail_open_jobs(self) -> None:
        with self._lock:
            lost, self._open = self._open, {}
        for future in lost.values():
            future.set_exception(WorkerLost("A worker process keeps dying. Lower --concurrency."))
