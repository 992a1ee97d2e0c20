"""The inside of a worker: it answers the calls on its input, and ends when that does."""

import asyncio
import gc
import inspect
import os
import pickle
import sys
import threading
import time
import traceback
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

from arena.common.errors import ArenaError, ArenaFault, ArenaWarning
from arena.common.importing import ALLOCATIONS_PER_COLLECTION, long_lived
from arena.execution.worker import HEADER_BYTES, WorkerFailed, framed

_EXIT_SECONDS = 1


async def main() -> None:
    # They are for whoever gave the input. A call that has such a reader catches them itself.
    warnings.simplefilter("ignore", ArenaWarning)
    requests: asyncio.Queue[bytes] = asyncio.Queue()
    loop = asyncio.get_running_loop()
    threading.Thread(target=_read_requests, args=(loop, requests), daemon=True).start()
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    sender = ThreadPoolExecutor(1)  # a full pipe must not stop the clocks of the games here

    def send(data: bytes) -> None:
        with suppress(OSError):  # the caller has gone, which the reading thread will notice
            output.write(data)
            output.flush()

    async def answer(ticket: int, function: Any, arguments: Any, options: Any) -> None:
        try:
            result = function(context, *arguments, **options)
            reply = framed((ticket, await result if inspect.isawaitable(result) else result))
        except asyncio.CancelledError:
            reply = framed((ticket, None))
        except ArenaError as error:
            reply = framed((ticket, error))
        except OSError as error:  # such as a full disk, which is no bug
            reply = framed((ticket, ArenaFault(f"A worker process failed: {error}.")))
        except Exception:
            traceback.print_exc()
            reply = framed((ticket, WorkerFailed("A worker process failed. Its output says why.")))
        sender.submit(send, reply)

    open_context, niceness = _unpickled(await requests.get())
    if niceness and sys.platform != "win32":
        os.nice(niceness)
    async with AsyncExitStack() as stack:
        opened = open_context()
        is_async = hasattr(opened, "__aenter__")
        context: Any = (
            await stack.enter_async_context(opened) if is_async else stack.enter_context(opened)
        )
        group = await stack.enter_async_context(asyncio.TaskGroup())
        running: dict[int, asyncio.Task[None]] = {}
        while request := await requests.get():
            ticket, function, *arguments = _unpickled(request)
            if function:
                running[ticket] = group.create_task(answer(ticket, function, *arguments))
                running[ticket].add_done_callback(partial(running.pop, ticket))
            elif ticket in running:
                loop.call_soon(running[ticket].cancel)  # once it has begun, so that it answers
        for task in running.values():
            task.cancel()


def _unpickled(request: bytes) -> Any:
    with long_lived():  # which imports the module of a function
        return pickle.loads(request)


def _read_requests(loop: asyncio.AbstractEventLoop, requests: asyncio.Queue[bytes]) -> None:
    """Pass the requests to the loop. When they end, end the process, even in mid-search."""
    with suppress(RuntimeError), os.fdopen(os.dup(0), "rb") as source:
        while size := int.from_bytes(source.read(HEADER_BYTES)):
            if len(request := source.read(size)) == size:
                loop.call_soon_threadsafe(requests.put_nowait, request)
        loop.call_soon_threadsafe(requests.put_nowait, b"")
    time.sleep(_EXIT_SECONDS)
    os._exit(0)


if __name__ == "__main__":
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    asyncio.run(main())
