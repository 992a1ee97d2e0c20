"""The rules that spare a cut its search, against a search of the graph that spares none."""

import random
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from arena.solver.engine import Engine
from arena.solver.kernel.cuts import _is_dominated
from arena.solver.kernel.graphs import price_of_control, worth
from arena.solver.kernel.links import FIELD, LONGEST_SHORT
from arena.solver.position import Position


def random_positions(dots, links, count):
    """Positions with nothing on offer and at most so many links, after random lines."""
    rng = random.Random(f"{dots} {links}")
    for _ in range(count):
        here = Position.empty(*dots)
        while len(here.links) > links:
            lines = here.safe_lines if here.safe_lines and rng.random() < 0.9 else here.open_lines
            here = here.after(rng.choice(sorted(lines))).settled
        yield here


@cache
def worths(here):
    """What each link's cut is worth, by the lines of the board alone."""
    found = []
    for link, line in here.links:
        offering = here.after(line)
        rest = max(worths(offering.settled), default=0)
        found.append(worth(offering.offer.boxes, price_of_control(link), rest, rest))
    return found


@pytest.mark.parametrize("dots", [(5, 5), (6, 6), (9, 4)])
def test_values_are_those_of_a_search_of_every_cut(dots):
    engine = Engine(1)
    for here in random_positions(dots, 10, 8):
        assert engine.value(here) == max(worths(here), default=0)


def test_a_dominated_cut_is_no_better_than_another_between_the_same_nodes():
    engine, dominated = Engine(1), 0
    for here in random_positions((6, 6), 16, 60):
        engine.prover.ask(here, 0)
        frame = engine.prover.frames.view(np.recarray)[0]
        numbers = [n for n in range(1, len(here.links) + 1) if _is_dominated(frame, n)]
        for number in numbers:
            link, line = here.links[number - 1]
            rivals = [
                its_line
                for at, (other, its_line) in enumerate(here.links, 1)
                if other >> 16 == link >> 16 and at not in numbers
            ]
            best = max(engine.line_value(here, rival) for rival in rivals)
            assert engine.line_value(here, line) <= best
        dominated += len(numbers)
    assert dominated > 50


def test_a_cut_with_a_known_winning_reply_is_not_searched():
    """With all that lies two cuts ahead in the table, one look at the root refutes some cuts."""
    here = next(random_positions((6, 6), 18, 1))
    short = [line for link, line in here.links if link & FIELD <= LONGEST_SHORT]
    target, engine = Engine(1).value(here) + 2, Engine(4)
    for lines in combinations(short, 2):
        engine.value(here.after(*lines).settled)
    nodes = engine.nodes
    engine.prover.ask(here, target)
    assert engine.nodes - nodes > len(short) / 2
    assert not engine.reaches(here, target)
