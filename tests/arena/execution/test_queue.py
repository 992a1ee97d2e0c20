"""The queue's rules, with a clock of our own and no process."""

import asyncio
from types import SimpleNamespace

import pytest

from arena.common.clock import LONGEST_REST_SECONDS
from arena.common.errors import ArenaError, ArenaFault
from arena.execution.job import GameStarved
from arena.execution.lanes import for_each
from arena.execution.queue import (
    FEW_ATTEMPTS,
    SLOW_SECONDS,
    STARTS_AT_ONCE,
    JobQueue,
)
from arena.execution.slots import GAMES
from arena.execution.ticket import Attempt, JobCancelled, Priority, Ticket


class Bench:
    """A queue whose jobs run until the test ends them."""

    def __init__(self):
        self.now, self.running, self.started, self.troubles = 0.0, {}, [], []
        clock, executor = SimpleNamespace(seconds=lambda: self.now), SimpleNamespace(concurrency=2)
        self.queue = JobQueue(executor, clock, lambda _, error: self.troubles.append(str(error)))

    def ticket(self, name, slots=None, slow_slots=None, kind="", is_ready=lambda: True, **terms):
        def start():
            self.started.append(name)
            self.running[name] = asyncio.Future()
            return self.running[name]

        attempt = Attempt(start, {GAMES: 1} if slots is None else slots, slow_slots, kind)
        return Ticket(name, lambda: attempt if is_ready() else None, **terms)

    def add(self, *arguments, **terms):
        return self.queue.add(self.ticket(*arguments, **terms))

    async def wait(self, seconds=0):
        self.now += seconds
        for _ in range(2):
            for _ in range(4):  # for the callbacks of what has ended
                await asyncio.sleep(0)
            self.queue.dispatch()

    async def end(self, name, error=None):
        job = self.running.pop(name)
        job.set_exception(error) if error else job.set_result(name)
        await self.wait()

    async def end_all(self):
        await self.wait()
        while self.running:
            await self.end(next(iter(self.running)))


@pytest.fixture
async def bench():
    return Bench()


async def test_a_higher_priority_goes_first_and_then_the_older_job(bench):
    for name, priority in [
        ("d", "LADDER"),
        ("b", "TOURNAMENT"),
        ("c", "TOURNAMENT"),
        ("a", "CHECK"),
    ]:
        bench.add(name, priority=Priority[priority])
    await bench.end_all()
    assert bench.started == ["a", "b", "c", "d"]


async def test_teams_take_turns_however_much_each_has_queued(bench):
    for name in ("z1", "z2", "z3", "b1", "b2", "c1"):
        bench.add(name, turn=name[0])
    await bench.end_all()
    assert bench.started == ["z1", "b1", "c1", "z2", "b2", "z3"]


async def test_a_team_with_a_long_game_does_not_get_the_other_slot_too(bench):
    for name in ("a1", "a2", "b1", "b2"):
        bench.add(name, {GAMES: 2}, turn=name[0])
    await bench.wait()
    await bench.end("b1")
    assert list(bench.running) == ["a1", "b2"]


async def test_a_job_whose_player_is_away_or_whose_pool_is_full_holds_up_nobody(bench):
    here = []
    bench.add("away", is_ready=lambda: here)
    for name, pool in [("build", "builds"), ("second build", "builds"), ("game", GAMES)]:
        bench.add(name, {pool: 1})
    await bench.wait()
    assert (bench.started, bench.queue.awaited) == (["build", "game"], {"builds"})
    here.append(True)
    await bench.end("game")
    assert bench.started[-1] == "away"


async def test_only_a_few_start_in_one_turn_of_the_loop(bench):
    for number in range(20):
        bench.add(number, {})
    bench.queue.dispatch()
    assert len(bench.started) == STARTS_AT_ONCE


async def test_a_source_is_asked_after_higher_priorities_and_takes_turns_with_its_own(bench):
    def due():
        if bench.queue.has_room({GAMES: 1}) and bench.started.count("ladder") < 2:
            yield bench.ticket("ladder", priority=Priority.LADDER, turn="ladder")

    bench.queue.add_source(
        type(
            "Ladder", (), {"priority": Priority.LADDER, "turn": "ladder", "due": staticmethod(due)}
        )()
    )
    for name in ("practice 1", "practice 2"):
        bench.add(name, priority=Priority.LADDER, turn="practice")
    bench.add("final")
    await bench.end_all()
    assert bench.started == ["final", "ladder", "practice 1", "ladder", "practice 2"]


async def test_a_cancelled_job_never_starts_or_is_stopped_and_frees_its_slot(bench):
    running, waiting, last = (bench.add(name) for name in ("running", "waiting", "last"))
    await bench.wait()
    for ticket in (waiting, running):
        bench.queue.cancel(ticket, "Not wanted.")
    await bench.wait()
    assert bench.running["running"].cancelled()
    assert (bench.started, list(bench.queue.tickets.values())) == (["running", "last"], [last])
    with pytest.raises(JobCancelled, match="Not wanted"):
        await running.outcome


