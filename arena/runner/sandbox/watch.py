"""The memory of a sandbox's whole process tree. The kernel's own limit is for each process."""

import asyncio
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

_LOOK_SECONDS = 0.05
_RESIDENT = re.compile(rb"^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)", re.MULTILINE)
_PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+)", re.MULTILINE)


def processes_inside(bubblewrap: int) -> list[psutil.Process]:
    """The sandbox's init, then the runner, then whatever the bot started."""
    try:
        return psutil.Process(bubblewrap).children(recursive=True)
    except psutil.Error:
        return []


async def watch_memory(bubblewrap: int, limit: int, on_excess: Callable[[], None]) -> None:
    """Runs until it is cancelled, or has called `on_excess`."""
    while len(inside := await asyncio.to_thread(processes_inside, bubblewrap)) < 2:
        await asyncio.sleep(_LOOK_SECONDS)
    # The sandbox's own /proc lists exactly its processes, orphans too.
    proc = Path(f"/proc/{inside[0].pid}/root/proc")
    while not (
        _total(proc, _resident) > limit
        # Forked processes share pages. Counting those once is exact, but slow.
        and await asyncio.to_thread(_total, proc, _proportional) > limit
    ):
        await asyncio.sleep(_LOOK_SECONDS)
    on_excess()


def _total(proc: Path, measure: Callable[[Path], int]) -> int:
    total = 0
    with suppress(FileNotFoundError, ProcessLookupError, PermissionError):  # it has just ended
        for name in filter(str.isdigit, os.listdir(proc)):  # noqa: PTH208 - much faster
            with suppress(OSError):
                total += measure(proc / name)
    return total


def _resident(process: Path) -> int:
    sizes = _RESIDENT.findall((process / "status").read_bytes())
    if not sizes:  # its first thread has ended, and others may hold the memory
        threads = (_RESIDENT.findall(each.read_bytes()) for each in process.glob("task/*/status"))
        sizes = next(filter(None, threads), [])
    return sum(map(int, sizes)) * 1024


def _proportional(process: Path) -> int:
    with suppress(OSError):
        if sizes := _PROPORTIONAL.findall((process / "smaps_rollup").read_bytes()):
            return sum(map(int, sizes)) * 1024
    return _resident(process)
