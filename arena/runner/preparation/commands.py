"""Running the commands that build a bot or install its libraries, within limits."""

import itertools
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any, NamedTuple

from arena.common.errors import ArenaFault
from arena.runner.launch import Limits
from arena.runner.meter import ProcessMeter
from arena.runner.process_tree import TAG_VARIABLE, end_process_trees, find_process
from arena.runner.sandbox.control import LOOK_SECONDS, SandboxControl
from arena.runner.spawning import detached, how_it_ended, without_model_keys

_MAX_LOG_BYTES = 16 * 2**20
_KEPT_BYTES = 6000
_MOST_STRETCH = 10
"""A command gets back the time that other programs took from it, up to so many times its limit."""


class Failure(NamedTuple):
    """How a command went wrong."""

    ending: str
    """Completes the sentence "It ..."."""
    log: str
    """The start and the end of what it printed."""
    is_killed: bool = False
    """Whether a signal ended it that was not the arena's."""
    was_waiting: bool = False
    """Whether the arena ended it before it had computed for half of its time."""


def scratch_file() -> IO[bytes]:
    """A file without a name. On Linux it is in memory, so that a full disk fails no command."""
    if sys.platform == "linux":
        return os.fdopen(os.memfd_create("arena"), "w+b")
    return tempfile.TemporaryFile()


class CommandRunner:
    """Runs commands on any thread. Whatever they start carries the tag, and ends with them."""

    def __init__(self, tag_prefix: str) -> None:
        self._tag_prefix = tag_prefix
        self._numbers = itertools.count()
        self._is_stopped = threading.Event()

    def stop(self) -> None:
        self._is_stopped.set()

    def run(
        self,
        command: str | Sequence[str],
        seconds: float,
        environment: Mapping[str, str],
        limits: Limits | None = None,
        on_success: Callable[[str], object] | None = None,
        **popen: Any,
    ) -> Failure | None:
        """Run a command, in the shell if it is a string, and return how it failed, if it did.

        `limits` are those of the sandbox that the command starts. `on_success` is given its log.
        """
        tag = f"{self._tag_prefix}command-{next(self._numbers)}:"
        with scratch_file() as log:
            process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                env={**without_model_keys(environment), TAG_VARIABLE: tag},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **detached(),
                **popen,
            )
            handle = find_process(process.pid)
            sandbox = SandboxControl(handle, limits, ponder=True) if limits else None
            meter = ProcessMeter.of(process.pid)
            try:
                if meter:
                    meter.start()
                ending = self._wait(process, seconds, log.fileno(), sandbox, meter)
                is_killed = (process.returncode or 0) < 0
                used = meter.read().cpu_ms / 1000 if meter else 0
                was_waiting = process.returncode is None and used < seconds / 2
            finally:
                if meter:
                    meter.close()
                end_process_trees([handle], tag)
                process.wait()
            size = log.seek(0, os.SEEK_END)
            log.seek(0)
            text = log.read(_KEPT_BYTES)
            if size > _KEPT_BYTES:
                log.seek(-_KEPT_BYTES // 2, os.SEEK_END)
                text = text[: _KEPT_BYTES // 2] + b"\n[...]\n" + log.read()
        printed = text.decode(errors="replace").strip()
        if ending is not None:
            return Failure(ending, printed, is_killed, was_waiting)
        if on_success:
            on_success(printed)
        return None

    def _wait(
        self,
        process: subprocess.Popen[bytes],
        seconds: float,
        log: int,
        sandbox: SandboxControl | None,
        meter: ProcessMeter | None,
    ) -> str | None:
        began, starved = time.monotonic(), 0.0
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(LOOK_SECONDS)
            if self._is_stopped.is_set():
                raise ArenaFault("The command was called off.")
            if meter and process.returncode is None:
                starved = min(meter.read().starved_ms / 1000, _MOST_STRETCH * seconds)
            if process.returncode is None and time.monotonic() - began - starved > seconds:
                return f"took more than {seconds / 60:g} minutes"
            if os.fstat(log).st_size > _MAX_LOG_BYTES:
                return f"printed more than {_MAX_LOG_BYTES // 2**20} MB"
            if sandbox and process.returncode is None:
                sandbox.enforce_limits()
                if sandbox.offence:
                    return sandbox.offence.removeprefix("It ").removesuffix(".")
        return how_it_ended(process.returncode) if process.returncode else None
