"""`arena debug`: the bot is back where it was, and the author's tools work there."""

import os
import re
import shlex
import signal

import pytest

from tests.support.bots import FIRST_LINE, RANDOM_LINE, write
from tests.support.command import arena_json, play_games, refusal, run_arena, start_arena
from tests.support.solving import without_numba
from tests.support.terminal import Terminal

# Its second call is refused. Its sixth crashes, with all that it has drawn and remembered.
REMEMBERS = """
import random
calls = 0
def calculate_move(gamestate):
    global calls
    calls += 1
    persistentData.setdefault("drawn", []).append(random.randrange(1000))
    if calls == 2:
        return [[0, 0], [3, 3]]
    if calls == 6:
        raise KeyError(persistentData["drawn"])
    return pick(findLegalMoves(gamestate["Grid"]))
def pick(moves):
    return random.choice(moves)
"""


def debug(*arguments, cwd, **options):
    return run_arena("debug", *arguments, cwd=cwd, **options).stdout


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    """A folder in which mybot has crashed in both seats, and those games."""
    folder = tmp_path_factory.mktemp("crashed")
    write(folder / "mybot.py", REMEMBERS)
    return folder, play_games("match", "mybot.py", "greedy", "--seed", 1, cwd=folder, boxes="3x3")


def changed(tmp_path, old, new):
    """The bot after an edit, under the same name."""
    assert old in REMEMBERS
    return write(tmp_path / "mybot.py", REMEMBERS.replace(old, new))


@pytest.mark.parametrize(("which", "index"), [([], 1), (["1"], 0), (["played.jsonl"], 1)])
def test_it_crashes_again_with_the_same_globals_and_chance(crashed, which, index):
    folder, games = crashed
    cause = games[index]["result"]["forfeits"][0]["detail"].splitlines()[0]
    before, after = debug("mybot.py", *which, cwd=folder).split("It crashed at move")
    assert "Replayed 5 earlier calls, with the same moves." in before
    assert re.match(r"KeyError: \[(\d+, ){5}\d+\]", cause) and cause in after


def test_only_the_prints_of_that_turn_are_shown(crashed, tmp_path):
    bot = changed(tmp_path, "calls += 1", "calls += 1; print('call', calls)")
    assert re.findall(r"^call \d", debug(bot, cwd=crashed[0]), re.M) == ["call 6"]


def test_pdb_opens_at_the_crash_in_a_terminal(crashed):
    with Terminal("debug", "mybot.py", "--pdb", cwd=crashed[0]) as terminal:
        assert "-> raise KeyError" in terminal.read_until("(Pdb)")
        terminal.type("p calls * 111\n")
        assert "666" in terminal.read_until("(Pdb)")
        terminal.type("q\n")
        assert terminal.process.wait() == 0


def test_pdb_and_the_profile_work_after_an_invalid_move(crashed):
    folder, games = crashed
    assert games[0]["moves"][2]["invalid"] == 1
    arguments = ("mybot.py", 1, "--at", 4)
    said = debug(*arguments, "--pdb", cwd=folder, stdin="p calls * 111\nc\n")
    assert "(Pdb) 333" in said and "as in the game" in said
    assert "It plays" not in debug(*arguments, "--pdb", cwd=folder, stdin="q\n")
    assert re.search(r"pick \(mybot.py:\d+\) +1 ", debug(*arguments, "--profile", cwd=folder))


def test_a_breakpoint_stops_only_at_the_chosen_turn(crashed, tmp_path):
    bot = changed(tmp_path, "    calls += 1\n", "    calls += 1\n    breakpoint()\n")
    with Terminal("debug", bot, 1, "--at", 4, cwd=crashed[0]) as terminal:
        assert "Passed breakpoint() 3 times" in terminal.read_until("(Pdb)")
        terminal.type("p calls * 111\n")
        assert "444" in terminal.read_until("(Pdb)")
        terminal.type("c\n")
        terminal.read_until("as in the game")


