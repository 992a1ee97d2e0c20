"""A bad bot loses its own game, and nothing else happens."""

import os
import signal

import psutil
import pytest

from tests.support.bots import FIRST_LINE, RANDOM_LINE, games_of, printed_by, write
from tests.support.command import FIXTURE_BOTS, ROOT, read_games, run_arena, start_arena
from tests.support.waiting import is_alive, wait_until

CRASHES = {
    "raises": "KeyError: 'Gird' (raises.py, line 2)",
    "calls_exit": "It called exit() (SystemExit: 3) (calls_exit.py, line 5)",
    "exits_at_once": "Its process exited with status 4. (exits_at_once.py, line 5)",
    "reads_stdin": "a bot has no keyboard",
    "is_killed": "Its process was killed by SIGKILL",
}
LOAD_FAILURES = {
    "syntax_error": "SyntaxError: expected ':' (syntax_error.py, line 1)",
    "missing_import": "No module named 'no_such_library' (missing_import.py, line 1)",
    "no_function": "defines no function calculate_move(gamestate). Should calculate_mvoe",
    "only_a_method": "Move it out of the class Bot",
    "async_function": "calculate_move in async_function.py is async",
}
INVALID = {
    "returns_none": "You sent None, which is no move",
    "returns_number": "You sent 7, which is a number",
    "returns_string": 'You sent "top left", which is a string',
    "returns_diagonal": "which is a diagonal",
    "returns_drawn_line": "already drawn",
    "returns_off_board": "the dot [-1, 0] is off the board",
    "returns_set": "JSON cannot hold a set",
}
HARMLESS = ["prints_100_mb", "changes_gamestate", "ai_gaming", "uses_numpy", "corrects_itself"]


def fixture(name):
    return FIXTURE_BOTS / f"{name}.py"


def play(folder, *arguments, move_time=60):
    options = ["--games", 2, "--boxes", "2x2", "--move-time", move_time, "--log", "games.jsonl"]
    return run_arena(*arguments, *options, cwd=folder), read_games(folder / "games.jsonl")


@pytest.fixture(scope="module")
def gauntlet(tmp_path_factory):
    bots = map(fixture, [*CRASHES, *LOAD_FAILURES, *INVALID, *HARMLESS])
    folder = tmp_path_factory.mktemp("gauntlet")
    return play(folder, "tournament", "random", *bots, "--format", "gauntlet")


def forfeit_details(games, name, reason):
    played = games_of(name, games)
    assert [(game["result"]["reason"], game["result"]["winner"]) for game, _ in played] == [
        (reason, 1 - seat) for _, seat in played
    ]
    assert len(played) == 2
    return [game["result"]["forfeits"][0]["detail"] for game, _ in played]


@pytest.mark.parametrize(("name", "cause"), (CRASHES | LOAD_FAILURES).items())
def test_a_crash_shows_the_authors_own_line_and_none_of_ours(gauntlet, name, cause):
    done, games = gauntlet
    for detail in forfeit_details(games, name, "crash"):
        assert cause in detail.splitlines()[0]
        assert str(ROOT / "arena") not in detail
    assert f"{name} forfeited 2 games by crash" in done.stdout
    assert cause in done.stdout


@pytest.mark.parametrize("name", LOAD_FAILURES)
def test_a_bot_that_does_not_load_is_named_at_the_start(gauntlet, name):
    assert f"{name} does not load" in gauntlet[0].stderr


@pytest.mark.parametrize(("name", "cause"), INVALID.items())
def test_a_bot_that_persists_in_an_invalid_move_forfeits(gauntlet, name, cause):
    assert all(cause in detail for detail in forfeit_details(gauntlet[1], name, "invalid_move"))


@pytest.mark.parametrize("name", HARMLESS)
def test_odd_habits_are_harmless(gauntlet, name):
    reasons = [game["result"]["reason"] for game, _ in games_of(name, gauntlet[1])]
    assert reasons == ["completed"] * 2


def test_a_bot_is_told_of_its_invalid_move_and_asked_again(gauntlet):
    game, seat = games_of("corrects_itself", gauntlet[1])[0]
    assert {move.get("invalid") for move in game["moves"] if move["seat"] == seat} == {1}
    assert printed_by(game, seat).startswith('You sent "oops", which is a string.')


