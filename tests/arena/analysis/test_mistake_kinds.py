"""Which costly safe lines are said to lose control."""

import math

import pytest

import arena
from arena.analysis import analyze
from arena.records.record import state_at
from arena.solver.nimstring import Nimstring
from arena.solver.position import Position


@pytest.fixture(scope="module")
def safe_mistakes():
    """Each with its game."""
    games = [arena.play("safe-move", "safe-move", boxes="3x3", seed=seed) for seed in range(12)]
    moves = [(game, move) for game in games for move in analyze(game, 3600).moves]
    return [each for each in moves if each[1].kind in ("lost_control", "wrong_safe_line")]


def mover_has_control(game, at):
    state = state_at(game, at)
    position = Position.empty(state.board.columns, state.board.rows).after(*state.drawn)
    return Nimstring().mover_gets_control(position, math.inf)


def test_a_line_that_throws_away_the_chains_loses_control_as_nimstring_has_it(safe_mistakes):
    grave = [(game, move) for game, move in safe_mistakes if move.cost >= 8 and move.number > 8]
    assert len(grave) >= 3
    for game, move in grave:
        assert move.kind == "lost_control"
        assert mover_has_control(game, move.number - 1) and mover_has_control(game, move.number)


def test_a_line_that_only_changes_the_size_of_a_win_does_not(safe_mistakes):
    kinds = {move.kind for _, move in safe_mistakes if move.before > move.after > 0}
    assert kinds == {"wrong_safe_line"}
