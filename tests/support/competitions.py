"""What the tests of a competition's rules need in place of a server."""

from datetime import UTC, datetime

from arena.common.clock import Clock
from arena.competition.milestones import Milestone
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.registry import Wanted, open_competitions
from arena.competition.settings import CompetitionSettings
from arena.games import find_game
from arena.records.record import GameRecord
from arena.storage.rows import HostedGame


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


def rated_game(number, *players, winner):
    """A record that repeats no other, of two players that are each a name and a version."""
    return GameRecord(
        format=1,
        id=number,
        settings={},
        players=[{"name": name, "version": version} for name, version in players],
        moves=[{"seat": 0, "move": number}],
        result={"scores": (0, 0), "winner": winner, "reason": "completed"},
    )


def add_pairs(store, competition, own, opponent, wins=0, losses=0):
    """Store so many pairs of ladder games of which the first player won both, and lost both."""
    results = [(seat, seat ^ is_lost) for is_lost in [0] * wins + [1] * losses for seat in (0, 1)]
    games = [
        rated_game(number, *(own, (opponent, "h"))[:: -1 if seat else 1], winner=winner)
        for number, (seat, winner) in zip(
            store.games.reserve_ids(len(results)), results, strict=True
        )
    ]
    store.games.add_hosted([HostedGame(each, competition.id, competition.ladder) for each in games])
