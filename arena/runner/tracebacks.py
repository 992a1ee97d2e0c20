"""Telling an author where their bot failed, in their own files and lines and none of ours."""

import linecache
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from arena.common.errors import BotFailure

_ARENA = Path(__file__).parent.parent
_DUMPED_FRAME = re.compile(r'^ *File "(.*)", line (\d+) in (.*)$', re.MULTILINE)
_CELL = re.compile(r"# (cell \d+, line \d+)$")
"""How each line of a notebook's module ends."""
_MAX_FRAMES = 30
_HINT = "Hint: "

_Frame = TypeVar("_Frame", traceback.FrameSummary, tuple[str, int, str])


def add_hint(error: BaseException, hint: str) -> None:
    """Give an exception a remark, which its description then has in its first line."""
    error.add_note(f"{_HINT}{hint}")


def describe_exception(error: BaseException, bot_file: Path | None) -> str:
    """The cause and its place in one line, then the traceback."""
    if isinstance(error, BotFailure):
        return str(error)
    report = traceback.TracebackException.from_exception(error)
    for link in _chain(report):
        link.stack[:] = _theirs(link.stack, bot_file)
    if isinstance(error, SyntaxError) and error.filename:
        place = _place(error.filename, error.lineno, error.text)
        cause = f"{type(error).__name__}: {error.msg}{place}"
    else:
        cause = next(report.format_exception_only()).strip().splitlines()[0][:300]
        if isinstance(error, SystemExit):
            cause = f"It called exit() ({cause})"
        if type(error).__name__ == "BdbQuit":
            cause = "pdb has no terminal to stop in during a game; it stops under `arena debug BOT`"
        for note in getattr(error, "__notes__", ()):
            cause += f"; {note.removeprefix(_HINT)}" if str(note).startswith(_HINT) else ""
        frames = [(each.filename, each.lineno, each.line) for each in report.stack]
        cause += _innermost_place(frames, bot_file)
    whole = "".join(report.format()).rstrip()
    return cause if whole == cause else f"{cause}\n{whole}"


def add_dumped_stack(cause: str, dump: str, bot_file: Path | None) -> str:
    """`cause`, with where the bot was according to a dump by `faulthandler`."""
    frames = [
        (re.sub(r"(?:\\(?:x..|u.{4}))+", _unescape, file), int(line), function)
        for file, line, function in reversed(_DUMPED_FRAME.findall(dump))
    ]
    frames = _theirs(frames, bot_file)[-_MAX_FRAMES:]
    if not frames:
        return cause
    place = _innermost_place([(file, line, None) for file, line, _ in frames], bot_file)
    # The file names came from the bot, so the lines' text is left unread.
    stack = traceback.format_list([(file, line, function, "") for file, line, function in frames])
    return f"{cause}{place}\nWhere it was (most recent call last):\n{''.join(stack).rstrip()}"


@cache  # it is wanted for every move
def place_of(file: str, line: int) -> str:
    """Return a line of a bot as its author knows it, like `bot.py, line 12`."""
    return _place(file, line, linecache.getline(file, line).rstrip())[2:-1]


def _unescape(found: re.Match[str]) -> str:
    try:
        return found[0].encode().decode("unicode_escape").encode(errors="replace").decode()
    except UnicodeError:
        return found[0]


def _chain(report: traceback.TracebackException) -> Iterator[traceback.TracebackException]:
    yield report
    for link in (report.__cause__, report.__context__, *(report.exceptions or ())):
        if link is not None:
            yield from _chain(link)


def _theirs(frames: Sequence[_Frame], bot_file: Path | None) -> list[_Frame]:
    """Return the frames from where the arena called the bot, with those of its libraries."""
    start = 0
    for depth, frame in enumerate(frames, 1):
        if bot_file and Path(frame[0]).parent == bot_file.parent:
            break
        if Path(frame[0]).is_relative_to(_ARENA):
            start = depth
    return [frame for frame in frames[start:] if _is_theirs(frame[0], bot_file)]


def _is_theirs(filename: str, bot_file: Path | None) -> bool:
    path = Path(filename)
    if bot_file and path.parent == bot_file.parent:
        return True
    ours = path.is_relative_to(_ARENA) or path.is_relative_to(_ARENA.parent / "bots")
    return not ours and not filename.startswith("<frozen")


def _innermost_place(
    frames: list[tuple[str, int | None, str | None]], bot_file: Path | None
) -> str:
    """The last frame in the bot's own folder: a line of a library helps nobody."""
    own = [
        (file, line, text)
        for file, line, text in frames
        if bot_file and Path(file).is_relative_to(bot_file.parent) and "site-packages" not in file
    ]
    return _place(*(own or frames)[-1]) if frames else ""


def _place(filename: str, line: int | None, text: str | None) -> str:
    if in_notebook := _CELL.search(text or ""):
        return f" ({in_notebook[1]})"
    return f" ({Path(filename).name}, line {line})"


def call_noting_return(function: Callable[[Any], Any], argument: Any) -> tuple[Any, str | None]:
    """What the function returns, and the place at which it did so, if that can be told.

    A frame that is held on to still knows its last line. So the profiler is only needed to catch
    the frame as the call begins, and the function itself runs at full speed.
    """
    if sys.getprofile():  # the author's own, which must go on
        return function(argument), None
    caught: list[FrameType] = []

    def catch(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            sys.setprofile(None)
            caught.append(frame)

    sys.setprofile(catch)
    try:
        value = function(argument)
    finally:
        if not caught:
            sys.setprofile(None)
    if not caught:
        return value, None
    frame = caught.pop()
    return value, place_of(frame.f_code.co_filename, frame.f_lineno)
