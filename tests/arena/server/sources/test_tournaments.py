import pytest

from tests.support.command import arena_json
from tests.support.hosting import SECRET, playing
from tests.support.wire_bot import WireBot, new_name


def start(server, bots, **request):
    names = [bot if isinstance(bot, str) else bot.name for bot in bots]
    return server.admin("/tournaments", {"bots": names, "games": 2, **request})["id"]


def games_of(server, tournament):
    return server.get(f"/games?tournament={tournament}")["games"]


@pytest.mark.parametrize(
    ("format", "games"), [("round-robin", 12), ("gauntlet", 6), ("swiss", 8), ("knockout", 6)]
)
def test_every_format_is_played_among_remote_and_house_bots(server, format, games):
    bots = [WireBot(server, version="v7") for _ in range(3)]
    with playing(*bots):
        rounds = 2 if format == "swiss" else None
        number = start(server, [*bots, "greedy"], format=format, rounds=rounds)
        result = server.finished_tournament(number)
    assert result["games"] == games or (format == "knockout" and result["games"] > games)
    assert not any(row["forfeits"] for row in result["standings"])
    assert all("v7" in game["versions"] for game in games_of(server, number))
    assert "seed" not in result
    stored = arena_json("results", number, cwd=server.folder)["bots"]
    assert [bot["source"] for bot in stored] == ["connected bot"] * 3 + ["house bot"]
    assert server.request("GET", f"/tournaments/{number}").status_code == 200


def test_an_absent_entrant_forfeits_and_a_busy_one_does_not(server):
    busy, absent = WireBot(server), new_name()
    server.register(absent)
    busy.send("challenge", opponent="random")
    busy.begin()
    with_busy, with_absent = start(server, [busy, "greedy"]), start(server, [absent, "greedy"])
    server.finished_tournament(with_absent)
    assert [game["reason"] for game in games_of(server, with_absent)] == ["absent"] * 2
    busy.finish()
    with playing(busy):
        server.finished_tournament(with_busy)
    assert [game["reason"] for game in games_of(server, with_busy)] == ["completed"] * 2


def test_tournament_games_come_before_a_bots_own_requests(server):
    bot = WireBot(server)
    number = start(server, [bot, "safe-move"])
    for _ in range(2):
        bot.begin()
        bot.send("challenge", opponent="random")
        assert bot.start["opponent"] == "safe-move"
        bot.finish()
    assert bot.begin()["opponent"] == "random"
    assert server.finished_tournament(number)["games"] == 2


def test_stopping_a_tournament_voids_its_game_in_play(server):
    bot = WireBot(server)
    number = start(server, [bot, "random"], games=100)
    bot.play()
    bot.expect("start")
    server.admin(f"/tournaments/{number}/stop", {})
    assert bot.expect("state")["gamestate"]["GameStatus"] == "ABORTED"
    assert server.finished_tournament(number)["games"] == 1


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"bots": ["greedy"]}, "at least two"),
        ({"bots": ["greedy", "rendom"]}, "Did you mean random?"),
        ({"format": "swis"}, "Did you mean swiss?"),
        ({"games": 10**8}, "1,000,000 games at most"),
        ({"games": "many"}, "games"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(server, request_, words):
    response = server.as_organiser("/tournaments", {"bots": ["random", "greedy"], **request_})
    assert response.status_code == 400
    assert words in response.json()["message"]


def test_a_tournament_is_played_on_the_board_that_it_asks_for(server):
    number = start(server, ["random", "greedy"], boxes="1x3")
    assert server.finished_tournament(number)["settings"] == {"dots": [2, 4], "move_ms": 60_000}
    assert [sum(game["scores"]) for game in games_of(server, number)] == [3, 3]


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("/bots", {"name": "a", "joincode": "b"}, "joincode"),
        ("/runs", {"source": "", "boxes": "3x3"}, "boxes"),
        ("/admin/tournaments", {"seed": 1}, "seed"),
        ("/admin/tournaments", {"boxes": "big"}, "boxes"),
        ("/admin/tournaments/t1/stop", {"pause": True}, "takes no keys"),
        ("/admin/entrants/a/ban", {"days": 1}, "takes no keys"),
        ("/admin/entrants/a/unban", {"days": 1}, "takes no keys"),
        ("/admin/entrants/a/reset", {"token": "mine"}, "takes no keys"),
    ],
)
def test_no_key_of_a_request_is_ignored(server, path, body, words):
    response = server.request("POST", f"/api{path}", SECRET, json=body)
    assert response.status_code == 400
    assert words in response.json()["message"]


def test_lists_go_back_from_a_number_of_any_size(server):
    number, huge = start(server, ["random", "greedy"]), 10**20 - 1
    server.finished_tournament(number)
    assert len(server.get(f"/games?tournament={number}&before={huge}")["games"]) == 2
    assert server.get(f"/games?before={huge}")["games"]
    assert server.get(f"/tournaments?before={huge}")["tournaments"][0]["id"] == number
    assert server.get(f"/games?before=-{huge}")["games"] == []
    assert server.request("GET", f"/api/games/{huge}").status_code == 404
