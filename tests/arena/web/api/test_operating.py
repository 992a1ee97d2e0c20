"""The log of the organiser's actions, and the metrics."""

import re

from prometheus_client.parser import text_string_to_metric_families

from arena.web.action_log import action_in_words
from arena.web.app import describe_api
from tests.support.command import arena_json, run_arena
from tests.support.needs import needs_sandbox
from tests.support.server import SECRET
from tests.support.stores import execute
from tests.support.waiting import wait_until
from tests.support.wire_bot import WireBot, duel, new_name


def logged(server, most=1):
    found = server.admin(f"/actions?limit={most}")["actions"][::-1]
    return [(each["method"], each["path"], each["details"], each["status"]) for each in found]


def figures(server):
    text = server.request("GET", "/metrics", SECRET).text
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def test_every_route_that_the_organiser_may_send_to_is_logged(server):
    routes = [
        (method.upper(), re.sub(r"\{\w+\}", "t999", path))
        for path, methods in describe_api()["paths"].items()
        for method, operation in methods.items()
        if method != "get" and "organiser" in operation.get("tags", ())
    ]
    assert len(routes) > 10
    statuses = [server.request(*each, SECRET, json={"no": 1}).status_code for each in routes]
    expected = [(*route, status) for route, status in zip(routes, statuses, strict=True)]
    assert [(m, path, status) for m, path, _, status in logged(server, len(routes))] == expected


def test_changes_and_downloads_are_logged_but_no_look_and_no_stranger(server):
    token = server.register(name := new_name())
    server.request("POST", f"/c/dots/api/admin/entrants/{name}/ban", SECRET)
    server.request("GET", "/api/admin/download", SECRET)
    server.admin("/entrants")
    assert server.request("POST", f"/api/admin/entrants/{name}/unban", token).status_code == 401
    assert server.request("GET", "/api/admin/actions", token).status_code == 401
    assert logged(server, 2) == [
        ("POST", f"/api/admin/entrants/{name}/ban", "", 200),
        ("GET", "/api/admin/download", "", 200),
    ]


def test_no_token_is_logged_even_where_it_was_pasted_by_mistake(server):
    old = server.register(name := new_name())
    new = server.admin(f"/entrants/{name}/reset", {})["token"]
    server.as_organiser(f"/entrants/{new}/ban?token=abc")
    server.as_organiser("/tournaments", {"bots": [old, SECRET, "x"], "games": 2})
    assert [each[1:3] for each in logged(server, 3)] == [
        (f"/api/admin/entrants/{name}/reset", ""),
        ("/api/admin/entrants/***/ban", "token: ***"),
        ("/api/admin/tournaments", "bots: *** *** x, games: 2"),
    ]
    assert server.admin("/actions?limit=3")["actions"][-1]["what"] == f"Reset the token of {name}"
    here = {"cwd": server.folder, "env": server.environment}
    first, _, last = run_arena("admin", "log", "--last", 3, **here).stdout.splitlines()
    assert first.endswith(f"  dots  127.0.0.1  entrants/{name}/reset  done")
    assert "tournaments (bots: *** *** x, games: 2)  refused with 40" in last
    stored = execute(server.folder / "arena.db", "SELECT id FROM actions ORDER BY id")
    assert [(each["id"],) for each in arena_json("admin", "log", **here)["actions"]] == stored


def test_the_metrics_need_the_secret_and_count_games_and_forfeits(server):
    assert server.request("GET", "/metrics").json()["code"] == "bad_secret"
    before = figures(server)
    WireBot(server).play("random")
    first, second, _ = duel(server)
    assert figures(server)["arena_games_in_play dots"] >= 1
    first.send("resign", game_id=first.game)
    second.finish()
    after = figures(server)
    for name in ("games_total dots completed", "games_total dots forfeited"):
        assert after[f"arena_{name}"] > before[f"arena_{name}"]
    assert after["arena_forfeits_total dots resign"] > before["arena_forfeits_total dots resign"]
    assert (after["arena_store_up"], after["arena_cluster_workers"]) == (1, 0)
    wait_until(lambda: figures(server)["arena_loop_lag_seconds_count"])


def test_a_game_that_waits_for_its_player_is_in_the_queue(server):
    busy, other, _ = duel(server)
    tournament = server.admin("/tournaments", {"bots": [busy.name, other.name]})["id"]
    wait_until(lambda: figures(server)["arena_queue_depth dots tournaments"])
    assert 0 < figures(server)["arena_queue_age_seconds dots tournaments"] < 120
    server.admin(f"/tournaments/{tournament}/stop", {})
    wait_until(lambda: not figures(server)["arena_queue_depth dots tournaments"])


@needs_sandbox
def test_an_upload_is_in_the_queue_until_it_is_checked_and_then_until_it_is_placed(server):
    token = server.register(name := new_name())
    source = "import time\ntime.sleep(1)\nfrom bots.greedy import calculate_move\n"
    server.request("PUT", f"/api/bots/{name}/source?wait=false", token, content=source)
    assert figures(server)["arena_queue_depth dots uploads"] == 1
    assert 0 < figures(server)["arena_queue_age_seconds dots uploads"] < 120
    wait_until(lambda: figures(server)["arena_queue_depth dots placement"])
    server.admin(f"/entrants/{name}/ban", {})


def test_the_log_has_words_for_every_change_that_staff_can_ask_for():
    paths = describe_api()["paths"]
    changes = [path for path in paths if "/admin/" in path and paths[path].keys() != {"get"}]
    assert changes and [path for path in changes if action_in_words(path) == path] == []
    assert action_in_words("/api/admin/marks.xlsx") == "Download the marks"
