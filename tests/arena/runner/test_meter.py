"""Processor time and starved time: the arithmetic, and then real processes."""

import subprocess
import sys
import textwrap
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import arena
from arena.runner.meter import ProcessMeter, ThreadTimes, starved_time
from tests.support.bots import package
from tests.support.command import play_games
from tests.support.needs import needs_sandbox

needs_figures = pytest.mark.skipif(
    not Path("/proc/thread-self/schedstat").exists(), reason="this system has no such figures"
)

BURN = """
import os, signal, threading, time

def burn(seconds=0.05):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass
"""
WAYS_TO_BURN = {
    "ended thread": "thread = threading.Thread(target=burn); thread.start(); thread.join()",
    "ended child": "os.fork() or (burn(0.08), os._exit(0)); os.wait()",
    "orphan in a session of its own": """
        done, tell = os.pipe()
        if not os.fork():
            os.setsid()
            os.fork() and os._exit(0)
            burn(), os.write(tell, b"."), time.sleep(600)
        os.read(done, 1)
    """,
}


@pytest.mark.parametrize(
    ("used", "waited", "cores", "expected"),
    [
        pytest.param(20, 80, 8, 80, id="one thread on a busy machine"),
        pytest.param(5, 0, 1, 0, id="asleep"),
        pytest.param(100, 300, 1, 0, id="four threads crowd one core"),
        pytest.param(200, 600, 2, 0, id="eight crowd two"),
        pytest.param(50, 350, 1, 50, id="others have half of the core that it crowds"),
        pytest.param(100, 100, 2, 50, id="others have half of each of two cores"),
    ],
)
def test_starved_time_is_what_others_took(used, waited, cores, expected):
    assert starved_time(100, used, waited, cores) == expected


def test_a_wait_is_allowed_for_until_it_is_booked():
    thread, unbooked = ThreadTimes(), []
    for ran, waited, is_runnable in [(4, 0, True), (4, 0, True), (11, 19, True), (12, 19, False)]:
        thread.advance(ran, waited, 10, is_runnable)
        unbooked.append(thread.unbooked)
    assert unbooked == [6, 16, 0, 0]


def test_a_sleep_passes_for_a_wait_only_until_the_next_reading():
    thread = ThreadTimes()
    thread.advance(1, 0, 100, True)
    thread.advance(11, 0, 10, True)
    assert thread.unbooked == 10


def test_there_is_no_meter_without_figures():
    assert ProcessMeter.of(2**30) is None


@contextmanager
def on_one_core(code):
    """A process that runs `code` once it has read a line, and says when it has."""
    pin = "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"
    script = f"{BURN}\n{pin}\nprint(flush=True); input()\n{code}\nprint(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            process.stdout.readline()
            yield process
        finally:
            process.kill()


def turn_of(process):
    with closing(ProcessMeter.of(process.pid)) as meter:
        meter.start()
        process.stdin.write(b"\n")
        process.stdout.readline()
        return meter.read()


@needs_figures
def test_another_program_on_its_core_starves_a_process():
    with on_one_core("burn(60)") as other, on_one_core("burn(0.1)") as process:
        other.stdin.write(b"\n")
        usage = turn_of(process)
    assert usage.cpu_ms >= 95
    assert 50 < usage.starved_ms <= usage.ms - usage.cpu_ms + 0.001


@needs_figures
def test_a_process_that_gives_way_to_others_is_not_starved():
    with on_one_core("burn(60)") as other, on_one_core("os.nice(1); burn()") as process:
        other.stdin.write(b"\n")
        assert turn_of(process).starved_ms == 0


@needs_figures
def test_a_process_is_not_starved_by_children_whose_time_it_hides():
    hide = """
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        for _ in range(20):
            os.fork() or (burn(0.002), os._exit(0))
            burn(0.004)
    """
    with on_one_core(textwrap.dedent(hide)) as process:
        assert turn_of(process).starved_ms == 0


@needs_figures
@pytest.mark.parametrize("sandbox", [[], pytest.param(["--sandbox"], marks=needs_sandbox)])
def test_all_that_a_bot_starts_counts_as_its_own(tmp_path, sandbox):
    ways = [textwrap.dedent(code) for code in WAYS_TO_BURN.values()]
    package(tmp_path / "burns", f"{BURN}\nWAYS = {ways!r}", "WAYS and exec(WAYS.pop(0))")
    [game] = play_games("match", "burns", "random", *sandbox, games=1, boxes="2x2", cwd=tmp_path)
    used = [move["cpu_ms"] for move in game["moves"] if move["seat"] == 0]
    assert min(used[: len(WAYS_TO_BURN)]) >= 45, used


@needs_figures
def test_a_bot_that_crowds_its_own_core_is_timed_out(tmp_path):
    crowd = """
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        for _ in range(3):
            os.fork() or (os.setsid(), burn(60))
        burn(0.15)
    """
    package(tmp_path / "crowds", BURN, crowd)
    [game] = play_games("match", "crowds", "random", "--move-time", "200ms", games=1, cwd=tmp_path)
    assert (game["result"]["reason"], game["result"]["winner"]) == ("timeout", 1)


@needs_figures
def test_a_function_is_measured_when_its_time_is_enforced():
    record = arena.play("random", "random", boxes=(1, 1), move_time=60)
    assert all(move.cpu_ms is not None for move in record.moves)
