import json
import random
from pathlib import Path

import pytest

from bots import doesCompleteSquare, is_safe, random_move, safe_move
from bots.chain_analysis import calculate_move
from tests.support.bot_positions import (
    all_but,
    gamestate_of,
    line_values,
    lines_left,
    play,
    position,
)

SOLVED = Path(__file__).parents[1] / "data" / "solved-positions.jsonl"


def corridor(y, first, last):
    """The vertical lines of row `y`, from x = `first` to `last`."""
    return [[[x, y], [x, y + 1]] for x in range(first, last + 1)]


def best_moves(values):
    best = max(value for _, value in values)
    return [move for move, value in values if value == best]


@pytest.mark.parametrize("kind", ["capture", "decline", "sacrifice"])
def test_plays_a_best_line_in_the_solved_positions(kind):
    solved = [
        row for row in map(json.loads, SOLVED.read_text().splitlines()) if row["kind"] == kind
    ]
    assert len(solved) == 25
    for row in solved:
        gamestate = gamestate_of(position(row["dots"], row["moves"]))
        assert calculate_move(gamestate) in best_moves(row["values"]), row["moves"]


@pytest.mark.parametrize("dots", [(4, 4), (5, 4), (6, 6), (2, 9)])
def test_agrees_with_brute_force_in_fresh_endgames(dots):
    def careless(gamestate):
        return (random_move if random.random() < 0.15 else safe_move).calculate_move(gamestate)

    checked = 0
    for seed in range(40):
        state = play(dots, [careless, careless], seed, until_lines_left=8 + seed % 4)
        gamestate = gamestate_of(state)
        moves, squares = lines_left(state), gamestate["Squares"]
        is_box_on_offer = any(doesCompleteSquare(move, squares) for move in moves)
        if is_box_on_offer or not any(is_safe(move, squares) for move in moves):
            assert calculate_move(gamestate) in best_moves(line_values(state)), seed
            checked += 1
    assert checked >= 20


def test_declines_two_boxes_to_win_a_long_chain():
    state = all_but((6, 3), corridor(0, 0, 1) + corridor(1, 0, 5))
    assert calculate_move(gamestate_of(state)) == [[0, 0], [0, 1]]


def test_takes_the_last_two_boxes_of_the_game():
    assert calculate_move(gamestate_of(all_but((6, 2), corridor(0, 0, 1)))) == [[1, 0], [1, 1]]


def test_declines_four_boxes_of_a_loop():
    state = all_but((7, 3), corridor(0, 1, 3) + corridor(1, 0, 6))
    assert calculate_move(gamestate_of(state)) == [[2, 0], [2, 1]]


def test_cuts_a_two_chain_in_its_middle():
    state = all_but(
        (3, 5), corridor(0, 0, 2) + [[[0, y], [1, y]] for y in (2, 3, 4)] + corridor(1, 0, 0)
    )
    assert calculate_move(gamestate_of(state)) == [[1, 0], [1, 1]]


@pytest.mark.parametrize("exit_row", [0, 4])
def test_keeps_the_chain_that_is_cheapest_to_decline_for_last(exit_row):
    # Three 2-chains meet at one box and would cost four to decline; the lone one costs two.
    top = 1 if exit_row == 0 else 0
    star = corridor(top, 1, 4) + [[[2, top + y], [3, top + y]] for y in (1, 2)]
    state = all_but((6, 7), star + corridor(exit_row, 0, 1) + corridor(5, 0, 5))
    start = state.scores.copy()
    mover = state.mover
    while state.mover == mover:
        state.play(calculate_move(gamestate_of(state)))
    assert state.scores[mover] - start[mover] == 7


def test_a_win_in_the_last_safe_lines_is_not_let_slip():
    decisive = 0
    for seed in range(30):
        state = play((4, 4), [safe_move.calculate_move] * 2, seed, until_lines_left=13)
        lead = state.scores[state.mover] - state.scores[1 - state.mover]
        winning = [move for move, value in line_values(state) if lead + value > 0]
        if winning:
            assert calculate_move(gamestate_of(state)) in winning, seed
            decisive += 1
    assert decisive >= 10


@pytest.mark.parametrize("move_ms", [-1000, 60_000])
def test_answers_in_a_30x30_endgame_with_any_time_left(move_ms):
    state = position((31, 31))
    moves = lines_left(state)
    random.Random(1).shuffle(moves)
    for move in moves:
        if is_safe(move, state.gamestate(0)["Squares"]):
            state.play(move)
    for _ in range(4):
        move = calculate_move(gamestate_of(state, move_ms=move_ms))
        assert move in lines_left(state)
        state.play(move)
