"""`arena tune`, with real games."""

import os
import signal

import pytest

from tests.support.bots import write
from tests.support.cluster import Cluster
from tests.support.command import arena_json, refusal, run_arena, start_arena
from tests.support.solving import without_module
from tests.support.stores import count_games, stored_games
from tests.support.waiting import wait_until

# `safe-move` when careful, and otherwise `random`. While `hold.tmp` exists, it stops in game 21.
BOT = """
import os, time
from bots import param, random_move, safe_move
IS_CAREFUL = param("careful", False)
IDLE = param("idle", 1, low=0, high=100)
def calculate_move(gamestate):
    if gamestate["GameId"] > 20 and os.path.exists("hold.tmp"):
        time.sleep(600)
    return (safe_move if IS_CAREFUL else random_move).calculate_move(gamestate)
"""
SMALL = ("--boxes", "3x3", "--move-time", 900, "--trials", 4, "--games", 4, "--test-games", 24)
TUNE = ("tune", "mybot.py", *SMALL, "--concurrency", 2)


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "mybot.py", BOT)
    return tmp_path


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuned")
    write(folder / "mybot.py", BOT)
    return folder, arena_json(*TUNE, cwd=folder)


def test_it_finds_the_gain_and_proves_it_on_fresh_games(tuned):
    folder, result = tuned
    assert result["gain"] and result["params"]["careful"] and result["test"]["low"] > 0
    assert result["defaults"] == result["trials"][0]["params"] == {"careful": False, "idle": 1}
    games = stored_games(folder / "arena.db")
    search, test = games[:-24], games[-24:]
    assert {f"t{game['tournament']}" for game in test} == {result["test"]["id"]}
    assert not {game["seed"] for game in search} & {game["seed"] for game in test}


def test_the_same_command_plays_nothing_again_and_its_hints_work(tuned):
    folder, result = tuned
    before = count_games(folder / "arena.db")
    done = run_arena(*TUNE, cwd=folder)
    assert count_games(folder / "arena.db") == before and done.stderr.count("from the store") == 3
    assert "Tuning made it stronger" in done.stdout and result["bot"] in done.stdout
    standings = arena_json("results", result["test"]["id"], cwd=folder)["standings"]
    assert [row["name"] for row in standings] == ["tuned", "defaults"]


def test_after_ctrl_c_it_ends_as_an_unbroken_search_does(tuned, folder):
    write(folder / "hold.tmp")
    with start_arena(*TUNE, cwd=folder) as arena:
        wait_until(lambda: count_games(folder / "arena.db") >= 17)
        os.killpg(arena.pid, signal.SIGINT)
        _, errors = arena.communicate()
    assert arena.returncode == 130 and "The same command plays the rest" in errors
    assert "Run the same `arena tune` again" in refusal("resume", cwd=folder)
    (folder / "hold.tmp").unlink()
    assert arena_json(*TUNE, cwd=folder) == tuned[1]
    assert count_games(folder / "arena.db") == count_games(tuned[0] / "arena.db")


def test_a_cluster_gives_the_same_search(tuned, folder):
    with Cluster(folder / "cluster") as cluster:
        cluster.add_worker(threads=2)
        result = arena_json("tune", "mybot.py", *SMALL, "--cluster", cluster.address, cwd=folder)
    assert result == tuned[1]


def test_a_parameter_that_does_nothing_gains_nothing(folder):
    options = ("--param", "idle=2..9", "--against", "random", "--openings", "balanced")
    result = arena_json(*TUNE, *options, "--trials", 2, "--test-games", 12, cwd=folder)
    assert not result["gain"] and result["conclusion"].startswith("No gain")
    against = result["test"]["opponents"]
    assert against["tuned"] == against["defaults"] and against["games"] == 12


def test_without_the_extra_it_says_how_to_get_it(folder):
    environment = os.environ | without_module("optuna", folder)
    assert 'pip install ".[tune]"' in refusal(*TUNE, cwd=folder, env=environment)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["mybot.py", "greedy"], "write --against greedy"),
        (["mybot.py", "--games", 3], "--games must be even"),
        (["broken.py"], "broken does not load: ModuleNotFoundError"),
    ],
)
def test_a_slip_gets_one_line(folder, arguments, words):
    write(folder / "broken.py", f"import pandaz{BOT}")
    assert words in refusal("tune", *arguments, cwd=folder)
