"""Lines from a person, read without holding up the event loop: typed, or piped in."""

import asyncio
import codecs
import math
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Protocol

from rich.cells import cell_len
from rich.console import Console
from rich.control import Control
from rich.segment import ControlType
from rich.text import Text

from arena.cli.terminal import line
from arena.cli.views.keys import ReadKey, keyboard
from arena.files import encoding_of

MAX_LINE = 1000
_POLL_SECONDS = 0.015
_HURRY_SECONDS = 20
_END_OF_INPUT = ("\x04", "\x1a")  # Ctrl-D, and Windows' Ctrl-Z
_WIPE_LINE = Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))


class Prompt(Protocol):
    is_live: bool
    """Whether somebody is watching, and can be kept waiting for a key."""

    async def ask(self, label: Text, deadline: float | None = None) -> str:
        """The next line. Raises EOFError, or TimeoutError at a `time.monotonic` deadline."""


@contextmanager
def open_prompt(console: Console) -> Iterator[Prompt]:
    if os.isatty(0) and console.file.isatty() and not console.is_dumb_terminal:
        with keyboard() as read_key:
            yield _Keyboard(console, read_key)
    else:
        yield _Stream(console)


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(max(0, math.ceil(seconds)), 60)
    return f"{minutes}:{rest:02}"


def _with_timer(label: Text, deadline: float | None) -> Text:
    if deadline is None:
        return Text.assemble(label, "> ")
    left = deadline - time.monotonic()
    timer = (f"[{clock_face(left)}]", "bold red" if left <= _HURRY_SECONDS else "bold")
    return Text.assemble(timer, " ", label, "> ")


class LineEditor:
    """The usual keys of a shell's command line."""

    def __init__(self) -> None:
        self.before = self.after = ""
        """The text on each side of the cursor."""
        self._history: list[str] = []
        self._back = 0

    def press(self, key: str) -> None:
        before, after = self.before, self.after
        edits = {
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            **dict.fromkeys(("home", "\x01"), ("", before + after)),
            **dict.fromkeys(("end", "\x05"), (before + after, "")),
            **dict.fromkeys(("\x7f", "\b"), (before[:-1], after)),
            "\x15": ("", after),
            "\x17": (before[: before.rstrip().rfind(" ") + 1], after),
        }
        if key in edits:
            self.before, self.after = edits[key]
        elif key in ("up", "down"):
            self._back = min(max(self._back + (1 if key == "up" else -1), 0), len(self._history))
            self.before, self.after = self._history[-self._back] if self._back else "", ""
        elif len(before + after) < MAX_LINE and (key.isprintable() or key == "\t"):
            self.before += key.replace("\t", " ")

    def take(self) -> str:
        text = self.before + self.after
        self.before, self.after, self._back = "", "", 0
        if text.strip():
            self._history.append(text)
        return text


class _Keyboard:
    """Reads key by key, so that the timer can tick in front of a half-typed word."""

    is_live = True

    def __init__(self, console: Console, read_key: ReadKey) -> None:
        self._console = console
        self._read_key = read_key
        self._editor = LineEditor()
        self._shown: tuple[Text, int] | None = None

    async def ask(self, label: Text, deadline: float | None = None) -> str:
        try:
            await self._edit(label, deadline)
        finally:
            self._show(_with_timer(label, deadline))
            self._console.print()
            self._shown = None
            text = self._editor.take()
        return text

    async def _edit(self, label: Text, deadline: float | None) -> None:
        while deadline is None or time.monotonic() < deadline:
            key = self._read_key(0)
            if key is None:
                self._show(_with_timer(label, deadline))
                await asyncio.sleep(_POLL_SECONDS)
            elif key in ("\r", "\n"):
                return
            elif key in _END_OF_INPUT:
                raise EOFError
            else:
                self._editor.press(key)
        raise TimeoutError

    def _show(self, label: Text) -> None:
        before, room = self._editor.before, self._console.width - label.cell_len - 1
        while before and cell_len(before) > room:  # a line that wraps could not be wiped
            before = before[1:]
        text, column = Text.assemble(label, before, self._editor.after), label.cell_len
        text.truncate(self._console.width - 1)
        if self._shown != (text, column := column + cell_len(before)):
            self._shown = text, column
            with self._console:
                self._console.control(_WIPE_LINE)
                self._console.print(text, end="", soft_wrap=True)
                self._console.control(Control.move_to_column(column))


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
    """On a daemon thread and past Python's buffer, so that a silent pipe cannot delay the exit."""
    chunk: Future[bytes] = Future()
    chunk.set_running_or_notify_cancel()

    def read() -> None:
        try:
            chunk.set_result(os.read(0, 4096) if sys.stdin else b"")
        except OSError:
            chunk.set_result(b"")

    threading.Thread(target=read, daemon=True).start()
    return asyncio.wrap_future(chunk)