def test_output_is_capped(gauntlet):
    text = printed_by(*games_of("prints_100_mb", gauntlet[1])[0])
    assert len(text) < 40_000
    assert "bytes left out" in text


def test_persistent_data_lasts_for_one_game(gauntlet):
    for game, seat in games_of("ai_gaming", gauntlet[1]):
        moves = sum(move["seat"] == seat for move in game["moves"])
        assert printed_by(game, seat).split() == [str(call + 1) for call in range(moves)]


@pytest.mark.parametrize("name", ["sleeps", "spins"])
def test_a_late_bot_times_out_and_plays_its_next_game(tmp_path, name):
    _, games = play(tmp_path, "match", fixture(name), "random", "--concurrency", 1, move_time=2)
    assert [game["result"]["reason"] for game in games] == ["timeout", "completed"]
    assert games[0]["result"]["winner"] == 1
    assert games[0]["result"]["forfeits"][0]["detail"].startswith("No valid move within 2 s.")


def test_a_hang_on_import_is_waited_for_once(tmp_path):
    """A wait in every game would outlast the test's own time limit."""
    arguments = ["match", fixture("hangs_on_import"), "random", "--start-time", 3, "--games", 900]
    done = run_arena(*arguments, cwd=tmp_path)
    assert "hangs_on_import does not load" in done.stderr
    assert "forfeited 900 games by crash: Not ready within 3 s" in done.stdout


def test_a_slow_import_is_not_charged_to_a_move(tmp_path):
    _, games = play(tmp_path, "match", fixture("slow_import"), "random", move_time=2.5)
    assert [game["result"]["reason"] for game in games] == ["completed"] * 2


def test_files_play_however_they_are_named_and_saved(tmp_path):
    write(tmp_path / "random.py", RANDOM_LINE)
    write(tmp_path / "my class" / "Zoë's bot.py", RANDOM_LINE)
    crlf = f"# café\n{FIRST_LINE}".replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (tmp_path / f"{encoding}.py").write_bytes(crlf.encode(encoding))
    bots = ["random.py", "my class/Zoë's bot.py", "utf-8-sig.py", "utf-16.py", "cp1252.py"]
    _, games = play(tmp_path, "tournament", *bots, "--format", "gauntlet")
    assert [game["result"]["reason"] for game in games] == ["completed"] * 8
    versions = {player["name"]: player["version"] for game in games for player in game["players"]}
    assert versions["utf-8-sig"] == versions["utf-16"] == versions["cp1252"] != versions["random"]


def test_each_bot_gets_its_own_helper_and_data(tmp_path):
    for name in ("ann", "bob"):
        write(tmp_path / name / "helper.py", f"NAME = {name!r}")
        write(tmp_path / name / "data.txt", name.upper())
        lazy = "    import helper\n    print(helper.NAME, open('data.txt').read())\n    return"
        write(tmp_path / name / "bot.py", FIRST_LINE.replace("    return", lazy))
    _, games = play(tmp_path, "match", "ann", "bob")
    for name in ("ann", "bob"):
        lines = {line for each in games_of(name, games) for line in printed_by(*each).splitlines()}
        assert lines == {f"{name} {name.upper()}"}


@pytest.mark.parametrize(
    ("stop", "status"), [(None, 0), (signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)]
)
def test_no_process_outlives_the_run(tmp_path, stop, status):
    report = tmp_path / "pids"
    environment = {**os.environ, "PID_FILE": str(report), "THINK_SECONDS": "600" if stop else "0"}
    arguments = ["match", fixture("starts_children"), "random", "--games", 1, "--move-time", 900]
    with start_arena(*arguments, cwd=tmp_path, env=environment) as arena:
        wait_until(lambda: report.exists() and report.read_text().endswith("\n"))
        pids = set(map(int, report.read_text().split()))
        family = [process for process in psutil.process_iter() if process.pid in pids]
        if stop:
            assert len(family) == 3
            os.killpg(arena.pid, stop)
        _, errors = arena.communicate()
    assert arena.returncode == status
    assert "Traceback" not in errors
    wait_until(lambda: not any(map(is_alive, family)))
