import sys

import pytest

from arena.common.errors import ArenaError
from arena.games import GAMES, house_bot_in
from arena.packages.source import BotSource
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules


def test_the_anchors_keep_the_ratings_that_stored_ladders_were_fitted_to():
    ratings = {
        game.name: {name: bot.rating for name, bot in game.house_bots.items()}
        for game in GAMES.values()
    }
    weak = {"random": 500, "greedy": 1000}
    assert ratings == {
        "dots": weak | {"safe-move": 1500, "chain-analysis": 2000, "master": 3330},
        "boggle": weak,
        "scrabble": weak | {"strategist": 1500},
        "wordsearch": weak,
    }


def test_only_the_bot_that_searches_is_heavy():
    assert house_bot_in("bots.master").is_heavy
    assert not house_bot_in("bots.greedy").is_heavy
    assert house_bot_in("/home/ada/master.py") is None


def test_a_plan_is_refused_if_a_house_bot_lacks_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    bots = [BotSource(name, "house", f"bots.{name}") for name in ("greedy", "master")]
    plan = Plan(game="dots", settings={"dots": [3, 3]}, rules=Rules(games=2, seed=1), bots=bots)
    with pytest.raises(ArenaError, match=r'master needs the engine .* pip install "\.\[engine\]"'):
        plan.check()
