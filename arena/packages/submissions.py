"""Which files of a folder could be its bot, and what a search for bots comes back with."""

import os
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from arena.common.errors import raise_if_arena_fault
from arena.packages.inspection import is_bot_file
from arena.packages.manifest import FILE_NAME
from arena.packages.source import BotSource, Filing

MAIN_STEMS = ("bot", "main")
MAX_DEPTH = 4
_LITTER = {"__pycache__", "__macosx", "thumbs.db", "desktop.ini", "node_modules"}


@dataclass(frozen=True)
class Skipped:
    """Something that was handed in, and is not entered."""

    path: str
    reason: str
    team: str | None = None
    """The team whose it is, where the path does not end in that."""
    filing: Filing | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return self.team or Path(self.path).name

    @property
    def sentence(self) -> str:
        what = f"{self.team} ({self.path})" if self.team else self.path
        return f"Skipped {what}: {self.reason}."


@dataclass
class Found:
    """What became of everything in a folder, a zip or a list of BOT arguments."""

    bots: list[BotSource] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    is_class: bool = False
    """Whether it is the work of several teams, even if only one of them has a bot."""

    def add(self, other: "Found") -> None:
        self.bots += other.bots
        self.skipped += other.skipped


def skipping(path: Path, reason: str, team: str | None = None) -> Found:
    return Found(skipped=[Skipped(str(path), reason, team)])


def is_python_bot(path: Path) -> bool:
    return is_python_file(path) and is_bot_file(path)


def candidates_in(
    folder: Path, is_bot: Callable[[Path], bool] = is_python_bot, depth: int = 0
) -> list[Path]:
    """The files that could be a folder's bot, or its bot.toml, however deeply they are wrapped.

    For want of any, it is a `bot.py` or `main.py` that is none: loading it says what is wrong.
    """
    entries = readable_contents(folder)
    if manifest := manifest_among(entries):
        return [manifest]
    return undeclared_candidates(entries, is_bot, depth)


def undeclared_candidates(
    entries: list[Path], is_bot: Callable[[Path], bool] = is_python_bot, depth: int = 0
) -> list[Path]:
    if files := [path for path in entries if is_bot(path)]:
        return [main] if (main := main_file(files)) else files
    folders = filter(os.path.isdir, entries if depth < MAX_DEPTH else ())
    inside = [file for folder in folders for file in candidates_in(folder, is_bot, depth + 1)]
    main = main_file([path for path in entries if is_python_file(path)])
    return [main] if main and is_bot is is_python_bot and not unrivalled(inside) else inside


def unrivalled(candidates: list[Path]) -> list[Path]:
    """Return the candidates that have no other in their own folder."""
    counts = Counter(file.parent for file in candidates)
    return [file for file in candidates if counts[file.parent] == 1]


def holds_a_bot(folder: Path) -> bool:
    return bool(candidates_in(folder))


def manifest_among(entries: list[Path]) -> Path | None:
    return next((path for path in entries if path.name.lower() == FILE_NAME), None)


def main_file(files: list[Path]) -> Path | None:
    return next((file for stem in MAIN_STEMS for file in files if file.stem.lower() == stem), None)


def contents(folder: Path) -> list[Path]:
    """A folder's entries in a fixed order, without what tools and systems leave behind."""
    return sorted(
        (
            path
            for path in folder.iterdir()
            if not path.name.startswith(".")
            and path.name.lower() not in _LITTER
            and not _is_environment(path)
        ),
        key=lambda path: natural_order(path.name),
    )


def natural_order(name: str) -> tuple[str, str]:
    """Return a key that sorts `v10` after `v9`, whatever the letter case."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name.casefold()), name


def readable_contents(folder: Path) -> list[Path]:
    try:
        return contents(folder)
    except OSError as error:
        raise_if_arena_fault(error)
        return []


def unwrapped(folder: Path) -> Path:
    """The first folder on the way down that holds more than another folder."""
    for _ in range(MAX_DEPTH):
        entries = readable_contents(folder)
        if len(entries) != 1 or not os.path.isdir(entries[0]):  # noqa: PTH112 - never raises
            break
        [folder] = entries
    return folder


def is_python_file(path: Path) -> bool:
    return path.suffix.lower() == ".py" and os.path.isfile(path)  # noqa: PTH113 - never raises


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb" and os.path.isfile(path)  # noqa: PTH113 - never raises


def absolute(path: Path) -> Path:
    """Return a path without `..`. Links stay, so that a linked bot keeps its given name."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def as_typed(path: Path) -> str:
    """Return a path from the working directory, if it lies in that."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _is_environment(path: Path) -> bool:
    """Whether it is a virtual environment, and not a project in which `venv .` was run."""
    return os.path.exists(path / "pyvenv.cfg") and not any(path.glob("*.py"))  # noqa: PTH110
