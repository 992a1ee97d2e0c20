"""The ladder over real sockets. Its rules are tested in `competition`."""

from tests.support.wire_bot import WireBot


def play_rated(bot, games):
    starts = []
    for _ in range(games):
        bot.send("queue")
        bot.play()
        starts.append(bot.start)
    return starts


def test_a_house_bot_fills_in_and_a_new_version_starts_afresh(server):
    old = WireBot(server, version="v1")
    there, back = play_rated(old, 2)
    assert there["opponent"] == back["opponent"] == "greedy"
    assert there["seat"] != back["seat"]
    row = server.ladder_row(old.name, played=2)
    assert row["low"] < row["rating"] < row["high"]
    assert (row["version"], row["provisional"]) == ("v1", True)
    old.socket.close()
    play_rated(old.again(version="v2"), 3)
    assert server.ladder_row(old.name, played=3)["version"] == "v2"
    versions = server.get(f"/bots/{old.name}")["versions"]
    assert [(each["version"], each["played"]) for each in versions] == [("v2", 3), ("v1", 2)]
    assert server.ladder_row("greedy", played=2)["rating"] == 1000


def test_the_ladder_is_for_the_servers_game(server):
    bot = WireBot(server)
    bot.send("queue", game="boggle")
    assert bot.error() == "not_offered"
