"""Uploads whose builds never end, on a server with room for two at once."""

import pytest

from tests.support.bots import FIRST_LINE
from tests.support.hand_ins import zipped
from tests.support.hosting import QUICK_GAMES, Hosted
from tests.support.needs import needs_sandbox
from tests.support.waiting import wait_until

pytestmark = needs_sandbox


class Server(Hosted):
    def __init__(self, folder):
        super().__init__(folder, *QUICK_GAMES, "--concurrency", 2, places_uploads=False)
        self.tokens = {}

    def send(self, team, build, number=0):
        if team not in self.tokens:
            self.tokens[team] = self.register(team)
        files = {"bot.py": f"{FIRST_LINE}print({number})", "bot.toml": f'build = "{build}"'}
        path = f"/api/bots/{team}/source?wait=false"
        return self.request("PUT", path, self.tokens[team], content=zipped(files)).json()["id"]

    def statuses(self, team):
        uploads = self.request("GET", f"/api/bots/{team}/entry", self.tokens[team]).json()[
            "uploads"
        ]
        return [each["status"] for each in reversed(uploads)]

    def is_building(self):
        return self.is_running("sleep 600")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def test_endless_builds_hold_up_no_other_team_and_once_banned_not_the_final(server):
    for team in ("slow", "slower"):
        for number in range(3):
            server.send(team, "sleep 600", number)
        wait_until(lambda team=team: server.statuses(team) == ["queued", "queued", "checking"])
    for team in ("third", "fourth"):
        server.send(team, "true")
    wait_until(lambda: server.statuses("third") == server.statuses("fourth") == ["passed"])

    for team in ("slow", "slower"):
        server.admin(f"/entrants/{team}/ban", {})
    final = server.finished_tournament(server.admin("/final", {})["id"])
    assert {row["name"] for row in final["standings"]} == {"third", "fourth"}
    wait_until(lambda: not server.is_building())
    server.admin("/entrants/slow/unban", {})
    wait_until(lambda: server.statuses("slow") == ["queued", "queued", "checking"])


def test_an_older_upload_is_checked_only_if_the_newer_ones_fail_or_are_cancelled(server):
    server.send("ada", "sleep 600", 1)
    server.send("ada", "true")
    wait_until(lambda: server.statuses("ada") == ["skipped", "passed"])

    server.send("ada", "sleep 600", 2)
    server.send("ada", "false")
    wait_until(
        lambda: server.statuses("ada")[2:] == ["checking", "failed"] and server.is_building()
    )
    [job] = [each for each in server.admin("/queue")["jobs"] if "upload 3" in each["title"]]
    assert f"Job {job['id']} has run for" in server.arena("admin", "queue").stdout
    assert "Check of upload 3 of ada" in server.arena("admin", "cancel", job["id"]).stdout
    wait_until(lambda: server.statuses("ada")[2] == "failed" and not server.is_building())
    receipt = server.request("GET", "/api/bots/ada/uploads/3", server.tokens["ada"]).json()
    assert receipt["message"].startswith("The organiser cancelled")
    assert "It may have ended" in server.arena("admin", "cancel", job["id"], status=2).stderr


def test_a_cancelled_check_of_the_last_upload_can_be_made_again(server):
    server.send("ada", "sleep 600")
    wait_until(server.is_building)
    [job] = server.admin("/queue")["jobs"]
    server.admin(f"/jobs/{job['id']}/cancel", {})
    wait_until(lambda: server.statuses("ada") == ["failed"])
    server.arena("admin", "recheck", "ada")
    wait_until(lambda: server.statuses("ada") == ["checking"])
