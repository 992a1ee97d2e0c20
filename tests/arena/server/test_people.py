"""People's own keys, staff's roles and self-made teams, on a server with three competitions."""

import json
import re
from functools import partial

import pytest

from arena.competition.entries.download import handed_in
from arena.competition.registry import find_served
from arena.storage.store import Store
from arena.web.app import describe_api
from tests.support.bots import FIRST_LINE, write
from tests.support.campus import Campus
from tests.support.command import refusal
from tests.support.needs import needs_sandbox
from tests.support.server import SECRET
from tests.support.waiting import wait_until
from tests.support.wire_bot import WireBot


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    with Campus(tmp_path_factory.mktemp("campus")) as campus:
        yield campus


def status(campus, token, path, body=None, at="ai"):
    return campus.ask(token, path, body, at).status_code


@needs_sandbox
def test_an_upload_names_who_sent_it(campus):
    keys = campus.keys()
    for sender in ("Ann", "red"):
        assert campus.submit("red", keys[sender], FIRST_LINE).status_code == 200
    uploads = campus.ask(keys["Bo"], "/bots/red/entry").json()["uploads"]
    assert [each["sender"] for each in uploads] == [None, "Ann"]
    assert status(campus, keys["Cy"], "/bots/red/source") == 401


@needs_sandbox
def test_an_upload_is_refused_if_its_sender_is_shut_out_while_it_is_on_its_way(campus):
    keys = campus.keys()

    def slowly():
        yield FIRST_LINE.encode()
        wait_until(lambda: "of blue" in campus.ask(SECRET, "/admin/final", {}).text)
        campus.ask(SECRET, "/admin/people/009/reset", {})
        yield b"# the rest"

    assert campus.submit("blue", keys["Cy"], slowly()).status_code == 401
    assert campus.ask(keys["blue"], "/bots/blue/entry").json()["uploads"] == []


def test_a_reset_of_one_person_locks_no_teammate_out(campus):
    keys = campus.keys()
    ann, bo = (WireBot(campus, "red", token=keys[name]) for name in ("Ann", "Bo"))
    new = json.loads(campus.arena("admin", "reset", "7", "--competition", "ai", "--json"))
    assert ann.receive()["code"] == "bad_token"
    assert status(campus, keys["Ann"], "/me") == 401
    for token in (new["token"], new["url"].partition("token=")[2], keys["Bo"], keys["red"]):
        assert campus.ask(token, "/me").json()["name"] == "red"
    bo.play("random")


def test_a_person_makes_revokes_and_replaces_their_own_keys(campus):
    keys = campus.keys()
    laptop = campus.ask(keys["Cy"], "/me/keys", {"label": "laptop"}).json()["token"]
    listed = {each["kind"]: each for each in campus.ask(laptop, "/me/keys").json()["keys"]}
    assert (listed["own"]["label"], listed["own"]["is_in_use"]) == ("laptop", True)
    revoke = f"/me/keys/{listed['invitation']['id']}/revoke"
    assert [status(campus, each, revoke, {}) for each in (keys["Ann"], laptop)] == [404, 200]
    assert status(campus, keys["Cy"], "/me") == 401
    new = campus.ask(laptop, "/me/keys", {"replace": True}).json()["token"]
    assert [status(campus, each, "/me") for each in (laptop, new, keys["blue"])] == [401, 200, 200]
    assert status(campus, keys["blue"], "/me/keys", {}) == 403


def test_a_banned_person_keeps_no_way_into_their_team(campus):
    keys = campus.keys()
    assert (
        campus.arena("admin", "ban", "ann@x.example", "--competition", "ai") == "Ann is banned.\n"
    )
    found = [status(campus, keys[each], "/bots/red/entry") for each in ("Ann", "red", "Bo")]
    assert found == [403, 401, 200]
    campus.arena("admin", "unban", "ann@x.example", "--competition", "ai")
    assert status(campus, keys["Ann"], "/bots/red/entry") == 200


