"""The tree search, which given time must find what the exact search finds."""

import math

import pytest

from arena.solver.engine import Engine
from arena.solver.estimator import Estimator, without_pairs
from arena.solver.kernel.tree import NODES
from arena.solver.position import Position
from bots import safe_move
from tests.support.bot_positions import play, position
from tests.support.solving import answer_key, position_of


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


def first_guess(here, lead):
    """What the network says, before any search."""
    estimator = Estimator(Engine(1))
    estimator.grow(without_pairs(here.graph), here.boxes, lead, work=0)
    return float(estimator.root["guess"])


def test_the_network_tells_a_won_position_from_a_lost_one():
    right = 0
    for case in answer_key("deep-positions"):
        here, value = position_of(position(case["dots"], case["moves"])), case["value"]
        right += (first_guess(here, 3 - value) > 0.5) + (first_guess(here, -3 - value) < 0.5)
    assert right >= 54  # of 64


def test_the_network_says_the_same_of_a_mirrored_position():
    for case in answer_key("deep-positions")[:8]:
        mirrored = [[dot[::-1] for dot in move] for move in case["moves"]]
        one, other = (position_of(position((6, 6), each)) for each in (case["moves"], mirrored))
        assert first_guess(one, 0) == pytest.approx(first_guess(other, 0), abs=1e-4)


def test_no_step_of_a_long_search_does_much_work_between_readings_of_the_clock():
    here = position_of(play((6, 6), [safe_move.calculate_move] * 2, seed=1, until_lines_left=44))
    engine = Engine(4)
    estimator = Estimator(engine)
    for _ in range(400):
        before = engine.nodes
        estimator.grow(without_pairs(here.graph), here.boxes, 0)
        assert engine.nodes - before < 20_000


def test_a_full_tree_ends_the_search_and_is_emptied_for_the_next():
    here, estimator = Position.empty(6, 6), Estimator(Engine(1))
    estimator.tree["node_count"] = NODES - 100
    assert estimator.grow(here.graph, here.boxes, 0, work=10**12)
    assert not estimator.root["is_proven"]
    assert estimator.estimate(here, 0, -math.inf).lines
    assert estimator.tree["node_count"] < 100
