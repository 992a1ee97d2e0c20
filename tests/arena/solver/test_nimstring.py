"""Nimstring by clusters, against a search of the whole board that knows only its rule."""

import math

import numpy as np
import pytest

from arena.solver.engine import OutOfReach
from arena.solver.nimstring import Nimstring
from arena.solver.position import Position
from bots import safe_move
from tests.support.bot_positions import play
from tests.support.solving import position_of


def brute_force(board, open_lines):
    """For each line, whether it wins when whoever completes the last box loses."""
    bits = {line: 1 << number for number, line in enumerate(open_lines)}
    beside = {
        bit: [sum(bits.get(s, 0) for s in board.sides_of[box]) for box, _ in board.beside[line]]
        for line, bit in bits.items()
    }

    sets = np.arange(1 << len(bits))
    sizes, wins = np.bitwise_count(sets), np.zeros(len(sets), bool)

    def line_wins(bit, undrawn):
        moves_again = np.any([box & undrawn == bit for box in beside[bit]], axis=0)
        return wins[undrawn ^ bit] == moves_again

    for size in range(1, len(bits)):
        of_size = sets[sizes == size]
        for bit in beside:
            undrawn = of_size[of_size & bit > 0]
            wins[undrawn] |= line_wins(bit, undrawn)
    return {line: line_wins(bit, sets[-1]) for line, bit in bits.items()}


@pytest.mark.parametrize(("dots", "lines_left"), [((4, 4), 16), ((3, 6), 17), ((4, 5), 18)])
def test_agrees_with_brute_force(dots, lines_left):
    nimstring = Nimstring()
    for seed in range(6):
        here = position_of(play(dots, [safe_move.calculate_move] * 2, seed, lines_left)).settled
        wins = brute_force(here.layout, sorted(here.open_lines))
        assert nimstring.mover_gets_control(here, math.inf) == any(wins.values())
        expected = [line for _, line in here.links if wins[line]]
        assert nimstring.lines_to_control(here, math.inf) == expected


@pytest.mark.parametrize(("dots", "stop_at"), [((9, 9), math.inf), ((3, 3), -math.inf)])
def test_gives_up_on_a_large_cluster_or_when_time_is_up(dots, stop_at):
    with pytest.raises(OutOfReach):
        Nimstring().lines_to_control(Position.empty(*dots), stop_at)
