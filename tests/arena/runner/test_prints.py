"""What a bot prints stands under the move that it was choosing."""

import shlex
import sys

import pytest

from arena.runner.printed import PrintedOutput
from tests.support.bots import games_of, write
from tests.support.command import play_games, run_arena

PYTHON = """
import os
def calculate_move(gamestate):
    drawn = sum(line[2] != -1 for line in gamestate["Grid"])
    print("after", end=" ")
    print(drawn, flush=True)
    os.write(1, b"lines\\n")
    return findLegalMoves(gamestate["Grid"])[0]
"""
# Like C++'s `std::cerr << a << b`, it writes each piece by itself.
PROGRAM = """
import json, os, sys
print("ready", flush=True)
for text in sys.stdin:
    grid = json.loads(text)["Grid"]
    for piece in f"after {sum(line[2] != -1 for line in grid)}\\nlines\\n":
        os.write(2, piece.encode())
    print(json.dumps(next(line[:2] for line in grid if line[2] == -1)), flush=True)
"""


@pytest.fixture(scope="module", params=["python", "program"])
def played(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prints")
    write(folder / "mine.py", PYTHON if request.param == "python" else PROGRAM)
    bot = "mine.py" if request.param == "python" else f"exec:{shlex.quote(sys.executable)} mine.py"
    games = play_games("match", bot, "random", "--games", 10, "--seed", 1, cwd=folder, boxes="4x4")
    return folder, bot, games


def turns_of(game, seat):
    return [at for at, move in enumerate(game["moves"]) if move["seat"] == seat]


def test_each_move_has_its_own_prints_though_the_bot_moves_twice_running(played):
    repeats = 0
    for game, seat in games_of("mine", played[2]):
        turns = turns_of(game, seat)
        repeats += sum(at + 1 in turns for at in turns)
        wanted = [{"at": at, "text": f"after {at}\nlines\n"} for at in turns]
        assert game["players"][seat]["output"] == wanted
    assert repeats > 10


def test_debug_shows_only_the_chosen_turns_prints(played):
    folder, bot, games = played
    game, seat = games_of("mine", games)[0]
    at = turns_of(game, seat)[3]
    done = run_arena("debug", bot, game["id"], "--at", at, cwd=folder)
    before, after = (done.stdout + done.stderr).split("with no clock:\n")
    assert after.startswith(f"after {at}\nlines\nIt plays") and after.count("lines\n") == 1
    assert "lines\n" not in before and "printed before this turn is left out" in before


def test_debug_shows_the_prints_of_an_earlier_turn_that_crashes(played, tmp_path):
    folder, _, games = played
    game, seat = games_of("mine", games)[0]
    turns = turns_of(game, seat)
    code = PYTHON.replace("    return", f"    assert drawn < {turns[1]}\n    return")
    bot = write(tmp_path / "mine.py", code)
    shown = run_arena("debug", bot, game["id"], "--at", turns[3], cwd=folder).stdout
    assert f"after {turns[1]}\nlines\n" in shown and shown.count("lines\n") == 1


@pytest.mark.parametrize(
    ("pieces", "wanted"),
    [
        (["dep", "th 3\nnext\n"], ["depth 3\n", "next\n"]),
        (["a", "b\n", "c\n"], ["ab\n", "c\n"]),
        (["1 ", "2 "], ["1 ", "2 "]),
    ],
)
def test_a_programs_line_stays_whole_if_it_ends_by_the_next_move(pieces, wanted):
    output = PrintedOutput(keeps_lines_whole=True)
    for output.at, piece in enumerate(pieces):
        output.add(piece.encode())
    assert [text for _, text in output.by_move()] == wanted
