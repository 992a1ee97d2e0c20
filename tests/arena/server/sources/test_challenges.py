import pytest

from tests.support.wire_bot import WireBot, duel


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("housebot-practise", "random"),
        ("housebot-competition", "chain-analysis"),
        ("housebot-master", "master"),
    ],
)
def test_the_house_bots_answer_to_their_other_names(server, alias, name):
    bot = WireBot(server)
    bot.play(alias)
    assert bot.start["opponent"] == name
    assert server.get(f"/games/{bot.game}")["result"]["reason"] == "completed"


def test_challenges_swap_sides_and_are_unrated(server):
    bot = WireBot(server, version="v1")
    for _ in range(2):
        bot.play("greedy")
    games = server.get(f"/games?bot={bot.name}")["games"]
    assert [game["players"] for game in games] == [["greedy", bot.name], [bot.name, "greedy"]]
    assert [(game["rated"], "v1" in game["versions"]) for game in games] == [(False, True)] * 2


def test_a_connected_bot_is_reached_only_if_it_challenges_back(server):
    caller, busy = WireBot(server), WireBot(server)
    caller.send("challenge", opponent=busy.name)
    caller.sync()
    busy.play("random")
    assert busy.start["opponent"] == "random"
    busy.send("challenge", opponent=caller.name.upper())
    assert caller.begin()["game_id"] == busy.begin()["game_id"]


def test_the_settings_of_a_challenge_hold(server):
    first, second, state = duel(server, settings={"dots": [4, 2], "move_ms": 5000, "grace_ms": 99})
    assert first.start["settings"] == second.start["settings"] == {"dots": [4, 2], "move_ms": 5000}
    assert (state["gamestate"]["Dimensions"], state["time_left_ms"]) == ([4, 2], 5000)


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        ({"opponent": "gredy"}, "unknown_opponent"),
        ({"settings": {"dots": [99, 99]}}, "bad_settings"),
        ({"settings": {"dots": "big"}}, "bad_settings"),
        ({"settings": {"move_ms": 10**7}}, "bad_settings"),
        ({"settings": {"move_ms": None}}, "bad_settings"),
        ({"game": "chess"}, "bad_settings"),
        ({"game": "boggle", "settings": {"words": "0" * 32}}, "bad_settings"),
    ],
)
def test_a_challenge_outside_the_limits_is_refused(server, request_, code):
    bot = WireBot(server)
    bot.send("challenge", **{"opponent": "random", **request_})
    error = bot.expect("error")
    assert (error["code"], error["fatal"]) == (code, False)
