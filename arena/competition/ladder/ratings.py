"""A ladder's ratings. A version is rated again when it has played, from its team's games alone."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from arena.common.clock import Clock
from arena.common.score import Score
from arena.competition.ladder.bosses import Progress, judged, open_match, progress_of
from arena.games.base import Game
from arena.games.levels import house_opponents, levels_of
from arena.packages.discovery import find_each
from arena.ratings.track_record import Prior, Result, strength
from arena.storage.rows import BossMatch
from arena.storage.store import Store

NEWCOMER = Prior(1000.0, 600.0)
"""Of every new team: wide, so that a few games can carry it anywhere."""
PROVISIONAL_GAMES = 10
REMEMBERED_GAMES = 1000
"""A rating goes by so many of a team's latest games, which bounds the work of it."""
_CLEAR_DEVIATIONS = 4
"""Twice the 95% interval, since a place is judged again after every game."""
_VERSIONS_AT_ONCE = 50
_HISTORY_GROWTH = 1.05


class Standing(NamedTuple):
    """A version's rating on a ladder, with its 95% interval and the results behind it."""

    name: str
    version: str
    rating: float
    """The strength that it has shown, by which it is ranked."""
    estimate: float
    """Its likeliest strength, by which it is paired and its opponents are rated."""
    low: float
    high: float
    score: Score
    counted: int = 0
    """How many of its games were evidence: a win by forfeit is not, and nor is a repeat."""

    @property
    def deviation(self) -> float:
        return _deviation(self.low, self.high)

    @property
    def is_provisional(self) -> bool:
        """Whether too few games stand behind it. A house bot's rating is fixed, so never is."""
        return self.deviation > 0 and self.counted < PROVISIONAL_GAMES


class Leaderboard:
    """The latest standings of a ladder's entries and house bots. The levels have no row."""

    def __init__(self) -> None:
        self.boss_matches: dict[str, list[BossMatch]] = {}
        """By team."""
        self._by_name: dict[str, Standing] = {}
        self._ranked: dict[str, Standing] | None = None
        self._clear: set[str] | None = None
        self._replaced: dict[str, float] = {}

    @property
    def standings(self) -> dict[str, Standing]:
        """The standings by name, best first."""
        if self._ranked is None:
            ranked = sorted(self._by_name.values(), key=lambda each: (-each.rating, each.name))
            self._ranked = {each.name: each for each in ranked}
        return self._ranked

    @property
    def clear_places(self) -> set[str]:
        """The names that are so far from all others that no further game would move them."""
        if self._clear is None:
            self._clear = _far_from_all([s for s in self._by_name.values() if not s.is_provisional])
        return self._clear

    def update(self, standings: Iterable[Standing], replaced: Iterable[str] = ()) -> None:
        """Take in new standings, and drop those of the teams that have `replaced` a version."""
        for name in replaced:
            if old := self._by_name.pop(name, None):
                self._replaced[name] = old.estimate
        self._by_name |= {each.name: each for each in standings}
        self._ranked = self._clear = None

    def progress(self, name: str, version: str) -> Progress:
        return progress_of(self.boss_matches.get(name, ()), version)

    def standing(self, name: str, version: str) -> Standing:
        """Return a version's standing. One not yet rated starts from where the last one stood."""
        known = self._by_name.get(name)
        if known and known.version == version:
            return known
        estimate = known.estimate if known else self._replaced.get(name, NEWCOMER.mean)
        low, high = estimate - 2 * NEWCOMER.deviation, estimate + 2 * NEWCOMER.deviation
        return Standing(name, version, low, estimate, low, high, Score())


class Anchors(dict[str, float]):
    """The fixed ratings of the house bots and their levels, by name."""

    def __init__(self, game: Game) -> None:
        house_bots = house_opponents(game)
        super().__init__({name: float(bot.rating) for name, bot in house_bots.items()})
        self._earlier = {name: dict(bot.earlier_ratings) for name, bot in house_bots.items()}
        self._versions = {bot.name: bot.version for bot in find_each(list(house_bots), game)}
        self.levels = dict(enumerate(levels_of(game), 1))

    def of_version(self, name: str, version: str, stored: float | None) -> float:
        """Return the rating of one version of a house bot, at which its games count.

        One that has been replaced keeps the rating that the ladder has `stored` for it.
        """
        if stored is None or version == self._versions[name]:
            stored = self[name]
        return self._earlier[name].get(version, stored)


def anchors(game: Game) -> Anchors:
    return Anchors(game)


