import os
import random
import resource
import shutil
import signal
from dataclasses import replace

import pytest

from arena.games import find_game
from arena.packages.discovery import find_each
from arena.packages.snapshots import snapshots
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament
from tests.support.bots import FIRST_LINE, RANDOM_LINE, courses, games_of, reasons, write
from tests.support.command import read_games, refusal, run_arena, start_arena
from tests.support.hand_ins import zipped
from tests.support.stores import count_games, stored_games
from tests.support.waiting import wait_until

# While the file `hold.tmp` exists, it stops for good in any game after the one that the file names.
HELD = f"""
import os, time
{RANDOM_LINE}
choose = calculate_move
def calculate_move(gamestate):
    if os.path.exists("hold.tmp") and gamestate["GameId"] > int(open("hold.tmp").read()):
        time.sleep(600)
    return choose(gamestate)
"""
BOTS = [f"{name}=held.py" for name in "abcde"]
OPTIONS = ("--boxes", "3x3", "--move-time", 900, "--seed", 4, "--games", 6)


def interrupt(folder, arguments, stop, *, after, hold):
    """Stop it at whatever moment follows the `after`th game, and surely before the end."""
    write(folder / "hold.tmp", str(hold))
    with start_arena(*arguments, "--concurrency", 2, cwd=folder) as arena:
        wait_until(lambda: count_games(folder / "arena.db") >= after)
        os.killpg(arena.pid, stop)
        _, errors = arena.communicate()
    (folder / "hold.tmp").unlink()
    return arena.returncode, errors


