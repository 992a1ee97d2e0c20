"""The short game of an upload's check, and what a team is told about its versions."""

import pytest

from tests.support.bots import FIRST_LINE, write
from tests.support.command import run_arena
from tests.support.hand_ins import zipped
from tests.support.needs import needs_sandbox
from tests.support.versions import kept
from tests.support.wire_bot import new_name

pytestmark = needs_sandbox

CRASHES = "def calculate_move(g):\n    print('about to')\n    return 1 / 0\n"


class Team:
    def __init__(self, server):
        self.server, self.name = server, new_name()
        self.token = server.register(self.name)

    def ask(self, path, body=None):
        method = "GET" if body is None else "POST"
        return self.server.request(method, f"/api/bots/{self.name}{path}", self.token, json=body)

    def submit(self, content, **query):
        path = f"/api/bots/{self.name}/source"
        return self.server.request("PUT", path, self.token, content=content, params=query).json()

    def playing(self):
        return [each["id"] for each in self.ask("/entry").json()["uploads"] if each["plays"]]


@pytest.fixture
def team(server):
    yield (team := Team(server))
    server.admin(f"/entrants/{team.name}/ban", {})


def test_a_bot_that_crashes_replaces_a_working_one_only_if_the_team_insists(server, team):
    working, crashing = team.submit(FIRST_LINE), team.submit(CRASHES)
    assert (working["fault"], working["moves"] > 0) == (None, True)
    assert (crashing["status"], crashing["moves"], crashing["line"]) == ("passed", 0, 3)
    assert (crashing["playing"], team.playing()) == (working["version"], [working["id"]])
    game = team.ask(f"/uploads/{crashing['id']}/game").json()
    assert "ZeroDivisionError" in game["error"] and "about to" in str(game["replay"]["output"])
    assert Team(server).ask(f"/uploads/{crashing['id']}/game").status_code == 404
    team.ask("/entry", {"version": crashing["version"]})
    assert team.playing() == [crashing["id"]]


def test_arena_submit_keeps_the_working_entry_and_can_insist(server, team, tmp_path):
    team.submit(FIRST_LINE)
    command = "submit", write(tmp_path / "new.py", CRASHES), server.url, "--token", team.token
    said = run_arena(*command, cwd=tmp_path, env=server.environment, status=1).stdout
    assert "ZeroDivisionError" in said and "add --insist" in said
    run_arena(*command, "--insist", "--note", "a\nrisk", cwd=tmp_path, env=server.environment)
    last = team.ask("/entry").json()["uploads"][0]
    assert (last["plays"], last["file_name"], last["note"]) == (True, "new.py", "a risk")


def test_arena_submit_hands_in_a_stored_version(server, team, tmp_path):
    version = kept(str(write(tmp_path / "new.py")), tmp_path / "arena.db")
    write(tmp_path / "new.py", CRASHES)
    command = "submit", "new.py@previous", server.url, "--token", team.token
    run_arena(*command, cwd=tmp_path, env=server.environment)
    assert team.ask("/entry").json()["version"] == version


@pytest.mark.parametrize("has_entry", [False, True])
def test_a_bot_that_thinks_for_long_is_stopped_and_entered(team, has_entry):
    if has_entry:
        team.submit(FIRST_LINE)
    slow = team.submit("def calculate_move(g):\n    __import__('time').sleep(50)\n")
    assert (slow["plays"], slow["moves"], slow["fault"]) == (True, 0, None)
    outcome = team.ask(f"/uploads/{slow['id']}/game").json()["replay"]["outcome"]
    assert outcome == "The check ends here."


def test_only_a_forfeit_on_the_real_clock_counts(team):
    left = "g['ResponseDeadline'] - __import__('time').time() * 1000"
    move = "findLegalMoves(g['Grid'])[0]"
    cautious = team.submit(f"def calculate_move(g):\n    assert {left} > 1000\n    return {move}")
    assert (cautious["fault"], cautious["moves"] > 0) == (None, True)
    pause = "__import__('time').sleep(0.5)"
    slow = team.submit(f"def calculate_move(g):\n    {pause}\n    return 1 / 0")
    assert ("ZeroDivisionError" in slow["fault"], team.playing()) == (True, [cautious["id"]])


def test_a_build_shows_its_log_each_time_and_only_one_of_two_equal_zips_plays(team):
    archive = zipped({"bot.py": FIRST_LINE, "bot.toml": 'build = "echo warning: unused"\n'})
    receipts = [team.submit(archive), team.submit(archive)]
    assert [each["build_log"] for each in receipts] == ["warning: unused"] * 2
    assert team.playing() == [receipts[1]["id"]]


def test_an_upload_after_the_final_says_which_version_played_that(server, team):
    first = team.submit(FIRST_LINE)
    server.ladder_row(team.name, played=1)
    assert team.ask("/entry").json()["ratings"][first["version"]]["played"] >= 1
    (other := Team(server)).submit(FIRST_LINE)
    final = server.finished_tournament(server.admin("/final", {})["id"])["id"]
    server.admin(f"/entrants/{other.name}/ban", {})
    assert team.ask(f"/uploads/{first['id']}").json()["too_late"] is None
    later = team.submit(FIRST_LINE + "# later\n")
    assert later["too_late"] == f"The final ({final}) used version {first['version']}."
