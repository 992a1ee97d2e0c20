"""`arena analyze`, and the analysis in `arena replay`."""

import os
import re

import pytest

from arena.analysis import KINDS
from tests.support.bot_positions import random_game
from tests.support.command import arena_json, read_games, refusal, run_arena
from tests.support.solving import record_of, without_numba

GAMES = 4


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder with a match in its store and in games.jsonl."""
    folder = tmp_path_factory.mktemp("played")
    bots = ["[red]good=chain-analysis", "random"]
    options = ["--boxes", "3x3", "--games", GAMES, "--seed", 1, "--log", "games.jsonl"]
    run_arena("match", *bots, *options, "--move-time", "60s", cwd=folder)
    return folder


def write_log(folder, dots, seed):
    record = record_of(dots, [move for _, move in random_game(dots, seed)])
    (folder / "game.json").write_text(record.to_json())


def test_json_has_one_entry_a_move(played):
    game = read_games(played / "games.jsonl")[1]
    analysis = arena_json("analyze", game["id"], cwd=played)
    assert [each["move"] for each in analysis["moves"]] == [each["move"] for each in game["moves"]]
    assert all(each["exact"] and each["cost"] >= 0 and each["best"] for each in analysis["moves"])
    first, second = game["result"]["scores"]
    assert (analysis["margins"][0], analysis["margins"][-1]) == (-3, first - second)


def test_the_losing_move_is_named_and_replay_shows_it(played):
    analysis = arena_json("analyze", "t1", "--index", 1, cwd=played)
    assert analysis["verdict"].startswith("random threw the game away")
    report = run_arena("analyze", 1, cwd=played).stdout
    assert analysis["verdict"] in report
    assert "[red]good" in report
    assert report.endswith(f"Debug it: arena debug random 1 --at {analysis['losing_move'] - 1}\n")
    command = report.split("See it: arena ")[1].splitlines()[0].split()
    shown = run_arena(*command, cwd=played).stdout
    (x1, y1), (x2, y2) = analysis["moves"][analysis["losing_move"] - 1]["best"]
    assert f"Best was {x1},{y1}-{x2},{y2}." in shown
    assert "[[" not in report + shown
    story = run_arena("replay", 1, cwd=played).stdout
    assert story.count("Best was") == sum(bool(each["cost"]) for each in analysis["moves"])


def test_replay_analyses_a_log_when_asked(tmp_path):
    write_log(tmp_path, (3, 3), seed=1)
    assert "Best was" not in run_arena("replay", "game.json", cwd=tmp_path).stdout
    assert "Best was" in run_arena("replay", "game.json", "--analyze", cwd=tmp_path).stdout


def test_a_match_is_summed_up_alike_from_the_store_and_its_log(played):
    summary = arena_json("analyze", "t1", "--time", "2m", cwd=played)
    good, bad = summary["bots"]
    assert (good["name"], good["games"], len(summary["games"])) == ("[red]good", GAMES, GAMES)
    assert good["solved"] + bad["solved"] == 24 * GAMES
    assert tuple(bad["mistakes"]) == KINDS
    assert bad["mistakes"]["missed_box"]["cost"] >= 2 * bad["mistakes"]["missed_box"]["count"] > 0
    from_log = arena_json("analyze", "games.jsonl", "--summary", "--time", "2m", cwd=played)
    assert from_log["bots"] == summary["bots"]
    assert "Solved: 96 of 96 moves" in run_arena("analyze", "t1", cwd=played).stdout


def test_moves_out_of_reach_are_called_unsolved(tmp_path):
    write_log(tmp_path, (9, 9), seed=1)
    report = run_arena("analyze", "game.json", "--time", "50ms", cwd=tmp_path).stdout
    assert "are unsolved: out of reach in 0.05 s" in report
    assert re.search(r"^ +\d+ .* ~\d+% +~\d+%", report, re.MULTILINE)
    assert "░" in report.split("proven")[-1] and "█" in report.split("proven")[-1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--time", "soon"], "is not a time"),
        (["99"], "holds no game 99"),
        (["t1", "--summary", "--index", "1"], "Give only one"),
    ],
)
def test_mistakes_get_one_line(played, arguments, words):
    assert words in refusal("analyze", *arguments, cwd=played)


def test_without_the_extra_it_says_how_to_get_it(tmp_path):
    write_log(tmp_path, (3, 3), seed=1)
    environment = {**os.environ, **without_numba(tmp_path)}
    for arguments in (["analyze", "game.json"], ["match", "master", "greedy"]):
        assert 'pip install ".[engine]"' in refusal(*arguments, cwd=tmp_path, env=environment)
    run_arena("replay", "game.json", cwd=tmp_path, env=environment)
