"""The one way to have a function run in another process of the arena's.

A thread would not do: while it ran Python, the loop would queue for the GIL after every send.
"""

import asyncio
import itertools
import os
import pickle
import subprocess
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager, suppress
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from arena.common.errors import ArenaError, ArenaFault
from arena.runner.spawning import detached, python_command, thread_limits

HEADER_BYTES = 8

Context = TypeVar("Context")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class WorkerFailed(ArenaFault):
    """A worker died or has a bug, which counts against no bot."""


class WorkerBusy(ArenaError):
    """A worker has as many calls waiting as it may."""


def as_json(context: Any, read: Callable[..., Any], *arguments: Any, **options: Any) -> str:
    """Return `read`'s model as JSON. Done in a worker, that leaves the loop only to pass it on."""
    return str(read(context, *arguments, **options).model_dump_json())


class Worker(Generic[Context]):
    """A process that starts when it is first called, and again after it has died or idled.

    It opens one context, such as a store, and gives that to each function. Plain functions run
    one after another. Coroutine functions run at the same time, and are cancelled with their call.
    """

    def __init__(
        self,
        open_context: Callable[
            [], AbstractContextManager[Context] | AbstractAsyncContextManager[Context]
        ],
        *,
        max_waiting: int | None = None,
        niceness: int = 0,
        idle_seconds: float | None = None,
    ) -> None:
        self.calls: dict[int, asyncio.Future[Any]] = {}
        """Those that are yet to be answered."""
        self._greeting = framed((open_context, niceness))
        self._max_waiting = max_waiting
        self._idle_seconds = idle_seconds
        self._tickets = itertools.count()
        self._requests: asyncio.Queue[bytes] | None = None
        self._runs: set[asyncio.Task[None]] = set()
        self._idle_timer: asyncio.TimerHandle | None = None

    async def call(
        self,
        function: Callable[Concatenate[Context, Arguments], Awaitable[Result] | Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        """Return `function(context, ...)` from the process, or raise its ArenaError.

        The function must be a module's or a class's own, so that it can be pickled.
        """
        if self._max_waiting and len(self.calls) >= self._max_waiting:
            raise WorkerBusy(f"The server has {len(self.calls)} such requests waiting.")
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._requests is None:
            self._requests = asyncio.Queue()
            self._runs.add(run := asyncio.create_task(self._run(self._requests)))
            run.add_done_callback(self._runs.discard)
        ticket = next(self._tickets)
        self._requests.put_nowait(framed((ticket, function, arguments, options)))
        answer = self.calls[ticket] = asyncio.get_running_loop().create_future()
        try:
            result: Result = await answer
        except asyncio.CancelledError:
            if ticket in self.calls and self._requests:
                self._requests.put_nowait(framed((ticket, None, (), {})))
            raise
        return result

    async def close(self) -> None:
        self._dismiss()
        await asyncio.gather(*self._runs)

    def _dismiss(self) -> None:
        """End the process by closing its input, and fail the calls that it has not answered."""
        if self._requests:
            self._requests.put_nowait(b"")
        self._requests = None
        calls, self.calls = self.calls, {}
        for answer in calls.values():
            if not answer.done():
                answer.set_exception(WorkerFailed("A worker process has died. Try again."))

    async def _run(self, requests: asyncio.Queue[bytes]) -> None:
        """Start one process, and feed it requests until it is dismissed."""
        try:
            process = await asyncio.create_subprocess_exec(
                *python_command("arena.execution.worker_process"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | thread_limits(1),
                **detached(),
            )
        except OSError:
            self._on_end(requests)
            return
        assert process.stdin is not None and process.stdout is not None
        reading = asyncio.create_task(self._read(process.stdout))
        reading.add_done_callback(lambda _: self._on_end(requests))
        process.stdin.write(self._greeting)
        while request := await requests.get():
            process.stdin.write(request)
        process.stdin.close()
        await asyncio.gather(reading, process.wait())

    async def _read(self, answers: asyncio.StreamReader) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            while True:
                size = int.from_bytes(await answers.readexactly(HEADER_BYTES))
                ticket, result = pickle.loads(await answers.readexactly(size))
                if (answer := self.calls.pop(ticket, None)) and not answer.done():
                    is_error = isinstance(result, ArenaError)
                    (answer.set_exception if is_error else answer.set_result)(result)
                if self._idle_seconds and self._requests and not self.calls:
                    loop = asyncio.get_running_loop()
                    self._idle_timer = loop.call_later(self._idle_seconds, self._dismiss)

    def _on_end(self, requests: asyncio.Queue[bytes]) -> None:
        if self._requests is requests:  # else it was dismissed, and another may have begun
            self._dismiss()


def framed(value: object) -> bytes:
    payload = pickle.dumps(value)
    return len(payload).to_bytes(HEADER_BYTES) + payload
