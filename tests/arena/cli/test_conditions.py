"""`--openings` and `--move-time-of`: in the games, in the log, and after a resume."""

import json
import os
import signal
import time

import pytest

from arena.games.dots import Dots
from tests.support.bots import FIRST_LINE, RANDOM_LINE, courses, games_of, printed_by, write
from tests.support.command import (
    arena_json,
    play_games,
    read_games,
    refusal,
    run_arena,
    start_arena,
)
from tests.support.stores import count_games
from tests.support.waiting import wait_until

# The second closes a box, so its moves do not alternate.
OPENINGS = ["0,0-1,0", "0,0-1,0 0,0-0,1 0,1-1,1 1,0-1,1 2,1-2,2", "1,1-1,2 1,1-2,1"]
HELD = f"""
import os, time
{RANDOM_LINE}
choose = calculate_move
def calculate_move(gamestate):
    if os.path.exists("hold.tmp") and gamestate["GameId"] > 2:
        time.sleep(600)
    print(round(gamestate["ResponseDeadline"] / 1000 - time.time(), -2))
    return choose(gamestate)
"""


def opening_of(game):
    return Dots().write_moves([move["move"] for move in game["moves"] if move.get("opening")])


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "o.txt", "\n".join(OPENINGS))
    return tmp_path


def test_each_pair_takes_the_next_opening_with_the_sides_swapped(folder):
    arguments = ("match", "greedy", "random", "--openings", "o.txt")
    games = play_games(*arguments, cwd=folder, games=8, boxes="2x2")
    assert [opening_of(game) for game in games] == [OPENINGS[n] for n in (0, 0, 1, 1, 2, 2, 0, 0)]
    assert [game["players"][0]["name"] for game in games] == ["greedy", "random"] * 4
    assert [move["seat"] for move in games[2]["moves"][:6]] == [0, 1, 0, 1, 1, 0]


def test_a_comparison_takes_the_balanced_set_in_place_of_random_lines(tmp_path):
    arguments = ("compare", "greedy", "random", "--openings", "balanced")
    games = play_games(*arguments, cwd=tmp_path, games=4, boxes="4x4")
    assert [len(opening_of(game).split()) for game in games] == [10] * 4
    assert len(set(map(opening_of, games))) == 2


def test_a_tournaments_file_has_both_and_the_command_line_wins(folder):
    settings = """
        bots = ["greedy", "random", "safe-move"]
        openings = "../o.txt"
        move-time-of = ["greedy=70s"]
    """
    write(folder / "cups" / "cup.toml", settings)
    command = ("tournament", "--config", "cups/cup.toml")
    games = play_games(*command, cwd=folder, boxes="2x2")
    assert {(game["round"], opening_of(game)) for game in games} == set(enumerate(OPENINGS, 1))
    assert {game["players"][seat]["move_ms"] for game, seat in games_of("greedy", games)} == {
        70_000
    }
    games = play_games(*command, "--opening", 2, cwd=folder, boxes="2x2")
    assert {len(opening_of(game).split()) for game in games} == {2}


def test_a_bots_own_clock_is_enforced_on_it_alone(tmp_path):
    slow = FIRST_LINE.replace("    return", "    import time; time.sleep(0.1)\n    return")
    write(tmp_path / "slow.py", slow)
    games = play_games("match", "a=slow.py", "b=slow.py", "--move-time-of", "B=20ms", cwd=tmp_path)
    for game, seat in games_of("b", games):
        assert (game["result"]["reason"], game["result"]["winner"]) == ("timeout", 1 - seat)


def test_both_outlast_an_interruption_and_the_loss_of_the_file(folder):
    write(folder / "held.py", HELD)
    match = ("match", "held.py", "random", "--boxes", "2x2", "--games", 6, "--seed", 1)
    match += ("--openings", "o.txt", "--move-time", 300, "--move-time-of", "held=900s")
    run_arena(*match, "--db", "unbroken.db", "--log", "unbroken.jsonl", cwd=folder)
    write(folder / "hold.tmp")
    with start_arena(*match, "--log", "log.jsonl", cwd=folder) as arena:
        wait_until(lambda: count_games(folder / "arena.db") == 2)
        os.killpg(arena.pid, signal.SIGINT)
        arena.communicate()
    (folder / "hold.tmp").unlink()
    (folder / "o.txt").unlink()
    assert arena_json("resume", cwd=folder)["clocks"] == {"held": 900_000}
    games = read_games(folder / "log.jsonl")
    assert courses(games) == courses(read_games(folder / "unbroken.jsonl"))
    for game, seat in games_of("held", games):
        assert set(printed_by(game, seat).split()) == {"900.0"}
        assert [player.get("move_ms") for player in game["players"]][seat] == 900_000

    position = ("log.jsonl", "--index", 3, "--at", 5)
    gamestate = json.loads(run_arena("replay", *position, "--gamestate", cwd=folder).stdout)
    assert round(gamestate["ResponseDeadline"] / 1000 - time.time(), -2) == 900
    assert "900.0\nIt plays" in run_arena("debug", "held.py", *position, cwd=folder).stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--openings", "none.txt"], "There is no file none.txt. --openings takes a file, or bal"),
        (["--openings", "o.txt", "--opening", 2], "Give only one"),
        (["--openings", "balanced", "--boxes", "7x7"], "It has some for 3x3 boxes, 4x4 boxes"),
        (["--openings", "o.txt", "--game", "wordsearch"], "has no openings"),
        (["--move-time-of", "gredy=1s"], 'no bot here is called "gredy". Did you mean'),
        (["--move-time-of", "1s"], "names no bot"),
        (["--move-time-of", "greedy=soon"], "soon"),
    ],
)
def test_a_slip_gets_one_line_before_any_game(folder, options, words):
    assert words in refusal("match", "greedy", "random", *options, cwd=folder)
    assert not (folder / "arena.db").exists()