def test_an_editors_debugger_keeps_its_trace_function(crashed, tmp_path):
    tracer = """
        import sys
        def trace(frame, event, _):
            if frame.f_code.co_name == "pick":
                print("traced", frame.f_code.co_filename)
        sys.settrace(trace)
    """
    write(tmp_path / "sitecustomize.py", tracer)
    folder, environment = crashed[0], os.environ | {"PYTHONPATH": str(tmp_path)}
    said = debug("mybot.py", 1, "--at", 4, cwd=folder, env=environment)
    assert f"traced {folder / 'mybot.py'}" in said.partition("with no clock")[2]


def test_it_says_when_the_bot_now_plays_otherwise_and_no_longer_crashes(crashed, tmp_path):
    said = debug(write(tmp_path / "mybot.py", FIRST_LINE), 1, "--pdb", cwd=crashed[0])
    assert "mybot has changed since that game." in said and "It now plays otherwise in" in said
    assert "where it forfeited the game by crash" in said and "none came" in said


def test_a_crash_on_the_way_is_told_from_the_one_sought(crashed, tmp_path):
    said = debug(changed(tmp_path, "calls == 6", "calls == 1"), 1, cwd=crashed[0])
    assert "It crashed at move 1, on the way to move" in said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["mybot.py", 1, "--at", 1], "the turn of greedy. For mybot, give --at 0 for move 1 or"),
        (["mybot.py", 1, "--at", 99], "99"),
        (["mybot.py", 7], "7"),
        (["mybot.py", 1, "--as", "ann"], "was between mybot and greedy"),
        (["random"], "None of those games is by random. Say whose to take with --as"),
        (["mybot.py", "--pdb", "--profile"], "Give only one"),
        (["mybot.py", "--puzzle", 121], "The set has 120 puzzles"),
        (["mybot.py", "mybot.py"], "mybot.py"),
    ],
)
def test_a_slip_gets_one_line(crashed, arguments, words):
    assert words in refusal("debug", *arguments, cwd=crashed[0])


def test_in_a_game_a_breakpoint_says_where_it_works(tmp_path):
    write(tmp_path / "mybot.py", FIRST_LINE.replace("    return", "    breakpoint()\n    return"))
    said = run_arena("match", "mybot.py", "random", "--games", 1, cwd=tmp_path).stdout
    assert "it stops under `arena debug BOT`" in " ".join(said.split())
    [command] = re.findall("Debug it: arena (.*)", said)
    assert "(Pdb) 'RUNNING'" in (
        run_arena(
            *shlex.split(command), cwd=tmp_path, stdin="p gamestate['GameStatus']\nq\n"
        ).stdout
    )


def test_ctrl_c_shows_where_a_bot_that_timed_out_is_stuck(tmp_path):
    stuck = "import time\ndef calculate_move(g):\n    print('stuck', flush=True); time.sleep(600)\n"
    write(tmp_path / "mybot.py", stuck)
    run_arena("match", "mybot.py", "random", "--games", 1, "--move-time", "50ms", cwd=tmp_path)
    with start_arena("debug", "mybot.py", cwd=tmp_path) as arena:
        while (line := arena.stdout.readline()) != "stuck\n":
            assert line
        arena.send_signal(signal.SIGINT)
        said = arena.stdout.read()
    assert arena.returncode == 130 and "It was stopped at move 1" in said and "line 3" in said


def test_it_goes_to_the_losing_move_and_judges_the_answer(tmp_path):
    write(tmp_path / "mybot.py", RANDOM_LINE)
    play_games(
        "match", "mybot.py", "chain-analysis", "--seed", 1, cwd=tmp_path, boxes="2x2", games=1
    )
    losing_move = arena_json("analyze", 1, cwd=tmp_path)["losing_move"]
    said = debug("mybot.py", cwd=tmp_path)
    assert f"mybot chooses move {losing_move}," in said and "Better is" in said
    assert f"Come back to it: arena debug mybot.py 1 --at {losing_move - 1}" in said
    said = debug("mybot.py", cwd=tmp_path, env=os.environ | without_numba(tmp_path))
    assert "This is its last turn" in said and 'pip install ".[engine]"' in said


def test_a_word_games_bot_is_put_back_too(tmp_path):
    run_arena("match", "random", "greedy", "--game", "wordsearch", "--games", 1, cwd=tmp_path)
    assert "as in the game" in debug("random", 1, cwd=tmp_path)
