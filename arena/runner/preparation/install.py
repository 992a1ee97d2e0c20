"""`--install`: a package's `requirements.txt`, as wheels, in a cached folder of its own."""

import hashlib
import json
import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from arena.common.errors import ArenaError, ArenaFault, BotFailure, raise_if_arena_fault
from arena.common.files import read_text
from arena.common.text import quote, shorten
from arena.packages import cache
from arena.packages.source import BotSource
from arena.runner.preparation.commands import CommandRunner, Failure
from arena.runner.preparation.mirror import uv_settings

FILE_NAME = "requirements.txt"
INSTALL_SECONDS = 900
_MAX_FILE_BYTES = 2**20
_INCLUDE = re.compile(r"(?:-r|--requirement)[ =]*(.+)")
_HASHES = re.compile(r"(?:\s+--hash[ =]\S+)*$")
_FROZEN_PATH = re.compile(r"\s*@\s*file:\S*")
_OURSELVES = re.compile(r"(^|egg=|/)dots[-_]arena\b", re.IGNORECASE)
_OTHER_SYSTEMS = {"pywin32": "win32", "pywinpty": "win32", "windows-curses": "win32"}
"""What `pip freeze` lists on one system without saying so, and no other system has."""
_LONGEST_NAME = 100
_OUR_TROUBLE = re.compile(
    r"Failed to fetch|error sending request|HTTP status|network timeout|hint: An index"
    r"|Failed to initialize cache|Failed to read `--find-links`|invalid value"
    r"|TOML parse error|Failed to build HTTP client|certificate file"
    r"|No space left|quota exceeded|not enough space|Too many open files|Read-only file system"
    r"|Permission denied|Input/output error|Cannot allocate memory|failed to spawn thread"
)
"""What uv says of the index or the machine. No requirement that reaches it can hold these words."""


def requirements_file(source: BotSource) -> Path | None:
    """The bot's `requirements.txt`: the nearest from the bot's folder up to its top."""
    folder, top = Path(source.folder or ""), source.top or ""
    around = (each for each in (folder, *folder.parents) if each.is_relative_to(top))
    names = (FILE_NAME, FILE_NAME.capitalize())
    return next(filter(Path.is_file, (each / name for each in around for name in names)), None)


def installed_libraries(file: Path, top: Path, commands: CommandRunner) -> str | None:
    """Install what the file asks for, and return the folder to import it from, if any."""
    wanted = sorted(set(read_requirements(file, top)))
    if not wanted:
        return None
    key = json.dumps([wanted, sys.implementation.cache_tag, sysconfig.get_platform()])

    def install(folder: Path) -> None:
        from uv import find_uv_bin

        (folder / FILE_NAME).write_text("\n".join(wanted), encoding="utf-8")
        # Wheels only, since building any other kind would run its code outside the sandbox.
        options = ["--only-binary=:all:", "--compile-bytecode", "--link-mode=copy", "--quiet"]
        where = ["--python", sys.executable, "--target", str(folder), "-r", FILE_NAME]
        index, variables = uv_settings(os.environ)
        command = [find_uv_bin(), "pip", "install", *options, *index, *where]
        environment = {**os.environ, **variables, "NO_COLOR": "1", "UV_NO_WRAP": "1"}
        if failure := commands.run(command, INSTALL_SECONDS, environment, cwd=folder, umask=0o022):
            raise _error_for(failure)

    digest = hashlib.sha256(key.encode()).hexdigest()[:24]
    return str(cache.cached_folder("libraries", digest, install))


def _error_for(failure: Failure) -> ArenaError:
    """The bot's failure, unless the index or the machine is at fault."""
    cause = shorten(" ".join(re.sub(r"[^ -~]", " ", failure.log).split()), 600)
    if failure.was_waiting:  # uv's cache keeps what has arrived, so the next try gets further
        return ArenaFault(f"Libraries cannot be installed from a slow index: uv {failure.ending}")
    if _OUR_TROUBLE.search(failure.log) or (failure.is_killed and not cause):
        return ArenaFault(f"Libraries cannot be installed: {cause or f'uv {failure.ending}'}")
    cause = cause.replace(str(cache.folder()), "the cache") or f"uv {failure.ending}"
    return BotFailure(f"Its {FILE_NAME} cannot be installed: {cause}")


def read_requirements(file: Path, top: Path, including: tuple[Path, ...] = ()) -> Iterator[str]:
    """The names and versions in a file. An entrant chooses neither their source nor options."""
    if not file.resolve().is_relative_to(top.resolve()) or file.resolve() in including:
        raise BotFailure(f"Its {FILE_NAME} leads outside its folder, or includes itself.")
    try:
        text = read_text(file, _MAX_FILE_BYTES)
    except ArenaError as error:
        raise_if_arena_fault(error)
        raise BotFailure(str(error).replace(f"{top}{os.sep}", "")) from None
    for written in text.replace("\\\n", " ").splitlines():
        line = re.sub(r"(^|\s)#.*", "", written).strip()
        if "\0" not in line and (included := _INCLUDE.fullmatch(line)):
            yield from read_requirements(
                file.parent / included[1], top, (*including, file.resolve())
            )
        elif line and not _OURSELVES.search(line) and (requirement := _checked(line, file)):
            yield requirement


def _checked(line: str, file: Path) -> str | None:
    from packaging.requirements import Requirement

    hashes = _HASHES.search(line)
    assert hashes is not None
    try:
        # conda's `pip freeze` gives the path that a library was built in, which means nothing here.
        requirement = Requirement(_FROZEN_PATH.sub("", line[: hashes.start()]))
        if requirement.marker and not requirement.marker.evaluate():
            return None
        requirement.marker = None  # it may hold any words, which uv would repeat
    except (ValueError, KeyError, RecursionError):
        requirement = None
    is_file = requirement and requirement.name.endswith((".whl", ".zip", ".gz"))
    if requirement is None or requirement.url or is_file or len(requirement.name) > _LONGEST_NAME:
        raise BotFailure(
            f"Its {file.name} has the line {quote(line)}. "
            "Give only names and versions, like numpy>=2; no options, paths or addresses."
        )
    name = requirement.name.lower()
    is_pythons = name in sys.stdlib_module_names and not requirement.specifier
    if (
        is_pythons
        or name in ("arena", "bots")
        or _OTHER_SYSTEMS.get(name, sys.platform) != sys.platform
    ):
        return None
    return f"{requirement}{hashes[0]}"
