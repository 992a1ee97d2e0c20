"""`arena league`, and `BOT@VERSION` in the other commands."""

import os
import signal

import pytest

from tests.support.bots import write
from tests.support.command import arena_json, read_games, refusal, run_arena, start_arena
from tests.support.stores import count_games, stored_games
from tests.support.versions import kept, like
from tests.support.waiting import wait_until

QUICK = ("--boxes", "3x3", "--move-time", 60, "--concurrency", 1)
LEAGUE = ("league", "mybot.py", *QUICK, "--seed", 1)
HELD = """
import os, time
from bots.greedy import calculate_move as greedy

games = set()

def calculate_move(gamestate):
    games.add(gamestate["GameId"])
    while len(games) > 3 and os.path.exists({hold!r}):
        time.sleep(0.01)
    return greedy(gamestate)
"""


def save(folder, *codes):
    bot = folder / "mybot.py"
    return [kept(str(write(bot, code)), folder / "arena.db") for code in codes]


def test_a_league_orders_the_versions_stops_and_brings_the_best_back(tmp_path):
    weak, strong, broken = save(tmp_path, like("random_move"), like("safe_move"), "import nothing")
    write(tmp_path / "mybot.py", like("greedy"))
    first = arena_json(*LEAGUE, cwd=tmp_path)
    best, present, worst, unrated = first["standings"]
    assert [row["version"] for row in (best, worst, unrated)] == [strong, weak, broken]
    assert present["present"] and "does not load" in unrated["fault"]
    assert first["settled"]
    assert 0 < first["new_games"] == first["games"] == count_games(tmp_path / "arena.db") < 500

    again = run_arena(*LEAGUE, cwd=tmp_path).stdout
    assert f"Rated from {first['games']} games, 0 of them new" in again
    assert f"arena league mybot.py --restore {strong}" in again
    restored = run_arena("league", "mybot.py", "--restore", strong, cwd=tmp_path).stdout
    assert f"--restore {present['version']}" in restored
    assert (tmp_path / "mybot.py").read_text() == like("safe_move")
    assert arena_json("results", cwd=tmp_path)["id"] == first["rounds"][-1]


def test_after_ctrl_c_it_goes_on_from_the_saved_games_with_new_seeds(tmp_path):
    hold, db = write(tmp_path / "hold.tmp"), tmp_path / "arena.db"
    save(tmp_path, like("greedy"), HELD.format(hold=str(hold)))
    with start_arena(*LEAGUE, cwd=tmp_path) as arena:
        wait_until(lambda: count_games(db))
        os.killpg(arena.pid, signal.SIGINT)
        _, errors = arena.communicate()
    assert arena.returncode == 130 and "The same command plays the rest" in errors
    hold.unlink()
    before = stored_games(db)
    result = arena_json(*LEAGUE, "--games", 4, cwd=tmp_path)
    assert (result["games"], result["new_games"]) == (len(before) + 4, 4)
    assert not result["settled"]
    new = stored_games(db)[len(before) :]
    assert {game["seed"] for game in new}.isdisjoint(game["seed"] for game in before)


def test_versions_that_only_repeat_their_games_are_not_played_for_ever(tmp_path):
    code = "import bots\ncalculate_move = lambda state: bots.findLegalMoves(state['Grid'])[0]\n"
    save(tmp_path, code, code + "# the same play")
    result = arena_json(*LEAGUE, "--opening", 0, cwd=tmp_path)
    assert result["new_games"] == 20 and "only repeat" in result["notes"][-1]


@pytest.mark.parametrize("indent", ["", "    "], ids=["as it loads", "as it plays"])
def test_a_forgotten_install_costs_no_rating(tmp_path, indent):
    write(tmp_path / "ann/requirements.txt", "absent\n")
    write(tmp_path / "ann/bot.py", f"def calculate_move(state):\n    pass\n{indent}import absent\n")
    assert arena_json("match", "ann", "greedy", "--games", 2, *QUICK, cwd=tmp_path)["forfeits"]
    result = arena_json("league", "ann", "greedy", *QUICK, cwd=tmp_path)
    assert (result["games"], result["left_out"]) == (0, 2 + result["new_games"])
    assert result["new_games"] <= 10 and "only with --install" in result["notes"][0]


