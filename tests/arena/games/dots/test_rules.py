import random

import pyspiel
import pytest

from arena.common.errors import ArenaError, InvalidMove
from arena.games import find_game
from bots import findLegalMoves, is_safe

DOTS = find_game("dots")


def new_state(columns, rows):
    return DOTS.new_state({"dots": [columns + 1, rows + 1]}, 0)


def open_spiel_action(move, columns, rows):
    (x, y), (_, end_y) = move
    return y * columns + x if y == end_y else (rows + 1) * columns + y * (columns + 1) + x


@pytest.mark.parametrize(
    ("columns", "rows"), [(1, 1), (1, 7), (7, 1), (2, 2), (2, 3), (3, 2), (5, 5), (4, 9), (12, 11)]
)
@pytest.mark.parametrize("seed", range(5))
def test_mover_and_score_match_open_spiel_after_every_move(columns, rows, seed):
    state = new_state(columns, rows)
    size = {"num_rows": rows, "num_cols": columns, "utility_margin": True}
    oracle = pyspiel.load_game("dots_and_boxes", size).new_initial_state()
    moves = findLegalMoves(state.gamestate(0)["Grid"])
    random.Random(seed).shuffle(moves)
    for move in moves:
        state.play(move)
        oracle.apply_action(open_spiel_action(move, columns, rows))
        assert state.mover == (None if oracle.is_terminal() else oracle.current_player())
        assert state.scores == [str(oracle).count(mark) for mark in "12"]
    assert state.scores[0] - state.scores[1] == oracle.returns()[0]


def test_the_empty_board_of_three_by_two_dots():
    def side(*dots):
        return [*dots, False]

    a, b, c, d, e, f = [0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1]
    lines = [(a, b), (d, e), (b, c), (e, f), (a, d), (b, e), (c, f)]
    expected = {
        "Dimensions": [3, 2],
        "Grid": [[*line, -1] for line in lines],
        "Squares": [
            [[side(a, b), side(a, d), side(b, e), side(d, e)], -1],
            [[side(b, c), side(b, e), side(c, f), side(e, f)], -1],
        ],
    }
    assert repr(new_state(2, 1).gamestate(0)) == repr(expected)


def test_owner_zero_is_the_receiving_bot_in_either_seat():
    state = new_state(1, 1)
    for move in findLegalMoves(state.gamestate(0)["Grid"]):
        state.play(move)
    assert [line[2] for line in state.gamestate(0)["Grid"]] == [0, 1, 0, 1]
    assert [line[2] for line in state.gamestate(1)["Grid"]] == [1, 0, 1, 0]
    assert [state.gamestate(seat)["Squares"][0][1] for seat in (0, 1)] == [1, 0]


def test_the_largest_board_plays_out():
    state = new_state(30, 30)
    for move in findLegalMoves(state.gamestate(0)["Grid"]):
        state.play(move)
    assert (state.mover, sum(state.scores)) == (None, 900)


@pytest.mark.parametrize("move", [[[1, 0], [0, 0]], ((0, 0), (1, 0)), [[0, 0], [1, 0], -1]])
def test_a_move_may_be_reversed_or_a_grid_entry(move):
    assert new_state(2, 2).play(move).move == [[0, 0], [1, 0]]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ([[0, 0], [2, 0]], "not adjacent"),
        ([[0, 0], [0, 0]], "same dot"),
        ([[0, 2], [0, 3]], "x and y look swapped"),
        ([[0.0, 0], [1, 0]], "whole numbers"),
        ([[False, 0], [True, 0]], "whole numbers"),
        ([0, 0, 1, 0], "not a pair of dots"),
        ([[0, 0], "ab"], "is not a dot"),
    ],
)
def test_an_invalid_move_is_explained_and_changes_nothing(move, reason):
    state = new_state(4, 1)
    with pytest.raises(InvalidMove, match=reason):
        state.play(move)
    assert state.view() == new_state(4, 1).view()


@pytest.mark.parametrize("seed", range(20))
def test_an_opening_is_made_of_safe_lines_for_alternate_seats(seed):
    state = new_state(3, 3)
    for number, move in enumerate(DOTS.opening({"dots": [4, 4]}, seed, 12)):
        assert state.mover == number % 2
        assert is_safe(move, state.gamestate(0)["Squares"])
        state.play(move)
    assert len(state.drawn) == 12


def test_an_opening_that_the_board_cannot_hold_is_refused():
    with pytest.raises(ArenaError, match="holds only 2 safe lines"):
        DOTS.opening({"dots": [2, 2]}, 0, 3)
