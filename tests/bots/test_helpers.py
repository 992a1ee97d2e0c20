import copy
import subprocess
import sys

import numpy as np
import pytest

import bots
from bots import (
    boxes_completed,
    boxes_given,
    doesCompleteSquare,
    findLegalMoves,
    is_safe,
    state_after,
)
from tests.support.bot_positions import all_but, gamestate_of, lines_left, position, random_game

SIZES = [(2, 2), (2, 5), (5, 2), (3, 4), (5, 4)]


def sides_drawn(state):
    return [sum(state.line_owners[line] >= 0 for line in sides) for sides in state.board.sides_of]


def replayed(state, move):
    drawn = [state.board.as_move(line) for line in state.drawn]
    return position((state.board.columns, state.board.rows), [*drawn, move])


@pytest.mark.parametrize("dots", SIZES)
def test_every_line_is_judged_as_the_rules_play_it(dots):
    for state, _ in random_game(dots, seed=1):
        gamestate = gamestate_of(state)
        squares = gamestate["Squares"]
        assert findLegalMoves(gamestate["Grid"]) == lines_left(state)
        for move in lines_left(state):
            changes = list(zip(sides_drawn(state), sides_drawn(replayed(state, move)), strict=True))
            assert boxes_completed(move, squares) == changes.count((3, 4))
            assert doesCompleteSquare(move, squares) is ((3, 4) in changes)
            assert is_safe(move, squares) is ((2, 3) not in changes)


@pytest.mark.parametrize("seed", range(6))
def test_boxes_given_is_what_a_greedy_opponent_takes(seed):
    state = position((5, 4))
    for _, move in random_game((5, 4), seed):
        if is_safe(move, gamestate_of(state)["Squares"]):
            state.play(move)
    for move in lines_left(state):
        after = replayed(state, move)
        while 3 in (drawn := sides_drawn(after)):
            sides = after.board.sides_of[drawn.index(3)]
            after.play(after.board.as_move(min(sides, key=after.line_owners.__getitem__)))
        assert boxes_given(move, gamestate_of(state)["Squares"]) == sum(after.scores) > 0


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("dots", SIZES)
def test_state_after_follows_a_whole_game_from_one_side(dots, seat):
    followed = gamestate_of(position(dots), seat)
    for state, move in random_game(dots, seed=2):
        same_clock = {"ResponseDeadline": followed["ResponseDeadline"]}
        assert followed == gamestate_of(state, seat) | same_clock
        followed = state_after(move, followed)
    lead = state.scores[seat] - state.scores[1 - seat]
    status = "WON" if lead > 0 else "LOST" if lead < 0 else "DRAWN"
    assert followed == gamestate_of(state, seat) | same_clock | {"GameStatus": status}


def test_state_after_shares_nothing_with_the_original():
    gamestate = gamestate_of(position((3, 3)))
    before = copy.deepcopy(gamestate)
    after = state_after([[0, 0], [1, 0]], gamestate)
    after["Grid"][3][0][0] = after["Squares"][3][0][0][0][0] = after["Dimensions"][0] = 99
    assert gamestate == before


def test_state_after_refuses_a_drawn_line():
    with pytest.raises(ValueError, match="already drawn"):
        state_after([[1, 0], [0, 0]], gamestate_of(position((3, 3), [[[0, 0], [1, 0]]])))


@pytest.mark.parametrize(
    "move",
    [
        [[19, 18], [19, 19]],
        [[19, 19], [19, 18]],
        ((19, 18), (19, 19)),
        [[19, 18], [19, 19], -1],
        np.array([[19, 19], [19, 18]], dtype=np.int8),
    ],
)
def test_a_move_may_be_written_in_any_usual_way(move):
    gamestate = gamestate_of(all_but((21, 21), [[[19, 18], [19, 19]]]))
    assert doesCompleteSquare(move, gamestate["Squares"]) is True
    assert boxes_completed(move, gamestate["Squares"]) == 2
    assert findLegalMoves(state_after(move, gamestate)["Grid"]) == []


def test_a_drawn_line_completes_and_gives_nothing():
    squares = gamestate_of(all_but((2, 2), [[[0, 0], [1, 0]]]))["Squares"]
    assert not doesCompleteSquare([[0, 0], [0, 1]], squares)
    assert boxes_given([[0, 0], [0, 1]], squares) == 0


@pytest.mark.parametrize(
    "move", [[[0, 0], [1, 1]], [[1, 0], [0, 1]], [[-1, 0], [0, 0]], [[1, 0], [2, 0]], [[0, 0]] * 2]
)
def test_two_dots_that_are_no_line(move):
    squares = gamestate_of(all_but((2, 2), [[[0, 0], [1, 0]]]))["Squares"]
    assert doesCompleteSquare(move, squares) is False
    with pytest.raises(ValueError, match=r"not a line on this board.*\[1, 1\]"):
        is_safe(move, squares)


@pytest.mark.parametrize(
    "move", [None, 999, -1, True, "ab", [0, 1], [[0, 0]], [["0", "0"], ["1", "0"]]]
)
def test_a_move_that_is_not_two_dots(move):
    with pytest.raises(TypeError, match="two adjacent dots"):
        doesCompleteSquare(move, gamestate_of(position((2, 2)))["Squares"])


def test_the_wrong_part_of_the_gamestate_is_named():
    gamestate = gamestate_of(position((3, 3)))
    move = [[0, 0], [1, 0]]
    for wrong in (gamestate, gamestate["Squares"]):
        with pytest.raises(TypeError, match="Grid"):
            findLegalMoves(wrong)
    for wrong in (gamestate, gamestate["Grid"], move):
        with pytest.raises(TypeError, match="Squares"):
            doesCompleteSquare(move, wrong)
    with pytest.raises(TypeError, match="whole gamestate"):
        state_after(move, gamestate["Squares"])


def test_both_spellings_are_the_same_function():
    assert bots.find_legal_moves is findLegalMoves
    assert bots.does_complete_square is doesCompleteSquare


def test_importing_the_package_loads_next_to_nothing():
    code = "import sys; old = {*sys.modules}; import bots; print(*{*sys.modules} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded) - {"__future__"} == {"bots", "bots.chains", "bots.helpers", "bots.params"}
