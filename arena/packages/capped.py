"""Reading a team's file in another process, under a cap on memory and processor time.

Parsing Python takes hundreds of times the text's size, and no thread can be stopped in the middle.
The process is kept for the next file, so a small one costs under a millisecond more.
"""

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any, TypeVar, cast

from arena.common.errors import ArenaError, ArenaFault

MEMORY_BYTES = 2**30
SECONDS = 20
LARGE_BYTES = 2**20
"""Files above this size are read one at a time, so that their memory does not add up."""

Result = TypeVar("Result")

_idle: list[subprocess.Popen[bytes]] = []
_one_large_file = threading.Lock()


class TooLarge(ArenaError):
    """Code that cannot be read within the caps. Its message is a clause about the file."""

    def __init__(self, clause: str = "") -> None:
        super().__init__(clause or f"it takes more than 1 GB or {SECONDS} seconds to read")


def capped(function: Callable[..., Result], *arguments: object, size: int = 0) -> Result:
    """Return `function(*arguments)`, worked out in a capped process. Blocks, on any thread.

    `size` is that of the file which it reads. Raises TooLarge, ArenaFault, or the function's own.
    """
    with _one_large_file if size > LARGE_BYTES else nullcontext():
        process = (size <= LARGE_BYTES and _idle_process()) or _new_process()
        assert process.stdin is not None and process.stdout is not None
        try:
            process.stdin.write(pickle.dumps((function, arguments, SECONDS)))
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS)
            raise _cause_of_death(_end(process)) from None
        except BaseException:
            _end(process)
            raise
        if _idle or size > LARGE_BYTES or isinstance(error, TooLarge):
            _end(process)
        else:
            _idle.append(process)
    if error:
        raise error
    return cast(Result, result)


def _idle_process() -> subprocess.Popen[bytes] | None:
    with suppress(IndexError):
        while (process := _idle.pop()).poll() is not None:
            _end(process)
        return process
    return None


def _new_process() -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError as error:
        raise ArenaFault(f"Cannot start a process to read code: {error.strerror}.") from error


def _end(process: subprocess.Popen[bytes]) -> int:
    with suppress(OSError), process:
        process.kill()
    return process.wait()


def _cause_of_death(status: int) -> ArenaError:
    # The timer and the parser's own crashes are the code's doing. A kill from outside is not.
    if sys.platform == "win32" or -status in (signal.SIGPROF, signal.SIGSEGV, signal.SIGABRT):
        return TooLarge()
    return ArenaFault(f"The process that reads code has died, with status {status}.")


@atexit.register
def _end_idle() -> None:
    while _idle:
        _end(_idle.pop())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)  # two parents would mix up their answers


def _serve() -> None:
    """Inside the process: answer calls until the input ends."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        function, arguments, seconds = pickle.load(sys.stdin.buffer)
        if sys.platform == "win32":
            faulthandler.dump_traceback_later(seconds, exit=True)
        else:  # it counts processor time, so a busy machine changes no outcome
            signal.setitimer(signal.ITIMER_PROF, seconds)
        sys.stdout.buffer.write(pickle.dumps(_outcome(function, arguments)))
        sys.stdout.buffer.flush()
        faulthandler.cancel_dump_traceback_later()


def _outcome(function: Callable[..., Any], arguments: Any) -> tuple[Any, Exception | None]:
    try:
        return function(*arguments), None
    except (MemoryError, RecursionError):
        return None, TooLarge()
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error
