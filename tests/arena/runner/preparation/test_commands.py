"""The limit of time on a build or an install."""

import os
import sys

from arena.runner.meter import ProcessMeter, Usage
from arena.runner.preparation.commands import CommandRunner


class StarvedMeter:
    """Says that other programs have had all of the time."""

    def start(self):
        pass

    def close(self):
        pass

    def read(self):
        return Usage(0, 0, float("inf"))


def sleep(seconds, limit):
    command = [sys.executable, "-S", "-c", f"import time; time.sleep({seconds})"]
    return CommandRunner(f"{os.getpid()}:").run(command, limit, os.environ)


def test_a_command_that_sleeps_past_its_limit_fails():
    assert sleep(600, limit=0.06).ending == "took more than 0.001 minutes"


def test_a_command_that_computes_past_its_limit_was_not_waiting(monkeypatch):
    monkeypatch.setattr(ProcessMeter, "of", lambda pid: StarvedMeter())
    assert sleep(600, limit=0.006).was_waiting
    monkeypatch.setattr(StarvedMeter, "read", lambda _: Usage(6, 6, 0))
    assert not sleep(600, limit=0.006).was_waiting


def test_a_starved_command_gets_the_time_back_but_not_without_end(monkeypatch):
    monkeypatch.setattr(ProcessMeter, "of", lambda pid: StarvedMeter())
    assert sleep(600, limit=0.006).ending.startswith("took more than")
    monkeypatch.setattr("arena.runner.preparation.commands._MOST_STRETCH", 10**6)
    assert sleep(0.2, limit=0.006) is None
