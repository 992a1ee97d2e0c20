"""Builds, installed requirements and parameters."""

import os
import shutil
import signal

import psutil
import pytest

import arena
from arena.common.errors import BotFailure
from arena.runner.preparation.install import read_requirements
from tests.support.bots import games_of, package, printed_by, reasons, write
from tests.support.command import play_games, start_arena
from tests.support.hand_ins import lay_out
from tests.support.needs import free_and_sandboxed, needs_sandbox
from tests.support.package_index import tiny_wheel
from tests.support.waiting import is_alive, wait_until

PROGRAM = """
import json, os, sys
print("ready", flush=True)
for line in sys.stdin:
    print(open("built.txt").read().strip(), os.environ["ARENA_PARAMS"], file=sys.stderr)
    print(json.dumps(next(e[:2] for e in json.loads(line)["Grid"] if e[2] == -1)), flush=True)
"""


def said(name, games):
    return {line for each in games_of(name, games) for line in printed_by(*each).splitlines()}


def built_package(folder, build):
    write(folder / "play.py", PROGRAM)
    write(folder / "bot.toml", f"build = '''{build}'''\nrun = 'python3 play.py'\n[params]\nx = 1")


@pytest.mark.parametrize("guard", free_and_sandboxed)
def test_a_build_runs_once_for_each_version_and_in_a_copy(tmp_path, guard):
    built_package(tmp_path / "ann", f"od -An -N8 -tx8 /dev/urandom > built.txt # {tmp_path.name}")

    def build_seen(argument):
        games = play_games("match", argument, "random", "--concurrency", 2, *guard, cwd=tmp_path)
        [line] = said("ann", games)
        return line.split(" ", 1)

    first = build_seen("ann")
    assert first[1] == '{"x": 1}'
    assert build_seen("ann:x=2") == [first[0], '{"x": 2}']
    assert not (tmp_path / "ann" / "built.txt").exists()
    write(tmp_path / "ann" / "w.txt", "new weights")
    assert build_seen("ann")[0] != first[0]


@pytest.mark.parametrize("guard", free_and_sandboxed)
def test_scripts_with_windows_line_endings_run_and_data_keeps_them(tmp_path, guard):
    built_package(tmp_path / "class" / "ann", "sh build.sh")
    built_package(tmp_path / "class" / "bob", "")
    start = b"#!/bin/sh\r\n[ $(wc -c < data.txt) = 3 ] || exit 1\r\nexec python3 play.py\r\n"
    both = {"start": start, "data.txt": b"a\r\n"}
    ann = {
        "build.sh": b"set -e\r\necho 1 > built.txt\r\n",
        "bot.toml": 'build = "sh build.sh"\r\nrun = "./start"',
    }
    lay_out(tmp_path / "class" / "ann", both | ann)
    lay_out(tmp_path / "class" / "bob", both | {"built.txt": "1", "bot.toml": 'run = "./start"'})
    games = play_games("match", "class/ann", "class/bob", *guard, cwd=tmp_path)
    assert said("ann", games) == said("bob", games) == {"1 {}"}
    assert (tmp_path / "class" / "ann" / "start").read_bytes() == start


@pytest.mark.parametrize("guard", free_and_sandboxed)
def test_a_failed_build_costs_only_its_own_bot_its_games(tmp_path, guard):
    built_package(tmp_path / "class" / "ann", "echo compiling; echo a.c:3: error: no; exit 2")
    built_package(tmp_path / "class" / "bob", "no-such-compiler")
    package(tmp_path / "class" / "cy", "open('built.txt')")
    write(tmp_path / "class" / "cy" / "bot.toml", "build = 'touch built.txt'")
    arguments = ["random", "class", "--format", "gauntlet", *guard]
    games = play_games("tournament", *arguments, cwd=tmp_path, games=1)
    ann, bob, cy = (reasons([games_of(name, games)[0][0]])[0] for name in ("ann", "bob", "cy"))
    assert ann == "Its build exited with status 2: a.c:3: error: no\ncompiling\na.c:3: error: no"
    assert "no-such-compiler: not found" in bob.splitlines()[0]
    assert cy == "completed"


@needs_sandbox
def test_a_sandboxed_build_reaches_nothing_outside(tmp_path):
    secret = write(tmp_path / "secret.txt", "private")
    steps = (
        f"cat {secret} > built.txt; touch {tmp_path}/made; ln -s {secret} link; echo no >>built.txt"
    )
    built_package(tmp_path / "ann", steps)
    write(tmp_path / "ann" / "play.py", f"import os; assert not os.path.lexists('link')\n{PROGRAM}")
    games = play_games("match", "ann", "random", "--sandbox", cwd=tmp_path)
    assert said("ann", games) == {'no {"x": 1}'}
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_ends_and_is_done_again(tmp_path, stop):
    report = tmp_path / "pid"
    wait = f"test -e {report} || {{ sleep 600 & echo $! > {report}; wait; }}"
    built_package(tmp_path / "ann", f"echo half > built.txt; {wait}; echo whole > built.txt")
    with start_arena("match", "ann", "random", cwd=tmp_path) as command:
        wait_until(lambda: report.exists() and report.read_text().endswith("\n"))
        sleeper = psutil.Process(int(report.read_text()))
        command.send_signal(stop)
        assert "Traceback" not in command.communicate()[1]
    wait_until(lambda: not is_alive(sleeper))
    assert said("ann", play_games("match", "ann", "random", cwd=tmp_path)) == {'whole {"x": 1}'}


