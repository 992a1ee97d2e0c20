"""Worker processes and a Dask cluster play the same games as one event loop."""

import asyncio
import json
from functools import partial
from unittest.mock import ANY

import psutil
import pytest

from arena.common.clock import Clock
from arena.execution.command_queue import open_queue
from arena.execution.job import GameJob
from arena.execution.local import WorkerExecutor
from arena.execution.queue import JobQueue
from arena.execution.ticket import Ticket
from arena.games import find_game
from arena.packages.discovery import find_each
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules
from tests.support.bots import RANDOM_LINE, REPORTS, courses, printed_by, write
from tests.support.cluster import Cluster
from tests.support.command import arena_json, play_games, run_arena, start_arena
from tests.support.hand_ins import WORKING, in_canvas, lay_out, zipped
from tests.support.needs import needs_cpp, needs_java, needs_node
from tests.support.stores import count_games, stored_games
from tests.support.waiting import wait_until

# The first time that it meets game 5, it says which process it is and waits to be killed.
STALLS_ONCE = f"""
import os, time, helper
{RANDOM_LINE}
choose = calculate_move
print(helper.NAME, open("data.txt").read(), os.getcwd())
def calculate_move(gamestate):
    report = os.environ.get("PID_FILE")
    if report and gamestate["GameId"] == 5 and not os.path.exists(report):
        with open(report, "w") as file:
            print(os.getpid(), file=file)
        time.sleep(600)
    return choose(gamestate)
"""


@pytest.fixture
def report(tmp_path):
    write(tmp_path / "mine" / "bot.py", STALLS_ONCE)
    write(tmp_path / "mine" / "helper.py", "NAME = 'helper'")
    write(tmp_path / "mine" / "data.txt", "data")
    return tmp_path / "pid"


def stalled_bot(report):
    wait_until(lambda: report.exists() and report.read_text().endswith("\n"))
    return psutil.Process(int(report.read_text()))


async def test_a_lost_worker_process_costs_no_game(tmp_path, report, monkeypatch):
    bots = find_each(["mine", "greedy"], find_game("dots"), tmp_path)
    plan = Plan(
        game="dots", settings={"dots": [4, 4], "move_ms": 900_000}, rules=Rules(), bots=bots
    )
    jobs = [plan.job(GameJob, bots, id=number, seed=number, round=1) for number in range(1, 9)]

    async def play_on(queue):
        offers = (partial(queue.executor.attempt, jobs[lane::2]) for lane in (0, 1))
        batches = await asyncio.gather(*(queue.result(Ticket("batch", each)) for each in offers))
        return courses(json.loads(record.to_json()) for batch in batches for record in batch)

    async with open_queue([], 2) as queue:
        expected = await play_on(queue)
    monkeypatch.setenv("PID_FILE", str(report))
    async with (
        WorkerExecutor(concurrency=8, cores=8) as workers,
        JobQueue(workers, Clock(), print) as queue,
    ):
        playing = asyncio.create_task(play_on(queue))
        (await asyncio.to_thread(stalled_bot, report)).parent().kill()
        assert await playing == expected


@pytest.fixture
def cluster(tmp_path, report):
    with Cluster(tmp_path / "cluster", PID_FILE=str(report)) as cluster:
        yield cluster.address, [cluster.add_worker() for _ in range(2)]


def test_a_killed_dask_workers_games_are_played_again_and_recorded_once(tmp_path, report, cluster):
    address, workers = cluster
    arguments = ("match", "mine", "greedy", "--boxes", "3x3", "--games", 40, "--seed", 3)
    run_arena(*arguments, "--move-time", 900, "--db", "unbroken.db", cwd=tmp_path)
    with start_arena(*arguments, "--move-time", 900, "--cluster", address, cwd=tmp_path) as arena:
        bot = stalled_bot(report)
        assert bot.cwd().startswith(str(tmp_path / "cluster"))
        cache = bot.environ()["ARENA_PACKAGES"]
        [doomed] = [worker for worker in workers if str(worker.cache) == cache]
        assert count_games(tmp_path / "arena.db") < 40
        doomed.kill()
        _, errors = arena.communicate()
    assert arena.returncode == 0, errors
    games = stored_games(tmp_path / "arena.db")
    assert courses(games) == courses(stored_games(tmp_path / "unbroken.db"))
    assert printed_by(games[0], 0) == f"helper data {tmp_path / 'mine'}\n"


@needs_cpp
@needs_java
@needs_node
def test_starters_and_an_export_play_on_a_cluster(tmp_path, cluster):
    languages = ("cpp", "java", "js")
    for language in languages:
        run_arena("new", language, "--language", language, cwd=tmp_path)
    teams = {name: WORKING[name] for name in ("Colab", "Windows")}
    lay_out(tmp_path, {"all.zip": zipped(in_canvas(teams))})
    options = ("--format", "gauntlet", "--games", 1, "--boxes", "2x2", "--move-time", 60)
    bots = ("greedy", *languages, "all.zip")
    results = arena_json("tournament", *bots, *options, "--cluster", cluster[0], cwd=tmp_path)
    assert (results["games"], results["forfeits"]) == (5, [])


def test_an_address_that_is_none_is_explained(tmp_path):
    done = run_arena(
        "match", "random", "greedy", "--cluster", "nonsense://", cwd=tmp_path, status=2
    )
    assert "No Dask scheduler answers" in done.stderr


def test_a_class_gets_the_same_marks_on_a_cluster(tmp_path, cluster):
    mark = 'title = "Even"\nopponent = "bot.py"\ngames = 6\npoints = 1'
    settings = 'boxes = "2x2"\nmove-time = 60\nseed = 1'  # or each store draws its own
    write(tmp_path / "c.toml", f'name = "ai"\n{settings}\n[[marks]]\n{mark}')
    write(tmp_path / "bot.py", RANDOM_LINE)
    write(tmp_path / "in" / "bot.py", "from bots.greedy import calculate_move")
    grade = ("grade", "c.toml", "bot=in/bot.py", "--no-sandbox")
    on_cluster = arena_json(*grade, "--cluster", cluster[0], "--db", "cluster.db", cwd=tmp_path)
    assert on_cluster | {"marked_at": ANY} == arena_json(*grade, cwd=tmp_path)
    assert "against bot.py (won" in on_cluster["teams"][0]["evidence"]["Even"]


def test_what_a_bot_reports_comes_back_from_a_cluster(tmp_path, cluster):
    write(tmp_path / "bot.py", REPORTS)
    game, *_ = play_games("match", "bot.py", "greedy", "--cluster", cluster[0], cwd=tmp_path)
    seat = [player["name"] for player in game["players"]].index("bot")
    reports = [move["report"] for move in game["moves"] if move["seat"] == seat]
    assert reports == [{"depth": 7, "plan": "wait"}] * len(reports) != []


def test_a_check_finds_the_same_faults_on_a_cluster(tmp_path, cluster):
    def check(folder, *options):
        write(folder / "bot.py", "def calculate_move(gamestate):\n    return [0, 0, 0, 1]")
        usual = ("--seed", 1, "--move-time", 60)
        return arena_json("check", "bot.py", *usual, *options, cwd=folder, status=1)

    there = check(tmp_path / "there", "--cluster", cluster[0])
    here = check(tmp_path / "here", "--concurrency", 1)
    assert there["failures"] == here["failures"] != []
