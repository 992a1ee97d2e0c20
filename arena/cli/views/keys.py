"""Single key presses from the terminal, with a time limit."""

import asyncio
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

ReadKey = Callable[[float | None], str | None]
"""Waits up to so many seconds, and returns a character, a name like `left` or `c-d`, or None."""


@contextmanager
def keyboard() -> Iterator[ReadKey]:
    from prompt_toolkit.input import create_input  # slow to import, and only a terminal needs it

    terminal, pressed = create_input(), deque[str]()

    async def wait_for_keys(seconds: float | None) -> None:
        is_ready = asyncio.Event()
        with terminal.attach(is_ready.set), suppress(TimeoutError):
            await asyncio.wait_for(is_ready.wait(), seconds)
        pressed.extend(press.key for press in (*terminal.read_keys(), *terminal.flush_keys()))

    def read_key(seconds: float | None) -> str | None:
        if not pressed:
            asyncio.run(wait_for_keys(seconds))
        key = pressed.popleft() if pressed else "c-d" if terminal.closed else None
        if key == "c-c":
            raise KeyboardInterrupt
        if key == "c-z" and hasattr(signal, "SIGTSTP"):
            with terminal.cooked_mode():
                os.kill(os.getpid(), signal.SIGTSTP)
        return key

    with terminal.raw_mode():
        yield read_key
