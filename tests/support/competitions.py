"""What the tests of a competition's rules need in place of a server."""

from datetime import UTC, datetime

from arena.common.clock import Clock
from arena.competition.milestones import Milestone
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.registry import Wanted, open_competitions
from arena.competition.settings import CompetitionSettings
from arena.games import find_game


class FakeClock(Clock):
    def __init__(self):
        self.now = 0.0

    def seconds(self):
        return self.now

    def utc(self):
        return datetime.fromtimestamp(int(self.now), UTC)


def settings_for(boxes=None, move_ms=1000, game="dots", name=None, deadline=None, **more):
    chosen = find_game(game)
    own = chosen.settings_from_options({"boxes": boxes}) if boxes else chosen.check_settings({})
    more.setdefault("milestones", (Milestone(deadline=deadline),))
    return CompetitionSettings(
        name=name or game, game=chosen, boards=(own | {"move_ms": move_ms},), **more
    )


def open_competition(store, settings):
    """As `arena serve` does with no file."""
    return open_competitions(store, [Wanted(settings)])[0]


def add_teams(store, competition, *names):
    """Register these names in the competition with this id, unless it has them."""
    change = Change(Directory(store.people.load(competition)), FakeClock().timestamp())
    for name in names:
        if not change.team_named(name):
            change.add_team(name, "registered")
    store.people.save(competition, change.difference())
