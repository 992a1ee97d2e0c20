"""The standard streams of a bot's process.

All that the bot prints goes to the stdout pipe. The stderr pipe is kept for stack dumps, which say
where the bot was when it ran out of time or died, and what it had reported by then.
"""

import faulthandler
import io
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import orjson

from arena.protocol.reports import fitted
from arena.runner.launch import DUMPED_REPORT

_PROMPT_BYTES = 64 * 1024
_BLOCK_BYTES = 64 * 1024


class Output(io.RawIOBase):
    """A bot's stdout. Lines leave at once, so that a crash loses none, but a flood in blocks."""

    name = "<stdout>"

    def __init__(self) -> None:
        self._written = 0
        self._held = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self._held += data
        self._written += len(data)
        is_prompt = self._written < _PROMPT_BYTES and b"\n" in data
        if is_prompt or len(self._held) > _BLOCK_BYTES:
            self._pass_on()
        return len(data)

    def flush(self) -> None:
        if self._written < _PROMPT_BYTES:
            self._pass_on()

    def close(self) -> None:
        """Stays open, since a bot may close or drop its `sys.stdout`."""

    def attach(self) -> None:
        """Become `sys.stdout` and `sys.stderr`, whatever the last game's bot did to them."""
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self, "utf-8", "backslashreplace", "\n", write_through=True
        )

    def end_turn(self) -> None:
        self._written = 0
        self._pass_on()

    def _pass_on(self) -> None:
        while self._held:
            del self._held[: os.write(1, self._held)]


class _NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise EOFError(
            "a bot has no keyboard to read from; put input() under `if __name__ == '__main__':`"
        )

    def readline(self, size: int = -1) -> NoReturn:  # type: ignore[override]
        self.read()

    @property
    def buffer(self) -> "_NoKeyboard":
        return self


def _no_debugger(*_: object, **__: object) -> NoReturn:
    raise RuntimeError(
        "breakpoint() has no terminal to stop in during a game; it stops under `arena debug BOT`"
    )


def take_over(report_so_far: Callable[[], dict[str, object]]) -> Output:
    dumps = os.dup(2)
    os.dup2(1, 2)
    sys.stdin = _NoKeyboard()
    if not os.environ.get("PYTHONBREAKPOINT"):  # which may turn it off, or name a remote debugger
        sys.breakpointhook = _no_debugger
    _dump_stack_when_stopped(dumps, report_so_far)
    return Output()


def _dump_stack_when_stopped(dumps: int, report_so_far: Callable[[], dict[str, object]]) -> None:
    def dump_report(*_: object) -> None:
        with open(dumps, "wb", closefd=False) as pipe:
            pipe.write(DUMPED_REPORT + orjson.dumps(fitted(report_so_far())) + b"\n")

    faulthandler.enable(dumps, all_threads=False)
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, dump_report)
        faulthandler.register(signal.SIGUSR1, dumps, all_threads=False, chain=True)
        faulthandler.register(signal.SIGTERM, dumps, all_threads=False, chain=True)
    exit_at_once, runner = os._exit, os.getpid()

    def dump_and_exit(status: int) -> NoReturn:
        if os.getpid() == runner:
            faulthandler.dump_traceback(dumps, all_threads=False)
        exit_at_once(status)

    os._exit = dump_and_exit
