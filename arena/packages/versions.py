"""A bot's version: a hash of the code, the data and the parameters that it plays with."""

import functools
import hashlib
import json
import re
import shlex
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from arena.common.errors import raise_if_arena_fault
from arena.common.files import sha256_of
from arena.games import house_bot_in
from arena.packages import ownership
from arena.packages.commands import named_paths, program_file, with_paths_moved
from arena.packages.inspection import Code, hash_of_texts, own_modules, version_of
from arena.packages.outline import text_of
from arena.packages.source import BotSource, house_file
from arena.packages.submissions import is_python_file, manifest_among, readable_contents

_NOT_DATA = re.compile(
    r"(readme|licen[cs]e)(\..*)?|bot\.toml|.*\.(md|rst|pdf|docx?|odt|pptx?|ipynb|log|tmp|pyc|py)",
    re.IGNORECASE,
)
"""Reports and logs; and what a version covers in another way."""
_AUTHORS_PART = re.compile(
    r"# No house bot uses what follows(?s:.*)|(?m:^).*# no house bot gets here\n"
)
"""What the files of `bots` hold for authors alone: the end of one, or a line."""
_AUTHORS_MODULES = ("board", "geometry", "pictures", "reporting")
"""What those parts import."""


def with_version(bot: BotSource) -> BotSource:
    return replace(bot, version=current_version(bot))


def current_version(bot: BotSource) -> str | None:
    """Return the version of a bot's snapshot, or of its files as they are now if it has none."""
    if bot.is_model:
        settings = {name: value for name, value in bot.params.items() if name != "prompt"}
        return _short_hash([bot.target, bot.prompt, settings])
    if bot.snapshot and bot.snapshot.digest:
        played = bot.played
        files_alone = BotSource("", played.kind, played.target, played.package, sandbox=bot.sandbox)
        code, files, arguments = _contents_when_taken(files_alone)
    else:
        code, files, arguments = _contents(bot)
    parts = {"files": files, "params": bot.params, "build": bot.build, "arguments": arguments}
    if not any(parts.values()):
        return code
    return _short_hash([code, {key: part for key, part in parts.items() if part}])


def _short_hash(parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:8]


def has_changed(bot: BotSource) -> bool:
    """Whether a stored bot's own files are no longer what its version says."""
    if bot.snapshot:
        return bot.version != current_version(replace(bot, snapshot=None))
    # Release 1 hashed the code alone, and release 2 left out the files that the bot wrote.
    return bot.version not in (current_version(bot), _code_version(bot))


def files_of_version(bot: BotSource) -> set[Path]:
    """Return the files that a bot's version is made from: not its reports, logs or other code."""
    assert bot.top is not None
    files = {*_data_files(bot), *(own_modules(bot.entry, bot.entry.parent) if bot.entry else ())}
    if bot.is_package:
        return files | {*filter(None, [manifest_among(readable_contents(bot.top))])}
    main = program_file(bot) if bot.command else None
    return files | {main} if main and main.is_file() else files


def file_digest(path: Path) -> str:
    """Return the SHA-256 of a file, or nothing if it is empty or cannot be read."""
    try:
        if (status := path.stat()).st_size:
            return _file_digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except OSError as error:
        raise_if_arena_fault(error)
    return ""


def _contents(bot: BotSource) -> tuple[str | None, dict[str, str], str | None]:
    return _code_version(bot), _digests(_data_files(bot), bot.top), _arguments(bot)


# A tuning asks again for each trial, by when the bot may have written among its files.
_contents_when_taken = functools.cache(_contents)


def _code_version(bot: BotSource) -> str | None:
    if bot.entry and bot.top is None:
        return _house_version(bot.target)
    if bot.entry:
        return version_of(own_modules(bot.entry, bot.entry.parent))
    file = program_file(bot) if bot.command and not bot.is_package else None
    return version_of([file]) if file and file.is_file() else None


def _arguments(bot: BotSource) -> str | None:
    """Return its command, unless that is no more than a file and its interpreter."""
    if not bot.command or bot.is_package:
        return bot.target if bot.command else None
    command, file = with_paths_moved(bot, lambda path: path.name), program_file(bot)
    return None if file and shlex.split(command)[1:] in ([], [file.name]) else command


def _data_files(bot: BotSource) -> list[Path]:
    """Return its files that `_code_version` does not cover."""
    if bot.top is None:
        return []
    files = ownership.owned_files(bot) if bot.is_package else ownership.played_files(bot)
    code = list(filter(is_python_file, files))
    data = [path for path in files if not _NOT_DATA.fullmatch(path.name)]
    if bot.entry and not bot.build:
        return [*Code(bot.entry, code).further, *data]
    if bot.is_package:
        return [*code, *data]
    named, main = named_paths(bot), program_file(bot)
    data += [path for path in files if any(map(path.is_relative_to, named))]
    return [path for path in {*code, *data} if not (path == main and path in code)]


def _digests(files: list[Path], top: Path | None) -> dict[str, str]:
    """Return each file's digest by its place; or its date, where there is too much to read."""
    is_too_much = sum(map(ownership.size_of, files)) > ownership.MAX_BYTES
    digests = {}
    for path in files:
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
    return sha256_of(path)


@functools.cache
def _house_version(module: str) -> str:
    """Return the hash of a house bot's code, without what `bots` holds for authors alone."""
    entry, packages = house_file(module), module.split(".")
    played = own_modules(entry, entry.parents[len(packages) - 1], packages[0], _AUTHORS_MODULES)
    texts = [_AUTHORS_PART.sub("", text_of(path)) for path in played]
    return hash_of_texts([*texts, *map(_content_digest, _files_of_own_packages(module))])


def _files_of_own_packages(module: str) -> list[Path]:
    """Return the code and data of the packages that a house bot plays by, such as the solver."""
    house_bot = house_bot_in(module)
    own = house_bot.own_modules if house_bot else ()
    folders = [house_file(each).with_suffix("") for each in own]
    found = (path for folder in folders for path in folder.rglob("[!.]*.*"))
    return [path for path in found if path.parent.name != "__pycache__"]
