"""Compiled code is kept, found again, and never a reason to fail."""

import os
import subprocess
import sys
import tempfile

import numba
import pytest

from arena.games.dots import Dots
from arena.packages.discovery import find_each
from arena.runner.launcher import Launcher
from arena.runner.preparation.commands import CommandRunner
from arena.solver import CACHE_VARIABLE, cache
from tests.support.solving import without_numba

SIGNATURE = (numba.int64,)
only_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


def doubled(number):
    return 2 * number


def impostor(number):
    return 0


impostor.__name__ = doubled.__name__


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "engine"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path / "engine"


def test_code_is_loaded_from_a_read_only_folder(folder):
    assert cache.compiled(doubled, SIGNATURE)(21) == 42
    folder.chmod(0o555)
    assert cache.compiled(impostor, SIGNATURE)(21) == 42


def test_processes_that_start_together_compile_once(folder, tmp_path):
    (tmp_path / "start.py").write_text(
        "import numba\n"
        "from arena.solver.cache import compiled\n"
        "def doubled(number): return 2 * number\n"
        "function = compiled(doubled, (numba.int64,))\n"
        "print(function(2), sum(function.stats.cache_misses.values()))\n"
    )
    command = [sys.executable, tmp_path / "start.py"]
    pair = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert sorted(process.communicate()[0] for process in pair) == ["4 0\n", "4 1\n"]


def test_a_damaged_file_is_replaced(folder):
    cache.write("code", b"whole")
    stored = folder / "code"
    stored.write_bytes(stored.read_bytes()[:-1])
    assert cache.read("code") is None
    cache.write("code", b"whole")
    assert cache.read("code") == b"whole"


def test_a_folder_that_cannot_be_made_gives_way_to_a_temporary_one(folder):
    folder.write_text("a file is in the way")
    cache.write("code", b"kept")
    assert cache.read("code") == b"kept"


@only_posix
def test_a_temporary_folder_that_others_may_write_is_not_trusted(folder):
    folder.write_text("a file is in the way")
    cache.write("code", b"planted")
    list(cache.folders())[1].chmod(0o777)
    assert cache.read("code") is None
    assert cache.compiled(doubled, SIGNATURE)(4) == 8


@pytest.mark.parametrize("has_numba", [True, False])
def test_precompiling_is_quiet(tmp_path, has_numba):
    environment = {**os.environ, **({} if has_numba else without_numba(tmp_path))}
    command = [sys.executable, "-m", "arena.solver"]
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert done.stdout + done.stderr == b""


async def test_the_solver_is_compiled_once_before_master_starts(monkeypatch):
    commands = []
    monkeypatch.setattr(CommandRunner, "run", lambda _, command, *rest: commands.append(command))
    async with Launcher() as launcher:
        for bot in find_each(["greedy", "master", "master"], Dots()):
            await launcher.prepare(bot)
    assert [command[-1] for command in commands] == ["arena.solver"]
