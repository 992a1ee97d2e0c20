"""The ladder's ratings, from the rated games in the store. This runs in a worker process."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from arena.games import find_game
from arena.ratings import Meeting, Prior, fit_ratings
from arena.records.record import timestamp
from arena.records.store import Store
from arena.server.house import anchors

NEWCOMER = Prior(1000.0, 600.0)
"""Of every new version: wide, so that a few games can carry it anywhere."""
MAX_EARLIER_VERSIONS = 300
"""Replaced versions that stay in the fit, whose cost is cubic in its players."""
_HISTORY_GROWTH = 1.05

_RESULTS = """
SELECT name0, coalesce(version0, ''), name1, coalesce(version1, ''), winner,
    count(*), count(DISTINCT fingerprint), max(games.id)
FROM hosted_seats INDEXED BY rated_games JOIN games USING (id)
WHERE rated AND seat = 0 AND game = ? AND (forfeit0 IS NULL OR forfeit1 IS NULL)
GROUP BY 1, 2, 3, 4, 5
"""


class Standing(NamedTuple):
    name: str
    version: str
    rating: float = NEWCOMER.mean
    low: float = NEWCOMER.mean - 2 * NEWCOMER.deviation
    high: float = NEWCOMER.mean + 2 * NEWCOMER.deviation
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def deviation(self) -> float:
        return (self.high - self.low) / 4


def rate(store: Store, game: str, versions: Mapping[str, str]) -> dict[str, Standing]:
    """The house bots, and each entrant's given version if it has played. Extends the history."""
    fixed = anchors(find_game(game))

    def player(name: str, version: str) -> str:
        return name if name in fixed else f"{name} {version}"

    meetings, last_game = [], Counter[str]()
    results: dict[str, Counter[float]] = defaultdict(Counter)
    for *seats, winner, games, distinct, last in store.database.query(_RESULTS, (game,)):
        first, second = player(*seats[:2]), player(*seats[2:])
        score = 0.5 if winner is None else 1.0 - winner
        meetings.append(Meeting(first, second, score, games, distinct))
        for each, points in ((first, score), (second, 1 - score)):
            results[each][points] += games
            last_game[each] = max(last_game[each], last)

    shown = {player(*entry): entry for entry in (*versions.items(), *((n, "") for n in fixed))}
    earlier = [each for each, _ in last_game.most_common() if each not in shown]
    kept = {*shown, *earlier[:MAX_EARLIER_VERSIONS]}
    ratings = fit_ratings(
        (each for each in meetings if each.first in kept and each.second in kept),
        shown.keys() & results.keys(),
        prior=NEWCOMER,
        anchors=fixed,
    )
    standings = {
        name: Standing(
            name,
            version,
            round(ratings[key].elo, 1),
            round(ratings[key].low, 1),
            round(ratings[key].high, 1),
            *(results[key][points] for points in (1, 0.5, 0)),
        )
        for key, (name, version) in shown.items()
        if key in ratings
    }
    _extend_history(store, game, [each for each in standings.values() if each.name not in fixed])
    return standings


def _extend_history(store: Store, game: str, standings: list[Standing]) -> None:
    """At ever wider steps, so that a version with a million games has a few hundred points."""
    rows = store.database.query(
        "SELECT name, version, max(games) FROM rating_history WHERE game = ? GROUP BY 1, 2", (game,)
    )
    noted = {(name, version): games for name, version, games in rows}
    points = [
        (each.name, game, each.version, each.games, timestamp(), each.rating, each.low, each.high)
        for each in standings
        if each.games > noted.get((each.name, each.version), 0) * _HISTORY_GROWTH
    ]
    if points:
        with store.database.transaction() as connection:
            connection.executemany("INSERT INTO rating_history VALUES (?,?,?,?,?,?,?,?)", points)
