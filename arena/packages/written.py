"""Notes of the files that a bot writes in its own folder, so that its version can leave them out.

A note holds the digest that the file had before the bot first wrote it, or nothing if the bot
made it. Only a Python bot outside the sandbox needs them: the others write to a copy.
"""

import builtins
import hashlib
import io
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

_WRITING_MODES = frozenset("wax+")


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest_before(notes: Path, path: Path) -> str | None:
    """What the note on a file says, or None if no bot has written it."""
    try:
        return _note_on(notes, path).read_text("ascii")
    except OSError:
        return None


class WriteRecorder:
    """A context in which opening a file under `top` for writing, or replacing one, is noted.

    An audit hook would see more, but would also slow down every `id()` and so every deep copy.
    """

    def __init__(self, top: Path, notes: Path) -> None:
        self._top = top
        self._notes = notes
        self._seen: set[Any] = set()
        self._originals: list[tuple[Any, str, Any, Any]] = [
            (builtins, "open", builtins.open, self._before_open),
            (io, "open", io.open, self._before_open),
            (os, "replace", os.replace, self._before_move),
            (os, "rename", os.rename, self._before_move),
        ]

    def __enter__(self) -> None:
        for module, name, function, before in self._originals:
            setattr(module, name, _Preceded(function, before))

    def __exit__(self, *_: object) -> None:
        for module, name, function, _before in self._originals:
            setattr(module, name, function)

    def _before_open(self, file: Any = None, mode: Any = "r", *_: Any, **__: Any) -> None:
        if isinstance(mode, str) and not _WRITING_MODES.isdisjoint(mode):
            self._note(file)

    def _before_move(self, src: Any = None, dst: Any = None, **_: Any) -> None:
        self._note(dst)

    def _note(self, file: Any) -> None:
        with suppress(OSError, TypeError, ValueError):  # the call itself will say what is wrong
            path = Path(os.path.abspath(os.fsdecode(file)))  # noqa: PTH100 - without any ..
            if path in self._seen:
                return
            self._seen.add(path)
            is_own = path.parent.resolve().is_relative_to(self._top.resolve())
            if is_own and not (note := _note_on(self._notes, path)).exists():
                digest = digest_of(path) if path.is_file() and path.stat().st_size else ""
                self._notes.mkdir(parents=True, exist_ok=True)
                with note.open("x", encoding="ascii") as written:  # two games may get here at once
                    written.write(digest)


class _Preceded:
    """A function with a step before it. Like a built-in one, it never becomes a method."""

    def __init__(self, function: Callable[..., Any], before: Callable[..., None]) -> None:
        self.__wrapped__ = function
        self._before = before

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        self._before(*arguments, **options)
        return self.__wrapped__(*arguments, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "__wrapped__"), name)


def _note_on(notes: Path, path: Path) -> Path:
    return notes / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32]
