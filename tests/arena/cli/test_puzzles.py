"""`arena puzzles`, and puzzles as a mark."""

import json
import os
import shlex

import pytest

from arena.authoring.puzzles.sets import SHIPPED, read_puzzles, write_puzzles
from tests.support.bots import FIRST_LINE, RANDOM_LINE, write
from tests.support.command import arena_json, play_games, refusal, run_arena
from tests.support.needs import needs_sandbox
from tests.support.solving import without_numba
from tests.support.stores import count_games

NO_HURRY = ("--move-time", 60)
# `greedy` takes a box whenever it can: it solves the first three, and misses the other two.
OWN_SET = [each for each in read_puzzles() if each.number in (1, 2, 3, 31, 32)]
RUBRIC = f"""
name = "ai"
move-time = 60
[[marks]]
title = "Share"
puzzles = "set.jsonl"
points = 10
[[marks]]
title = "Enough"
puzzles = "set.jsonl"
score = 0.6
points = 5
[[marks]]
title = "Shipped"
puzzles = "{SHIPPED.as_posix()}"
theme = "double-deal"
depth = "shallow"
score = 0.1
points = 1
"""


@pytest.fixture
def folder(tmp_path):
    write_puzzles(tmp_path / "set.jsonl", OWN_SET)
    return tmp_path


def test_it_scores_by_theme_and_depth_without_the_solver_or_a_store(tmp_path):
    environment = os.environ | without_numba(tmp_path)
    report = arena_json("puzzles", "safe-move", *NO_HURRY, cwd=tmp_path, env=environment)
    assert report["themes"]["capture"] == {"solved": 30, "total": 30}
    assert report["themes"]["double-deal"] == {"solved": 0, "total": 30}
    assert [part["total"] for part in report["depths"].values()] == [40, 40, 40]
    assert report["solved"] + len(report["misses"]) == 120
    assert not (tmp_path / "arena.db").exists()


def test_a_miss_has_the_better_line_and_a_command_that_repeats_it(folder):
    write(folder / "mybot.py", RANDOM_LINE)
    report = arena_json("puzzles", "mybot.py", "--set", "set.jsonl", *NO_HURRY, cwd=folder)
    miss = report["misses"][-1]
    assert miss["played"] not in miss["right"]
    played, verdict = miss["sentence"].removeprefix("It played ").split(". ", 1)
    said = run_arena(*shlex.split(miss["debug"])[1:], cwd=folder).stdout
    assert f"It plays {played} in" in said and verdict in said and "Better is" in verdict


def test_at_least_decides_the_exit_status(folder):
    command = ("puzzles", "greedy", "--set", "set.jsonl", *NO_HURRY, "--at-least")
    assert "greedy solved 3 of 5 puzzles (60%)." in run_arena(*command, "60%", cwd=folder).stdout
    assert "and needed 61%" in run_arena(*command, "0.61", cwd=folder, status=1).stdout


def test_a_crash_is_a_miss_with_its_cause(folder):
    write(folder / "mybot.py", "def calculate_move(gamestate):\n    return {}['oops']\n")
    report = arena_json("puzzles", "mybot.py", "--set", "set.jsonl", *NO_HURRY, cwd=folder)
    assert [miss["forfeit"] for miss in report["misses"]] == ["crash"] * 5
    assert "KeyError: 'oops'" in report["misses"][0]["sentence"]


def test_a_bots_own_mistakes_become_puzzles_that_can_be_kept(tmp_path):
    write(tmp_path / "mybot.py", FIRST_LINE)
    play_games("match", "mybot.py", "chain-analysis", "--seed", 1, cwd=tmp_path, boxes="3x2")
    command = ("puzzles", "mybot.py", "--from", "t1", "--time", 60, "--output", "own.jsonl")
    report = arena_json(*command, *NO_HURRY, cwd=tmp_path)
    assert report["solved"] == 0 < report["total"] == len(read_puzzles(tmp_path / "own.jsonl"))
    said = run_arena(*shlex.split(report["misses"][0]["debug"])[1:], cwd=tmp_path).stdout
    assert "as in the game" in said
    assert "exists already" in refusal(*command, cwd=tmp_path)
    environment = os.environ | without_numba(tmp_path)
    for games in ("played.jsonl", "t1"):
        said = refusal("puzzles", "mybot.py", "--from", games, cwd=tmp_path, env=environment)
        assert 'pip install ".[engine]"' in said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["greedy", "--theme", "captur"], 'no theme "captur". Did you mean'),
        (["greedy", "--set", "none.jsonl"], "Cannot read none.jsonl"),
        (["greedy", "--output", "x.jsonl"], "go with --from"),
        (["broken.py"], "broken does not load: ModuleNotFoundError"),
    ],
)
def test_a_slip_gets_one_line(tmp_path, arguments, words):
    write(tmp_path / "broken.py", f"import pandaz\n{FIRST_LINE}")
    assert words in refusal("puzzles", *arguments, cwd=tmp_path)


def test_puzzles_are_a_mark_that_is_not_played_twice(folder):
    write(folder / "c.toml", RUBRIC)
    write(folder / "red.py", "def calculate_move(gamestate):\n    raise KeyError\n")
    write(folder / "ann.py", "from bots.greedy import calculate_move\n")
    command = ("grade", "c.toml", "ann.py", "red.py", "--no-sandbox", "--feedback", "pages")
    teams = {team["name"]: team for team in arena_json(*command, cwd=folder)["teams"]}
    assert teams["ann"]["marks"] == {"Share": 6, "Enough": 5, "Shipped": 0}
    assert teams["red"]["total"] == 0 and "crash" in teams["red"]["problem"]
    assert "Solved 3 of 5 puzzles" in (folder / "pages" / "ann.html").read_text("utf-8")
    assert {t["name"]: t for t in arena_json(*command, cwd=folder)["teams"]} == teams
    assert count_games(folder / "arena.db") == 2 * (5 + 10)
    run_arena("replay", teams["ann"]["tournaments"]["Share"][0], "--list", cwd=folder)
    write(folder / "set.jsonl", json.dumps({"theme": "capture"}))
    assert 'The puzzles of the mark "Share"' in refusal(*command, cwd=folder)


@needs_sandbox
def test_a_bot_beside_the_answers_cannot_read_them(folder):
    write(folder / "c.toml", RUBRIC.partition('[[marks]]\ntitle = "Enough"')[0])
    write(folder / "ann.py", f"assert open('set.jsonl').read()\n{FIRST_LINE}")
    write(folder / "bob.py", f"assert open('notes.txt').read()\n{FIRST_LINE}")
    write(folder / "notes.txt", "some data")
    teams = arena_json("grade", "c.toml", "ann.py", "bob.py", cwd=folder)["teams"]
    assert {team["name"]: bool(team["problem"]) for team in teams} == {"ann": True, "bob": False}
