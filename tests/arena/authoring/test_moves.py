"""Any move that the arena hands out works wherever Python code gives it one."""

import dataclasses
import pickle

import numpy as np
import pytest

import arena
import bots
from arena.analysis import MoveAnalysis
from arena.authoring.puzzles.puzzle import Puzzle
from arena.games.dots.board import board_of
from arena.learn import BatchEnv, gymnasium_env, move_of, pettingzoo_env
from arena.records.record import MoveRecord

BOXES, DOTS, NUMBER = (3, 2), [[2, 1], [3, 1]], 5
SPELLINGS = {
    "lists": DOTS,
    "tuples": ((2, 1), (3, 1)),
    "backwards": [[3, 1], [2, 1]],
    "of Grid": [*DOTS, -1],
    "recorded": MoveRecord(seat=0, move=DOTS),
    "analysed": MoveAnalysis(number=1, seat=0, move=DOTS),
    "array": np.array(DOTS),
    "of numpy's numbers": [[np.int64(2), np.int8(1)], [3, 1]],
    "text": "2,1-3,1",
    "number": NUMBER,
    "numpy's number": np.int64(NUMBER),
}
any_spelling = pytest.mark.parametrize("move", SPELLINGS.values(), ids=SPELLINGS)


@pytest.fixture(scope="module")
def gamestate():
    """The move takes one box, and opens another."""
    return arena.play("random", "random", boxes=BOXES, opening=[2, 11, 12, 8, 15]).gamestate(5)


@pytest.fixture(scope="module")
def solution(gamestate):
    return arena.solve(gamestate)


@any_spelling
def test_a_solution_finds_its_line(solution, move):
    value = dict(solution.lines)[(2, 1), (3, 1)]
    assert value is not None
    assert move in solution.lines
    assert solution.lines[move] == solution.lines.get(move) == value


@pytest.mark.parametrize("move", [2, 17, -1, True, None, "x", [[0, 0], [1, 1]], [[2, 0], [3, 0]]])
def test_a_solution_has_no_line_that_is_drawn_or_off_the_board(solution, move):
    assert move not in solution.lines and solution.lines.get(move, "none") == "none"
    with pytest.raises(KeyError):
        solution.lines[move]


def test_a_solution_is_still_a_dictionary_that_can_be_copied(solution):
    assert solution.lines[solution.best] == solution.value == max(solution.lines.values())
    assert pickle.loads(pickle.dumps(solution)).lines[DOTS] == solution.lines[DOTS]
    assert dataclasses.asdict(solution)["lines"] == solution.lines


@any_spelling
def test_the_helpers_and_the_board_take_it(gamestate, move):
    squares, board = gamestate["Squares"], bots.Board(gamestate)
    assert bots.doesCompleteSquare(move, squares) and not bots.is_safe(move, squares)
    assert (bots.boxes_completed(move, squares), bots.boxes_given(move, squares)) == (1, 1)
    assert bots.state_after(move, gamestate) == bots.state_after(DOTS, gamestate)
    assert (board.move(move), board.line(move)) == (NUMBER, DOTS)
    board.push(move)
    assert (board.scores, board.pop()) == ((1, 0), NUMBER)


@any_spelling
def test_an_opening_and_a_puzzle_take_it(move):
    assert arena.play("random", "random", boxes=BOXES, opening=[move]).moves[0].move == DOTS
    assert Puzzle(theme="capture", boxes="3x2", moves="", right="2,1-3,1").accepts(move)


@any_spelling
def test_the_environments_take_it(gamestate, move):
    assert move_of(move, gamestate) == DOTS
    one, two, batch = (
        gymnasium_env("random", BOXES, seat=0),
        pettingzoo_env(BOXES),
        BatchEnv(2, BOXES),
    )
    one.reset(seed=1), two.reset()
    observation, *_, info = one.step(move)
    assert not observation[NUMBER] and not info["illegal_action"]
    two.step(move)
    assert np.flatnonzero(two.last()[0]["action_mask"] == 0).tolist() == [NUMBER]
    assert np.argwhere(~batch.step([move, 0])[1]).tolist() == [[0, NUMBER], [1, 0]]


@pytest.mark.parametrize(
    "name", [name for name in SPELLINGS if not name.endswith(("number", "text"))]
)
def test_a_bot_may_return_it(name):
    def bot(gamestate):
        legal = bots.findLegalMoves(gamestate["Grid"])
        return SPELLINGS[name] if DOTS in legal else legal[0]

    first = arena.play(bot, "random", boxes=BOXES).moves[0]
    assert (first.move, first.invalid) == (DOTS, 0)


@pytest.mark.parametrize("boxes", [(1, 1), (3, 2), (2, 5)])
def test_the_rules_number_the_actions_as_the_board_does(boxes):
    board = bots.Board(boxes=boxes)
    actions = board_of(boxes[0] + 1, boxes[1] + 1).actions
    assert [[*map(list, line)] for line in actions] == [*map(board.line, board.legal_moves())]
