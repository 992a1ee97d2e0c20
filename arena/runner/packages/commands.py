"""The bots that are no Python files: `exec:COMMAND` and `leuven:ws://HOST:PORT`."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from urllib.parse import urlsplit

from arena.errors import ArenaError
from arena.games import DEFAULT_GAME
from arena.games.base import Game
from arena.runner.packages.submissions import absolute
from arena.runner.source import BotSource
from arena.text import quote

PREFIXES = ("exec:", "leuven:")


def adapted_bot(argument: str, game: Game, base: Path) -> BotSource:
    kind, _, target = argument.partition(":")
    return _program_bot(target, base) if kind == "exec" else _leuven_bot(target, game)


def program_file(bot: BotSource) -> Path | None:
    """The file that an `exec:` bot is made of, if its command names one."""
    return _first_file(shlex.split(bot.target), Path(bot.folder or ""))


def _program_bot(command: str, base: Path) -> BotSource:
    """Like a Python bot, it is named after its file and runs in that file's folder."""
    words = [os.path.expanduser(word) for word in _split(command)]  # noqa: PTH111 - never raises
    program = words[0]
    if not shutil.which(str(absolute(base / program)) if _is_path(program) else program):
        if os.path.isfile(base / program):  # noqa: PTH113 - never raises
            raise ArenaError(
                f"Cannot run {program}. Make it executable and write exec:./{Path(program).name}, "
                "or name its interpreter first, as in 'exec:node bot.js'."
            )
        raise ArenaError(f"There is no program {quote(program)}. Install it, or give its path.")
    file = _first_file(words, base)
    folder = file.parent if file else absolute(base)
    moved = [
        _seen_from(folder, base, word) if position or _is_path(word) else word
        for position, word in enumerate(words)
    ]
    return BotSource((file or Path(program)).stem, "exec", shlex.join(moved), str(folder))


def _split(command: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path.
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError as error:
        raise ArenaError(f"Cannot read the command {quote(command)}: {error}.") from None
    if not words or "\0" in command:
        raise ArenaError("exec: needs a command, as in 'exec:node bot.js'.")
    return words


def _is_path(word: str) -> bool:
    return "/" in word or os.sep in word


def _first_file(words: list[str], base: Path) -> Path | None:
    candidates = [*words[1:], *filter(_is_path, words[:1])]
    files = filter(os.path.isfile, (absolute(base / word) for word in candidates))
    return next(files, None)


def _seen_from(folder: Path, base: Path, word: str) -> str:
    """The word, or if it is a path, one that holds in the bot's folder wherever that is copied."""
    path = absolute(base / word)
    is_unmoved = folder == absolute(base) and not Path(word).is_absolute()
    if is_unmoved or not word or not os.path.exists(path):  # noqa: PTH110 - never raises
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
