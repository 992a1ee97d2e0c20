"""What the tests of a competition's rules need in place of a server."""

from datetime import UTC, datetime

from arena.competition.clock import Clock
from arena.competition.settings import CompetitionSettings
from arena.games import find_game


class FakeClock(Clock):
    def __init__(self):
        self.now = 0.0

    def seconds(self):
        return self.now

    def timestamp(self):
        return datetime.fromtimestamp(self.now, UTC).isoformat(timespec="seconds")


def settings_for(boxes=None, move_ms=1000, game="dots"):
    chosen = find_game(game)
    own = chosen.settings_from_options({"boxes": boxes}) if boxes else chosen.check_settings({})
    return CompetitionSettings(game, chosen, (own | {"move_ms": move_ms},))
