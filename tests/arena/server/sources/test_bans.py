"""What a ban does to a tournament that is on, and how much of that can be undone."""

from tests.support.hosting import QUICK_GAMES, Hosted, playing
from tests.support.waiting import wait_until
from tests.support.wire_bot import WireBot


def test_a_team_that_is_unbanned_plays_all_its_games_even_after_a_restart(tmp_path):
    with Hosted(tmp_path, *QUICK_GAMES, "--absent-time", "10m") as server:
        bot = WireBot(server)
        request = {"bots": [bot.name, "random", "greedy"], "games": 4}
        number = server.admin("/tournaments", request)["id"]
        bot.begin()
        server.admin(f"/entrants/{bot.name}/ban", {})
        wait_until(lambda: "ban" in str(server.admin("/queue")["jobs"]))
        assert len(server.get(f"/games?tournament={number}")["games"]) == 4
        server.stop()
        server.start()
        server.admin(f"/entrants/{bot.name}/unban", {})
        with playing(bot.again()):
            result = server.finished_tournament(number)
        assert result["games"] == 12
        assert not any(row["forfeits"] or row["banned"] for row in result["standings"])
