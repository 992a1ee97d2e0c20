"""The memory that a whole sandbox uses. The kernel's own limits are for each process."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_RESIDENT = re.compile(rb"^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)", re.MULTILINE)
_PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+)", re.MULTILINE)


def resident_bytes(proc: Path) -> int:
    """Of the processes in a `/proc`. It is quick, but counts the pages that they share twice."""
    return _total(proc, _resident)


def proportional_bytes(proc: Path) -> int:
    """Like `resident_bytes`, but exact and slow."""
    return _total(proc, _proportional)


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
