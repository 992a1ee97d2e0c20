from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from arena.packages.inspection import version_of
from arena.server import limits
from tests.support.hosting import Hosted
from tests.support.needs import needs_sandbox
from tests.support.waiting import wait_until
from tests.support.wire_bot import WireBot, new_name

pytestmark = needs_sandbox

BOT = """\
def calculate_move(gamestate):
    print("thinking, caf\u00e9")
    return findLegalMoves(gamestate["Grid"])[0]
"""


def run(server, source, **request):
    return server.request("POST", "/api/runs", json={"source": source, **request})


def test_a_run_gives_the_game_and_the_prints_and_is_not_stored(server):
    found = run(server, BOT, opponent="greedy", seat=1).json()
    assert (found["error"], found["replay"]["players"]) == (None, ["greedy", "your bot"])
    assert len(found["replay"]["moves"]) == 12
    assert found["replay"]["output"][1][0]["text"] == "thinking, caf\u00e9\n"
    assert not server.get("/games?bot=your%20bot")["games"]


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [(BOT.replace("[0]", "[99]"), "IndexError", 3), ("\ndef broken(:\n", "SyntaxError", 2)],
)
def test_an_error_comes_with_its_line(server, source, cause, line):
    found = run(server, source).json()
    assert found["error"].startswith(cause)
    assert found["line"] == line


def test_the_code_sees_nothing_of_the_server(server):
    source = f"""
import os
print(os.path.exists({str(server.folder / "arena.db")!r}), "ARENA_ADMIN_SECRET" in os.environ)
"""
    assert (
        run(server, source + BOT).json()["replay"]["output"][0][0]["text"].startswith("False False")
    )


def test_a_submission_plays_the_ladder_and_can_be_challenged_and_entered(server, tmp_path):
    token = server.register(name := new_name())
    (tmp_path / "bot.py").write_text(BOT, encoding="utf-8")
    answer = server.submit(name, token, BOT.replace("\n", "\r\n").encode("utf-16")).json()
    assert answer["version"] == version_of([tmp_path / "bot.py"])
    assert server.request("GET", f"/api/bots/{name}/source", token).text == BOT
    assert server.ladder_row(name, played=2)["presence"] == "uploaded"

    challenger = WireBot(server)
    challenger.play(name)
    log = f"/api/games/{challenger.game}"
    assert "thinking" in server.request("GET", log, token).text
    assert "thinking" not in server.request("GET", log, challenger.token).text
    assert "thinking" in server.request("GET", f"/api/bots/{name}/output", token).text

    number = server.admin("/tournaments", {"bots": [name, "random"], "games": 2})["id"]
    assert not any(row["forfeits"] for row in server.finished_tournament(number)["standings"])
    server.admin(f"/entrants/{name}/ban", {})
    assert server.submit(name, token, BOT).status_code == 403


def test_code_that_does_not_load_is_not_entered(server):
    token = server.register(name := new_name())
    answer = server.submit(name, token, "\n\nimport no_such_module\n" + BOT)
    assert (answer.status_code, answer.json()["code"], answer.json()["line"]) == (
        422,
        "does_not_load",
        3,
    )
    assert server.request("GET", f"/api/bots/{name}/source", token).status_code == 404


@pytest.mark.parametrize("times", [1, 3])
def test_a_draft_past_the_limit_is_refused(server, times):
    answer = run(server, "#" * (times * limits.MAX_DRAFT_BYTES + 1))
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")


def test_a_name_has_one_run_at_a_time_which_a_stopping_server_calls_off(tmp_path):
    body = {"source": "import time\ntime.sleep(600)"}
    with ThreadPoolExecutor() as pool, Hosted(tmp_path, "--start-time", 600) as server:
        token = server.register(new_name())
        runs = [
            pool.submit(server.request, "POST", "/api/runs", token, json=body) for _ in range(2)
        ]
        assert next(as_completed(runs)).result().json()["code"] == "too_many_runs"
        assert server.stop() == 0
        assert sorted(run.result().status_code for run in runs) == [429, 503]
        assert server.complaints == ""


def test_a_connected_version_is_not_called_uploaded(server):
    token = server.register(name := new_name())
    uploaded = server.submit(name, token, BOT).json()["version"]
    bot = WireBot(server, name, token=token, version="laptop")
    bot.send("queue")
    bot.play()
    bot.socket.close()

    def row_once_it_has_left():
        row = server.ladder_row(name, played=1)
        return row["version"] == "laptop" and row["presence"] != "connected" and row

    assert wait_until(row_once_it_has_left)["presence"] == "away"
    versions = {each["version"]: each for each in server.get(f"/bots/{name}")["versions"]}
    assert versions["laptop"]["uploaded_at"] is None is not versions[uploaded]["uploaded_at"]
    assert server.request("GET", f"/api/bots/{name}/source", token).text == BOT