async def test_a_job_that_has_finished_as_it_is_cancelled_keeps_its_result(bench):
    ticket = bench.add("job")
    await bench.wait()
    bench.running["job"].set_result("stored")
    bench.queue.cancel(ticket, "Too late.")
    assert await ticket.outcome == "stored"


async def test_cancelling_whoever_awaits_a_job_cancels_the_job(bench):
    caller = asyncio.create_task(bench.queue.result(bench.ticket("job")))
    await bench.wait()
    caller.cancel()
    await asyncio.wait([caller])
    assert bench.running["job"].cancelled() and not bench.queue.tickets


async def test_a_fault_is_tried_again_a_few_times_and_any_other_error_never(bench):
    mistaken, unlucky = bench.add("mistaken"), bench.add("unlucky")
    await bench.wait()
    await bench.end("mistaken", ArenaError("No such board."))
    while "unlucky" in bench.running:
        await bench.end("unlucky", ArenaFault("The disk is full."))
        assert not bench.running
        await bench.wait(LONGEST_REST_SECONDS)
    assert bench.started == ["mistaken", *["unlucky"] * FEW_ATTEMPTS]
    assert [str(t.outcome.exception()) for t in (mistaken, unlucky)] == [
        "No such board.",
        "The disk is full.",
    ]


async def test_a_kept_job_outlasts_the_trouble_which_is_told_once_while_it_lasts(bench):
    ticket = bench.add("check", is_kept=True)
    for tries in range(1, 100):
        await bench.wait(LONGEST_REST_SECONDS)
        await bench.end("check", ArenaFault("The index is down."))
        assert bench.queue.trouble == ("The index is down." if tries > 1 else None)
    await bench.wait(LONGEST_REST_SECONDS)
    await bench.end("check")
    assert (await ticket.outcome, bench.queue.trouble) == ("check", None)
    assert bench.troubles == ["The index is down."]


async def test_starved_games_are_never_given_up_and_fewer_are_played_at_once(bench):
    for number in range(40):
        bench.add(number, {GAMES: 4})
    await bench.wait()
    for _ in range(10 * FEW_ATTEMPTS):
        for name in list(bench.running):
            await bench.end(name, GameStarved("The machine is busy."))
        await bench.wait(1)
    assert (len(bench.running), len(bench.queue.tickets)) == (1, 40)
    assert bench.troubles == ["The machine is busy."]
    await bench.wait(LONGEST_REST_SECONDS)
    for _ in range(30):
        await bench.end(next(iter(bench.running)))
    assert len(bench.running) == 4


async def test_starved_games_use_up_none_of_the_attempts_for_other_faults(bench):
    ticket = bench.add("game")
    for error in [GameStarved("Busy.")] * FEW_ATTEMPTS + [ArenaFault("A worker died."), None]:
        await bench.wait(LONGEST_REST_SECONDS)
        await bench.end("game", error)
    assert await ticket.outcome == "game"


async def test_slow_builds_step_aside_for_another_teams_as_far_as_there_is_room(bench):
    for team in "abcd":
        bench.add(team, {"builds": 1}, {"slow": 2}, turn=team)
    for expected in ("a", "ab", "abc", "abc"):
        await bench.wait(SLOW_SECONDS)
        assert "".join(bench.started) == expected
    await bench.end("a")
    assert "".join(bench.running) == "bcd"


async def test_a_forecast_rests_on_measured_times_and_grows_while_a_job_is_overdue(bench):
    def build(team):
        return bench.add(team, {"builds": 1}, kind="build", turn=team)

    for team, seconds in [("quick", 10), ("slow", 200)]:
        build(team)
        await bench.wait()
        bench.now += seconds
        await bench.end(team)
    slow = build("slow")
    await bench.wait()
    quick, new = build("quick"), build("new")
    await bench.wait(50)
    usual = 10 + 0.2 * (200 - 10)
    assert bench.queue.forecast(slow) == (0, 150)
    assert bench.queue.forecast(new) == (1, 150 + usual)
    assert bench.queue.forecast(quick) == (2, 150 + usual + 10)
    await bench.wait(250)
    assert bench.queue.forecast(slow) == (0, 300)


async def test_lanes_keep_few_items_under_way_and_give_the_results_in_order(bench):
    under_way, most = set(), 0

    async def work(item):
        nonlocal most
        under_way.add(item)
        most = max(most, len(under_way))
        for _ in range(10 - item):
            await asyncio.sleep(0)
        under_way.remove(item)
        return -item

    assert (await for_each(bench.queue, work, range(7)), most) == ([0, -1, -2, -3, -4, -5, -6], 2)
