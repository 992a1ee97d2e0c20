"""A package's build step: run once for each content, in a copy, and sandboxed if the bot is."""

import hashlib
import json
import os
import platform
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from io import FileIO
from pathlib import Path

from arena.common.errors import ArenaFault, BotFailure, raise_if_arena_fault
from arena.common.text import shorten
from arena.packages import ownership, transfer
from arena.packages.cache import cached_folder
from arena.packages.source import BotSource, Sandbox
from arena.packages.versions import file_digest
from arena.runner.preparation.commands import CommandRunner, Failure, scratch_file
from arena.runner.preparation.scripts import with_unix_scripts
from arena.runner.printed import without_java_banner
from arena.runner.sandbox import require_sandbox
from arena.runner.sandbox.container import Container
from arena.runner.sandbox.cores import claim_cores
from arena.runner.spawning import library_variables, python_command

BUILD_SECONDS = 300
LEAST_BUILD_MEMORY = 2 * 2**30
TOOLS = (
    *("cc", "c++", "gcc", "g++", "clang", "clang++", "make", "cmake"),
    *("java", "javac", "kotlinc", "node", "go", "ruby", "julia"),
)
"""The programs that a sandboxed package may use even from outside the system's folders."""
LOG_FILE = ".arena-build.log"
"""In a built copy, what its build printed. A sandbox is not given it."""
_LONGEST_COMMAND = 30_000
_BUILD_ROOM = 256 * 2**20
_ERROR_LINE = re.compile(r"^.*(\berror\b|not found).*$", re.IGNORECASE | re.MULTILINE)


def built_copy(source: BotSource, libraries: str | None, commands: CommandRunner) -> Path:
    """The folder in which the package has been built, or only copied if it has no build step."""
    if source.build and ("\0" in source.build or len(source.build) > _LONGEST_COMMAND):
        raise BotFailure("Its build is no command that a shell can take. Put it in a script.")
    files = with_unix_scripts(ownership.bundle_of(source).files)
    digests = {name: file_digest(path) for name, path in files.items()}
    machine = [sys.platform, platform.machine(), platform.node(), sys.version]
    # A build that could read a house bot may have kept a copy of it.
    withheld = source.sandbox and sorted(source.sandbox.withhold)
    key = json.dumps([digests, source.build, withheld, libraries, machine])

    def build(folder: Path) -> None:
        logs: list[str] = []
        run = partial(commands.run, on_success=logs.append)
        if source.sandbox and source.build:
            failure = _build_inside(source.build, source.sandbox, files, libraries, folder, run)
        else:
            failure = _build_outside(source.build, files, libraries, folder, run)
        if failure:
            raise BotFailure(_described(failure))
        if logs and not (folder / LOG_FILE).exists():
            (folder / LOG_FILE).write_text(without_java_banner(logs[0]), encoding="utf-8")

    return cached_folder("builds", hashlib.sha256(key.encode()).hexdigest()[:24], build)


def _build_outside(
    command: str | None,
    files: transfer.Files,
    libraries: str | None,
    folder: Path,
    run: Callable[..., Failure | None],
) -> Failure | None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / name)
    if command is None:
        return None
    search_path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": search_path, **library_variables(libraries, os.environ)}
    failure = run(command, BUILD_SECONDS, environment, cwd=folder)
    if failure and "No space left on device" in failure.log:
        for place in (folder, tempfile.gettempdir()):
            if shutil.disk_usage(place).free < _BUILD_ROOM:
                raise ArenaFault(f"A build found no space left in {place}.")
    if failure and "Disk quota exceeded" in failure.log:
        _try_writing(folder)
    return failure


def _try_writing(folder: Path) -> None:
    """Raise OSError if the user's quota is used up, which the free space does not show."""
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(os.urandom(_BUILD_ROOM // 16))


def _build_inside(
    command: str,
    sandbox: Sandbox,
    files: transfer.Files,
    libraries: str | None,
    folder: Path,
    run: Callable[..., Failure | None],
) -> Failure | None:
    require_sandbox()
    roomy = replace(sandbox, memory_bytes=max(sandbox.memory_bytes, LEAST_BUILD_MEMORY))
    with (
        Container(roomy, files, TOOLS, libraries, _BUILD_ROOM) as container,
        scratch_file() as result,
        _pipe() as (has_begun, begun),
        claim_cores(sandbox.cores) as cores,
    ):
        files_out = [result.fileno(), begun.fileno()]
        inside = python_command("arena.runner.child.build", command, *map(str, files_out))
        environment = container.environment | library_variables(libraries, container.environment)
        # The new process takes over this thread's cores, and cannot leave them.
        usual = os.sched_getaffinity(0)
        os.sched_setaffinity(0, cores)
        try:
            failure = run(
                container.command(inside),
                BUILD_SECONDS,
                environment,
                container.limits,
                pass_fds=[*container.descriptors, *files_out],
            )
        finally:
            os.sched_setaffinity(0, usual)
        if failure and not has_begun.read(1):
            said = failure.log.rpartition("\n")[2] or f"it {failure.ending}"
            raise ArenaFault(f"Cannot start a sandbox for a build: {said}")
        try:
            if failure is None:
                transfer.unpack(result, folder, (2 * ownership.MAX_FILES, 2 * ownership.MAX_BYTES))
        except OSError as error:
            raise_if_arena_fault(error)
            return Failure(f"left files that cannot be used: {error.strerror}", "")
        except Exception as error:  # a build can write anything in place of the zip
            return Failure(f"left files that cannot be used: {error}", "")
    return failure


@contextmanager
def _pipe() -> Iterator[tuple[FileIO, FileIO]]:
    """Open a pipe. Nobody can take back what was written to it, and reading does not wait."""
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with FileIO(reading) as reader, FileIO(writing, "w") as writer:
        yield reader, writer


def _described(failure: Failure) -> str:
    """The compiler's first error in one line, then its whole output."""
    log = without_java_banner(failure.log)
    first = _ERROR_LINE.search(log)
    cause = f": {shorten(first[0].strip(), 300)}" if first else "."
    return f"Its build {failure.ending}{cause}\n{log}".rstrip()
