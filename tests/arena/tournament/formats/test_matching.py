import itertools
import random
import sys

import pytest

from arena.tournament.formats.matching import cheapest_pairs


@pytest.mark.parametrize("players", [2, 8, 30])
def test_the_pairs_are_the_same_where_there_is_no_rustworkx(monkeypatch, players):
    chance = random.Random(players)
    allowed = [pair for pair in itertools.combinations(range(players), 2) if chance.random() < 0.97]
    costs = {pair: chance.randrange(3) for pair in allowed}
    usual = cheapest_pairs(players, costs, seed=1)
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    assert cheapest_pairs(players, costs, seed=1) == usual
    assert len(usual) == players // 2
