"""A server with a course of two milestones, whose deadlines a test sets by restarting it."""

from datetime import UTC, datetime, timedelta

from tests.support.bots import FIRST_LINE, write
from tests.support.hosting import Hosted
from tests.support.stores import execute

COURSE = """
name = "ai"
title = "AI"
timezone = "UTC"
boxes = "1x1"
move-time = "60s"
roster = "roster.csv"

[final]
games = 2

[[milestones]]
name = "m1"
title = "A <first> bot"
deadline = {m1}
late = {{ days = 3, percent-per-day = 10 }}

[[milestones.marks]]
title = "Plays"
opponent = "random"
games = 2
score = 0
points = 20

[[milestones]]
name = "m2"
opens = {opens}
deadline = {m2}

[[milestones.marks]]
title = "Plays again"
opponent = "random"
games = 2
score = 0
points = 50
"""
ROSTER = "team,name,id,email\nred,Ann,7,ann@example.org\nred,Bo,8,\nblue,Cy,9,\ngrey,Di,10,\n"


def code(number):
    return f"{FIRST_LINE}NUMBER = {number}\n"


class Term(Hosted):
    """Times are days from its start. At first m1 is in its second late day, and m2 is not open."""

    def __init__(self, folder, **variables):
        super().__init__(folder, "course.toml", places_uploads=False, **variables)
        self.began = datetime.now(UTC).replace(microsecond=0)
        write(folder / "roster.csv", ROSTER)
        self.write_file()

    def day(self, number):
        return self.began + timedelta(days=number)

    def write_file(self, m1=-1.5, opens=5, m2=9):
        days = {"m1": m1, "opens": opens, "m2": m2}
        times = {key: self.day(each).isoformat() for key, each in days.items()}
        write(self.folder / "course.toml", COURSE.format(**times))

    def restart(self, **days):
        self.stop()
        self.write_file(**days)
        self.start()

    def hand_in(self, team, number):
        return self.submit(team, self.token(team), code(number)).json()

    def hand_in_early(self, *teams):
        """Return the versions of an upload for each team, which came before m1's deadline."""
        versions = [self.hand_in(team, f"'{team}'")["version"] for team in teams]
        self.stop()
        early = self.day(-2).isoformat()
        execute(self.folder / "arena.db", f"UPDATE versions SET entered_at = '{early}'")
        self.start()
        return versions

    def counts(self, team):
        """Return the version and penalty of each milestone's entry."""
        entries = (m["entry"] for m in self.admin(f"/entrants/{team}/entry")["milestones"])
        return [each and (each["version"], each["penalty"]) for each in entries]
