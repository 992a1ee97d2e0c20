"""A process that reads the store and computes for the server.

A thread would not do: while it ran Python, the loop would queue for the GIL after every send.
"""

import asyncio
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar

from arena.errors import ArenaError
from arena.runner.spawning import detached, python_command, thread_limits
from arena.server.errors import Denied
from arena.storage.store import Store

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_HEADER_BYTES = 8


class Worker:
    """Starts when it is first called, and again if it has died or was ended for being idle."""

    def __init__(
        self, store: Path, *, max_waiting: int, niceness: int = 0, idle_seconds: float | None = None
    ) -> None:
        self._command = python_command(__name__, str(store), str(niceness))
        self._max_waiting = max_waiting
        self._idle_seconds = idle_seconds
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._calls: set[asyncio.Task[Any]] = set()
        self._retirement: asyncio.TimerHandle | None = None

    async def call(
        self,
        function: Callable[Concatenate[Store, Arguments], Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        """A module's own function, given the store first. Its ArenaErrors are raised here."""
        if len(self._calls) >= self._max_waiting:
            message = f"The server has {self._max_waiting} such requests waiting. Try again soon."
            raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, "busy", message)
        call = asyncio.create_task(self._exchange(pickle.dumps((function, arguments, options))))
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        # Shielded, since a caller that gave up halfway would leave its answer for the next.
        answer: Result | ArenaError = await asyncio.shield(call)
        if isinstance(answer, ArenaError):
            raise answer
        return answer

    async def close(self) -> None:
        for call in self._calls:
            call.cancel()
        await asyncio.gather(*self._calls, return_exceptions=True)
        if process := self._process:
            self._dismiss()
            await process.wait()

    async def _exchange(self, request: bytes) -> Any:
        async with self._turn:
            if self._retirement:
                self._retirement.cancel()
            try:
                return await self._ask(await self._started(), request)
            except (OSError, asyncio.IncompleteReadError):
                self._dismiss()
                return _fault("A worker process of the server has died. Try again.")
            finally:
                if self._idle_seconds is not None:
                    loop = asyncio.get_running_loop()
                    self._retirement = loop.call_later(self._idle_seconds, self._dismiss)

    async def _started(self) -> asyncio.subprocess.Process:
        if self._process is None or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | thread_limits(1),
                **detached(),
            )
        return self._process

    @staticmethod
    async def _ask(process: asyncio.subprocess.Process, request: bytes) -> Any:
        assert process.stdin is not None and process.stdout is not None
        process.stdin.write(_framed(request))
        size = int.from_bytes(await process.stdout.readexactly(_HEADER_BYTES))
        return pickle.loads(await process.stdout.readexactly(size))

    def _dismiss(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            process.stdin.close()


def _framed(payload: bytes) -> bytes:
    return len(payload).to_bytes(_HEADER_BYTES) + payload


def _fault(message: str) -> Denied:
    return Denied(HTTPStatus.INTERNAL_SERVER_ERROR, "server_error", message)


def _serve(path: Path, niceness: int) -> NoReturn:
    if niceness and sys.platform != "win32":
        os.nice(niceness)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_requests, args=(requests,), daemon=True).start()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    # Left to the server alone: before SQLite 3.51.3, two that checkpoint can lose a commit.
    with Store(path, checkpoints=False) as store:
        while True:
            answer = pickle.dumps(_answer(store, requests.get()))
            with suppress(OSError):  # the server has gone, which the reading thread will notice
                answers.write(_framed(answer))
                answers.flush()


def _read_requests(requests: queue.SimpleQueue[bytes]) -> None:
    """Ends the process with its input, even in mid-search, so that it never outlives the server."""
    while size := int.from_bytes(sys.stdin.buffer.read(_HEADER_BYTES)):
        requests.put(sys.stdin.buffer.read(size))
    os._exit(0)


def _answer(store: Store, request: bytes) -> Any:
    try:
        function, arguments, options = pickle.loads(request)
        return function(store, *arguments, **options)
    except ArenaError as error:
        return error
    except Exception:
        traceback.print_exc()
        return _fault("The server failed at this. Its organiser can see why.")


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), int(sys.argv[2]))
