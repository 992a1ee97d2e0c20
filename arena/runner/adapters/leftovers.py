"""What a game leaves behind in a bot's process, and whether the next game would suffer from it."""

import gc
import os
import signal
import sys
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

if sys.platform != "win32":
    import resource

_SPARE_BYTES = 64 * 2**20
_SPARE_FILES = 8


class Leftovers:
    """Compares the process after each game with what it was after its first."""

    def __init__(self) -> None:
        self._kept = _activity()
        self._first: tuple[int, int] | None = None

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """Let whatever is started in this context stay, since it is started only once."""
        before = _activity()
        yield
        self._kept |= _activity() - before

    def are_harmless(self, unload: Callable[[], weakref.ref[Any]]) -> bool:
        """Unload the bot's file with `unload`, and say whether another game can follow."""
        if not _activity() <= self._kept:
            return False
        old_globals = unload()
        if self._first is None:
            gc.unfreeze()  # a library that froze as it loaded, as the solver does, holds them too
        gc.collect()
        memory, files = _resident_bytes(), _open_files()
        if self._first is None:
            self._first = memory, files
            gc.freeze()  # the imported modules, which would make every later collection slow
        first_memory, first_files = self._first
        spare = _spare_bytes()
        is_doubling = old_globals() is not None and memory > 2 * spare
        return not (
            is_doubling or memory > first_memory + spare or files > first_files + _SPARE_FILES
        )


def _activity() -> set[Hashable]:
    """Threads, child processes, a pending alarm, and the start method, which is set only once."""
    found: set[Hashable] = {("thread", each) for each in sys._current_frames()}
    found.update(("process", each) for each in _children())
    if sys.platform != "win32" and signal.getitimer(signal.ITIMER_REAL)[0]:
        found.add("alarm")
    get_start_method = getattr(sys.modules.get("multiprocessing"), "get_start_method", None)
    if get_start_method and get_start_method(allow_none=True):
        found.add("start method")
    return found


def _children() -> list[int]:
    if sys.platform == "linux":  # mostly there are none, and psutil is slow to import
        try:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return []
    return [child.pid for child in _this_process().children()]


def _resident_bytes() -> int:
    if sys.platform == "linux":
        with open("/proc/self/statm", "rb") as sizes:  # noqa: PTH123 - several times faster
            return int(sizes.read().split()[1]) * resource.getpagesize()
    return int(_this_process().memory_info().rss)


def _open_files() -> int:
    if sys.platform == "win32":
        return int(_this_process().num_handles())
    return len(os.listdir("/dev/fd"))  # noqa: PTH208 - several times faster


def _spare_bytes() -> int:
    """How much the process may grow: less, where a sandbox leaves it little room."""
    if sys.platform != "win32" and (limit := resource.getrlimit(resource.RLIMIT_DATA)[0]) > 0:
        return min(_SPARE_BYTES, limit // 8)
    return _SPARE_BYTES


def _this_process() -> Any:
    import psutil

    return psutil.Process()
