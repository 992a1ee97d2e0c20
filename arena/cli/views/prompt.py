"""Lines from a person, read without holding up the event loop: typed, or piped in."""

import asyncio
import codecs
import math
import os
import re
import signal
import sys
import threading
import time
from concurrent.futures import Future
from typing import Protocol

from rich.console import Console
from rich.text import Text

from arena.cli.terminal import line
from arena.common.files import encoding_of

MAX_LINE = 1000
_HURRY_SECONDS = 20
_TICK_SECONDS = 0.2


class Prompt(Protocol):
    """Where a person's lines come from."""

    is_live: bool
    """Whether somebody is watching, and can be kept waiting for a key."""

    async def ask(self, label: Text, deadline: float | None = None) -> str:
        """The next line. Raises EOFError, or TimeoutError at a `time.monotonic` deadline."""


def open_prompt(console: Console) -> Prompt:
    is_terminal = os.isatty(0) and console.file.isatty() and not console.is_dumb_terminal
    return _Keyboard(console) if is_terminal else _Stream(console)


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(max(0, math.ceil(seconds)), 60)
    return f"{minutes}:{rest:02}"


def _with_timer(label: Text, deadline: float | None) -> Text:
    if deadline is None:
        return Text.assemble(label, "> ")
    left = deadline - time.monotonic()
    timer = (f"[{clock_face(left)}]", "bold red" if left <= _HURRY_SECONDS else "bold")
    return Text.assemble(timer, " ", label, "> ")


class _Keyboard:
    """A person at a terminal, with a shell's editing keys and a timer that ticks."""

    is_live = True

    def __init__(self, console: Console) -> None:
        from prompt_toolkit import PromptSession  # slow to import, and only a terminal needs it
        from prompt_toolkit.key_binding import KeyBindings
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.vt100 import Vt100_Output

        self._console = console
        output = create_output(console.file if console.stderr else None)  # type: ignore[arg-type]
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # one line needs no report of where the cursor is
        keys = KeyBindings()
        keys.add("c-c")(lambda _: signal.raise_signal(signal.SIGINT))
        if sys.platform == "win32":
            keys.add("c-z")(lambda event: event.app.exit(exception=EOFError))
        self._session = PromptSession[str](
            key_bindings=keys, output=output, enable_suspend=True, refresh_interval=_TICK_SECONDS
        )

    async def ask(self, label: Text, deadline: float | None = None) -> str:
        from prompt_toolkit import ANSI

        def styled() -> ANSI:  # asked for again at every tick
            with self._console.capture() as captured:
                self._console.print(_with_timer(label, deadline), end="", soft_wrap=True)
            return ANSI(captured.get())

        async with asyncio.timeout(deadline and deadline - time.monotonic()):
            text = await self._session.prompt_async(
                styled, handle_sigint=False, set_exception_handler=False
            )
        return text[:MAX_LINE]


class _Stream:
    """Reads whole lines, and echoes them so that the output reads like a game at a terminal."""

    is_live = False

    def __init__(self, console: Console) -> None:
        self._console = console
        self._text = ""
        self._has_ended = False
        self._decoder: codecs.IncrementalDecoder | None = None
        self._reading: asyncio.Future[bytes] | None = None

    async def ask(self, label: Text, deadline: float | None = None) -> str:
        self._console.print(_with_timer(label, deadline), end="", soft_wrap=True)
        try:
            if deadline is not None and time.monotonic() >= deadline:
                raise TimeoutError
            async with asyncio.timeout(deadline and deadline - time.monotonic()):
                await asyncio.sleep(0)  # Ctrl-C must get through a flood of lines
                text = await self._next_line()
        except BaseException:
            self._console.print()
            raise
        if not (os.isatty(0) and self._console.file.isatty()):
            self._console.print(line(text), soft_wrap=True)
        return text

    async def _next_line(self) -> str:
        while len(parts := re.split(r"\r\n?|\n", self._text, maxsplit=1)) == 1:
            if self._has_ended:
                raise EOFError
            self._text = self._text[:MAX_LINE]
            self._text += await self._read()
        text, self._text = parts
        return text[:MAX_LINE]

    async def _read(self) -> str:
        self._reading = self._reading or _read_in_background()
        chunk = await asyncio.shield(self._reading)
        self._reading = None
        if not chunk:
            self._has_ended = True
            return "\n" if self._text else ""
        if self._decoder is None:
            self._decoder = codecs.getincrementaldecoder(encoding_of(chunk[:4]))("replace")
        return self._decoder.decode(chunk)


def _read_in_background() -> asyncio.Future[bytes]:
    """Start to read a chunk of stdin."""
    # On a daemon thread and past Python's buffer, so that a silent pipe cannot delay the exit.
    chunk: Future[bytes] = Future()
    chunk.set_running_or_notify_cancel()

    def read() -> None:
        try:
            chunk.set_result(os.read(0, 4096) if sys.stdin else b"")
        except OSError:
            chunk.set_result(b"")

    threading.Thread(target=read, daemon=True).start()
    return asyncio.wrap_future(chunk)
