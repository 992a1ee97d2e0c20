"""Which files are a bot's own: what a sandbox shows it, and what travels to a cluster."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from arena.errors import ArenaError
from arena.files import encoding_of
from arena.runner.packages.commands import program_file
from arena.runner.packages.inspection import is_bot_file, own_modules
from arena.runner.packages.submissions import contents, holds_a_bot, is_python_file
from arena.runner.source import BotSource

MAX_FILES = 5000
MAX_BYTES = 256 * 2**20
_STORE_HEADER = b"SQLite format 3\0"
_STORE_MARK = slice(68, 72)  # SQLite's application id


def owned_files(source: BotSource) -> list[Path]:
    """The bot's files, relative to its folder."""
    if source.folder is None:
        return []
    folder, is_python = Path(source.folder), source.kind != "exec"
    entry = Path(source.target) if is_python else program_file(source)
    files = {entry} if entry and entry.parent == folder else set()
    if folder.resolve() not in (Path.home().resolve(), Path(folder.anchor)):
        imported = own_modules(entry, folder) if entry and is_python_file(entry) else []
        walk = _walk(folder, folder.resolve(), imported, loose=source.kind != "folder")
        files.update(
            path for path in islice(walk, MAX_FILES + 1) if str(path) not in source.foreign
        )
    if len(files) > MAX_FILES or sum(map(_size_of, files)) > MAX_BYTES:
        raise ArenaError(
            f"{source.name} lies among more than {MAX_FILES:,} files or {MAX_BYTES // 2**20} MB "
            f"in {folder}. Give it a folder of its own."
        )
    return sorted(path.relative_to(folder) for path in files)


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _walk(folder: Path, root: Path, imported: list[Path], *, loose: bool) -> Iterator[Path]:
    try:
        entries = contents(folder)
    except OSError:
        return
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
    if loose and start.startswith(b"PK\3\4") and path.suffix.lower() == ".zip":
        return True  # somebody's submission, not yet unpacked
    text = start.decode(encoding_of(start[:4]), "replace")
    return text.lstrip("[ \r\n\t").startswith("{") and '"format"' in text and '"players"' in text
