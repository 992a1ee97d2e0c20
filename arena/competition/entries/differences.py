"""What changed between two uploads, file by file. It blocks on the disk, and runs no code."""

import difflib
import filecmp
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from arena.common.errors import ArenaError, raise_if_arena_fault
from arena.common.units import format_bytes
from arena.competition.entries.uploads import files_of
from arena.packages import cache
from arena.packages.source_text import source_text
from arena.packages.unpacking.copies import UnpackError
from arena.packages.unpacking.notebooks import code_cells
from arena.storage.rows import Upload
from arena.storage.store import Store

MAX_FILE_BYTES = 2**20
MAX_LINES = 20_000
"""Of both sides of all the files that differ, since comparing takes more than linear time."""
MAX_FILES = 200
_CONTEXT_LINES = 3


class DiffLine(BaseModel):
    """A line with its number on each side that has it."""

    old: int | None
    new: int | None
    text: str


class FileDiff(BaseModel):
    path: str
    change: Literal["added", "removed", "changed"]
    hunks: list[list[DiffLine]] = []
    note: str | None = None
    """Why no lines are shown."""


class Diff(BaseModel):
    """What changed between two uploads."""

    files: list[FileDiff]
    """Those that differ."""
    unchanged: int
    left_out: int
    """How many more files differ."""


class _NotShown(Exception):
    """Its message says why a file's lines are not compared."""


@cache.holding()
def compare(store: Store, old: Upload, new: Upload) -> Diff:
    before, after = _files(store, old), _files(store, new)
    if len(before) == len(after) == 1:  # a team that zips its one file has not replaced it
        before = dict(zip(after, before.values(), strict=True))
    paths = sorted(before.keys() | after.keys(), key=lambda path: (not path.endswith(".py"), path))
    differing = [path for path in paths if not _are_same(before.get(path), after.get(path))]
    files, lines_left = [], MAX_LINES
    for path in differing[:MAX_FILES]:
        file = FileDiff(
            path=path,
            change="added" if path not in before else "changed" if path in after else "removed",
        )
        try:
            sides = _lines(before.get(path)), _lines(after.get(path))
            if (size := sum(map(len, sides))) > lines_left:
                raise _NotShown(f"A comparison covers {MAX_LINES:,} lines at most.")
            lines_left -= size
            file.hunks = list(_hunks(*sides))
            if not file.hunks:
                file.note = "No line of code differs." if size else "It is empty."
        except _NotShown as why:
            file.note = str(why)
        files.append(file)
    return Diff(
        files=files, unchanged=len(paths) - len(differing), left_out=len(differing) - len(files)
    )


def _files(store: Store, upload: Upload) -> dict[str, Path]:
    """An upload's files by path, without the folders that wrap them all: people rename those."""
    try:
        top = files_of(store, upload)
    except UnpackError as error:
        raise ArenaError(f"Version {upload.version} cannot be compared: {error}.") from None
    while len(inside := list(top.iterdir())) == 1 and inside[0].is_dir():
        [top] = inside
    return {file.relative_to(top).as_posix(): file for file in top.rglob("*") if file.is_file()}


def _are_same(one: Path | None, other: Path | None) -> bool:
    return bool(one and other and filecmp.cmp(one, other, shallow=False))


def _lines(file: Path | None) -> list[str]:
    if file is None:
        return []
    try:
        text: str | None
        if file.suffix == ".ipynb":
            text = "\n\n".join(cell.rstrip("\n") for cell in code_cells(file))
        else:
            text = source_text(file) if file.stat().st_size <= MAX_FILE_BYTES else None
    except ArenaError as error:
        raise_if_arena_fault(error)
        raise _NotShown("It cannot be read as text.") from None
    if text is None or len(text) > MAX_FILE_BYTES:
        raise _NotShown(f"It has more than {format_bytes(MAX_FILE_BYTES)}.")
    if "\0" in text:
        raise _NotShown("It is not text.")
    text = text.encode(errors="replace").decode()  # a notebook can hold half a surrogate pair
    return text.removesuffix("\n").split("\n") if text else []


def _hunks(old: list[str], new: list[str]) -> Iterator[list[DiffLine]]:
    for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT_LINES):
        hunk: list[DiffLine] = []
        for kind, old_from, old_to, new_from, new_to in group:
            olds, news = range(old_from, old_to), range(new_from, new_to)
            if kind == "equal":
                pairs = zip(olds, news, strict=True)
                hunk += (DiffLine(old=i + 1, new=j + 1, text=new[j]) for i, j in pairs)
            else:
                hunk += (DiffLine(old=i + 1, new=None, text=old[i]) for i in olds)
                hunk += (DiffLine(old=None, new=j + 1, text=new[j]) for j in news)
        yield hunk
