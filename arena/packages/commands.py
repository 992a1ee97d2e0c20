"""The bots that are no Python files: `exec:COMMAND`, `leuven:ws://HOST:PORT` and `llm:MODEL`."""

import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.games import DEFAULT_GAME
from arena.games.base import Game
from arena.packages.models import model_bot
from arena.packages.source import BotSource, Package
from arena.packages.submissions import absolute

PREFIXES = ("exec:", "leuven:", "llm:")
_SYSTEM = ("/usr", "/lib", "/bin", "/etc", "/dev", "/proc", "/sys")
_SEPARATORS = re.compile(f"([={os.pathsep}]|/[*](?=$|{os.pathsep}))")
"""Around the paths in a word such as `--weights=w.bin` or `classes:lib/*`."""


def adapted_bot(argument: str, game: Game, base: Path) -> BotSource:
    kind, _, target = argument.partition(":")
    if kind == "llm":
        return model_bot(target, game, base)
    return _program_bot(target, base) if kind == "exec" else _leuven_bot(target, game)


def program_file(bot: BotSource) -> Path | None:
    """What an `exec:` bot is made of: the first file that its command names, or else folder."""
    named = named_paths(bot)
    first = _first_file(bot.command, Path(bot.folder or ""))
    return first or next((path for path in named if path.is_dir()), None)


def named_paths(bot: BotSource) -> list[Path]:
    """The files and folders that a command names, but not the system's or those around the bot."""
    found: list[Path] = []
    with_paths_moved(bot, found.append)
    return found


def with_paths_moved(bot: BotSource, move: Callable[[Path], str | None]) -> str:
    """The bot's command, with each of its `named_paths` replaced by what `move` gives for it."""
    folder = Path(bot.folder or "")
    around = (folder, Path.home(), Path(tempfile.gettempdir()))

    def move_own(text: str) -> str | None:
        path = absolute(folder / text)
        is_systems = not path.is_relative_to(folder) and any(map(path.is_relative_to, _SYSTEM))
        is_around = any(each.is_relative_to(path) for each in around)
        return None if is_systems or is_around or path.is_relative_to(sys.prefix) else move(path)

    program, *arguments = bot.command
    if absolute(folder / program).is_relative_to(folder) and _is_path(program):
        program = _with_paths(program, folder, move_own)  # any other is an installed tool
    return shlex.join([program, *(_with_paths(word, folder, move_own) for word in arguments)])


def _with_paths(word: str, base: Path, move: Callable[[str], str | None]) -> str:
    def exists(text: str) -> bool:
        return bool(text) and not _SEPARATORS.fullmatch(text) and os.path.exists(base / text)  # noqa: PTH110 - never raises

    pieces = [word] if exists(word) else _SEPARATORS.split(word)
    return "".join((exists(piece) and move(piece)) or piece for piece in pieces)


def _program_bot(command: str, base: Path) -> BotSource:
    """Make the bot of a command. It is named after its file, and runs in that file's folder."""
    words = [os.path.expanduser(word) for word in _split(command)]  # noqa: PTH111 - never raises
    program = words[0]
    if not shutil.which(str(absolute(base / program)) if _is_path(program) else program):
        if os.path.isfile(base / program):  # noqa: PTH113 - never raises
            raise ArenaError(
                f"Cannot run {program}. Make it executable and write exec:./{Path(program).name}, "
                'or name its interpreter first, as in "exec:node bot.js".'
            )
        raise ArenaError(f"There is no program {quote(program)}. Install it, or give its path.")
    file = _first_file(words, base)
    folder = file.parent if file else absolute(base)
    moved = [
        _with_paths(word, base, partial(_seen_from, folder, base))
        if position or _is_path(word)
        else word
        for position, word in enumerate(words)
    ]
    return BotSource((file or Path(program)).stem, "exec", shlex.join(moved), Package(str(folder)))


def _split(command: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path.
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError as error:
        raise ArenaError(f"Cannot read the command {quote(command)}: {error}.") from None
    if not words or "\0" in command:
        raise ArenaError('exec: needs a command, as in "exec:node bot.js".')
    return words


def _is_path(word: str) -> bool:
    return "/" in word or os.sep in word


def _first_file(words: list[str], base: Path) -> Path | None:
    candidates = [*words[1:], *filter(_is_path, words[:1])]
    files = filter(os.path.isfile, (absolute(base / word) for word in candidates))
    return next(files, None)


def _seen_from(folder: Path, base: Path, word: str) -> str:
    """A path as typed, changed to one that holds in the bot's folder wherever that is copied."""
    path = absolute(base / word)
    is_unmoved = folder == absolute(base) and not Path(word).is_absolute()
    if is_unmoved:
        return word
    # A virtual environment's interpreter is not among the files that a bot owns.
    if path.is_relative_to(folder) and not path.is_relative_to(sys.prefix):
        return f"./{path.relative_to(folder).as_posix()}"
    return str(path)


def _leuven_bot(address: str, game: Game) -> BotSource:
    if game.name != DEFAULT_GAME:
        raise ArenaError(f"A leuven: agent plays only Dots and Boxes, not {game.title}.")
    try:
        parts = urlsplit(address)
        if parts.scheme in ("ws", "wss") and parts.hostname:
            name = f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
            return BotSource(name, "leuven", address)
    except ValueError:
        pass
    raise ArenaError(f"{quote(address)} is no agent's address. Write leuven:ws://HOST:PORT.")
