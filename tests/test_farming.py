"""A short run of `scripts/benchmarks/farming.py`: no trick pays on the real ladder."""

from itertools import islice
from statistics import mean

import pytest

from tests.support.ladder_tricks import CHEAT, TRICKS, TRUE_ELO, best_with
from tests.support.memory_store import MemoryStore
from tests.support.simulated_ladder import FIELD, SimulatedLadder


@pytest.fixture(scope="module")
def field():
    with SimulatedLadder(store := MemoryStore(), 0) as ladder:
        ladder.settle(120)
    return store


@pytest.mark.parametrize("trick", ["a second name resigns", "a new label every 2 games"])
def test_the_store_in_memory_gives_the_ratings_of_a_real_one(tmp_path, trick):
    def standings(store):
        with SimulatedLadder(store, 0) as ladder:
            ladder.settle(4)
            ladder.connect(CHEAT, TRUE_ELO)
            list(islice(TRICKS[trick](ladder), 8))
            return ladder.board.standings

    assert standings(MemoryStore()) == standings(tmp_path / "arena.db")


def test_honest_bots_are_rated_near_their_strength(field):
    with SimulatedLadder(field, 0) as ladder:
        errors = [ladder.board.standings[name].estimate - elo for name, elo in FIELD.items()]
    assert mean(map(abs, errors)) < 50


@pytest.mark.parametrize("trick", TRICKS)
def test_no_trick_gains_50_points_or_a_place(field, trick):
    runs = [best_with(TRICKS[trick], field, seed, games=60) for seed in range(3)]
    assert mean(each.rating for each in runs) <= TRUE_ELO + 50
    assert mean(each.place for each in runs) > sum(elo > TRUE_ELO for elo in FIELD.values())
