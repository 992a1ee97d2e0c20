"""A forked command behaves as a new interpreter does, and every command starts in one too."""

import os
import signal
import subprocess

import pytest

from arena.cli.main import COMMANDS
from tests.support.bots import write
from tests.support.command import run_arena
from tests.support.forking import Command, forked_command
from tests.support.waiting import wait_until

REPORTS = """
    import atexit, os, sys, tempfile
    import arena
    print(sys.argv[1:], os.getcwd(), tempfile.gettempdir(), input(), hasattr(arena, "left_over"))
    arena.left_over = True
    atexit.register(print, "goodbye", file=sys.stderr)
    sys.exit(3)
"""


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_imports_what_it_needs_by_itself(tmp_path, name):
    assert f"arena {name}" in run_arena(name, "--help", cwd=tmp_path, forked=False).stdout


def test_a_fork_has_its_callers_surroundings_and_nothing_of_the_last_fork(tmp_path):
    program = str(write(tmp_path / "reports.py", REPORTS))
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(tmp_path)}, "input": "typed\n"}
    for forked in (False, True, True):
        command = [*forked_command(program, forked=forked), "a b"]
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.stdout == f"['a b'] {tmp_path} {tmp_path} typed False\n"
        assert (done.stderr, done.returncode) == ("goodbye\n", 3)


def test_a_fork_and_its_proxy_die_together(tmp_path):
    command = forked_command(str(write(tmp_path / "sleeps.py", "import time; time.sleep(600)")))
    with Command(command) as process:
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    with Command(command) as process:
        program = process.program
        os.kill(process.pid, signal.SIGKILL)
    wait_until(lambda: not program.is_running())
