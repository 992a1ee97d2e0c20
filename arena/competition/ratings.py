"""A ladder's ratings, fitted to its games in the store."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from arena.competition.clock import Clock
from arena.games.base import Game
from arena.ratings import Meeting, Prior, fit_ratings
from arena.score import Score
from arena.storage.store import Store

NEWCOMER = Prior(1000.0, 600.0)
"""Of every new version: wide, so that a few games can carry it anywhere."""
PROVISIONAL_GAMES = 10
MAX_EARLIER_VERSIONS = 300
"""Replaced versions that stay in the fit, whose cost is cubic in its players."""
_HISTORY_GROWTH = 1.05


class Standing(NamedTuple):
    """A version's rating on a ladder, with its 95% interval and the results behind it."""

    name: str
    version: str
    rating: float
    low: float
    high: float
    score: Score

    @property
    def deviation(self) -> float:
        return (self.high - self.low) / 4

    @property
    def is_provisional(self) -> bool:
        """A house bot's rating is fixed, and so never is."""
        return self.deviation > 0 and self.score.played < PROVISIONAL_GAMES


class Leaderboard:
    """A ladder's latest standings."""

    def __init__(self) -> None:
        self.standings: dict[str, Standing] = {}
        """By name, best first."""
        self.as_of = float("-inf")
        """Every game that was committed before this time is in the standings."""
        self._last_known: dict[str, float] = {}

    def update(self, standings: dict[str, Standing], as_of: float) -> None:
        self.standings, self.as_of = standings, as_of
        self._last_known |= {name: each.rating for name, each in standings.items()}

    def standing(self, name: str, version: str) -> Standing:
        """A version that is not rated yet is paired from where the one before it stood."""
        known = self.standings.get(name)
        if known and known.version == version:
            return known
        rating, spread = self._last_known.get(name, NEWCOMER.mean), 2 * NEWCOMER.deviation
        return Standing(name, version, rating, rating - spread, rating + spread, Score())


def anchors(game: Game) -> dict[str, float]:
    """The house bots' fixed ratings, by name."""
    return {name: float(bot.rating) for name, bot in game.house_bots.items()}


def rate(
    store: Store, ladder: int, fixed: Mapping[str, float], entries: Mapping[str, str], clock: Clock
) -> dict[str, Standing]:
    """The anchors, and each team's entry if it has played, best first. Extends the history."""

    def player(name: str, version: str | None) -> str:
        return name if name in fixed else f"{name} {version or ''}"

    meetings, last_game = [], Counter[str]()
    scores: dict[str, Score] = defaultdict(Score)
    for *seats, winner, games, distinct, last in store.ladders.results(ladder):
        first, second = player(*seats[:2]), player(*seats[2:])
        points = 0.5 if winner is None else 1.0 - winner
        meetings.append(Meeting(first, second, points, games, distinct))
        for each, own in ((first, points), (second, 1 - points)):
            scores[each].add(own, games)
            last_game[each] = max(last_game[each], last)

    shown = {player(*entry): entry for entry in (*entries.items(), *((n, "") for n in fixed))}
    earlier = [each for each, _ in last_game.most_common() if each not in shown]
    kept = {*shown, *earlier[:MAX_EARLIER_VERSIONS]}
    ratings = fit_ratings(
        (each for each in meetings if each.first in kept and each.second in kept),
        shown.keys() & scores.keys(),
        prior=NEWCOMER,
        anchors=fixed,
    )
    standings = []
    for key in filter(ratings.__contains__, shown):
        rating = ratings[key]
        elo, low, high = (round(each, 1) for each in (rating.elo, rating.low, rating.high))
        standings.append(Standing(*shown[key], elo, low, high, scores[key]))
    _extend_history(store, ladder, [each for each in standings if each.name not in fixed], clock)
    return {each.name: each for each in sorted(standings, key=lambda s: (-s.rating, s.name))}


def _extend_history(store: Store, ladder: int, standings: list[Standing], clock: Clock) -> None:
    """At ever wider steps, so that a version with a million games has a few hundred points."""
    noted, now = store.ladders.games_at_last_point(ladder), clock.timestamp()
    points = [
        {"name": name, "version": version, "games": score.played, "at": now}
        | {"rating": rating, "low": low, "high": high}
        for name, version, rating, low, high, score in standings
        if score.played > noted.get((name, version), 0) * _HISTORY_GROWTH
    ]
    if points:
        store.ladders.add_points(ladder, points)
