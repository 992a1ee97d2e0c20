"""The tree search, which given time must find what the exact search finds."""

import math

import pytest

from arena.solver.engine import Engine
from arena.solver.estimator import Estimator
from bots import safe_move
from tests.support.bot_positions import play
from tests.support.solving import position_of


@pytest.mark.parametrize("dots", [(5, 5), (6, 6)])
@pytest.mark.parametrize("seed", range(5))
def test_proves_a_win_a_draw_or_a_loss_and_the_line_for_it(dots, seed):
    lines_left = {5: 26, 6: 35}[dots[0]]
    here = position_of(play(dots, [safe_move.calculate_move] * 2, seed, lines_left)).settled
    judge = Engine(4)
    value = judge.value(here)
    for margin, chance in [(2, 1), (0, 0.5), (-2, 0)]:
        estimate = Estimator(Engine(4)).estimate(here, margin - value, math.inf)
        assert estimate.chance == chance
        # A position within the playouts' horizon is proven whole, without trying its lines.
        if chance and estimate.lines:
            first = next(iter(estimate.lines))
            result = margin - value + judge.line_value(here, first)
            assert result > 0 if chance == 1 else result == 0


def test_with_too_many_links_to_prove_it_still_tells_who_is_winning():
    state = play((13, 13), [safe_move.calculate_move] * 2, seed=1, until_lines_left=250)
    here, estimator = position_of(state), Estimator(Engine(1))
    assert estimator.estimate(here, 200, -math.inf).chance > 0.9
    assert estimator.estimate(here, -200, -math.inf).chance < 0.1
