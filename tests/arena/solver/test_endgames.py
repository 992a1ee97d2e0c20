"""The closed form for free chains and loops, against a search of every order of opening them."""

import random
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from arena.solver.compiled import compiled_prove
from arena.solver.engine import Engine
from arena.solver.kernel.links import FIELD, LOOP, make_link


def loop(boxes):
    return make_link(LOOP, LOOP, boxes)


@cache
def searched_value(links):
    values = []
    for at, link in enumerate(links):
        boxes, rest = link & FIELD, searched_value(links[:at] + links[at + 1 :])
        replies = [boxes + rest]
        if boxes > 2:
            replies.append(boxes - (4 if link == boxes else 8) - rest)
        values.append(-max(replies))
    return max(values, default=0)


def assert_valued_without_a_search(endgames):
    engine = Engine(1)
    prove, prover = compiled_prove(), engine.prover
    for links in endgames:
        value, nodes = searched_value(links), engine.nodes
        boxes = sum(link & FIELD for link in links)
        prove(*prover.workspace, np.array(links, np.int64), boxes, boxes, 0)
        assert prover.bounds == (value, value), links
        assert engine.nodes == nodes + 1


def test_every_small_endgame():
    kinds = [1, 2, 3, 4, 5, loop(4), loop(6), loop(8)]
    assert_valued_without_a_search(
        links for count in range(1, 8) for links in combinations_with_replacement(kinds, count)
    )


def test_endgames_of_many_chains_and_loops():
    rng = random.Random(1)
    kinds = [1, 2, 3, 3, 3, 4, 5, 7, 12, *map(loop, [4, 4, 4, 6, 6, 8, 10, 14])]
    choices = (rng.choices(rng.sample(kinds, 4), k=rng.randint(8, 16)) for _ in range(200))
    assert_valued_without_a_search(tuple(sorted(links)) for links in choices)
