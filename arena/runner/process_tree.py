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


def end_process_trees(leaders: Iterable[int], tag_prefix: str) -> None:
    leaders = list(leaders)
    for pid in leaders:
        _signal_group(pid, "SIGSTOP")  # so that nobody forks or exits while they are counted
    doomed = [member for pid in leaders for member in _tree(pid)]
    for pid in leaders:
        _signal_group(pid, "SIGKILL")
    for _ in range(_ROUNDS):
        for process in doomed:
            with suppress(psutil.Error):
                process.kill()
        ended = set(doomed)
        doomed = [process for process in _tagged(tag_prefix) if process not in ended]
        if not doomed:
            return


def _signal_group(leader: int, name: str) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.Signals[name])


def _tree(pid: int) -> list[psutil.Process]:
    try:
        leader = psutil.Process(pid)
        return [leader, *leader.children(recursive=True)]
    except psutil.Error:
        return []


def _tagged(tag_prefix: str) -> list[psutil.Process]:
    found = []
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.environ().get(TAG_VARIABLE, "").startswith(tag_prefix):
                found.append(process)
    return found
