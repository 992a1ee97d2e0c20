"""What the benchmarks of whole commands share."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

ARENA = (sys.executable, "-P", "-m", "arena")
_SAMPLE_SECONDS = 0.25
_TURN_SECONDS = 0.25


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of resident memory, summed over the arena and all its processes."""
    processes: int


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def run_arena(*arguments: object, cwd: Path) -> subprocess.CompletedProcess[str]:
    command = [*ARENA, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"arena {arguments[0]} failed with status {done.returncode}:\n{done.stderr}")
    return done


def arena_json(*arguments: object, cwd: Path) -> Any:
    return json.loads(run_arena(*arguments, "--json", cwd=cwd).stdout)


def time_arena(*arguments: object, cwd: Path) -> float:
    began = time.perf_counter()
    run_arena(*arguments, cwd=cwd)
    return time.perf_counter() - began


def watch_arena(*arguments: object, cwd: Path) -> Usage:
    began = time.perf_counter()
    memory = processes = 0
    quiet = subprocess.DEVNULL
    with psutil.Popen([*ARENA, *map(str, arguments)], cwd=cwd, stdout=quiet, stderr=quiet) as arena:
        while arena.poll() is None:
            with suppress(psutil.Error):
                tree = [arena, *arena.children(recursive=True)]
                memory = max(memory, sum(each.memory_info().rss for each in tree))
                processes = max(processes, len(tree))
            with suppress(psutil.TimeoutExpired):
                arena.wait(_SAMPLE_SECONDS)
    if arena.returncode:
        raise SystemExit(f"arena {arguments[0]} failed with status {arena.returncode}.")
    return Usage(time.perf_counter() - began, memory / 2**20, processes)


def survivors(tree: list[psutil.Process]) -> int:
    alive = 0
    for process in psutil.wait_procs(tree, 3)[1]:
        with suppress(psutil.Error):
            alive += process.status() != psutil.STATUS_ZOMBIE
    return alive


def rates_in_turn(loops: dict[str, Callable[[], int]]) -> dict[str, float]:
    """Return how much each loop counts in a second of processor time: a median of five turns."""

    def rate(loop: Callable[[], int]) -> float:
        began, counted = time.process_time(), 0
        while (seconds := time.process_time() - began) < _TURN_SECONDS:
            counted += loop()
        return counted / seconds

    turns = [{name: rate(loop) for name, loop in loops.items()} for _ in range(5)]
    return {name: statistics.median(turn[name] for turn in turns) for name in loops}


class Targets:
    def __init__(self) -> None:
        self._missed = 0

    def report(self, figure: str, target: str, is_met: bool) -> None:
        self._missed += not is_met
        print(f"{figure} (target: {target}){'' if is_met else '  MISSED'}", flush=True)

    def exit(self) -> None:
        sys.exit(1 if self._missed else 0)
