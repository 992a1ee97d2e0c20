"""The time that other programs take from a bot, with a clock and meters that the test moves."""

import pytest

from arena.records.record import GameRecord
from tests.arena.referee.test_referee import SQUARE, begin
from tests.support.hand_clock import HandMeter


def metered(*, ready=True):
    referee, a, b, clock = begin(ready=False, move_ms=50)
    for player in (a, b):
        player.meter = HandMeter(clock)
        player.seat.load(player.meter)
    for player in (a, b) if ready else (b,):
        player.seat.ready()
    return referee, a, b


def test_a_move_keeps_its_figures_and_starved_time_is_given_back():
    referee, a, _ = metered()
    for _ in range(9):
        a.meter.spend(40, "queueing")
        a.meter.spend(5, "thinking")
    a.move(SQUARE[0])
    assert referee.moves == [
        {"seat": 0, "move": SQUARE[0], "ms": 405, "cpu_ms": 45, "starved_ms": 360}
    ]


def test_a_wait_that_is_still_going_on_at_the_deadline_is_no_timeout():
    referee, a, _ = metered()
    a.meter.spend(44, "thinking")
    a.meter.spend(300, "queueing")
    assert not referee.is_over


@pytest.mark.parametrize("doing", ["thinking", "sleeping"])
def test_a_starved_bot_still_has_only_its_own_time(doing):
    referee, a, _ = metered()
    a.meter.spend(100, "queueing")
    a.meter.spend(49, doing)
    assert not referee.is_over
    a.meter.spend(3, doing)
    [forfeit] = referee.record.result.forfeits
    assert (forfeit.reason, forfeit.starved_ms) == ("timeout", 100)
    assert referee.record.was_starved


def test_starved_time_is_not_saved_up_for_a_later_move():
    _, a, b = metered()
    a.meter.spend(200, "queueing")
    a.meter.spend(1, "thinking")
    a.move(SQUARE[0])
    b.move(SQUARE[1])
    a.meter.spend(52, "thinking")
    assert a.status == "LOST_BY_TIMEOUT"


def test_time_in_which_the_arena_was_stalled_too_is_given_back_once():
    _, a, _ = metered()
    a.meter.spend(100, "queueing", is_arena_stalled=True)
    a.meter.spend(52, "thinking")
    assert a.status == "LOST_BY_TIMEOUT"


def test_after_an_invalid_move_the_time_left_is_the_bots_own():
    _, a, _ = metered()
    a.meter.spend(100, "queueing")
    a.meter.spend(20, "thinking")
    a.move(None)
    assert a.states[-1].time_left_ms == 30


def test_a_turn_ends_however_starved_a_bot_seems():
    _, a, _ = metered()
    a.meter.spend(11_020, "queueing")
    assert a.status == "LOST_BY_TIMEOUT"


def test_the_time_to_load_is_given_back_too():
    referee, a, _ = metered(ready=False)
    a.meter.spend(20_000, "queueing")
    a.meter.spend(29_990, "thinking")
    assert not referee.is_over
    a.meter.spend(20, "thinking")
    assert (referee.record.result.reason, referee.record.result.winner) == ("crash", 1)


def test_without_figures_a_record_has_none():
    referee, a, b, clock = begin()
    a.move(SQUARE[0])
    clock.advance(1.01)
    assert b.status == "LOST_BY_TIMEOUT"
    assert "cpu_ms" not in referee.record.to_json()
    assert not referee.record.was_starved


@pytest.mark.parametrize(
    ("turns", "own_limit", "expected"),
    [
        ([(80, 10), (80, 10)], {}, False),
        ([(80, 11), (80, 10)], {}, True),
        ([(80, 19), (80, 0)], {}, False),  # it is the whole game that counts
        ([(80, 11), (80, 10)], {"move_ms": 200}, False),
        ([(80, 900), (80, 900)], {"move_ms": None}, False),  # without a clock, it lost nothing
        ([(1, 30), (1, 30)], {}, False),  # a quick bot had all the time that it wanted
        ([(1, 90), (1, 90)], {}, True),  # this one may have wanted more
    ],
)
def test_a_game_was_starved_if_a_bot_lost_a_tenth_of_its_time(turns, own_limit, expected):
    moves = [{"seat": 1, "move": 0, "cpu_ms": cpu, "starved_ms": lost} for cpu, lost in turns]
    record = GameRecord(
        format=1,
        settings={"move_ms": 100},
        players=[{"name": "a"}, {"name": "b", **own_limit}],
        moves=[{"seat": 1, "move": 0, "opening": True}, *moves],
        result={"scores": [0, 0], "winner": None, "reason": "completed"},
    )
    assert record.was_starved is expected
