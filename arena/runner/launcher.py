"""Starting bots' processes, and making sure that none outlives the arena."""

import asyncio
import itertools
import os
import secrets
import subprocess
import sys
from contextlib import suppress
from typing import Any, Self

import orjson

from arena.runner.child import LAUNCH_VARIABLE
from arena.runner.family import TAG_VARIABLE, end_families
from arena.runner.process import BotProcess
from arena.runner.source import BotSource

_ONE_THREAD = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "RAYON_NUM_THREADS",
)
_EXIT_SECONDS = 5


def python_command(module: str, *arguments: str) -> list[str]:
    # -P keeps the working folder, where a classmate's random.py may lie, off the import path.
    return [sys.executable, "-P", "-m", module, *arguments]


def detached() -> dict[str, Any]:
    """Popen's arguments for a process that Ctrl-C does not reach."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


class Launcher:
    def __init__(self) -> None:
        self._tag_prefix = f"{secrets.token_hex(8)}:"
        self._numbers = itertools.count()
        self._running: set[BotProcess] = set()

    async def __aenter__(self) -> Self:
        self._janitor = subprocess.Popen(
            python_command("arena.runner.janitor", self._tag_prefix),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            **detached(),
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._end(list(self._running), self._tag_prefix)
        self._janitor.kill()
        self._janitor.communicate()

    async def start(self, source: BotSource, port: int, token: str) -> BotProcess:
        """Start a process that will connect to `port` and say hello with `token`."""
        process = BotProcess(f"{self._tag_prefix}{next(self._numbers)}:")
        launch = {
            "name": source.name,
            "kind": source.kind,
            "target": source.target,
            "folder": source.folder,
            "port": port,
            "token": token,
        }
        environment = {
            **os.environ,
            **dict.fromkeys(_ONE_THREAD, "1"),
            "PYTHONHASHSEED": "0",
            TAG_VARIABLE: process.tag,
            LAUNCH_VARIABLE: orjson.dumps(launch).decode(),
        }
        await asyncio.get_running_loop().subprocess_exec(
            lambda: process,
            *python_command("arena.runner.child"),
            stdin=subprocess.DEVNULL,
            env=environment,
            **detached(),
        )
        self._running.add(process)
        self._tell_janitor(f"+{process.pid}")
        return process

    async def end(self, process: BotProcess) -> None:
        """End a process and everything that it started."""
        if process in self._running:
            await self._end([process], process.tag)

    async def _end(self, processes: list[BotProcess], tag_prefix: str) -> None:
        await asyncio.to_thread(end_families, [each.pid for each in processes], tag_prefix)
        for process in processes:
            with suppress(TimeoutError):
                await asyncio.wait_for(process.exited.wait(), _EXIT_SECONDS)
            process.close()
            self._running.discard(process)
            self._tell_janitor(f"-{process.pid}")

    def _tell_janitor(self, line: str) -> None:
        assert self._janitor.stdin is not None
        with suppress(OSError):  # a janitor that somebody killed is no reason to stop the games
            self._janitor.stdin.write(f"{line}\n".encode())
