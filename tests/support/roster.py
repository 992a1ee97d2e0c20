"""A served course whose roster changes, for the tests of loading, moving and erasing."""

from tests.support.bots import FIRST_LINE, write
from tests.support.hosting import Hosted
from tests.support.server import SECRET

COURSE = """
name = "ai"
boxes = "1x1"
move-time = "60s"
roster = "roster.csv"
deadline = 2099-01-01T00:00:00Z
[[marks]]
title = "Plays"
opponent = "random"
games = 2
score = 0
points = 10
"""


def sheet(*rows):
    return "\n".join(["team,name,id,email", *rows, ""])


class Course(Hosted):
    def __init__(self, folder, rows, *options, places_uploads=False):
        super().__init__(folder, "course.toml", *options, places_uploads=places_uploads)
        write(folder / "course.toml", COURSE)
        self.save(*rows)

    def save(self, *rows):
        """Write the competition's own roster."""
        write(self.folder / "roster.csv", sheet(*rows))

    def load(self, *rows, **query):
        """Send a roster as the page does, and return the answer."""
        return self.request("PUT", "/api/admin/roster", SECRET, content=sheet(*rows), params=query)

    def teams(self):
        entrants = self.admin("/entrants")["entrants"]
        return {each["name"]: sorted(m["name"] for m in each["members"]) for each in entrants}

    def invited(self):
        """Each student's key, by their name."""
        teams = self.admin("/invites", {})["teams"]
        return {member["name"]: member["token"] for team in teams for member in team["members"]}

    def hand_in(self, team, key, mark=""):
        answer = self.submit(team, key, f"{FIRST_LINE}# {mark}\n")
        assert answer.is_success, answer.text
        return answer.json()

    def entry(self, team, key):
        return self.request("GET", f"/api/bots/{team}/entry", key)
