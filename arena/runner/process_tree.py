"""Ending a bot's process together with everything that it started."""

import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress

import psutil

TAG_VARIABLE = "ARENA_BOT_TAG"
"""Set for each bot and inherited, so it marks children that left their parent and their group."""

_ROUNDS = 10


def find_process(pid: int) -> psutil.Process | None:
    """A handle that, unlike the bare pid, never comes to mean a later process."""
    try:
        return psutil.Process(pid)
    except psutil.Error:
        return None


def end_process_trees(leaders: Iterable[psutil.Process | None], tag_prefix: str) -> None:
    """Kill these leaders of process groups, their groups and descendants, and all with the tag."""
    known = list(filter(None, leaders))
    for leader in known:
        _signal_group(leader, "SIGSTOP")  # so that nobody forks or exits while they are counted
    doomed = [member for leader in known for member in (leader, *descendants(leader))]
    for leader in known:
        _signal_group(leader, "SIGKILL")
    for _ in range(_ROUNDS):
        for process in doomed:
            with suppress(psutil.Error):
                process.kill()
        ended = set(doomed)
        doomed = [process for process in _tagged(tag_prefix) if process not in ended]
        if not doomed:
            return


def descendants(process: psutil.Process) -> list[psutil.Process]:
    """A process's descendants, each after its parent."""
    try:
        return process.children(recursive=True)
    except psutil.Error:
        return []


def _signal_group(leader: psutil.Process, name: str) -> None:
    # While a group has members its id is given to no new process. So if one has it, ours is gone.
    if sys.platform != "win32" and (leader.is_running() or not psutil.pid_exists(leader.pid)):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader.pid, signal.Signals[name])


def _tagged(tag_prefix: str) -> list[psutil.Process]:
    found = []
    for pid in psutil.pids():
        with suppress(Exception):  # on macOS, other people's processes can raise even SystemError
            process = psutil.Process(pid)
            if process.environ().get(TAG_VARIABLE, "").startswith(tag_prefix):
                found.append(process)
    return found
