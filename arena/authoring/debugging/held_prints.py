"""Keeping what a bot prints on the way to the chosen turn off the terminal."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

_STDOUT, _STDERR = 1, 2
_ASKS_FOR_KEYS = {"pdb.Pdb", "builtins.input"}


class HeldPrints:
    """A file that takes the place of this process's stdout and stderr during a call of a bot.

    It works on the descriptors, so it holds a logger's output and a C library's too. A program that
    is started meanwhile prints to it for good.
    """

    def __init__(self) -> None:
        self.has_dropped = False
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - see `close`
        self._originals: dict[int, int] = {}
        sys.addaudithook(self._on_event)

    @contextmanager
    def dropping(self) -> Iterator[None]:
        """Drop what is printed meanwhile, unless that ends in an exception or in a debugger."""
        _flush()
        for stream in (_STDOUT, _STDERR):
            self._originals[stream] = os.dup(stream)
            os.dup2(self._file.fileno(), stream)
        try:
            yield
            _flush()
            self.has_dropped |= bool(self._take())
        finally:
            self.show()

    def show(self) -> None:
        """Give the terminal back, and print there what has been held."""
        _flush()
        while self._originals:
            stream, original = self._originals.popitem()
            os.dup2(original, stream)
            os.close(original)
        sys.stdout.write(self._take().decode(errors="replace"))

    def close(self) -> None:
        self.show()
        self._file.close()

    def _take(self) -> bytes:
        self._file.seek(0)
        held = self._file.read()
        self._file.seek(0)
        self._file.truncate()
        return held

    def _on_event(self, event: str, _: object) -> None:
        if event in _ASKS_FOR_KEYS and self._originals:
            self.show()


def _flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
