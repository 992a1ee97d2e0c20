import json
import os
import pty
import termios

import pytest

import arena
from tests.support.bots import FIRST_LINE, write
from tests.support.command import (
    arena_json,
    play_games,
    read_games,
    refusal,
    run_arena,
    start_arena,
)

MOVES = [[[0, 0], [1, 0]], [[0, 1], [1, 1]], [[0, 0], [0, 1]], [[1, 0], [1, 1]]]
LEAST_LOG = {
    "format": 1,
    "id": 17,
    "game": "dots",
    "settings": {"dots": [2, 2], "move_ms": 1000},
    "seed": 7,
    "players": [{"name": "ann", "version": "9f2c41d0"}, {"name": "bob", "version": "1b7e03aa"}],
    "moves": [{"seat": at % 2, "move": move, "ms": 3.1} for at, move in enumerate(MOVES)],
    "result": {"scores": [0, 1], "winner": 1, "reason": "completed"},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay")
    options = ("--boxes", "2x2", "--games", 3, "--move-time", 60, "--log", "games.jsonl")
    run_arena("match", "random", "greedy", *options, "--concurrency", 1, cwd=folder)
    (folder / "least.json").write_text(json.dumps(LEAST_LOG))
    return folder


def test_piped_it_is_plain_text(folder):
    shown = run_arena("replay", "least.json", cwd=folder).stdout
    assert shown.startswith("Game 17: ann against bob, 1x1 boxes\n")
    assert "   0   1\n 0 +---+\n   | B #\n 1 +---+\n" in shown
    assert shown.endswith("bob wins 1-0.\n")


def test_at_shows_one_position(folder):
    shown = run_arena("replay", "least.json", "--at", 1, cwd=folder).stdout
    assert " 0 +===+\n\n 1 +   +\n" in shown
    assert "Move 1 of 4: ann 0,0-1,0 (3.1 ms)" in shown


@pytest.mark.parametrize(
    ("arguments", "game_id"),
    [("", 3), ("2", 2), ("t1 --index 1", 1), ("games.jsonl", 3), ("games.jsonl --index -2", 2)],
)
def test_a_game_is_chosen_by_id_or_index(folder, arguments, game_id):
    assert arena_json("replay", *arguments.split(), cwd=folder)["id"] == game_id


def test_the_gamestate_is_the_one_that_the_api_gives(folder):
    printed = run_arena("replay", "least.json", "--at", 3, "--gamestate", cwd=folder).stdout
    [record] = arena.read_log(folder / "least.json")
    fresh = {"ResponseDeadline": 0}
    assert json.loads(printed) | fresh == record.gamestate(3) | fresh


def test_export_writes_what_the_log_holds(folder):
    logged = read_games(folder / "games.jsonl")
    assert list(map(json.loads, run_arena("export", cwd=folder).stdout.splitlines())) == logged
    run_arena("export", 2, "--output", "two.jsonl", cwd=folder)
    assert read_games(folder / "two.jsonl") == logged[1:2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("games.jsonl --index 4", "holds 3 games, so there is no game 4"),
        ("least.json --at 5", "Choose from 0 to 4"),
        ("t2", "holds no tournament t2"),
        ("gone.jsonl", "Cannot read gone.jsonl"),
        ("arena.db", "not a game of a match log"),
    ],
)
def test_a_mistake_gets_one_line(folder, arguments, message):
    assert message in refusal("replay", *arguments.split(), cwd=folder)


def test_in_a_terminal_keys_step_through_the_game(folder):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (40, 100))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    environment = {**os.environ, "TERM": "xterm-256color"}
    environment.pop("NO_COLOR", None)

    def press(keys, expected):
        os.write(ours, keys)
        screen = b""
        while expected not in screen:
            screen += os.read(ours, 65536)
        return screen

    with start_arena("replay", "least.json", cwd=folder, env=environment, **streams) as viewer:
        assert b"\x1b[1;94m" in press(b"", b"q quit")
        press(b"\x1b[C\x1b[C", b"Move 2 of 4")
        press(b"\x1b[D", b"Move 1 of 4")
        press(b"++++ ", b"bob wins 1-0.")
        press(b"q", b"\x1b[?1049l")
    assert viewer.returncode == 0
    assert termios.tcgetattr(theirs)[3] & termios.ECHO
    os.close(ours)
    os.close(theirs)


def test_a_page_has_the_prints_of_only_the_bots_that_are_named(tmp_path):
    for name in ("ann", "bob"):
        write(tmp_path / f"{name}.py", f"print('secret-of-{name}')\n{FIRST_LINE}")
    play_games("match", "ann.py", "bob.py", cwd=tmp_path)

    def secrets(*options):
        run_arena("replay", "--html", "game.html", *options, cwd=tmp_path)
        page = (tmp_path / "game.html").read_text("utf-8")
        return [name for name in ("ann", "bob") if f"secret-of-{name}" in page]

    assert secrets() == []
    assert secrets("--output-of", "bob") == ["bob"]
    assert secrets("--output-of", "ann", "--output-of", "bob") == ["ann", "bob"]
    wrong = ("--html", "game.html", "--output-of", "anne")
    assert "Did you mean ann?" in refusal("replay", *wrong, cwd=tmp_path)
