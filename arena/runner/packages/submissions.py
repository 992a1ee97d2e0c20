"""Finding the bots in a folder of submissions, and saying why the rest are none."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.runner.packages.inspection import is_bot_file, misspelt_function, own_modules
from arena.runner.packages.manifest import FILE_NAME, ManifestError, read_manifest
from arena.runner.source import BotSource

MAIN_FILES = ("bot.py", "main.py")
_MAX_DEPTH = 4
_LITTER = {"__pycache__", "__macosx", "thumbs.db", "desktop.ini", "node_modules"}
_ARCHIVES = {".zip", ".rar", ".7z", ".gz", ".tgz", ".tar"}


@dataclass(frozen=True)
class Skipped:
    path: str
    reason: str


@dataclass
class Found:
    bots: list[BotSource] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def add(self, other: "Found") -> None:
        self.bots += other.bots
        self.skipped += other.skipped


def file_bot(path: Path) -> BotSource:
    path = absolute(path)
    return BotSource(path.stem, "file", str(path), str(path.parent))


def named_file_bot(path: Path) -> BotSource:
    """A file that was named directly. Its folder is its own unless another bot lies there."""
    bot, path = file_bot(path), absolute(path)
    try:
        others = [each for each in contents(path.parent) if each != path]
    except OSError:
        return bot
    is_shared = any(is_python_file(each) and is_bot_file(each) for each in others) or any(
        os.path.isdir(each) and submission_in(each).bots  # noqa: PTH112 - never raises
        for each in others
    )
    return bot if is_shared else replace(bot, root=bot.folder)


def bots_in(folder: Path) -> Found:
    """Every bot in a folder. One whose only bot is its `bot.py` or `main.py` is itself the bot."""
    try:
        entries = contents(folder)
    except OSError as error:
        return _skipping(folder, f"it cannot be read ({error.strerror})")
    if _manifest_in(entries):
        return submission_in(folder)
    files = [path for path in entries if is_python_file(path) and is_bot_file(path)]
    importers = {
        module.relative_to(folder).parts[0]: file
        for file in files
        for module in own_modules(file, folder)[1:]
    }
    found = Found()
    for path in entries:
        if path in files:
            found.bots.append(file_bot(path))
        elif path.name in importers:
            found.add(_skipping(path, f"it is a module that {importers[path.name].name} imports"))
        elif os.path.isdir(path):  # noqa: PTH112 - never raises
            found.add(submission_in(path))
        else:
            found.add(_skipping(path, _why_no_bot(path)))
    main_file = _main_file(files)
    if main_file and all(
        Path(bot.target).name in (main_file.name, *importers) for bot in found.bots
    ):
        return Found([_folder_bot(main_file, folder)])
    return found


def submission_in(folder: Path, depth: int = 0) -> Found:
    """The bot that one person handed in as a folder, however deeply their zip file wrapped it."""
    try:
        entries = contents(folder)
    except OSError as error:
        return _skipping(folder, f"it cannot be read ({error.strerror})")
    if manifest := _manifest_in(entries):
        return _declared_bot(manifest, entries)
    return _guessed_bot(folder, entries, depth)


def _manifest_in(entries: list[Path]) -> Path | None:
    return next((path for path in entries if path.name.lower() == FILE_NAME), None)


def _declared_bot(path: Path, entries: list[Path]) -> Found:
    folder = absolute(path.parent)
    try:
        manifest = read_manifest(path)
    except ManifestError as error:
        return _skipping(path.parent, str(error))
    if manifest.run:
        bot = BotSource(folder.name, "exec", manifest.run, str(folder), root=str(folder))
    elif manifest.entry:
        bot = _folder_bot(manifest.entry, folder)
    elif len(guessed := _guessed_bot(path.parent, entries, 0).bots) == 1:
        [bot] = guessed
    else:
        return _skipping(path.parent, "its bot.toml needs entry or run, to say which is the bot")
    name = manifest.name or bot.name
    return Found([replace(bot, name=name, build=manifest.build, params=manifest.params)])


def _guessed_bot(folder: Path, entries: list[Path], depth: int) -> Found:
    python_files = [path for path in entries if is_python_file(path)]
    files = [path for path in python_files if is_bot_file(path)]
    if entry := _main_file(files) or (files[0] if len(files) == 1 else None):
        return Found([_folder_bot(entry, folder)])
    if files:
        names = ", ".join(file.name for file in files)
        return _skipping(folder, f"it holds several bots ({names}): call the one to enter bot.py")
    inside = Found()
    for path in entries:
        if depth < _MAX_DEPTH and os.path.isdir(path):  # noqa: PTH112 - never raises
            inside.add(submission_in(path, depth + 1))
    if len(inside.bots) == 1:
        [bot] = inside.bots
        if _manifest_in(contents(Path(bot.root or folder))):
            is_named = bot.name != Path(bot.root or folder).name
            return Found([bot if is_named else replace(bot, name=absolute(folder).name)])
        return Found([_folder_bot(Path(bot.target), folder)])
    if inside.bots:
        return inside
    if entry := _main_file(python_files):
        return Found([_folder_bot(entry, folder)])  # loading it tells its author what is wrong
    if len(entries) == 1:
        return inside if inside.skipped else _skipping(entries[0], _why_no_bot(entries[0]))
    return _skipping(folder, "it holds no .py file that defines calculate_move")


def contents(folder: Path) -> list[Path]:
    """A folder's entries in a fixed order, without what tools and systems leave behind."""
    return sorted(
        (
            path
            for path in folder.iterdir()
            if not path.name.startswith(".")
            and path.name.lower() not in _LITTER
            and not os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110 - never raises
        ),
        key=lambda path: (path.name.casefold(), path.name),
    )


def is_python_file(path: Path) -> bool:
    return path.suffix.lower() == ".py" and os.path.isfile(path)  # noqa: PTH113 - never raises


def absolute(path: Path) -> Path:
    """Without `..`, but with links left alone: a linked bot keeps the name that it was given."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _main_file(files: list[Path]) -> Path | None:
    return next((file for name in MAIN_FILES for file in files if file.name.lower() == name), None)


def _folder_bot(entry: Path, folder: Path) -> BotSource:
    entry, root = absolute(entry), absolute(folder)
    return BotSource(root.name, "folder", str(entry), str(entry.parent), root=str(root))


def _skipping(path: Path, reason: str) -> Found:
    return Found(skipped=[Skipped(str(path), reason)])


def _why_no_bot(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix == ".py":
        if not os.access(path, os.R_OK):
            return "it cannot be read"
        if meant := misspelt_function(path):
            return f"it defines {meant}, but not calculate_move"
        return "it does not define calculate_move"
    if path.name.lower().endswith(".py.txt"):
        return "it was saved as text: take the .txt off its name"
    if suffix in _ARCHIVES:
        return "it is an archive: unpack it first"
    if suffix == ".ipynb":
        return "it is a notebook: save its code as a .py file"
    return "it is not a .py file"