def test_two_courses_teams_called_red_are_apart_even_with_the_same_address(campus):
    here, there = campus.keys(), campus.keys("ml")
    for name in ("red", "Ann"):
        assert status(campus, there[name], "/bots/red/entry") == 401
        assert status(campus, here[name], "/bots/red/entry", at="ml") == 401
    campus.arena("admin", "ban", "red", "--competition", "ml")
    assert (status(campus, here["red"], "/me"), status(campus, there["red"], "/me", at="ml")) == (
        200,
        403,
    )
    campus.arena("admin", "unban", "red", "--competition", "ml")
    campus.arena("admin", "reset", "red", "--competition", "ml")
    assert (status(campus, here["Ann"], "/me"), status(campus, there["Ann"], "/me", at="ml")) == (
        200,
        401,
    )


def test_an_open_competition_knows_nothing_of_the_course_beside_it(campus):
    token = campus.ask(None, "/bots", {"name": "red"}, "open").json()["token"]
    assert set(campus.keys("open")) == {"red"}
    for each in (token, campus.keys("open")["red"]):
        assert (status(campus, each, "/me", at="open"), status(campus, each, "/me")) == (200, 401)
    assert len(campus.ask(SECRET, "/admin/entrants", at="open").json()["entrants"]) == 1


def test_a_change_needs_the_competition_where_there_are_several(campus):
    said = refusal("admin", "ban", "red", cwd=campus.folder, env=campus.environment)
    assert "hosts ai, ml, open. Say which with --competition" in said
    assert "banned" not in campus.arena("admin", "list")


def staff_routes():
    for path, methods in describe_api()["paths"].items():
        if path.startswith(("/api/admin", "/metrics")):
            for method, route in methods.items():
                yield method.upper(), re.sub(r"{\w+}", "0", path), route.get("x-right")


def test_every_staff_route_refuses_whoever_lacks_its_right(campus):
    assistant, teacher = campus.staff("assistant"), campus.staff("teacher")
    strangers = None, campus.keys()["Bo"], campus.keys()["red"], campus.staff("teacher", "ml")
    routes = list(staff_routes())
    assert len(routes) > 30
    for method, path, right in routes:
        lacking = {"read": [], "mark": [], "manage": [assistant]}.get(right, [assistant, teacher])
        for token, expected in (*((t, 401) for t in strangers), *((t, 403) for t in lacking)):
            assert campus.request(method, path, token).status_code == expected, path
        # A gradebook is sent only to be filled in and given back.
        assert right != "read" or method == "GET" or path.endswith("/gradebook"), path
        if right == "read":
            assert campus.request(method, path, assistant).status_code not in (401, 403), path


def test_the_log_names_who_did_what_and_staff_read_only_their_own_competitions(campus):
    arguments = "tess@x.example", "--role", "Teacher", "--name", "Tess", "--competition", "ai"
    tess = json.loads(campus.arena("admin", "staff", *arguments, "--json"))
    assert tess["url"].startswith(f"{campus.url}/c/ai/admin#token=")
    campus.keys("ml")
    assert status(campus, tess["token"], "/admin/entrants/blue/unban", {}) == 200
    log = campus.ask(tess["token"], "/admin/actions").json()["actions"]
    assert [each["by"] for each in log[:2]] == ["Tess", "the organiser"]
    assert {each["competition"] for each in log} == {"ai"}
    assert "  Tess  ai  " in campus.arena("admin", "log", "--last", 1)
    assert "teacher  tess@x.example  Tess" in campus.arena("admin", "staff")
    assert tess["token"] not in campus.ask(SECRET, "/admin/invites", {}).text


def test_a_teacher_manages_assistants_but_gets_no_other_teachers_key(campus):
    teacher = campus.staff("teacher")

    def appoint(address, role):
        return campus.ask(teacher, "/admin/staff", {"address": address, "role": role})

    token = appoint("al@x.example", "assistant").json()["token"]
    assert campus.ask(token, "/admin/me").json()["rights"] == ["read", "mark"]
    assert appoint("al@x.example", "none").status_code == 200
    assert (status(campus, token, "/admin/me"), status(campus, token, "/me")) == (401, 401)
    assert appoint("al@x.example", "teacher").json()["token"] != token
    assert {appoint("al@x.example", role).status_code for role in ("teacher", "none")} == {403}
    assert status(campus, teacher, "/admin/people/al@x.example/reset", {}) == 403
    assert "Withdraw them first" in appoint("ann@x.example", "assistant").text
    assert "not an e-mail address" in appoint("al", "assistant").text


