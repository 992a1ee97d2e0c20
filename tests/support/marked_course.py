"""A hosted course with a rubric, for the tests of its markings."""

import csv
import json

from tests.support.bots import FIRST_LINE, write
from tests.support.hosting import Hosted
from tests.support.server import SECRET
from tests.support.waiting import wait_until

TOP = 'name = "ai"\nboxes = "2x3"\nmove-time = "60s"\nroster = "roster.csv"\nwithhold = []\n'
RUBRIC = """
[final]
games = 8
opening = 2
[[marks]]
title = "Against <random>"
opponent = "random"
games = 6
score = [0.1, 0.5]
points = 20
[[marks]]
title = "Report"
manual = true
points = 10
"""
STANDING = '[[marks]]\ntitle = "Standing"\nfinal = true\npoints = 10\n'
ROSTER = """team,name,id,email
red,Ann <b>Ng</b>,007,ann@example.org
red,Bo Ek,008,
blue,Cy Oh,009,
grey,Di Fox,010,
"""
STRONG = "from bots.chain_analysis import calculate_move\n"
CRASHING = "def calculate_move(gamestate):\n    print('my own print')\n    raise KeyError\n"


class MarkedCourse(Hosted):
    def __init__(self, folder, rubric=RUBRIC, *options):
        super().__init__(folder, "course.toml", *options, places_uploads=False)
        write(folder / "roster.csv", ROSTER)
        self.file = folder / "course.toml"
        write(self.file, TOP + rubric)

    def keys(self, part="token"):
        """Each team's and each student's token or url, by the team's name or the person's id."""
        teams = self.admin("/invites", {})["teams"]
        people = {each["id"]: each[part] for team in teams for each in team["members"]}
        return people | {team["name"]: team[part] for team in teams}

    def staff(self, role):
        return self.admin("/staff", {"address": f"{role}@example.org", "role": role})["token"]

    def ask(self, token, path, body=None):
        return self.request("GET" if body is None else "POST", f"/api{path}", token, json=body)

    def hand_in(self, team, source=FIRST_LINE):
        return self.submit(team, self.token(team), source).json()["version"]

    def grade(self, *words):
        return json.loads(self.arena("grade", *words, "--json").stdout)

    def mark(self, **body):
        """Mark on the server, and return the marking."""
        self.admin("/marking", body)
        wait_until(lambda: self.admin("/marking")["progress"]["state"] != "running")
        progress = self.admin("/marking")["progress"]
        assert progress["state"] == "finished", progress
        return self.admin(f"/marks?marking={progress['marking']}")

    def adjust(self, who, points, **more):
        return self.as_organiser(
            "/adjustments", {"who": who, "points": points, "reason": "R"} | more
        )

    def sheet(self, path="marks.csv"):
        text = self.request("GET", f"/api/admin/{path}", SECRET).content.decode("utf-8-sig")
        return {row["id"]: row for row in csv.DictReader(text.splitlines())}


def teams_of(marks):
    return {team["name"]: team for team in marks["teams"]}


def said(changes):
    return {each["team"]: each["text"] for each in changes}
