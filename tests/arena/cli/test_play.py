"""`arena play`, with its input piped in."""

import json
import re
import subprocess
import time
from types import SimpleNamespace

import pytest
from rich.console import Console

from arena.cli.views.terminal_game import TerminalGame
from arena.execution.job import GameJob
from arena.games.dots.board import board_of
from arena.packages.source import BotSource
from arena.referee import clock
from tests.support.command import arena_json, read_games, refusal, run_arena, start_arena

PATIENT = ("--move-time", 60, "--log", "log.jsonl")
BOGGLE = ("--game", "boggle", "--board", "QITE/DONE/HELP/AAAA")


def play(*arguments, lines, cwd):
    """What the person saw, and the logged game."""
    done = run_arena("play", *arguments, *PATIENT, stdin="\n".join(lines), cwd=cwd)
    assert done.stderr == ""
    [game] = read_games(cwd / "log.jsonl")
    return done.stdout, game


def every_line(columns, rows):
    return [f"{x1} {y1} {x2} {y2}" for (x1, y1), (x2, y2) in board_of(columns, rows).lines]


def test_a_whole_game_is_stored_and_can_be_replayed(tmp_path):
    lines = ["0 0 1 0", *every_line(4, 3)]  # the first line twice
    seen, game = play("--boxes", "3x2", "--seat", "second", lines=lines, cwd=tmp_path)
    assert game["players"][0]["name"] == "safe-move"
    assert game["players"][1] == {"name": "human", "move_ms": None}
    assert (game["result"]["reason"], sum(game["result"]["scores"])) == ("completed", 6)
    assert "that line is already drawn" in seen
    assert "arena replay 1" in seen
    assert arena_json("replay", cwd=tmp_path) == game


def test_no_number_of_slips_forfeits_and_quit_resigns(tmp_path):
    lines = ["0 0 1 1"] * 150 + ["", "help", "board", "00r", "QUIT", "55u"]
    seen, game = play("greedy", "--name", "[b]Ann", lines=lines, cwd=tmp_path)
    assert seen.count("which is a diagonal") == 150
    assert seen.count("Commands: help") == 2
    assert "greedy wins: [b]Ann resigned" in seen
    assert [move["seat"] for move in game["moves"]] == [0, 1]


def test_the_end_of_input_resigns_and_json_is_the_record(tmp_path):
    game = arena_json("play", cwd=tmp_path)
    assert (game["result"]["reason"], game["result"]["winner"]) == ("resign", 1)


def test_a_bot_that_crashes_loses_and_says_why(tmp_path):
    (tmp_path / "broken.py").write_text("def calculate_move(gamestate):\n    return 1 / 0\n")
    seen, game = play("broken.py", lines=["00r"], cwd=tmp_path)
    assert (game["result"]["reason"], game["result"]["winner"]) == ("crash", 0)
    assert "ZeroDivisionError" in seen


def test_in_boggle_a_command_that_is_on_the_board_is_a_word(tmp_path):
    lines = ["quit", "done", "zebra", "/done", "help"]
    seen, game = play(*BOGGLE, lines=lines, cwd=tmp_path)
    assert game["moves"][0]["move"] == ["QUIT", "DONE"]
    assert game["players"][0]["move_ms"] is None
    assert "[3:00] human> quit\nQUIT is worth 1 point.\n[Qu][I] [T]  E\n" in seen
    assert "ZEBRA cannot be traced" in seen
    remaining = seen.partition("The computer finds")[2].split()
    assert "HELP" in remaining and "QUIT" not in remaining


def test_the_timer_ends_a_turn_while_the_pipe_stays_silent(tmp_path):
    arguments = ("play", *BOGGLE, "--time-limit", "50ms", *PATIENT)
    with start_arena(*arguments, cwd=tmp_path, stdin=subprocess.PIPE) as process:
        assert "Time is up." in process.stdout.read()
        assert (process.wait(), process.stderr.read()) == (0, "")
    assert read_games(tmp_path / "log.jsonl")[0]["result"]["reason"] == "completed"


def test_two_people_play_scrabble(tmp_path):
    options = ("--game", "scrabble", "--two-players", "--name", "Ann", "--seed", 1)
    lines = ["cat 7 7 across", "rye 7 7 down", "rage 7 7 a", "pass", "pass"]
    seen, game = play(*options, lines=lines, cwd=tmp_path)
    assert [player["move_ms"] for player in game["players"]] == [None, None]
    assert "lacks CAT" in seen
    assert "Ann plays RYE for 12 points." in seen
    assert "player-2 plays RAGE for 5 points." in seen
    assert (len(game["moves"]), game["result"]["reason"]) == (4, "completed")


def test_a_bots_hidden_rack_is_shown_only_when_the_game_is_over(tmp_path):
    options = ("--game", "scrabble", "--rules", "standard", "--seed", 1)
    seen, _ = play(*options, lines=["exchange xy"], cwd=tmp_path)
    assert "E I O R R X Y" in seen
    bots_racks = re.findall(r"B +[0-9]+  ((?:[A-Z?#] ){6}[A-Z?#])\n", seen)
    assert ["#" in rack for rack in bots_racks] == [True, True, False]


def test_finding_every_hidden_word_draws_with_greedy(tmp_path):
    (tmp_path / "list.txt").write_text("cat\ndog\n")
    options = ("--game", "wordsearch", "--size", 5, "--words", "list.txt")
    guesses = [f"{word} {x} {y}" for word in ("cat", "dog") for x in range(5) for y in range(5)]
    seen, game = play(*options, lines=guesses, cwd=tmp_path)
    assert game["result"]["scores"] == [2, 2]
    assert "You found every word." in seen


def test_input_saved_by_a_windows_shell(tmp_path):
    (tmp_path / "moves.txt").write_bytes("00r\r\n00d\r\n10d\r\n01r".encode("utf-16"))
    arguments = ("play", "--two-players", "--boxes", "1x1", "--json")
    with (tmp_path / "moves.txt").open() as moves:
        output, _ = start_arena(*arguments, cwd=tmp_path, stdin=moves).communicate()
    assert json.loads(output)["result"]["scores"] == [0, 1]


async def test_a_laptop_that_sleeps_on_a_persons_turn_does_not_void_the_game(monkeypatch):
    lines, slept = iter(every_line(2, 2)), []

    async def ask(label, deadline=None):
        slept.append(3600)
        return next(lines)

    wall = SimpleNamespace(perf_counter=lambda: 0, time=lambda: time.time() + sum(slept))
    monkeypatch.setattr(clock, "time", wall)
    people = [BotSource(name, "person", "") for name in "ab"]
    job = GameJob.of(people, "dots", {"dots": [2, 2], "move_ms": 1000})
    terminal_game = TerminalGame(job, None, Console(quiet=True))
    record = await terminal_game.play(SimpleNamespace(ask=ask, is_live=False))
    assert record.result.scores == (0, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gredy"], "Did you mean greedy?"),
        (["--seat", "secnd"], "Did you mean second?"),
        (["greedy", "--two-players"], "no seat for a bot"),
        (["--time-limit", "3m"], "no clock in Dots and Boxes"),
        (["--name", "a", "--name", "b"], "more names than people"),
        (["greedy", "--name", "Greedy"], "Both players are called"),
    ],
)
def test_a_mistake_gets_one_line_and_no_store(arguments, message, tmp_path):
    assert message in refusal("play", *arguments, cwd=tmp_path)
    assert not (tmp_path / "arena.db").exists()