def test_students_make_join_and_leave_a_team_and_leaving_ends_access_at_once(campus):
    di, ed, flo = (campus.keys()[name] for name in ("Di", "Ed", "Flo"))
    assert campus.ask(di, "/me").json()["name"] is None
    code = campus.ask(di, "/me/team", {"name": "owls"}).json()["code"]
    assert campus.ask(ed, "/me/team/join", {"code": code}).json()["members"] == ["Di", "Ed"]
    assert "owls is full" in campus.ask(flo, "/me/team/join", {"code": code}).text
    shared = campus.keys()["owls"]
    bots = [WireBot(campus, "owls", token=token) for token in (ed, shared)]
    assert campus.ask(ed, "/me/team/leave", {}).json()["name"] is None
    assert [bot.receive()["code"] for bot in bots] == ["bad_token"] * 2
    found = [status(campus, each, "/bots/owls/entry") for each in (ed, shared, di)]
    assert found == [401, 401, 200]
    assert campus.ask(ed, "/me/team/join", {"code": code}).json()["code"] == "bad_join_code"
    here = {"cwd": campus.folder, "env": campus.environment}
    bot = write(campus.folder / "mine.py", FIRST_LINE)
    assert "You are in no team" in refusal("submit", bot, campus.url, "--token", ed, **here)


def test_teams_are_fixed_without_team_size_and_after_the_first_deadline(campus, tmp_path):
    assert (
        "the staff choose" in campus.ask(campus.keys("ml")["Ann"], "/me/team/leave", {}, "ml").text
    )
    with Campus(tmp_path, deadline="2020-01-01T12:00:00Z") as late:
        di = late.keys()["Di"]
        assert late.ask(di, "/me/team").json()["may_change"] is False
        assert "first deadline has passed" in late.ask(di, "/me/team", {"name": "owls"}).text

        def extend(person, until="2099-01-01T12:00:00Z"):
            late.admin("/deadlines", {"subject": person, "until": until})

        extend("010")
        code = late.ask(di, "/me/team", {"name": "owls"}).json()["code"]
        extend("010", "0")
        extend("011")
        joining = late.ask(late.keys()["Ed"], "/me/team/join", {"code": code})
        assert "deadline of owls has passed" in joining.text

        moved = {"person": "008", "team": "blue"}
        assert "--since" in late.admin("/move", moved)["notes"][0]
        late.arena("admin", "move", "008", "blue", "--since", "main", "--competition", "ai")
    with Store(tmp_path / "arena.db") as store:
        settings = find_served(store, "ai").settings
        teams = {each.team: each for each in handed_in(store, settings, settings.milestone(None))}
    assert [each.name for each in teams["blue"].members] == ["Bo", "Cy"]


@needs_sandbox
def test_a_running_server_follows_a_teams_new_name_also_in_a_tournament(tmp_path):
    with Campus(tmp_path, places_uploads=True) as campus:
        cy = campus.keys()["Cy"]
        version = campus.submit("blue", cy, FIRST_LINE).json()["version"]
        played = campus.ladder_row("blue", played=1)["played"]
        number = campus.admin("/tournaments", {"bots": ["blue", "random"], "games": 1000})["id"]
        rename = "/admin/entrants/blue/rename", {"name": "navy"}
        bot = WireBot(campus, "blue", token=cy)
        campus.ask(None, "/bots", {"name": "away"}, "open")
        other = campus.ask(SECRET, "/admin/tournaments", {"bots": ["away", "random"]}, "open")
        refused = campus.ask(SECRET, "/admin/entrants/away/rename", {"name": "here"}, "open")
        assert f"away is connected to {other.json()['id']}" in refused.text
        assert status(campus, SECRET, *rename) == 200

        def latest():
            return campus.get(f"/games?tournament={number}")["games"][:1]

        for _ in range(3):  # the first may have been in play
            wait_until(partial(lambda before: latest() != before, latest()))
        assert latest()[0]["reason"] == "completed"
        campus.admin(f"/tournaments/{number}/stop", {})
        assert "blue is now navy" in bot.receive()["message"]
        assert bot.again().answer["name"] == "navy"
        assert campus.ladder_row("navy", played=played)["version"] == version
        assert "blue" not in [row["name"] for row in campus.get("/leaderboard")["standings"]]
        assert campus.ask(cy, "/bots/navy/source").text == FIRST_LINE
