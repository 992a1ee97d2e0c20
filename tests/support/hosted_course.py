"""A real server with a course and an open competition."""

from datetime import UTC, datetime, timedelta

from tests.support.bots import FIRST_LINE, write
from tests.support.hosting import Hosted

COURSE = """
name = "ai"
title = "AI <coursework>"
boxes = ["1x1", "2x1"]
move-time = "60s"
roster = "roster.csv"
deadline = {deadline}
entries = "uploads"
max-upload = "1MB"
withhold = ["master"]
[final]
games = 4
"""
ROSTER = """Team;Name;ID;Email
red;Ann Secret;007;ann@example.org
red;=Bo;008;
blue;Cy;009;
grey;Di;010;
"""


class Course(Hosted):
    def __init__(self, folder, places_uploads=False):
        super().__init__(folder, "course.toml", "open.toml", places_uploads=places_uploads)
        write(folder / "roster.csv", ROSTER)
        write(folder / "open.toml", 'name = "open"\nboxes = "2x2"\nmove-time = "60s"')
        self.set_deadline(hours=1)

    def set_deadline(self, hours):
        deadline = (datetime.now(UTC) + timedelta(hours=hours)).isoformat(timespec="seconds")
        write(self.folder / "course.toml", COURSE.format(deadline=deadline))

    def restart(self):
        self.kill()
        self.start()

    def arena(self, *arguments, **options):
        if arguments[0] == "admin":
            arguments = *arguments, "--competition", "ai"
        return super().arena(*arguments, **options).stdout

    @property
    def tokens(self):
        return {team["name"]: team["token"] for team in self.admin("/invites", {})["teams"]}

    def entry(self, team):
        return self.request("GET", f"/api/bots/{team}/entry", self.tokens[team]).json()

    def hand_in(self, team, number):
        return self.submit(team, self.tokens[team], f"{FIRST_LINE}print({number}, 'private')\n")
