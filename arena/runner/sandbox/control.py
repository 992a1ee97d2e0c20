"""A running sandbox, seen from outside: pausing it, pinning it, and holding it to its limits."""

import asyncio
import os
import re
import signal
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import psutil

from arena.runner.launch import BOT_FOLDER, TEMPORARY_FOLDER, Limits, disk_use
from arena.runner.process_tree import descendants

LOOK_SECONDS = 0.05
_MAX_FILES = 50_000
_RESIDENT = re.compile(rb"^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)", re.MULTILINE)
_PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+)", re.MULTILINE)


class SandboxControl:
    """The arena's hold on one sandbox. All its processes are in one group, which none can leave."""

    def __init__(self, bubblewrap: psutil.Process | None, limits: Limits, ponder: bool) -> None:
        self.runner: psutil.Process | None = None
        self.init_pid: int | None = None
        """Of its first process, which adopts the orphans."""
        self.offence: str | None = None
        """Why it was killed, if it was."""
        self.cores: Collection[int] = ()
        self._bubblewrap = bubblewrap
        self._limits = limits
        self._ponder = ponder
        self._group: int | None = None
        self._is_paused = False

    def find_processes(self) -> bool:
        """Whether it has started. It blocks, and must succeed before the sandbox can be paused."""
        if self._group is None and self._bubblewrap:
            with suppress(ValueError, ProcessLookupError):
                init, self.runner, *_ = descendants(self._bubblewrap)
                self.init_pid = init.pid
                self._root = Path(f"/proc/{init.pid}/root")
                self._group = os.getpgid(self.runner.pid)
        return self._group is not None

    def forget(self) -> None:
        """Let go of a sandbox that has ended, since its group's id may come to mean another."""
        self._bubblewrap = self._group = None

    def pause(self) -> None:
        if not self._ponder:
            self._is_paused = True
            self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        if self._is_paused:
            self._is_paused = False
            self._signal(signal.SIGCONT)

    def pin(self, cores: Collection[int]) -> None:
        """Keep every thread, and so all that they start, to these cores. It blocks."""
        self.cores = cores
        for process in descendants(self._bubblewrap) if self._bubblewrap else ():
            with suppress(psutil.Error):
                for thread in process.threads():
                    with suppress(OSError):
                        os.sched_setaffinity(thread.id, cores)

    async def keep_watch(self) -> None:
        """Enforce the limits until cancelled."""
        while not self.offence:
            await asyncio.sleep(LOOK_SECONDS)
            if self._is_paused:
                self.pause()  # a child that was already exiting may have woken its parent
            if self._group is None:
                await asyncio.to_thread(self.find_processes)
            elif self._may_be_over_limit():
                await asyncio.to_thread(self.enforce_limits)

    def enforce_limits(self) -> None:
        """Kill it if it uses too much. It blocks."""
        if not (self.find_processes() and self._may_be_over_limit()):
            return
        if self._has_filled_disk():
            self.offence = "It wrote more files than the sandbox has room for."
        elif self._total(_proportional) > self._memory_limit:
            megabytes = self._limits.memory // 2**20
            self.offence = f"It used more than {megabytes:,} MB of memory (--memory)."
        if self.offence and self._bubblewrap:
            with suppress(psutil.Error):
                self._bubblewrap.kill()

    @property
    def _memory_limit(self) -> int:
        # Its files are in memory too, and count as the process's own once it maps them.
        return self._limits.memory + self._limits.files_bytes

    def _may_be_over_limit(self) -> bool:
        return self._total(_resident) > self._memory_limit or self._has_filled_disk()

    def _total(self, measure: Callable[[Path], int]) -> int:
        # The sandbox's own /proc lists exactly its processes, orphans too.
        proc, total = self._root / "proc", 0
        with suppress(FileNotFoundError, ProcessLookupError, PermissionError):  # it has just ended
            for name in filter(str.isdigit, os.listdir(proc)):  # noqa: PTH208 - much faster
                with suppress(OSError):
                    total += measure(proc / name)
        return total

    def _has_filled_disk(self) -> bool:
        limits = self._limits
        rooms = {BOT_FOLDER: limits.folder_bytes, TEMPORARY_FOLDER: limits.temporary_bytes}
        with suppress(OSError):  # it has just ended
            for folder, room in rooms.items():
                used, files = disk_use(f"{self._root}{folder}")
                if used > room + 2**20 or files > _MAX_FILES:
                    return True
        return False

    def _signal(self, number: int) -> None:
        if self._group is not None:
            with suppress(ProcessLookupError):
                os.killpg(self._group, number)


def _resident(process: Path) -> int:
    """Return a process's memory. This is quick, but counts shared pages in full."""
    sizes = _RESIDENT.findall((process / "status").read_bytes())
    if not sizes:  # its first thread has ended, and others may hold the memory
        threads = (_RESIDENT.findall(each.read_bytes()) for each in process.glob("task/*/status"))
        sizes = next(filter(None, threads), [])
    return sum(map(int, sizes)) * 1024


def _proportional(process: Path) -> int:
    """Return a process's share of memory. This is exact, but slow."""
    with suppress(OSError):
        if sizes := _PROPORTIONAL.findall((process / "smaps_rollup").read_bytes()):
            return sum(map(int, sizes)) * 1024
    return _resident(process)
