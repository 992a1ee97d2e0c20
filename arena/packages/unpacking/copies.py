"""Copies of a team's files in the cache, and the limits on their size."""

import hashlib
import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from arena.common.errors import ArenaError, raise_if_arena_fault
from arena.common.files import sha256_of
from arena.packages.cache import cached_folder
from arena.packages.submissions import contents

_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")
_LONGEST_FOLDER_NAME = 60


class UnpackError(ArenaError):
    """Why a hand-in cannot be unpacked. Its message is a clause, to follow the hand-in's path."""


@dataclass(frozen=True)
class Size:
    """An amount of files."""

    files: int = 0
    bytes: int = 0

    def __add__(self, other: "Size") -> "Size":
        return Size(self.files + other.files, self.bytes + other.bytes)

    def check(self, limit: "Size") -> None:
        if self.files > limit.files:
            raise UnpackError(f"it would unpack to more than the limit of {limit.files:,} files")
        if self.bytes > limit.bytes:
            megabytes = limit.bytes // 2**20
            raise UnpackError(f"it would unpack to more than the limit of {megabytes:,} MB")


TEAM_LIMIT = Size(10_000, 512 * 2**20)
CLASS_LIMIT = Size(200_000, 8 * 2**30)


def copy_of(name: str, files: Mapping[str, Path | bytes]) -> Path:
    """A folder called `name` that holds these files, each given by its path or its content."""
    try:
        sizes = (len(f) if isinstance(f, bytes) else f.stat().st_size for f in files.values())
        Size(len(files), sum(sizes)).check(TEAM_LIMIT)
        key = key_of(name, files)
    except OSError as error:
        raise_if_arena_fault(error)
        raise UnpackError(f"{Path(error.filename).name} cannot be read") from None

    def fill(target: Path) -> None:
        (target / folder_name(name)).mkdir()
        for relative, file in files.items():
            path = target / folder_name(name) / relative
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                if isinstance(file, bytes):
                    path.write_bytes(file)
                else:
                    shutil.copyfile(file, path)
                    mark_if_program(path, file.stat().st_mode)
            except (FileExistsError, NotADirectoryError, IsADirectoryError):
                raise UnpackError(f"{relative} is both a file and a folder") from None
            except OSError as error:
                raise_if_arena_fault(error)
                raise UnpackError(f"{relative} cannot be copied ({error.strerror})") from None

    return cached_folder("copies", key, fill) / folder_name(name)


def files_in(path: Path) -> dict[str, Path]:
    """A file, or all those in a folder, by their path from its parent. No link leads out."""
    found: dict[str, Path] = {}
    top, waiting = Path(os.path.realpath(path.parent)) / path.name, [path]
    while waiting:
        each = waiting.pop()
        if each.is_dir() and not (each.is_symlink() and each != path):
            try:
                waiting += contents(each)
            except OSError as error:
                raise_if_arena_fault(error)
                raise UnpackError(f"{each.name} cannot be read") from None
        elif each.is_file() and (each == path or each.resolve().is_relative_to(top.resolve())):
            found[each.relative_to(path.parent).as_posix()] = each
        Size(len(found)).check(TEAM_LIMIT)
    return found


def files_under(folder: Path) -> dict[str, Path]:
    """Like `files_in`, by their path from the folder itself."""
    return {name.partition("/")[2]: file for name, file in files_in(folder).items()}


def key_of(name: str, files: Mapping[str, Path | bytes]) -> str:
    """A hash of the files' names and content."""
    digests = [(relative, _digest(file)) for relative, file in sorted(files.items())]
    return hashlib.sha256(ascii((name, digests)).encode()).hexdigest()[:20]


def folder_name(name: str) -> str:
    """As much of the name as any file system takes."""
    plain = "".join(letter if letter.isalnum() or letter in " -_.()" else "_" for letter in name)
    return plain[:_LONGEST_FOLDER_NAME].strip(" .") or "bot"


def mark_if_program(path: Path, mode: int) -> None:
    """Make a file executable if it was, or if it starts as a program does."""
    # Windows and course systems drop the executable bit.
    with path.open("rb") as file:
        if mode & 0o100 or file.read(4).startswith(_PROGRAM_STARTS):
            path.chmod(0o755)


def _digest(file: Path | bytes) -> str:
    return hashlib.sha256(file).hexdigest() if isinstance(file, bytes) else sha256_of(file)