class Rated(NamedTuple):
    """The standings that one round of rating has worked out or read."""

    standings: list[Standing]
    is_behind: bool
    """Whether more versions may be waiting to be rated."""
    boss_matches: dict[str, list[BossMatch]]
    """All that the teams behind those standings, and the wanted ones, have had."""


def rate(
    store: Store,
    ladder: int,
    fixed: Anchors,
    wanted: Collection[tuple[str, str]],
    clock: Clock,
) -> Rated:
    """Rate some of the versions that have played since they were last rated, and keep that.

    Their standings come back with those of the house bots and of the `wanted` names and versions.
    """
    stale, found, ratings, points = store.ladders.stale(ladder, _VERSIONS_AT_ONCE), [], [], []
    teams = {row.name for row in stale} - fixed.keys() | {name for name, _ in wanted}
    matches, changed = store.ladders.boss_matches(ladder, teams), []
    for row in stale:
        played = row.wins + row.draws + row.losses
        figures = {"name": row.name, "version": row.version, "rated_after": played}
        if row.name in fixed:
            elo = fixed.of_version(row.name, row.version, row.estimate)
            figures |= dict.fromkeys(("rating", "estimate", "low", "high"), elo)
            ratings.append(figures | {"counted": played})
            continue
        results = _results(store, ladder, row.name, row.last_game, fixed)
        match = open_match(own := matches[row.name], row.name, row.version)
        if match and (boss := fixed.levels.get(match.level)) and _has_met(results, match, boss):
            games = store.ladders.games_against(ladder, row.name, row.version, boss, row.last_game)
            changed.append(judged(match, games))
            matches[row.name] = [*(each for each in own if each != match), changed[-1]]
        figures |= strength(results, row.version, NEWCOMER)._asdict()
        figures["counted"] = sum(each.version == row.version for each in results)
        ratings.append(figures)
        found.append(_standing(row._asdict() | figures))
        # At ever wider steps, so that a version with a million games has a few hundred points.
        if played > (row.games_at_last_point or 0) * _HISTORY_GROWTH:
            point = {key: figures[key] for key in ("name", "version", "rating", "low", "high")}
            points.append(point | {"games": played, "at": clock.timestamp()})
    if ratings:
        store.ladders.save(ladder, ratings, points, changed)
    found += standings_of(store, ladder, wanted)
    listed = {name: elo for name, elo in fixed.items() if name not in fixed.levels.values()}
    scores = store.ladders.scores(ladder, listed)
    for name, elo in listed.items():
        found.append(Standing(name, "", elo, elo, elo, elo, scores.get(name, Score())))
    return Rated(found, len(stale) == _VERSIONS_AT_ONCE, matches)


def standings_of(store: Store, ladder: int, wanted: Collection[tuple[str, str]]) -> list[Standing]:
    """Return the stored standings of these names and versions, as far as they have a rating."""
    return [_standing(row._asdict()) for row in store.ladders.standings(ladder, wanted)]


def _results(store: Store, ladder: int, name: str, last_game: int, fixed: Anchors) -> list[Result]:
    """The games that are evidence of a team's strength, oldest first."""
    results: dict[tuple[str, int], Result] = {}
    games = store.ladders.latest_games(ladder, name, last_game, REMEMBERED_GAMES)
    for version, opponent, its_version, points, its_forfeit, fingerprint, elo, low, high in games:
        if its_forfeit:
            continue
        if opponent in fixed:
            known = fixed.of_version(opponent, its_version, elo), 0.0
        elif elo is None:
            known = NEWCOMER.mean, NEWCOMER.deviation
        else:
            known = elo, _deviation(low, high)
        results.setdefault((opponent, fingerprint), Result(version, points, opponent, *known))
    return list(reversed(results.values()))


def _has_met(results: Sequence[Result], match: BossMatch, boss: str) -> bool:
    return any(each.opponent == boss and each.version == match.version for each in results)


def _far_from_all(standings: Iterable[Standing]) -> set[str]:
    """Return the names whose widened intervals overlap no other."""
    doubts = ((each, _CLEAR_DEVIATIONS * each.deviation) for each in standings)
    spans = sorted((s.estimate - doubt, s.estimate + doubt, s.name) for s, doubt in doubts)
    names, reached = set(), -math.inf
    for (low, high, name), (next_low, *_) in pairwise([*spans, (math.inf, math.inf, "")]):
        if reached < low and high < next_low:
            names.add(name)
        reached = max(reached, high)
    return names


def _standing(row: Mapping[str, Any]) -> Standing:
    score = Score(row["wins"], row["draws"], row["losses"])
    return Standing(**{key: row[key] for key in Standing._fields if key != "score"}, score=score)


def _deviation(low: float, high: float) -> float:
    return (high - low) / 4