@pytest.fixture
def with_wheels(tmp_path):
    """The environment of a machine whose only index is a folder, with two versions of `tiny`."""
    wheels = tmp_path / "wheels"
    wheels.mkdir()
    for version in ("1.0", "2.0"):
        (wheels / f"tiny-{version}-py3-none-any.whl").write_bytes(tiny_wheel(version))
    write(tmp_path / "source-1.0" / "setup.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    shutil.make_archive(wheels / "source-1.0", "gztar", tmp_path, "source-1.0")
    settings = write(tmp_path / "uv.toml", f"no-index = true\nfind-links = [{str(wheels)!r}]")
    return {**os.environ, "UV_CONFIG_FILE": str(settings), "UV_CACHE_DIR": str(tmp_path / "uv")}


@pytest.mark.parametrize("guard", free_and_sandboxed)
def test_each_bot_gets_the_libraries_that_it_lists(tmp_path, with_wheels, guard):
    wanted = {"ann": "tiny==1.0", "bob": "tiny>1", "cy": "tiny==3", "di": "source"}
    for name, line in wanted.items():
        top = "import tiny; print(tiny.VERSION)"
        package(tmp_path / "class" / name, top, files={"requirements.txt": line})
    arguments = ["random", "class", "--format", "gauntlet", "--install", *guard]
    games = play_games("tournament", *arguments, cwd=tmp_path, games=1, env=with_wheels)
    assert (said("ann", games), said("bob", games)) == ({"1.0"}, {"2.0"})
    for name in ("cy", "di"):
        [cause] = reasons([games_of(name, games)[0][0]])
        assert cause.startswith("Its requirements.txt cannot be installed")
        assert wanted[name] in cause
    assert not (tmp_path / "ran").exists()


def test_without_the_flag_nothing_is_installed_and_the_error_names_it(tmp_path, with_wheels):
    package(tmp_path / "ann", "import tiny", files={"requirements.txt": "tiny"})
    [cause] = reasons(play_games("match", "ann", "random", cwd=tmp_path, games=1, env=with_wheels))
    assert cause.splitlines()[0] == (
        "ModuleNotFoundError: No module named 'tiny'; "
        "its requirements.txt is installed only with --install (bot.py, line 1)"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_requirements_are_read_as_pip_freeze_and_people_write_them(tmp_path, encoding):
    lines = [
        "# for the bot",
        "",
        "numpy @ file:///croot/numpy_1700000000/work",
        "  scipy >= 1.10  # for sparse",
        "six==1.16.0 \\",
        "    --hash=sha256:abc",
        "-e git+https://example.org/dots-arena@abc#egg=dots_arena",
        "dots-arena==1.0.0",
        "random",
        "pywin32==306",
        "-r more.txt",
    ]
    file = tmp_path / "requirements.txt"
    file.write_bytes("\r\n".join(lines).encode(encoding))
    write(tmp_path / "more.txt", "tqdm[slack]")
    assert [" ".join(each.split()) for each in read_requirements(file, tmp_path)] == [
        "numpy",
        "scipy>=1.10",
        "six==1.16.0 --hash=sha256:abc",
        "tqdm[slack]",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--index-url https://example.org", "no options, paths or addresses"),
        ("-e .", "no options, paths or addresses"),
        ("tiny @ https://example.org/tiny.whl", "no options, paths or addresses"),
        ("tiny-1.0-py3-none-any.whl", "no options, paths or addresses"),
        ("pip install numpy", 'the line "pip install numpy"'),
        ("-r ../secret.txt", "leads outside its folder"),
        ("-r requirements.txt", "includes itself"),
    ],
)
def test_an_entrant_cannot_say_where_a_library_comes_from(tmp_path, line, cause):
    with pytest.raises(BotFailure, match=cause):
        list(
            read_requirements(write(tmp_path / "ann" / "requirements.txt", line), tmp_path / "ann")
        )


TUNABLE = """
import bots
print(bots.param("depth", 2, low=1, high=6), bots.param("c", 1.5), bots.param("style", "calm"))
"""


@pytest.mark.parametrize("guard", free_and_sandboxed)
def test_parameters_come_from_the_command_then_the_package_then_the_code(tmp_path, guard):
    package(tmp_path / "ann", TUNABLE, files={"bot.toml": "[params]\ndepth = 3\nc = 4"})
    games = play_games("match", "a=ann", "b=ann:depth=5,style=wild", *guard, cwd=tmp_path)
    assert (said("a", games), said("b", games)) == ({"3 4.0 calm"}, {"5 4.0 wild"})


def test_two_bots_in_the_callers_process_each_have_their_own_parameters(tmp_path, capsys):
    package(tmp_path / "ann", "import bots", "print(bots.param('depth', 2))")
    arena.play(f"{tmp_path}/ann:depth=5", tmp_path / "ann", boxes="1x1")
    assert capsys.readouterr().out.split() == ["5", "2", "5", "2"]
    assert "ARENA_PARAMS" not in os.environ


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("dpeth=3", "declares no parameter dpeth. Did you mean depth?"),
        ("depth=7", "depth must be at most 6, not 7"),
        ("depth=0", "depth must be at least 1, not 0"),
        ("depth=2.5", "depth must be a whole number, not 2.5"),
        ("c=big", "c must be a number, not 'big'"),
    ],
)
def test_a_wrong_parameter_is_named(tmp_path, given, cause):
    package(tmp_path / "ann", TUNABLE)
    with pytest.raises((ValueError, BotFailure), match=cause):
        arena.play(f"{tmp_path}/ann:{given}", "random", boxes="1x1")
