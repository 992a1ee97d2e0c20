"""Running the real `arena` command."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.forking import Command, forked_command

ROOT = Path(__file__).parents[2]
FIXTURE_BOTS = ROOT / "tests" / "fixtures" / "bots"
ARENA = (sys.executable, "-P", "-m", "arena")


def run_arena(*arguments, cwd, stdin="", status=0, forked=True, **popen):
    """Run to the end, and insist on the exit status, unless that is None.

    A test of how the command starts, or that needs a new seed for `hash`, passes `forked=False`.
    """
    done = subprocess.run(
        [*forked_command("-m", "arena", forked=forked), *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        check=False,
        **popen,
    )
    assert status in (None, done.returncode), f"{done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def arena_json(*arguments, cwd, **options):
    return json.loads(run_arena(*arguments, "--json", cwd=cwd, **options).stdout)


def refusal(*arguments, cwd, **options):
    """The one line that a user's mistake gets."""
    [line] = run_arena(*arguments, cwd=cwd, status=2, **options).stderr.splitlines()
    return line


def start_arena(*arguments, cwd, **popen):
    """Start a new interpreter in its own process group, as a shell would. The caller ends it."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return Command(
        [*ARENA, *map(str, arguments)],
        cwd=cwd,
        encoding="utf-8",
        start_new_session=True,
        **streams | popen,
    )


def read_games(log):
    """A match log's games as plain JSON, in order of id."""
    lines = Path(log).read_text(encoding="utf-8").splitlines()
    return sorted(map(json.loads, lines), key=lambda game: game["id"])


def play_games(*arguments, cwd, games=2, boxes="1x1", **options):
    """Play short games one after another, with no hurry, and return them."""
    log = Path(cwd, "played.jsonl")
    log.unlink(missing_ok=True)
    usual = ["--games", games, "--boxes", boxes, "--move-time", 60, "--concurrency", 1]
    run_arena(arguments[0], *usual, "--log", log, *arguments[1:], cwd=cwd, **options)
    return read_games(log)
