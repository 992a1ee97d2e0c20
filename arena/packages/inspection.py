"""What can be told of a Python file without running it: is it a bot, and what does it import?"""

import hashlib
import os
import sys
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from arena.common.errors import BotFailure, raise_if_arena_fault
from arena.common.files import sha256_of
from arena.common.text import nearest
from arena.packages.capped import LARGE_BYTES, TooLarge, capped
from arena.packages.outline import Outline, read_outline, text_of
from arena.packages.source_text import FUNCTION_NAMES, MAX_SOURCE_BYTES, TABLE_REMEDY

_OUR_PACKAGES = [Path(__file__).parents[2] / name for name in ("arena", "bots")]


def outline_of(path: Path) -> Outline:
    """A file's outline, which is empty if it cannot be read. Each content is parsed once."""
    try:
        size, dates = (status := path.stat()).st_size, (status.st_mtime_ns, status.st_ctime_ns)
        # Two saves of a small file can share their dates. A large one is too slow to hash often.
        content = sha256_of(path) if size <= LARGE_BYTES else dates
    except OSError as error:
        raise_if_arena_fault(error)
        return Outline()
    return _outline(path.absolute(), size, content) if size <= MAX_SOURCE_BYTES else Outline()


def is_bot_file(path: Path) -> bool:
    """Whether it defines `calculate_move`. One that does not even parse need only mention it."""
    if os.path.isfile(path) and path.stat().st_size <= LARGE_BYTES:  # noqa: PTH113 - never raises
        text = text_of(path)
        if not any(name in text for name in FUNCTION_NAMES):
            return False
    outline = outline_of(path)
    is_test = path.stem.startswith("test_") or path.stem.endswith("_test")
    names = outline.names if is_test else outline.names | outline.imported_names
    return not names.isdisjoint(FUNCTION_NAMES)


def misspelt_function(path: Path) -> str | None:
    """The name of a function in a file that is no bot, if it is nearly `calculate_move`."""
    return nearest(FUNCTION_NAMES[0], outline_of(path).functions)


def own_modules(
    entry: Path, root: Path, only_package: str | None = None, without: Container[str] = ()
) -> list[Path]:
    """`entry` and every file under `root` that it imports, directly or not, `without` these."""
    found = [entry]
    for path in found:
        for module, taken, level in outline_of(path).imports:
            package = path.relative_to(root).parts[:-level] if level else ()
            parts = [*package, *module, *filter(None, [taken])]
            if only_package in (None, parts[0]):
                files = (file for file in _module_files(root, parts) if file.stem not in without)
                found += [file for file in files if file not in found]
    return found


def version_of(files: list[Path]) -> str:
    """A hash of the files' text, whatever their encoding and line ends."""
    return hash_of_texts(map(text_of, files))


def hash_of_texts(texts: Iterable[str]) -> str:
    whole = "\0".join(sorted(text.rstrip() for text in texts))
    return hashlib.sha256(whole.encode(errors="replace")).hexdigest()[:8]


class Code:
    """A bot's main file and the modules of its own that it imports, with what they refer to."""

    def __init__(self, entry: Path, others: Iterable[Path] = ()) -> None:
        """`others` are files that it may reach in other ways, as by adding to `sys.path`."""
        self.beside = own_modules(entry, entry.parent)
        """The main file, and what it imports from its folder."""
        self.further: list[Path] = []
        self.imports: dict[str, set[str]] = defaultdict(set)
        """What is taken from each top-level module."""
        self.strings: set[str] = set()
        """With `*` for what a formatted string leaves open."""
        self._words: set[str] = set()
        for path in self.beside:
            self._read(path)
        beside = {_module_name(path) for path in self.beside} | sys.stdlib_module_names
        waiting = [path for path in others if _module_name(path) not in beside]
        while reached := [path for path in waiting if self._names(path)]:
            waiting = [path for path in waiting if path not in reached]
            self.further += reached
            for path in reached:
                self._read(path)

    def check_size(self) -> None:
        """Raise BotFailure if a file was too large to read: what it needs is then unknown."""
        for path in self.beside:
            if cause := outline_of(path).too_large:
                raise BotFailure(f"{path.name}{cause.removeprefix('it')}: {TABLE_REMEDY}.")

    def _names(self, path: Path) -> bool:
        return _module_name(path) in self._words or path.name in self.strings

    def _read(self, path: Path) -> None:
        outline = outline_of(path)
        self.strings |= outline.strings
        self._words.update(word for name in outline.loaded for word in name.split("."))
        for module, taken, level in outline.imports:
            parts = [*module, *filter(None, [taken])]
            self._words.update(parts)
            if not level:
                self.imports[parts[0]].update(parts[1:2])
        for top, attribute in outline.attributes:
            self.imports[top].add(attribute)


@lru_cache(maxsize=4096)  # every game asks again, and a class's loose files ask about each other
def _outline(path: Path, size: int, _content: object) -> Outline:
    if any(map(path.is_relative_to, _OUR_PACKAGES)):  # house bots need no process
        return read_outline(path)
    try:
        return capped(read_outline, path, size=size)
    except TooLarge as error:
        return Outline(frozenset(FUNCTION_NAMES), too_large=str(error))


def _module_name(path: Path) -> str:
    return path.parent.name if path.name == "__init__.py" else path.stem


def _module_files(root: Path, parts: list[str]) -> Iterator[Path]:
    for part in parts:
        yield from filter(os.path.isfile, (root / part / "__init__.py", root / f"{part}.py"))
        root /= part
