"""The files of code that are compared: each bot's own, and those that everybody was given."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.text import printable
from arena.games.base import Game
from arena.packages.commands import named_paths
from arena.packages.discovery import find_bots
from arena.packages.inspection import own_modules
from arena.packages.ownership import files_at, owned_files, size_of
from arena.packages.source import BotSource, house_file
from arena.packages.source_text import saved_text
from arena.packages.submissions import Skipped, is_notebook, is_python_file
from arena.packages.unpacking.modules import as_written
from arena.similarity.languages import languages_of, why_unread

MAX_FILE_BYTES = 512 * 2**10
MAX_BOT_BYTES = 2 * 2**20


@dataclass(frozen=True)
class SourceFile:
    """One file of code, under the name that its author knows it by."""

    name: str
    language: str
    text: str


@dataclass(frozen=True)
class Submission:
    """The code of one bot, or of a team that handed in several bots together."""

    name: str
    origin: str
    files: list[SourceFile]
    archive: str | None = None
    """The label of the earlier class that it is from, if it is not of this one."""


def read_submissions(bots: Sequence[BotSource]) -> tuple[list[Submission], list[Skipped]]:
    """Return each bot's code, once however often it was entered, and the files not read."""
    teams = defaultdict(list)
    distinct: dict[tuple[str, str | None], BotSource] = {}
    for bot in bots:
        if not bot.is_house:
            distinct.setdefault((bot.origin, bot.folder), bot)
    for bot in distinct.values():
        # `Team 3 (mcts)` and `Team 3 (minimax)` are two ways into the same files.
        teams[bot.name.rpartition(" (")[0] or bot.name, bot.root or bot.name].append(bot)
    submissions, skipped = [], []
    for (team, _), (bot, *others) in teams.items():
        name = team if others else bot.name
        files, unread = _read(paths := _paths_of(bot), bot)
        unread |= _other_code(paths, bot)
        origin = bot.handed_in or bot.root or bot.origin
        submissions.append(Submission(name, origin, files))
        skipped += [Skipped(file, reason, name) for file, reason in unread.items()]
    return submissions, skipped


def read_given(starters: Sequence[str], game: Game) -> list[SourceFile]:
    """Return the arena's starters, helpers and house bots, and what the course handed out."""
    modules = [house_file(name) for bot in game.house_bots.values() for name in bot.own_modules]
    folders = [house_file("bots.helpers").parent, *(path.with_suffix("") for path in modules)]
    files, _ = _read(path for folder in folders for path in files_at(folder))
    for starter in starters:
        if starter not in game.house_bots:
            files += _read_starter(starter, game)
    return files


def _read_starter(starter: str, game: Game) -> list[SourceFile]:
    """Read a `--starter`: any BOT, or a file or folder of code such as a library or a skeleton."""
    path = Path(starter)
    paths = files_at(path) if path.exists() else []
    files, unread = _read(paths)
    if not files or any(map(is_notebook, paths)):
        try:
            bots = [] if unread else find_bots([starter], game).bots
        except ArenaError:
            if not files:
                raise
        else:
            files += [file for bot in bots for file in _read(_paths_of(bot), bot)[0]]
    if not files:
        reason = next(iter(unread.values()), "it has no code in a language that is compared")
        raise ArenaError(f"--starter {starter} cannot be used: {reason}.")
    return files


def _paths_of(bot: BotSource) -> list[Path]:
    """Return a package's files, or those that a loose file imports or its command names."""
    if bot.is_package:
        return owned_files(bot)
    named = [file for path in named_paths(bot) for file in files_at(path)] if bot.command else []
    mains = [bot.entry] if bot.entry else filter(is_python_file, named)
    return [*named, *(file for main in mains for file in own_modules(main, main.parent))]


def _read(
    paths: Iterable[Path], bot: BotSource | None = None
) -> tuple[list[SourceFile], dict[str, str]]:
    """Return the code among these files, and why some of it was not read."""
    files, unread, room = [], {}, MAX_BOT_BYTES
    code = languages_of({path for path in paths if "node_modules" not in path.parts})
    # If there is too much, the small files near the top are the likeliest to be the bot's own.
    for path in sorted(code, key=lambda path: (len(path.parts), size_of(path), path)):
        name, size = name_of(path, bot), size_of(path)
        if size > MAX_FILE_BYTES:
            unread[name] = f"it is larger than {MAX_FILE_BYTES // 2**10} KB"
        elif size > room:
            unread[name] = f"only {MAX_BOT_BYTES // 2**20} MB of a bot's code are compared"
        else:
            try:
                text = printable(as_written(saved_text(path, MAX_FILE_BYTES)))
            except ArenaError as error:
                unread[name] = str(error).rstrip(".")
            else:
                room -= size
                files.append(SourceFile(name, code[path], text))
    return sorted(files, key=lambda file: file.name), unread


def _other_code(paths: Sequence[Path], bot: BotSource) -> dict[str, str]:
    """Return the files that may be code and are in no language that is read, with the reasons."""
    own = {path for path in paths if "node_modules" not in path.parts}
    code = languages_of(own)
    stems = {path.stem for path in code}
    played = Path(bot.origin).name  # a notebook, which has been read as a module
    others = (path for path in sorted(own - code.keys()) if path.name != played)
    unread = {name_of(path, bot): why for path in others if (why := why_unread(path, stems))}
    if len(own) < len(set(paths)):
        unread["node_modules"] = "it is taken for other people's libraries"
    return unread


def name_of(path: Path, bot: BotSource | None) -> str:
    """Return the name by which a bot's author knows one of its files."""
    if bot is None or bot.top is None or not path.is_relative_to(bot.top):
        return path.name
    if path == bot.entry and bot.origin.lower().endswith(".ipynb"):
        return Path(bot.origin).name
    return path.relative_to(bot.top).as_posix()
