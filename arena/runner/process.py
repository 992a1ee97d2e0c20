"""A bot's process, seen from the arena."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import cast

from arena.runner.exit_status import how_it_ended
from arena.runner.printed import PrintedOutput
from arena.runner.sandbox.watch import processes_inside

_STDOUT = 1
_MAX_DUMP_BYTES = 32 * 1024
_DUMP_SECONDS = 0.1
_LAST_WORDS_SECONDS = 0.5
_SIGNALLED = 128  # bubblewrap adds this to the signal that killed what it ran


class BotProcess(asyncio.SubprocessProtocol):
    def __init__(self, tag: str, is_sandboxed: bool) -> None:
        self.tag = tag
        self.leftovers = ExitStack()
        """What to clear away once it has ended."""
        self._is_sandboxed = is_sandboxed
        self._offence: str | None = None
        self.output = PrintedOutput()
        self.exited = asyncio.Event()
        self.on_exit: Callable[[], None] | None = None
        self._dump = bytearray()
        self._dumped = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self.pid = self._transport.get_pid()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == _STDOUT:
            self.output.add(data)
            return
        self._dump += data[: _MAX_DUMP_BYTES - len(self._dump)]
        if b" in main\n" in self._dump:  # the runner's outermost function
            self._dumped.set()

    def process_exited(self) -> None:
        self.exited.set()
        if self.on_exit:
            self.on_exit()

    @property
    def dump(self) -> str:
        """Its stack dumps; or, if it never got as far as the bot, the runner's own error."""
        return self._dump.decode(errors="replace")

    async def dump_stack(self) -> None:
        """Ask where it is now. Without POSIX signals, that stays unknown."""
        if sys.platform != "win32" and not self.exited.is_set():
            with suppress(ProcessLookupError, TimeoutError, IndexError):
                pid = self.pid
                if self._is_sandboxed:
                    pid = (await asyncio.to_thread(processes_inside, pid))[1].pid
                # Not send_signal, which may reap the process behind asyncio's back.
                os.kill(pid, signal.SIGUSR1)
                await asyncio.wait_for(self._dumped.wait(), _DUMP_SECONDS)

    def kill_for(self, offence: str) -> None:
        """Only for a sandbox, which takes everything in it along."""
        self._offence = offence
        if sys.platform != "win32" and not self.exited.is_set():
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    async def cause_of_death(self) -> str:
        if self._offence:
            return self._offence
        with suppress(TimeoutError):
            await asyncio.wait_for(self.exited.wait(), _LAST_WORDS_SECONDS)
        status = self._transport.get_returncode()
        if status is None:
            return "It closed its connection to the arena."
        if self._is_sandboxed and status - _SIGNALLED in signal.valid_signals():
            status = _SIGNALLED - status
        return f"Its process {how_it_ended(status)}."

    def close(self) -> None:
        self._transport.close()
        self.leftovers.close()
