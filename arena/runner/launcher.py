"""Starting bots' processes, and making sure that none outlives the arena."""

import asyncio
import itertools
import json
import os
import secrets
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Self

from arena.games import GAMES
from arena.packages.cache import Hold
from arena.packages.source import BotSource, Sandbox
from arena.runner.launch import LAUNCH_VARIABLE
from arena.runner.preparation import PreparedBot, prepare
from arena.runner.preparation.commands import CommandRunner
from arena.runner.process import BotProcess
from arena.runner.process_tree import TAG_VARIABLE, end_process_trees
from arena.runner.sandbox import require_sandbox
from arena.runner.sandbox.container import Container
from arena.runner.sandbox.control import SandboxControl
from arena.runner.spawning import detached, python_command, thread_limits, without_model_keys

_EXIT_SECONDS = 5
_CHILD = "arena.runner.child"
_COMPILE_SECONDS = 600
_MOST_PREPARING = 256


class Launcher:
    """Starts and ends the processes of one arena. Leaving its context ends all that are left."""

    def __init__(self) -> None:
        self._tag_prefix = f"{secrets.token_hex(8)}:"
        self._numbers = itertools.count()
        self._running: set[BotProcess] = set()
        self._preparing: set[CommandRunner] = set()
        # Not the loop's own threads, which builds would keep from all other work for minutes.
        self._threads = ThreadPoolExecutor(_MOST_PREPARING)
        self._compilers = {
            bot.module: bot.compiler for game in GAMES.values() for bot in game.house_bots.values()
        }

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
        for commands in self._preparing:
            commands.stop()
        self._threads.shutdown(wait=False)
        await self._end(list(self._running), self._tag_prefix)
        self._reaper.kill()
        self._reaper.communicate()

    async def prepare(self, source: BotSource) -> PreparedBot:
        """Build and install what the bot needs, as `prepare` does. Cancelling ends its commands."""
        commands = CommandRunner(self._new_tag())
        in_thread = partial(asyncio.get_running_loop().run_in_executor, self._threads)
        self._preparing.add(commands)
        try:
            if source.is_house and (compiler := self._compilers.get(source.target)):
                # Should this fail, the bot's own load fails in the same way, and says why.
                command = python_command(compiler)
                await in_thread(commands.run, command, _COMPILE_SECONDS, os.environ)
                self._compilers[source.target] = None
            return await in_thread(prepare, source, commands)
        finally:
            commands.stop()
            self._preparing.remove(commands)

    async def start(self, bot: PreparedBot, listener: asyncio.BaseProtocol) -> BotProcess:
        """Start a bot's process, with a socket whose other end `listener` has."""
        process, hold = BotProcess(self._new_tag()), Hold()
        process.cleanup.callback(hold.close)
        try:
            if bot.source.top:
                for path in (bot.source.played.top, bot.folder, bot.launch.libraries):
                    await asyncio.to_thread(hold.add, path)
            if sandbox := bot.source.sandbox:
                await self._start_sandboxed(process, bot, listener, sandbox)
            else:
                environment = os.environ | thread_limits(1)
                if not bot.source.sees_model_keys:
                    environment = without_model_keys(environment)
                await self._spawn(process, bot, listener, python_command(_CHILD), environment)
        except BaseException:
            process.cleanup.close()
            raise
        return process

    async def _start_sandboxed(
        self,
        process: BotProcess,
        bot: PreparedBot,
        listener: asyncio.BaseProtocol,
        sandbox: Sandbox,
    ) -> None:
        await asyncio.to_thread(require_sandbox)
        with await asyncio.to_thread(
            Container, sandbox, bot.files, bot.programs, bot.launch.libraries
        ) as container:
            command, environment = container.command(python_command(_CHILD)), container.environment
            await self._spawn(process, bot, listener, command, environment, container.descriptors)
        process.sandbox = SandboxControl(process.handle, container.limits, sandbox.ponder)
        process.cleanup.callback(asyncio.create_task(process.sandbox.keep_watch()).cancel)

    async def _spawn(
        self,
        process: BotProcess,
        bot: PreparedBot,
        listener: asyncio.BaseProtocol,
        command: list[str],
        inherited: Mapping[str, str],
        descriptors: Sequence[int] = (),
    ) -> None:
        loop, (ours, theirs) = asyncio.get_running_loop(), socket.socketpair()
        orders = {"socket": theirs.fileno(), "name": bot.source.name, "bot": bot.launch._asdict()}
        own = {
            "PYTHONHASHSEED": "0",
            TAG_VARIABLE: process.tag,
            LAUNCH_VARIABLE: json.dumps(orders),
        }
        popen: dict[str, Any] = {
            "stdin": subprocess.DEVNULL,
            "env": {**inherited, **own},
            **detached(),
        }
        with theirs:
            popen |= _handing_over(theirs, descriptors)
            transport, _ = await loop.connect_accepted_socket(lambda: listener, ours)
            process.cleanup.callback(transport.abort)
            await loop.subprocess_exec(lambda: process, *command, **popen)
        self._running.add(process)
        self._tell_reaper(f"+{process.pid}")

    async def end(self, process: BotProcess) -> None:
        """End a process and everything that it started."""
        if process in self._running:
            await self._end([process], process.tag)

    async def _end(self, processes: list[BotProcess], tag_prefix: str) -> None:
        await asyncio.to_thread(end_process_trees, [each.handle for each in processes], tag_prefix)
        for process in processes:
            with suppress(TimeoutError):
                await asyncio.wait_for(process.exited.wait(), _EXIT_SECONDS)
            process.close()
            self._running.discard(process)
            self._tell_reaper(f"-{process.pid}")

    def _new_tag(self) -> str:
        return f"{self._tag_prefix}{next(self._numbers)}:"

    def _tell_reaper(self, line: str) -> None:
        assert self._reaper.stdin is not None
        with suppress(OSError):  # a reaper that somebody killed is no reason to stop the games
            self._reaper.stdin.write(f"{line}\n".encode())


def _handing_over(theirs: socket.socket, descriptors: Sequence[int]) -> dict[str, Any]:
    """Return Popen's arguments with which a process inherits a socket and these files, no more."""
    if sys.platform == "win32":
        theirs.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # a pair is TCP there
        theirs.set_inheritable(True)
        handles = {"handle_list": [theirs.fileno()]}
        return {"startupinfo": subprocess.STARTUPINFO(lpAttributeList=handles)}
    return {"pass_fds": [theirs.fileno(), *descriptors]}
