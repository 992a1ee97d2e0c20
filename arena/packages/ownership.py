"""Which files are a bot's own: what a sandbox shows it, and what travels to a cluster."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from arena.common.errors import BotFailure
from arena.common.files import encoding_of
from arena.packages.commands import named_paths, program_file, with_paths_moved
from arena.packages.inspection import is_bot_file, own_modules
from arena.packages.source import BotSource
from arena.packages.submissions import contents, holds_a_bot, is_python_file
from arena.packages.transfer import Files

MAX_FILES = 5000
MAX_BYTES = 256 * 2**20
_ELSEWHERE = ".elsewhere"
"""Where a copy holds the files that a command names outside its folder."""
_STORE_HEADER = b"SQLite format 3\0"
_STORE_MARK = slice(68, 72)  # SQLite's application id


class Bundle(NamedTuple):
    """A bot's files, laid out as they are in a copy."""

    files: Files
    target: str
    """Its Python file's place among them, or its command with the paths changed to match."""


def bundle_of(source: BotSource) -> Bundle:
    """Raises BotFailure if there is too much."""
    assert source.top is not None
    top = source.top
    elsewhere: dict[Path, str] = {}

    def bring_in(path: Path) -> str | None:
        if path.is_relative_to(top):
            return None
        return "./" + elsewhere.setdefault(path, f"{_ELSEWHERE}/{len(elsewhere)}/{path.name}")

    if source.entry:
        target = source.entry.relative_to(top).as_posix()
    else:  # the command of a package was written by its entrant, and reaches nothing outside it
        target = source.target if source.is_package else with_paths_moved(source, bring_in)
    files = {path.relative_to(top).as_posix(): path for path in owned_files(source)}
    for path, place in elsewhere.items():
        for file in files_at(path):
            files[PurePosixPath(place, *file.relative_to(path).parts).as_posix()] = file
    if len(files) > MAX_FILES or sum(map(size_of, files.values())) > MAX_BYTES:
        limit = f"more than {MAX_FILES:,} files or {MAX_BYTES // 2**20} MB"
        raise BotFailure(
            f"{source.name} has {limit}. Leave out what it does not play with."
            if source.is_package
            else f"{source.name} lies among {limit} in {top}. Give it a folder of its own."
        )
    return Bundle(files, target)


def owned_files(source: BotSource) -> list[Path]:
    """The bot's files under its top folder: all of them, or else more than MAX_FILES."""
    if (top := source.top) is None:
        return []
    named = [source.entry] if source.entry else [] if source.is_package else named_paths(source)
    files = {file for path in named if path.is_relative_to(top) for file in files_at(path)}
    if top.resolve() not in (Path.home().resolve(), Path(top.anchor)):
        if source.is_package:
            walk = _walk(top, top.resolve(), [], loose=False)
        else:
            others = set(map(Path, source.foreign))
            walk = (
                path
                for path in loose_files(source, contents_of(top))
                if others.isdisjoint((path, *path.parents))
            )
        files.update(islice(walk, MAX_FILES + 1))
    return sorted(files)


def loose_files(source: BotSource, entries: Iterable[Path]) -> Iterator[Path]:
    """The files in these entries of its folder that a loose file may have."""
    assert source.top is not None
    main = source.entry or program_file(source)
    is_python = main and is_python_file(main) and main.is_relative_to(source.top)
    imported = own_modules(main, source.top) if main and is_python else []
    return _files_in(entries, source.top.resolve(), imported, loose=True)


def files_at(path: Path) -> list[Path]:
    """The file itself, or those in the folder."""
    if path.is_dir():
        return list(islice(_walk(path, path.resolve(), [], loose=False), MAX_FILES + 1))
    return [path]


def contents_of(folder: Path) -> list[Path]:
    try:
        return contents(folder)
    except OSError:
        return []


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _walk(folder: Path, root: Path, imported: list[Path], *, loose: bool) -> Iterator[Path]:
    entries = contents_of(folder)
    # It is litter to whoever looks for a bot, but a JavaScript bot cannot run without it.
    if not loose and folder / "package.json" in entries:
        entries.append(folder / "node_modules")
    return _files_in(entries, root, imported, loose=loose)


def _files_in(
    entries: Iterable[Path], root: Path, imported: list[Path], *, loose: bool
) -> Iterator[Path]:
    for path in entries:
        if path.is_symlink() and not _is_link_to_own_file(path, root, loose):
            continue
        if path.is_dir():
            is_package = any(module.is_relative_to(path) for module in imported)
            if not (loose and _is_submission(path, is_package)):
                yield from _walk(path, root, imported, loose=loose)
        elif path.is_file() and not _is_withheld(path, loose):
            yield path


def _is_link_to_own_file(link: Path, root: Path, loose: bool) -> bool:
    """A link in a submission must not reach what the submission could not."""
    target = Path(os.path.realpath(link))
    return not loose and target.is_relative_to(root) and target.is_file()


def _is_submission(folder: Path, is_package: bool) -> bool:
    if holds_a_bot(folder):
        return True
    # Code that this bot does not import is somebody else's, even if it is no bot yet.
    return not is_package and any(folder.glob("*.py"))


def _is_withheld(path: Path, loose: bool) -> bool:
    if path.name.endswith(("-wal", "-shm", "-journal")):
        return True
    if is_python_file(path):
        return loose and is_bot_file(path)
    try:
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError:
        return True
    if start.startswith(_STORE_HEADER):
        # A new store's mark may not have left its write-ahead log yet.
        return start[_STORE_MARK] == b"DOTS" or Path(f"{path}-wal").exists()
    if loose and path.suffix.lower() == ".ipynb":
        return True  # somebody's bot, as likely as not
    if loose and start.startswith(b"PK\3\4") and path.suffix.lower() == ".zip":
        return True  # somebody's submission, not yet unpacked
    text = start.decode(encoding_of(start[:4]), "replace")
    return text.lstrip("[ \r\n\t").startswith("{") and '"format"' in text and '"players"' in text
