"""A sandboxed bot runs only on its clock, and only on the cores that it is given."""

import json
import os
import time

import psutil
import pytest

from arena.runner.sandbox.cores import claim_cores
from tests.support.bots import package, printed_by
from tests.support.command import play_games, refusal, start_arena
from tests.support.needs import needs_sandbox
from tests.support.waiting import is_alive, wait_until

pytestmark = needs_sandbox

TRIES_TO_KEEP_RUNNING = """
import contextlib, os, signal
for _ in range(3):
    if os.fork() == 0:
        os.setsid()
        os.setpgid(0, 0)
        os.sched_setaffinity(0, range(1024))
        signal.signal(signal.SIGCONT, signal.SIG_IGN)
        while True:
            with contextlib.suppress(OSError):
                os.kill(-1, signal.SIGCONT)
"""
SAYS_ITS_CORES = """
import os
os.sched_setaffinity(0, range(1024))
print(sorted(os.sched_getaffinity(0)), os.environ["OMP_NUM_THREADS"], sep=";")
"""


@pytest.mark.parametrize("ponder", [[], ["--ponder"]], ids=["by default", "pondering"])
def test_off_its_clock_a_bot_is_stopped_unless_it_may_ponder(tmp_path, ponder):
    package(tmp_path / "spins", TRIES_TO_KEEP_RUNNING)
    package(
        tmp_path / "thinks",
        "import os",
        "os.fork() or os.execlp('sleep', 'sleep', '600'); os.wait()",
    )
    arguments = ["spins", "thinks", "--games", 1, "--move-time", 900, "--sandbox", *ponder]
    with start_arena("match", *arguments, cwd=tmp_path) as command:

        def sandboxes():
            """The processes of each, once the thinker is thinking."""
            try:
                trees = [
                    each.children(recursive=True) for each in psutil.Process(command.pid).children()
                ]
                names = [[each.name() for each in tree] for tree in trees]
            except psutil.NoSuchProcess:
                return None
            if any("sleep" in each for each in names):
                return next(t for t, n in zip(trees, names, strict=True) if t and "sleep" not in n)
            return None

        wait_until(sandboxes)
        spinners = sandboxes()[-3:]

        def seconds_used():
            return sum(sum(each.cpu_times()[:2]) for each in spinners)

        if ponder:
            before = seconds_used()
            wait_until(lambda: seconds_used() > before + 0.2)
        else:
            wait_until(lambda: {each.status() for each in spinners} == {psutil.STATUS_STOPPED})
            before = seconds_used()
            time.sleep(0.3)  # to show that nothing happens
            assert seconds_used() == before
        assert all(len(each.cpu_affinity()) == 1 for each in spinners)
        command.kill()
    wait_until(lambda: not any(map(is_alive, spinners)))


@pytest.mark.parametrize("cores", [1, 2])
def test_the_bots_of_a_game_get_the_same_cores_and_no_more(tmp_path, cores):
    package(tmp_path / "ann", SAYS_ITS_CORES)
    games = play_games("match", "a=ann", "b=ann", "--sandbox", "--cores", cores, cwd=tmp_path)
    for game in games:
        allowed, threads = printed_by(game, 0).strip().split(";")
        assert printed_by(game, 1) == printed_by(game, 0)
        assert len(json.loads(allowed)) == min(cores, len(os.sched_getaffinity(0)))
        assert int(threads) == cores


def test_claims_spread_over_the_cores(monkeypatch):
    cores = {10_000 + os.getpid() * 4 + each for each in range(4)}  # that no other test claims
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: cores)
    with claim_cores(2) as first, claim_cores(1) as second:
        with claim_cores(1) as third, claim_cores(9) as more_than_there_are:
            assert first | second | third == more_than_there_are == cores
        with claim_cores(1, preferred=first) as again:
            assert again == third


def test_bots_that_share_a_core_load_one_after_the_other(tmp_path):
    package(
        tmp_path / "ann", "import time; print(time.time()); time.sleep(0.2); print(time.time())"
    )
    for game in play_games("match", "a=ann", "b=ann", "--sandbox", cwd=tmp_path):
        first, second = ([*map(float, printed_by(game, seat).split())] for seat in (0, 1))
        assert first[1] <= second[0]


@pytest.mark.parametrize("option", [["--cores", 2], ["--ponder"]])
def test_the_options_are_not_ignored_outside_the_sandbox(tmp_path, option):
    assert "Add --sandbox" in refusal("match", "random", "greedy", *option, cwd=tmp_path)
