"""Single key presses from the terminal, with a time limit."""

import os
import re
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ReadKey = Callable[[float | None], str | None]
"""Waits up to so many seconds, and returns a character, a name like `left`, or None."""

_POSIX_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|.", re.DOTALL)
_POSIX_NAMES = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_POSIX_NAMES |= {"1~": "home", "4~": "end", "7~": "home", "8~": "end"}
_WINDOWS_NAMES = {"H": "up", "P": "down", "M": "right", "K": "left", "G": "home", "O": "end"}

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[ReadKey]:
        def read_key(seconds: float | None) -> str | None:
            began = time.monotonic()
            while not msvcrt.kbhit():
                if seconds is not None and time.monotonic() - began >= seconds:
                    return None
                time.sleep(0.01)
            key = msvcrt.getwch()
            return _WINDOWS_NAMES.get(msvcrt.getwch(), "") if key in "\0\xe0" else key

        yield read_key

else:
    import select
    import signal
    import termios
    import tty

    @contextmanager
    def keyboard() -> Iterator[ReadKey]:
        terminal = sys.stdin.fileno()
        pressed: deque[str] = deque()

        def read_key(seconds: float | None) -> str | None:
            if not pressed and select.select([terminal], [], [], seconds)[0]:
                typed = os.read(terminal, 1024).decode(errors="replace") or "\x04"
                pressed.extend(_POSIX_KEY.findall(typed))
            key = pressed.popleft() if pressed else None
            return _POSIX_NAMES.get(key[2:], "") if key and len(key) > 1 else key

        def take_keys(*_: object) -> None:
            tty.setcbreak(terminal, termios.TCSANOW)

        usual = termios.tcgetattr(terminal)
        on_continue = signal.signal(signal.SIGCONT, take_keys)  # the shell resets it at Ctrl-Z
        try:
            take_keys()
            yield read_key
        finally:
            signal.signal(signal.SIGCONT, on_continue)
            termios.tcsetattr(terminal, termios.TCSADRAIN, usual)
