"""A bot's version: a hash of the code, the data and the parameters that it plays with."""

import fnmatch
import functools
import hashlib
import json
import os
import re
import shlex
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from arena.packages import cache, ownership, written
from arena.packages.commands import named_paths, program_file, with_paths_moved
from arena.packages.inspection import Code, own_modules, version_of
from arena.packages.source import BotSource, house_file
from arena.packages.submissions import is_python_file

_NOT_DATA = re.compile(
    r"(readme|licen[cs]e)(\..*)?|bot\.toml|.*\.(md|rst|pdf|docx?|odt|pptx?|ipynb|log|tmp|pyc|py)",
    re.IGNORECASE,
)
"""Reports and logs; and what a version covers in another way."""
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[0-9.]*[sdif]")
_QUOTED = re.compile(r"""["'`]([^"'`\n]{3,200})["'`]""")
_MAX_PROGRAM_BYTES = 16 * 2**20


def with_version(source: BotSource) -> BotSource:
    return replace(source, version=current_version(source), version_covers="everything")


def current_version(source: BotSource) -> str | None:
    """That of its Python code alone, if the bot has nothing else."""
    parts = {
        "files": _digests(_data_files(source), source.top),
        "params": source.params,
        "build": source.build,
        "arguments": _arguments(source),
    }
    code = _code_version(source)
    if not any(parts.values()):
        return code
    whole = json.dumps([code, {key: part for key, part in parts.items() if part}], sort_keys=True)
    return hashlib.sha256(whole.encode()).hexdigest()[:8]


def changed_bots(bots: Iterable[BotSource]) -> list[str]:
    """The names of those that are no longer what their version says."""
    return [bot.name for bot in bots if _has_changed(bot)]


def played_files(source: BotSource) -> list[Path]:
    """Those that the version of a loose Python file covers: its modules, and the data it names."""
    assert source.entry is not None
    return [*own_modules(source.entry, source.entry.parent), *_data_files(source)]


def written_notes() -> Path:
    """The folder of the notes on which files bots have written."""
    return cache.folder() / "written"


def file_digest(path: Path) -> str:
    """Empty for a file that is empty or cannot be read."""
    with suppress(OSError):
        if (status := path.stat()).st_size:
            return _file_digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return ""


def _has_changed(bot: BotSource) -> bool:
    if bot.version_covers == "everything":
        return current_version(bot) != bot.version
    # A house bot's hash covers the helpers, so an upgrade alone may have changed it.
    return bot.top is not None and _code_version(bot) != bot.version


def _code_version(source: BotSource) -> str | None:
    if source.entry and source.top is None:
        return _house_version(source.target)
    if source.entry:
        return version_of(own_modules(source.entry, source.entry.parent))
    file = program_file(source) if source.command and not source.is_package else None
    return version_of([file]) if file and file.is_file() else None


def _arguments(source: BotSource) -> str | None:
    """A command, unless it is no more than a file and its interpreter."""
    if not source.command or source.is_package:
        return source.target if source.command else None
    command, file = with_paths_moved(source, lambda path: path.name), program_file(source)
    return None if file and shlex.split(command)[1:] in ([], [file.name]) else command


def _data_files(source: BotSource) -> list[Path]:
    """Its files that `_code_version` does not cover."""
    if source.top is None:
        return []
    if not source.is_package:
        return _loose_data_files(source, source.top)
    owned = ownership.owned_files(source)
    python = [path for path in owned if is_python_file(path)]
    code = Code(source.entry, python).further if source.entry and not source.build else python
    return [*code, *(path for path in owned if not _NOT_DATA.fullmatch(path.name))]


def _loose_data_files(source: BotSource, top: Path) -> list[Path]:
    """Among other people's files, only those count that its code or its command names."""
    main = source.entry or program_file(source)
    named = [] if source.entry else named_paths(source)
    files = [file for path in named for file in ownership.files_at(path)]
    if main and is_python_file(main):
        code = Code(main)
        strings = code.strings
        files = [file for file in files if file != main] + code.beside[1:] * (not source.entry)
    else:
        strings = _strings_in_program(main) if main else set()
    with suppress(OSError):
        names = [name for name in os.listdir(top) if not name.startswith(".")]  # noqa: PTH208 - faster
        wanted = [top / name for name in _named_by(strings, names, source.entry is None)]
        beside = ownership.loose_files(source, wanted) if wanted else ()
        files += [file for file in beside if not _NOT_DATA.fullmatch(file.name)]
    return files


def _strings_in_program(path: Path) -> set[str]:
    """The quoted strings of a script, or whatever looks like a file's name in a binary."""
    try:
        with path.open("rb") as file:
            text = file.read(_MAX_PROGRAM_BYTES).decode("latin-1")
    except OSError:
        return set()
    is_binary = "\0" in text
    return set(re.findall(r"[\w/-]+\.\w+", text) if is_binary else _QUOTED.findall(text))


def _named_by(strings: set[str], names: list[str], without_suffix: bool) -> list[str]:
    """The names that a string has as the first part of a path, or matches as a pattern."""
    names = [name for name in names if not _NOT_DATA.fullmatch(name)]
    paths = (re.split(r"[/\\]", _PLACEHOLDER.sub("*", text)) for text in strings if names)
    parts = {part for path in paths for part in path if len(part.strip("*.")) > 2}
    patterns = [part for part in parts if "*" in part and "." in part and len(part) < 100]
    return [
        name
        for name in names
        if name in parts
        or (without_suffix and name.rpartition(".")[0] in parts)  # as `require` names a module
        or any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)
    ]


def _digests(files: list[Path], top: Path | None) -> dict[str, str]:
    """Each as it was before the bot wrote to it. Where there is too much to read, by its date."""
    is_too_much = sum(map(ownership.size_of, files)) > ownership.MAX_BYTES
    digests = {}
    for path in files:
        digest = written.digest_before(written_notes(), path)
        if digest is None:
            digest = _size_and_date(path) if is_too_much else _content_digest(path)
        if digest and top:
            place = path.relative_to(top) if path.is_relative_to(top) else Path(*path.parts[-2:])
            digests[place.as_posix()] = digest
    return digests


def _content_digest(path: Path) -> str:
    return version_of([path]) if is_python_file(path) else file_digest(path)


def _size_and_date(path: Path) -> str:
    with suppress(OSError):
        return f"{path.stat().st_size} {path.stat().st_mtime_ns}"
    return ""


@functools.lru_cache(maxsize=ownership.MAX_FILES)  # `arena.play` asks again for every game
def _file_digest(path: Path, *_size_and_dates: int) -> str:
    return written.digest_of(path)


@functools.cache
def _house_version(module: str) -> str:
    entry, packages = house_file(module), module.split(".")
    return version_of(own_modules(entry, entry.parents[len(packages) - 1], packages[0]))
