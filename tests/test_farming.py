"""A short run of `scripts/benchmarks/farming.py`: no trick pays on the real ladder."""

from statistics import mean

import pytest

from tests.support.ladder_tricks import TRICKS, TRUE_ELO, best_with
from tests.support.simulated_ladder import FIELD, SimulatedLadder


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    with SimulatedLadder(path := tmp_path_factory.mktemp("ladder") / "field.db", 0) as ladder:
        ladder.settle(120)
    return path


def test_honest_bots_are_rated_near_their_strength(field):
    with SimulatedLadder(field, 0) as ladder:
        errors = [ladder.board.standings[name].estimate - elo for name, elo in FIELD.items()]
    assert mean(map(abs, errors)) < 50


@pytest.mark.parametrize("trick", TRICKS)
def test_no_trick_gains_50_points_or_a_place(field, trick):
    runs = [best_with(TRICKS[trick], field, seed, games=60) for seed in range(3)]
    assert mean(each.rating for each in runs) <= TRUE_ELO + 50
    assert mean(each.place for each in runs) > sum(elo > TRUE_ELO for elo in FIELD.values())
