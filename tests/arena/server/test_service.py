import signal
import sqlite3
from contextlib import closing

import psutil

from tests.support.hosting import QUICK_GAMES, Hosted, playing
from tests.support.waiting import command_of, is_alive, wait_until
from tests.support.wire_bot import WireBot, duel, status_of


def test_a_killed_server_loses_no_result_and_goes_on_with_its_tournament(tmp_path):
    with Hosted(tmp_path, *QUICK_GAMES) as server:
        first, _, _ = duel(server)
        bot = WireBot(server)
        number = server.admin("/tournaments", {"bots": [bot.name, "greedy"], "games": 6})["id"]
        last = bot.play()
        family = server.processes()
        server.kill()
        wait_until(lambda: not any(map(is_alive, family)))

        server.start()
        assert server.get(f"/games/{last['game_id']}")["result"]["reason"] == "completed"
        assert status_of(first.again(resume=first.game).expect("state")) == "ABORTED"
        assert server.get(f"/bots/{first.name}")["record"]["played"] == 0
        with playing(bot.again()):
            result = server.finished_tournament(number)
        assert [(row["played"], row["forfeits"]) for row in result["standings"]] == [(6, {})] * 2

        first, second, _ = duel(server)
        family = server.processes()
        assert server.stop(signal.SIGINT) == 130
        assert status_of(first.finish()) == status_of(second.finish()) == "ABORTED"
        assert not any(map(is_alive, family))
        assert server.complaints == ""


def test_a_game_that_cannot_be_stored_is_voided_and_the_server_recovers(tmp_path):
    refuse = "CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT raise(ABORT, 'no room'); END"
    with (
        Hosted(tmp_path, *QUICK_GAMES, forked=False) as server,
        closing(sqlite3.connect(tmp_path / "arena.db", isolation_level=None)) as store,
    ):
        bot = WireBot(server)
        store.execute(refuse)
        assert status_of(bot.play("random")) == "ABORTED"
        assert server.request("GET", "/api/health").status_code == 503
        assert "no room" in server.complaints
        store.execute("DROP TRIGGER full")
        assert status_of(bot.play("random")) != "ABORTED"
        assert server.get("/health")["status"] == "ok"

        workers = [
            each
            for each in server.processes()
            if "arena.execution.worker_process" in command_of(each)
        ]
        for worker in workers:
            worker.kill()
        wait_until(lambda: not any(map(psutil.Process.is_running, workers)))
        assert server.get(f"/bots/{bot.name}")["record"]["played"] == 1
