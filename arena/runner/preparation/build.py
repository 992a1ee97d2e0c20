"""A package's build step: run once for each content, in a copy, and sandboxed if the bot is."""

import hashlib
import json
import os
import platform
import re
import shutil
import sys
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from arena.common.errors import BotFailure
from arena.common.text import shorten
from arena.packages import ownership, transfer
from arena.packages.cache import cached_folder
from arena.packages.source import BotSource, Sandbox
from arena.packages.versions import file_digest
from arena.runner.preparation.commands import CommandRunner, Failure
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
_BUILD_ROOM = 256 * 2**20
_ERROR_LINE = re.compile(r"^.*(\berror\b|not found).*$", re.IGNORECASE | re.MULTILINE)


def built_copy(source: BotSource, libraries: str | None, commands: CommandRunner) -> Path:
    """The folder in which the package has been built, or only copied if it has no build step."""
    files = ownership.bundle_of(source).files
    digests = {name: file_digest(path) for name, path in files.items()}
    machine = [sys.platform, platform.machine(), platform.node(), sys.version]
    # A build that could read a house bot may have kept a copy of it.
    withheld = source.sandbox and sorted(source.sandbox.withhold)
    key = json.dumps([digests, source.build, withheld, libraries, machine])

    def build(folder: Path) -> None:
        if source.sandbox and source.build:
            failure = _build_inside(
                source.build, source.sandbox, files, libraries, folder, commands
            )
        else:
            failure = _build_outside(source.build, files, libraries, folder, commands)
        if failure:
            raise BotFailure(_described(failure))

    return cached_folder("builds", hashlib.sha256(key.encode()).hexdigest()[:24], build)


def _build_outside(
    command: str | None,
    files: transfer.Files,
    libraries: str | None,
    folder: Path,
    commands: CommandRunner,
) -> Failure | None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / name)
    if command is None:
        return None
    search_path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": search_path, **library_variables(libraries, os.environ)}
    return commands.run(command, BUILD_SECONDS, environment, cwd=folder)


def _build_inside(
    command: str,
    sandbox: Sandbox,
    files: transfer.Files,
    libraries: str | None,
    folder: Path,
    commands: CommandRunner,
) -> Failure | None:
    require_sandbox()
    roomy = replace(sandbox, memory_bytes=max(sandbox.memory_bytes, LEAST_BUILD_MEMORY))
    with (
        Container(roomy, files, TOOLS, libraries, _BUILD_ROOM) as container,
        tempfile.TemporaryFile() as result,
        claim_cores(sandbox.cores) as cores,
    ):
        inside = python_command("arena.runner.child.build", command, str(result.fileno()))
        environment = container.environment | library_variables(libraries, container.environment)
        # The new process takes over this thread's cores, and cannot leave them.
        usual = os.sched_getaffinity(0)
        os.sched_setaffinity(0, cores)
        try:
            failure = commands.run(
                container.command(inside),
                BUILD_SECONDS,
                environment,
                container.limits,
                pass_fds=[*container.descriptors, result.fileno()],
            )
        finally:
            os.sched_setaffinity(0, usual)
        try:
            if failure is None:
                transfer.unpack(result, folder, (2 * ownership.MAX_FILES, 2 * ownership.MAX_BYTES))
        except (zipfile.BadZipFile, ValueError, RuntimeError, NotADirectoryError) as error:
            return Failure(f"left files that cannot be used: {error}", "")
    return failure


def _described(failure: Failure) -> str:
    """The compiler's first error in one line, then its whole output."""
    log = without_java_banner(failure.log)
    first = _ERROR_LINE.search(log)
    cause = f": {shorten(first[0].strip(), 300)}" if first else "."
    return f"Its build {failure.ending}{cause}\n{log}".rstrip()
