"""Starting bots' processes, and making sure that none outlives the arena."""

import asyncio
import itertools
import json
import os
import secrets
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Self

from arena.runner.child import LAUNCH_VARIABLE
from arena.runner.process import BotProcess
from arena.runner.process_tree import TAG_VARIABLE, end_process_trees
from arena.runner.reaper import folder_prefix
from arena.runner.sandbox import require_sandbox
from arena.runner.sandbox.container import Container
from arena.runner.sandbox.watch import watch_memory
from arena.runner.source import BotSource, Sandbox

ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "BLIS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "NUMBA_NUM_THREADS": "1",
    "RAYON_NUM_THREADS": "1",
}
_EXIT_SECONDS = 5
_CHILD = "arena.runner.child"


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
        self._reaper = subprocess.Popen(
            python_command("arena.runner.reaper", self._tag_prefix),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            **detached(),
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._end(list(self._running), self._tag_prefix)
        self._reaper.kill()
        self._reaper.communicate()

    async def start(
        self, source: BotSource, port: int, token: str, serve: Callable[[], asyncio.Protocol]
    ) -> BotProcess:
        """Start a process that says hello with `token`: to `port`, or from a sandbox to `serve`."""
        process = BotProcess(f"{self._tag_prefix}{next(self._numbers)}:", bool(source.sandbox))
        launch = {"port": port, "token": token}
        try:
            if source.sandbox:
                await self._start_sandboxed(process, source, source.sandbox, launch, serve)
            else:
                await self._spawn(process, source, launch, python_command(_CHILD), os.environ)
        except BaseException:
            process.leftovers.close()
            raise
        return process

    async def _start_sandboxed(
        self,
        process: BotProcess,
        source: BotSource,
        sandbox: Sandbox,
        launch: dict[str, Any],
        serve: Callable[[], asyncio.Protocol],
    ) -> None:
        await asyncio.to_thread(require_sandbox)
        container = process.leftovers.enter_context(
            Container(sandbox, folder_prefix(self._tag_prefix))
        )
        inside = await asyncio.to_thread(container.move_in, source)
        ours, theirs = socket.socketpair()
        with theirs:
            await asyncio.get_running_loop().connect_accepted_socket(serve, ours)
            await self._spawn(
                process,
                inside,
                {**launch, "socket": theirs.fileno()},
                container.command(python_command(_CHILD)),
                container.environment,
                pass_fds=[*container.descriptors, theirs.fileno()],
            )
        offence = f"It used more than {sandbox.memory_bytes // 2**20:,} MB of memory (--memory)."
        watch = watch_memory(process.pid, sandbox.memory_bytes, lambda: process.kill_for(offence))
        process.leftovers.callback(asyncio.create_task(watch).cancel)

    async def _spawn(
        self,
        process: BotProcess,
        source: BotSource,
        launch: dict[str, Any],
        command: list[str],
        inherited: Mapping[str, str],
        **popen: Any,
    ) -> None:
        bot = {key: getattr(source, key) for key in ("name", "kind", "target", "folder")}
        environment = {
            **inherited,
            **ONE_THREAD,
            "PYTHONHASHSEED": "0",
            TAG_VARIABLE: process.tag,
            LAUNCH_VARIABLE: json.dumps({**launch, **bot}),
        }
        popen |= {"stdin": subprocess.DEVNULL, "env": environment, **detached()}
        await asyncio.get_running_loop().subprocess_exec(lambda: process, *command, **popen)
        self._running.add(process)
        self._tell_reaper(f"+{process.pid}")

    async def end(self, process: BotProcess) -> None:
        """End a process and everything that it started."""
        if process in self._running:
            await self._end([process], process.tag)

    async def _end(self, processes: list[BotProcess], tag_prefix: str) -> None:
        await asyncio.to_thread(end_process_trees, [each.pid for each in processes], tag_prefix)
        for process in processes:
            with suppress(TimeoutError):
                await asyncio.wait_for(process.exited.wait(), _EXIT_SECONDS)
            process.close()
            self._running.discard(process)
            self._tell_reaper(f"-{process.pid}")

    def _tell_reaper(self, line: str) -> None:
        assert self._reaper.stdin is not None
        with suppress(OSError):  # a reaper that somebody killed is no reason to stop the games
            self._reaper.stdin.write(f"{line}\n".encode())
