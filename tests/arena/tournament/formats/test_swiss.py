from collections import Counter

import numpy as np
import pytest

from arena.ratings.elo import expected_score
from arena.tournament.stages import Rules
from arena.tournament.standings import standings
from tests.support.simulated_tournaments import bot_names, by_chance, by_name, play_out


def pairs_of(stage):
    return [frozenset((pairing.first, pairing.second)) for pairing in stage.pairings]


def test_winners_meet_winners_until_one_is_left():
    rules, names = Rules("swiss", 2, rounds=4), bot_names(16)
    stages, outcomes = play_out(rules, names, by_name)
    winners = {min(pair) for pair in pairs_of(stages[0])}
    assert all(len(pair & winners) != 1 for pair in pairs_of(stages[1]))
    best, second, *_ = standings(rules, names, stages, outcomes).rows
    assert (best.name, best.points, second.points) == (names[0], 8, 6)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("bots", range(3, 15))
def test_everyone_meets_before_any_rematch(bots, seed):
    rules = Rules("swiss", 2, rounds=bots - 1 + bots % 2, seed=seed)
    stages, _ = play_out(rules, bot_names(bots), by_chance(seed))
    met = {pair for stage in stages for pair in pairs_of(stage)}
    assert len(met) == bots * (bots - 1) // 2


@pytest.mark.parametrize("bots", [2, 3, 4, 5, 8, 9])
def test_rematches_and_byes_are_shared_out_when_rounds_abound(bots):
    names = bot_names(bots)
    stages, _ = play_out(Rules("swiss", 2, rounds=25), names, by_name)
    byes = Counter(dict.fromkeys(names, 0))
    for stage in stages:
        assert sorted([*stage.byes, *(name for pair in pairs_of(stage) for name in pair)]) == names
        byes.update(stage.byes)
        assert max(byes.values()) - min(byes.values()) <= 1
    met = Counter(pair for stage in stages for pair in pairs_of(stage))
    assert max(met.values()) - min(met.values()) <= 2


@pytest.mark.parametrize("seed", range(5))
def test_the_bye_goes_to_a_bot_on_the_fewest_points(seed):
    stages, _ = play_out(Rules("swiss", 2, rounds=2, seed=seed), bot_names(11), by_name)
    assert stages[1].byes[0] in {max(pair) for pair in pairs_of(stages[0])}


def test_intervals_hold_the_truth_although_pairings_follow_results():
    chance, names, held = np.random.default_rng(1), bot_names(30), []
    truth = dict(zip(names, np.linspace(-400, 400, len(names)), strict=True))

    def judge(first, second):
        return {"winner": int(chance.random() > expected_score(truth[first] - truth[second]))}

    for seed in range(20):
        rules = Rules("swiss", 2, seed=seed)
        rows = standings(rules, names, *play_out(rules, names, judge)).rows
        held += [row.rating_low <= truth[row.name] <= row.rating_high for row in rows]
    assert 0.92 <= np.mean(held) <= 0.98
