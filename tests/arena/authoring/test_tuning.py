"""What a tuning searches, and what it concludes."""

import random

import pytest

import arena
from arena.authoring.tuning.results import Difference, FinalTest, Pair
from arena.authoring.tuning.space import declared_by, search_space
from arena.games import find_game
from arena.packages.discovery import find_each
from tests.support.bots import FIRST_LINE, write

DECLARES = f"""
from bots import param
param("depth", 2, low=1, high=6)
param("c", 1.0, low=0, high=3)
param("bold", False)
param("style", "shy")
{FIRST_LINE}"""


def space(folder, *typed, code=DECLARES):
    [bot] = find_each([str(write(folder / "mybot.py", code))], find_game("dots"))
    found = search_space(bot, declared_by(bot), typed)
    return {each.name: each.choices or (each.low, each.high, each.is_whole) for each in found}


def pairs(half_points):
    return [Pair(each, (number,), 0) for number, each in enumerate(half_points)]


def test_all_that_have_a_range_are_searched_unless_some_are_named(tmp_path):
    assert space(tmp_path) == {"depth": (1, 6, True), "c": (0, 3, False), "bold": (False, True)}
    assert space(tmp_path, "depth", "c=1..2", "style=bold,shy") == {
        "depth": (1, 6, True),
        "c": (1, 2, False),
        "style": ("bold", "shy"),
    }


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("dept", 'no parameter "dept". Did you mean'),
        ("depth=1..9", "9 is outside the range"),
        ("depth=1.5..3", "takes values like 2"),
        ("depth=4..2", "nothing to choose from"),
        ("depth=a..b", "two numbers"),
        ("style", "nothing to choose from"),
    ],
)
def test_a_bad_range_is_refused_with_the_cause(tmp_path, typed, words):
    with pytest.raises(arena.ArenaError, match=words):
        space(tmp_path, typed)


def test_a_bot_without_parameters_is_told_how_to_declare_one(tmp_path):
    with pytest.raises(arena.ArenaError, match="declares no parameter with a range"):
        space(tmp_path, code=FIRST_LINE)


@pytest.mark.parametrize(
    ("half_points", "start"),
    [
        ([4, 4, 2] * 20, "Tuning made it stronger."),
        ([0, 0, 2] * 20, "No gain: keep the defaults."),
        ([4, 0, 2] * 20 + [4], "No gain was shown"),
        ([4] * 5, "No gain was shown"),
    ],
)
def test_only_a_clear_lead_is_a_gain(half_points, start):
    assert FinalTest(1, pairs(half_points), None).conclusion.startswith(start)


def test_equal_bots_are_seldom_said_to_gain():
    chance = random.Random(0)
    tests = (FinalTest(1, pairs(chance.choices((0, 2, 2, 4), k=200)), None) for _ in range(500))
    assert sum(test.is_gain for test in tests) <= 20


def test_games_that_were_played_before_are_no_evidence():
    wins = pairs([4] * 50)
    seen = {pair.course for pair in wins}
    assert FinalTest(1, wins, None).is_gain
    assert not FinalTest(1, wins[:2] * 25, None).is_gain
    repeated = FinalTest(1, wins, Difference.of(wins, pairs([0] * 50), seen), seen)
    assert not repeated.is_gain and "only repeated earlier games" in repeated.conclusion


def test_beating_the_defaults_is_no_gain_if_it_does_worse_against_the_opponents():
    strong, weak = pairs([4] * 50), pairs([2] * 50)
    assert not FinalTest(1, strong, Difference.of(weak, strong)).is_gain
    assert FinalTest(1, weak, Difference.of(strong, weak)).is_gain
