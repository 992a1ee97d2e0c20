"""The referee alone, with a clock that the test moves."""

import pytest

from arena.records.record import PlayerRecord
from arena.referee.player import GameSpec
from arena.referee.referee import Referee
from tests.support.hand_clock import HandClock

SQUARE = [[[0, 0], [1, 0]], [[0, 1], [1, 1]], [[0, 0], [0, 1]], [[1, 0], [1, 1]]]


class Listener:
    ponder = False

    def __init__(self):
        self.states = []

    def join(self, seat):
        self.seat = seat

    def show(self, state):
        self.states.append(state)

    def move(self, move):
        self.seat.move(self.states[-1].turn, move)

    @property
    def status(self):
        return self.states[-1].gamestate["GameStatus"]


def begin(*, ready=True, ponder=False, first=None, **settings):
    players = first or PlayerRecord(name="a"), PlayerRecord(name="b")
    spec = GameSpec(
        id=7,
        game="dots",
        settings={"dots": [2, 2], "move_ms": 1000, **settings},
        seed=1,
        players=players,
    )
    a, b, clock = Listener(), Listener(), HandClock()
    b.ponder = ponder
    referee = Referee(spec, (a, b), clock)
    referee.begin()
    for player in (a, b) if ready else ():
        player.seat.ready()
    return referee, a, b, clock


def test_a_whole_game_is_recorded_and_both_hear_the_end():
    referee, a, b, clock = begin()
    for player, move in zip((a, b, a, b), SQUARE, strict=True):
        clock.advance(0.9)
        player.move(move)
    record = referee.record
    assert [(move.seat, move.move, move.ms) for move in record.moves] == [
        (number % 2, move, 900) for number, move in enumerate(SQUARE)
    ]
    assert (record.result.scores, record.result.winner) == ((0, 1), 1)
    assert (a.status, b.status) == ("LOST", "WON")
    assert [state.time_left_ms for state in a.states] == [1000, 1000, None]
    assert [entry["move"] for state in a.states for entry in state.moves] == SQUARE


def test_no_clock_runs_until_both_are_ready():
    referee, a, b, clock = begin(ready=False)
    a.seat.ready()
    clock.advance(29)
    assert not a.states
    b.seat.ready()
    clock.advance(0.99)
    assert not referee.is_over


def test_each_move_has_its_own_deadline():
    referee, a, b, clock = begin()
    clock.advance(0.5)
    a.move(SQUARE[0])
    clock.advance(0.99)
    assert not referee.is_over
    clock.advance(0.02)
    assert (a.status, b.status) == ("WON_BY_TIMEOUT", "LOST_BY_TIMEOUT")


def test_a_bot_keeps_its_deadline_after_an_untimed_person():
    referee, a, _, clock = begin(first=PlayerRecord(name="a", move_ms=None))
    clock.advance(3600)
    a.move(SQUARE[0])
    clock.advance(1.01)
    assert (referee.record.result.reason, referee.record.result.winner) == ("timeout", 0)


def test_grace_is_accepted_but_not_announced():
    referee, a, _, clock = begin(grace_ms=100)
    clock.advance(1.05)
    a.move(SQUARE[0])
    assert (a.states[0].time_left_ms, len(referee.moves)) == (1000, 1)


def test_an_invalid_move_is_asked_again_under_the_same_deadline():
    referee, a, _, clock = begin()
    clock.advance(0.75)
    a.move(None)
    first, again = a.states
    assert (again.turn, again.time_left_ms) == (first.turn + 1, 250)
    assert again.gamestate["InvalidMove"].startswith("You sent None")
    clock.advance(0.26)
    assert referee.record.result.reason == "timeout"


def test_the_hundredth_invalid_move_forfeits():
    referee, a, b, _ = begin()
    for _ in range(99):
        a.move(None)
    assert not referee.is_over
    a.move(None)
    assert (a.status, b.status) == ("LOST_BY_FORFEIT", "WON_BY_FORFEIT")


def test_stale_repeated_and_out_of_turn_replies_are_dropped():
    referee, a, b, _ = begin()
    turn = a.states[-1].turn
    b.seat.move(turn, SQUARE[0])
    a.seat.move(turn - 1, SQUARE[0])
    a.seat.move(turn, SQUARE[1])
    a.seat.move(turn, SQUARE[2])
    assert [move["move"] for move in referee.moves] == [SQUARE[1]]


def test_a_pondering_bot_also_sees_the_others_turns():
    _, _, b, _ = begin(ponder=True)
    assert [(state.time_left_ms, state.gamestate["IsMover"]) for state in b.states] == [
        (None, False)
    ]


def test_two_bots_that_never_get_ready_both_lose():
    referee, a, b, clock = begin(ready=False)
    clock.advance(30)
    assert (referee.record.result.winner, len(referee.record.result.forfeits)) == (None, 2)
    assert a.status == b.status == "LOST_BY_FORFEIT"


@pytest.mark.parametrize("is_suspended", [True, False])
def test_a_suspension_or_an_abort_voids_the_game(is_suspended):
    referee, a, b, clock = begin()
    if is_suspended:
        clock.suspensions += 1
        clock.advance(600)
    else:
        referee.abort()
    assert (referee.record, a.status, b.status) == (None, "ABORTED", "ABORTED")


def loading_in_turn():
    players = PlayerRecord(name="a"), PlayerRecord(name="b")
    spec = GameSpec(
        id=7,
        game="dots",
        settings={"dots": [2, 2], "move_ms": 1000},
        seed=1,
        players=players,
        start_ms=10_000,
    )
    a, b, clock = Listener(), Listener(), HandClock()
    referee = Referee(spec, (a, b), clock, loads_in_turn=True)
    referee.begin()
    return referee, a, b, clock


def test_players_that_load_in_turn_each_have_the_whole_start_time():
    _, a, b, clock = loading_in_turn()
    clock.advance(9)
    assert not hasattr(b, "seat")
    a.seat.ready()
    clock.advance(9)
    b.seat.ready()
    assert a.status == "RUNNING"


def test_one_that_never_loads_does_not_take_the_other_with_it():
    referee, _, b, clock = loading_in_turn()
    clock.advance(10)
    clock.advance(9)
    b.seat.ready()
    assert (referee.record.result.winner, referee.record.result.reason) == (1, "crash")


def test_a_load_that_the_arena_begins_again_has_the_whole_start_time_again():
    referee, a, _, clock = loading_in_turn()
    clock.advance(9)
    a.seat.load(None)
    clock.advance(9)
    assert referee.seats[0].is_starting
    clock.advance(1)
    assert not referee.seats[0].is_starting