def test_compare_by_itself_keeps_a_first_version_and_then_plays_against_it(tmp_path):
    write(tmp_path / "mybot.py", like("random_move"))
    assert "no previous version" in refusal("compare", "mybot.py", cwd=tmp_path)
    write(tmp_path / "mybot.py", like("safe_move"))
    result = arena_json("compare", "mybot.py", *QUICK, "--seed", 1, "--log", "log", cwd=tmp_path)
    new, old = result["bots"]
    assert (result["stronger"], new["name"]) == ("mybot", "mybot")
    assert old["name"] == f"mybot@{old['version']}"
    assert [each["name"] for each in read_games(tmp_path / "log")[0]["players"]] == [
        "mybot",
        old["name"],
    ]


def test_a_stored_version_is_built_from_its_own_files(tmp_path):
    build = 'build = "cp answer.txt built.txt"\nentry = "bot.py"\n'
    write(tmp_path / "ann/bot.toml", build)
    write(tmp_path / "ann/bot.py", f"print(open('built.txt').read())\n{like('greedy')}")
    write(tmp_path / "ann/answer.txt", "old")
    kept(str(tmp_path / "ann"), tmp_path / "arena.db")
    write(tmp_path / "ann/answer.txt", "new")
    run_arena("compare", "ann", "--games", 2, *QUICK, "--log", "log", cwd=tmp_path)
    players = read_games(tmp_path / "log")[0]["players"]
    assert [each["output"][0]["text"].strip() for each in players] == ["new", "old"]


def test_a_word_games_versions_play_a_league(tmp_path):
    game = ("--game", "wordsearch")
    run_arena("new", "mybot.py", *game, cwd=tmp_path)
    code = (tmp_path / "mybot.py").read_text()
    save(tmp_path, code, f"{code}# an edit\n")
    options = ("--size", 8, "--games", 2, "--move-time", 60, "--concurrency", 1)
    result = arena_json("league", "mybot.py", *game, *options, cwd=tmp_path)
    assert [(row["played"], row["forfeits"]) for row in result["standings"]] == [(2, 0), (2, 0)]
    run_arena("league", "mybot.py", *game, "--restore", "previous", cwd=tmp_path)
    assert (tmp_path / "mybot.py").read_text() == code


def test_a_resumed_match_keeps_its_stored_version_whatever_else_may_change(tmp_path):
    hold, db = write(tmp_path / "hold.tmp"), tmp_path / "arena.db"
    old, _ = save(tmp_path, HELD.format(hold=str(hold)), "raise KeyError")
    with start_arena("match", "mybot.py@previous", "random", *QUICK, cwd=tmp_path) as arena:
        wait_until(lambda: count_games(db))
        os.killpg(arena.pid, signal.SIGINT)
        arena.communicate()
    hold.unlink()
    result = arena_json("resume", "--allow-changes", cwd=tmp_path)
    assert (result["games"], result["forfeits"], result["bots"][0]["version"]) == (20, [], old)


def test_an_old_versions_crash_is_checked_and_debugged_in_the_old_code(tmp_path):
    crashing, _ = save(tmp_path, "def calculate_move(state):\n    1 / 0", like("greedy"))
    (tmp_path / "arena.db").rename(tmp_path / "other.db")
    db = ("--db", "other.db")
    checked = run_arena("check", "mybot.py@previous", *QUICK, *db, cwd=tmp_path, status=1).stdout
    assert f"arena debug mybot.py@{crashing}" in checked
    assert "1 / 0" in run_arena("debug", f"mybot.py@{crashing}", *db, cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("league", "greedy", "--games", 1), "in pairs"),
        (("league", "greedy", "--elo", 0), "above 0"),
        (("league", "greedy", "--into", "old"), "goes with --restore"),
        (("league", "a.py", "--restore", "ab", "--boxes", "3x3"), "leave out --boxes"),
        (("compare", "greedy"), "Name the bot to compare greedy with"),
    ],
)
def test_a_slip_is_refused(tmp_path, arguments, said):
    assert said in refusal(*arguments, cwd=tmp_path)
