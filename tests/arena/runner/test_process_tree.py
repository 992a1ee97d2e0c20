"""Ending a bot's processes, and nobody else's."""

import os
import signal
import subprocess

import psutil
import pytest

from arena.runner.process_tree import TAG_VARIABLE, end_process_trees, find_process


@pytest.fixture
def start():
    started = []

    def start(tag=""):
        environment = {**os.environ, TAG_VARIABLE: tag}
        started.append(subprocess.Popen(["sleep", "600"], env=environment, start_new_session=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_process_whose_environment_cannot_be_read_holds_nothing_up(start, monkeypatch):
    tag = f"test-{os.getpid()}:"
    stranger, leader, escaped = start(), start(), start(tag)
    environ = psutil.Process.environ

    def as_on_macos(process):
        if process.pid == stranger.pid:
            raise SystemError("<built-in function proc_environ> returned NULL")
        return environ(process)

    monkeypatch.setattr(psutil.Process, "environ", as_on_macos)
    end_process_trees([find_process(leader.pid)], tag)
    assert (leader.wait(), escaped.wait()) == (-signal.SIGKILL, -signal.SIGKILL)
    assert stranger.poll() is None


def test_a_later_process_with_the_same_pid_is_left_alone(start):
    earlier = start()
    handle = find_process(earlier.pid)
    earlier.kill()
    earlier.wait()
    later = start()
    handle._pid = handle._proc.pid = later.pid  # as if the kernel had given the pid out again
    end_process_trees([handle], f"test-{os.getpid()}:")
    later.terminate()
    assert later.wait(60) == -signal.SIGTERM