@pytest.mark.parametrize("form", ["round-robin", "gauntlet", "swiss", "knockout"])
def test_after_kills_each_game_is_there_once_with_the_moves_of_an_unbroken_run(tmp_path, form):
    write(tmp_path / "held.py", HELD)
    arguments = ("tournament", *BOTS, *OPTIONS, "--format", form)
    run_arena(*arguments, "--db", "unbroken.db", cwd=tmp_path)
    unbroken = stored_games(tmp_path / "unbroken.db")
    first, second = sorted(random.Random(form).sample(range(1, len(unbroken) // 2), 2))
    last = len(unbroken) - 1
    interrupt(tmp_path, (*arguments, "--log", "log.jsonl"), signal.SIGKILL, after=first, hold=last)
    more = min(count_games(tmp_path / "arena.db") + second, last)
    interrupt(tmp_path, ["resume"], signal.SIGKILL, after=more, hold=last)
    run_arena("resume", cwd=tmp_path)
    games = stored_games(tmp_path / "arena.db")
    assert courses(games) == courses(unbroken)
    assert read_games(tmp_path / "log.jsonl") == games


@pytest.fixture
def stopped(tmp_path):
    """What was said when a match of six games was stopped with Ctrl-C after two."""
    write(tmp_path / "held.py", HELD)
    arguments = ("match", "held.py", "random", *OPTIONS, "--log", "log.jsonl")
    status, errors = interrupt(tmp_path, arguments, signal.SIGINT, after=2, hold=2)
    assert status == 130
    return errors


def test_ctrl_c_counts_against_nobody_and_says_how_to_go_on(tmp_path, stopped):
    assert "games saved; play the rest with: arena resume t1" in stopped
    assert "Not finished: 2 games so far" in run_arena("results", cwd=tmp_path).stdout
    log = tmp_path / "log.jsonl"
    log.write_bytes(log.read_bytes()[:-40])
    run_arena("resume", cwd=tmp_path)
    assert read_games(log) == stored_games(tmp_path / "arena.db")
    assert [game["result"]["reason"] for game in read_games(log)] == ["completed"] * 6


def versions_of_held(folder):
    games = games_of("held", stored_games(folder / "arena.db"))
    return [game["players"][seat]["version"] for game, seat in games]


@pytest.mark.parametrize("is_gone", [False, True])
def test_the_code_that_it_began_with_plays_on(tmp_path, stopped, is_gone):
    write(tmp_path / "held.py", "raise KeyError")
    if is_gone:
        (tmp_path / "held.py").unlink()
    environment = {**os.environ, "ARENA_PACKAGES": str(tmp_path / "empty cache")}
    assert "held changed, but t1 plays" in run_arena("resume", cwd=tmp_path, env=environment).stderr
    assert reasons(stored_games(tmp_path / "arena.db")) == ["completed"] * 6
    assert len(set(versions_of_held(tmp_path))) == 1


def test_changes_are_played_if_allowed(tmp_path, stopped):
    write(tmp_path / "held.py", RANDOM_LINE)
    run_arena("resume", "--allow-changes", cwd=tmp_path)
    first, second, *rest = versions_of_held(tmp_path)
    assert first == second not in rest


def test_a_plan_without_snapshots_needs_the_bots_as_they_were(tmp_path, stopped):
    with Store(tmp_path / "arena.db") as store:
        stored = StoredTournament(store)
        bots = [replace(bot, snapshot=None) for bot in stored.plan.bots]
        stored.replace_plan(stored.plan.model_copy(update={"bots": bots}))
    write(tmp_path / "held.py", RANDOM_LINE)
    assert "The source of held has changed" in refusal("resume", cwd=tmp_path)
    write(tmp_path / "held.py", HELD)
    run_arena("resume", cwd=tmp_path)
    assert versions_of_held(tmp_path) == [bots[0].version] * 6


def test_a_tournament_in_play_is_not_resumed_twice(tmp_path):
    write(tmp_path / "held.py", HELD)
    write(tmp_path / "hold.tmp", "1")
    with start_arena("match", "held.py", "random", *OPTIONS, cwd=tmp_path) as arena:
        try:
            wait_until(lambda: count_games(tmp_path / "arena.db"))
            assert f"is being played by process {arena.pid}" in refusal("resume", cwd=tmp_path)
        finally:
            arena.kill()


@pytest.mark.parametrize(
    ("fills", "room", "games"), [("arena.db", 450_000, 1000), ("log.jsonl", 2_000_000, 40)]
)
def test_a_full_disk_loses_nothing(tmp_path, fills, room, games):
    def with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    # The store compresses these prints, and the log does not.
    prints = "    print('\\x01' * 4000)\n" if fills == "log.jsonl" else ""
    write(tmp_path / "a.py", FIRST_LINE.replace(":\n", f":\n{prints}", 1))
    arguments = ("match", "a.py", "a.py", "--boxes", "1x1", "--games", games, "--move-time", 60)
    done = run_arena(
        *arguments, "--log", "log.jsonl", cwd=tmp_path, status=2, preexec_fn=with_little_room
    )
    assert "play the rest with: arena resume t1" in done.stderr
    assert fills in done.stderr and "Traceback" not in done.stderr
    run_arena("resume", cwd=tmp_path)
    stored = stored_games(tmp_path / "arena.db")
    assert [game["id"] for game in stored] == list(range(1, games + 1))
    assert read_games(tmp_path / "log.jsonl") == stored


def test_a_zip_is_resumed_without_itself_and_without_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_PACKAGES", str(tmp_path / "cache"))
    (tmp_path / "ann.zip").write_bytes(zipped({"bot.py": RANDOM_LINE}))
    found = find_each(["ann.zip", "random"], find_game("dots"), tmp_path)
    settings = {"dots": [2, 2], "move_ms": 60_000}
    with (
        Store(tmp_path / "arena.db", create=True) as store,
        snapshots(found, store.snapshots) as bots,
    ):
        plan = Plan(game="dots", settings=settings, rules=Rules(games=2), bots=bots)
        with StoredTournament.create(store, plan).claimed():
            pass  # leaving the claim frees it for another process
    (tmp_path / "ann.zip").unlink()
    shutil.rmtree(tmp_path / "cache")
    run_arena("resume", cwd=tmp_path)
    assert reasons(stored_games(tmp_path / "arena.db")) == ["completed"] * 2
