"""A bot's process, seen from the arena."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import cast

import orjson
import psutil

from arena.protocol.limits import MAX_MESSAGE_BYTES
from arena.runner.launch import DUMPED_REPORT
from arena.runner.meter import ProcessMeter
from arena.runner.printed import PrintedOutput
from arena.runner.process_tree import find_process
from arena.runner.sandbox.control import SandboxControl
from arena.runner.spawning import how_it_ended

_STDOUT = 1
_PIPE_BYTES = 64 * 1024
_DUMP_SECONDS = 0.3
"""Its report comes only once it runs Python again, which a long call of a library puts off."""
_LAST_WORDS_SECONDS = 0.5
_SIGNALLED = 128  # bubblewrap adds this to the signal that killed what it ran


class BotProcess(asyncio.SubprocessProtocol):
    """One process of a bot: what it prints, where it is, and how it ended."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.sandbox: SandboxControl | None = None
        self.meter: ProcessMeter | None = None
        self.cleanup = ExitStack()
        """What to clear away once it has ended."""
        self.output = PrintedOutput()
        self.exited = asyncio.Event()
        self.on_exit: Callable[[], None] | None = None
        self._dump = bytearray()
        self._dumped = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self.pid = self._transport.get_pid()
        self.handle = find_process(self.pid)
        self._stdout = cast(asyncio.BaseTransport, self._transport.get_pipe_transport(_STDOUT))
        self._stdout.set_protocol(_Prints(self, self._stdout.get_protocol()))

    def collect_output(self) -> None:
        """Take in all that it has printed so far, which the loop may not have read yet."""
        if sys.platform != "win32" and not self._stdout.is_closing():
            with suppress(BlockingIOError):
                self.output.add(os.read(self._stdout.get_extra_info("pipe").fileno(), _PIPE_BYTES))

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._dump += data[: MAX_MESSAGE_BYTES - len(self._dump)]
        if self._dump.partition(DUMPED_REPORT)[2].endswith(b"\n"):  # which follows the stack
            self._dumped.set()

    def process_exited(self) -> None:
        self.exited.set()
        if self.sandbox:
            self.sandbox.forget()
        if self.on_exit:
            self.on_exit()

    @property
    def dump(self) -> str:
        """Its stack dumps; or, if it never got as far as the bot, the runner's own error."""
        return self._dump.partition(DUMPED_REPORT)[0].decode(errors="replace")

    @property
    def dumped_report(self) -> dict[str, object]:
        """What it had reported in its turn when `dump_stack` asked."""
        with suppress(orjson.JSONDecodeError):
            if isinstance(facts := orjson.loads(self._dump.partition(DUMPED_REPORT)[2]), dict):
                return facts
        return {}

    def attach_meter(self) -> None:
        """Give it a meter, if the system has the figures. Call it once the runner is up."""
        if self.sandbox is None:
            self.meter = ProcessMeter.of(self.pid)
        elif self.sandbox.runner:
            self.meter = ProcessMeter.of(self.sandbox.runner.pid, self.sandbox.init_pid)
        if self.meter:
            self.cleanup.callback(self.meter.close)

    def pause(self) -> None:
        """Take the processor from it, if it is in a sandbox that may not ponder."""
        if self.sandbox:
            self.sandbox.pause()

    def resume(self) -> None:
        if self.sandbox:
            self.sandbox.resume()

    async def dump_stack(self) -> None:
        """Ask where it is now. Without POSIX signals, that stays unknown."""
        runner = self.sandbox.runner if self.sandbox else self.handle
        if sys.platform != "win32" and runner:
            with suppress(psutil.Error, TimeoutError):
                runner.send_signal(signal.SIGUSR1)
                self.resume()
                await asyncio.wait_for(self._dumped.wait(), _DUMP_SECONDS)

    async def cause_of_death(self) -> str:
        if self.sandbox and self.sandbox.offence:
            return self.sandbox.offence
        self.resume()  # so that the sandbox can pass its status on
        with suppress(TimeoutError):
            await asyncio.wait_for(self.exited.wait(), _LAST_WORDS_SECONDS)
        status = self._transport.get_returncode()
        if status is None:
            return "It closed its connection to the arena."
        if self.sandbox and status - _SIGNALLED in signal.valid_signals():
            status = _SIGNALLED - status
        return f"Its process {how_it_ended(status)}."

    def close(self) -> None:
        self._transport.close()
        self.cleanup.close()


class _Prints(asyncio.Protocol):
    """Files a process's stdout as it is read. asyncio's own protocol waits a turn of the loop."""

    def __init__(self, process: BotProcess, replaced: asyncio.BaseProtocol) -> None:
        self._process = process
        self._replaced = replaced

    def data_received(self, data: bytes) -> None:
        self._process.output.add(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._replaced.connection_lost(exc)
