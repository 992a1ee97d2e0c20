import re

import pytest
from websockets.exceptions import InvalidStatus

from arena.records.record import GameRecord, verify
from tests.support.bots import write
from tests.support.command import ROOT, arena_json
from tests.support.server import SECRET
from tests.support.wire_bot import WireBot, duel, new_name, open_socket

FOREIGN = {"Origin": "http://other.example"}


def test_the_manual_has_every_route_and_no_other(server):
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs/organisers").rglob("*.md"))
    shown = set(re.findall(r"(/api/[\w/.-]*\w|/metrics)[`?]", manual)) - {"/api/admin"}
    paths = server.request("GET", "/openapi.json").json()["paths"]
    routes = [re.compile(re.sub(r"{\w+}", r"\\w+", path)) for path in paths]
    assert [route.pattern for route in routes if not any(map(route.fullmatch, shown))] == []
    assert [path for path in shown if not any(route.fullmatch(path) for route in routes)] == []


def test_a_finished_game_is_there_as_soon_as_its_bot_hears_the_result(server):
    last = WireBot(server).play("greedy")
    record = GameRecord.model_validate(server.get(f"/games/{last['game_id']}"))
    verify(record)
    assert record.result.scores[0] == last["gamestate"]["MyScore"]


def test_a_traceback_is_for_its_owner_alone(server):
    first, second, _ = duel(server)
    first.send("resign", game_id=first.game, reason="crash", detail="my private line")
    second.finish()
    game, output = f"/api/games/{first.game}", f"/api/bots/{first.name}/output"
    for path in (game, f"{game}/replay", output):
        tokens = (first.token, second.token, None)
        seen = ["my private line" in server.request("GET", path, token).text for token in tokens]
        assert seen == [True, False, False]


def test_a_command_line_tournament_appears_and_its_prints_stay_private(server):
    name = new_name()
    write(
        server.folder / f"{name}.py",
        "print('secret')\nraise ValueError('secret')\ncalculate_move = 1",
    )
    played = arena_json("match", f"<i>{name}=random", f"{name}.py", "--games", 2, cwd=server.folder)
    shown = server.get(f"/tournaments/{played['id']}")
    assert (shown["standings"], shown["hosted"]) == (played["standings"], False)
    page = server.request("GET", f"/tournaments/{played['id']}").text
    assert f"&lt;i&gt;{name}" in page
    assert "<i>" not in page
    token = server.register(name)
    [game, _] = server.get(f"/games?tournament={played['id']}")["games"]
    assert "secret" not in server.request("GET", f"/api/games/{game['id']}", token).text
    assert server.get(f"/bots/{name}")["record"]["played"] == 0


def test_the_games_of_a_list_come_a_page_at_a_time(server):
    number = server.admin("/tournaments", {"bots": ["random", "greedy"], "games": 34})["id"]
    server.finished_tournament(number)
    first = server.get(f"/games?tournament={number}")
    second = server.get(f"/games?tournament={number}&before={first['next_before']}")
    ids = [game["id"] for game in first["games"] + second["games"]]
    assert (ids, second["next_before"]) == (list(range(ids[0], ids[0] - 34, -1)), None)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/games/99999999", 404),
        (f"/games/{10**30}", 404),
        ("/games/x", 400),
        ("/tournaments/t99999", 404),
        ("/bots/%3Cscript%3E", 404),
        ("/assets/..%2Farena.db", 404),
        ("/static/..%2Fapp.py", 404),
    ],
)
def test_what_is_not_there_is_said_in_json_or_on_a_page(server, path, status):
    answer, page = server.request("GET", f"/api{path}"), server.request("GET", path)
    assert answer.status_code == page.status_code == status
    assert answer.json().keys() == {"code", "message"}
    assert "Back to the leaderboard" in page.text
    assert "<script>" not in page.text


def test_a_taken_name_cannot_be_registered(server):
    server.register(name := new_name())
    answer = server.request("POST", "/api/bots", json={"name": name.upper()})
    assert (answer.status_code, answer.json()["code"]) == (409, "name_taken")


def test_only_the_owner_submits_and_only_the_organiser_bans(server):
    owner, other = WireBot(server), WireBot(server)
    for token in (None, other.token):
        assert server.submit(owner.name, token, "").status_code == 401
        ban = server.request("POST", f"/api/admin/entrants/{owner.name}/ban", token)
        assert ban.status_code == 401
    owner.sync()


@pytest.mark.parametrize("headers", [FOREIGN, {"Host": "other.example"}])
def test_another_site_can_neither_run_code_nor_act_as_the_organiser(server, headers):
    for path in ("/api/runs", "/api/bots", "/api/admin/tournaments"):
        assert server.request("POST", path, SECRET, headers, json={}).status_code == 403


@pytest.mark.parametrize("path", ["/ws/bot", "/ws/play", "/ws/live"])
def test_another_site_cannot_open_a_socket(server, path):
    with pytest.raises(InvalidStatus, match="403"):
        server.cleanup.enter_context(open_socket(server, path, additional_headers=FOREIGN))


def test_a_monitor_may_ask_for_the_head_alone(server):
    answer = server.request("HEAD", "/api/health")
    assert (answer.status_code, answer.content) == (200, b"")


def test_pages_allow_only_the_servers_own_scripts(server):
    policy = server.request("GET", "/").headers["content-security-policy"]
    assert re.match(r"default-src 'none'; script-src 'self' 'sha256-[\w+/=]+';", policy)
    assert "frame-ancestors 'none'" in policy


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"games": "many"}, '"games" must be a whole number.'),
        ({"rounds": 5000}, '"rounds" must be at most 1,000.'),
        ({"bots": [3]}, '"bots" must be text.'),
        ({"colour": 1}, '"colour" is not something that this request takes.'),
        ([1], "The request's body must be a JSON object."),
    ],
)
def test_a_bad_field_is_explained_in_a_plain_sentence(server, body, message):
    assert server.as_organiser("/tournaments", body).json()["message"] == message
