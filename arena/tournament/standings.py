"""The table of a tournament, finished or not, derived from its stages and their outcomes."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from arena.ratings import Meeting, Rating, Ratings, fit_ratings
from arena.tournament import notes
from arena.tournament.formats import knockout, swiss
from arena.tournament.matches import Round, scheduled_rounds
from arena.tournament.stages import Outcome, Rules, Stage
from arena.tournament.tallies import Score, Tally, add_up
from arena.tournament.tiebreaks import RANKINGS, Field, Place, places

_SCORE_BY_WINNER = {0: 1.0, None: 0.5, 1: 0.0}


@dataclass(frozen=True)
class Row:
    rank: int
    name: str
    played: int
    wins: int
    draws: int
    losses: int
    points: float  # byes included
    byes: int
    margin: int
    tiebreaks: dict[str, float]  # by the keys of `Standings.tiebreak_columns`
    rating: float
    rating_low: float
    rating_high: float
    close_to_next: bool  # cannot yet be told apart from the row below
    forfeits: dict[str, int]
    mean_ms: float  # 0 for a bot that has not moved
    slowest_ms: float


@dataclass(frozen=True)
class Standings:
    format: str
    games: int
    repeated_games: int
    rows: tuple[Row, ...]
    crosstable: dict[str, dict[str, Score]]  # by bot, then by opponent met; both best first
    tiebreaks: str  # the order of the table, in words
    tiebreak_columns: dict[str, str]  # the heading for each key of `Row.tiebreaks`
    notes: tuple[str, ...]
    rounds: tuple[Round, ...]  # in a knockout, the whole bracket

    def as_json(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "games": self.games,
            "repeated_games": self.repeated_games,
            "standings": [asdict(row) for row in self.rows],
            "crosstable": {
                name: {opponent: score.as_json() for opponent, score in scores.items()}
                for name, scores in self.crosstable.items()
            },
            "tiebreaks": self.tiebreaks,
            "notes": list(self.notes),
            "rounds": [each.as_json() for each in self.rounds],
        }


def standings(
    rules: Rules, names: Sequence[str], stages: Sequence[Stage], outcomes: Sequence[Outcome]
) -> Standings:
    if rules.format == "knockout":
        rounds, bye_points = knockout.bracket(rules, names, stages, outcomes), 0.0
    else:
        rounds, bye_points = scheduled_rounds(stages, outcomes), swiss.bye_points(rules)
    tallies = add_up(names, outcomes)
    _credit_byes(tallies, rounds, bye_points)
    ranking = RANKINGS[rules.format]
    table = places(ranking, Field(tallies, rounds, challenger=names[0]))
    ratings = _rate(rules, names, outcomes)
    gaps = [ratings.difference(upper.name, lower.name) for upper, lower in pairwise(table)]
    unclear = [gap.low <= 0 <= gap.high for gap in gaps]
    games = sum(outcome.count for outcome in outcomes)
    repeated = games - sum(outcome.distinct for outcome in outcomes)
    sentences = (
        notes.on_neighbours(table, unclear) if games else "No game has finished yet.",
        notes.on_upsets(table, ratings),
        notes.on_repeats(repeated, games),
        notes.on_double_forfeits(sum(each.count for each in outcomes if each.double_forfeit)),
        notes.on_bye(bye_points) if any(each.byes for each in rounds) else None,
    )
    return Standings(
        format=rules.format,
        games=games,
        repeated_games=repeated,
        rows=tuple(
            _row(place, tallies[place.name], ratings[place.name], close)
            for place, close in zip(table, [*unclear, False], strict=True)
        ),
        crosstable=_crosstable([place.name for place in table], tallies),
        tiebreaks=ranking.words,
        tiebreak_columns=ranking.columns,
        notes=tuple(filter(None, sentences)),
        rounds=rounds,
    )


def _credit_byes(tallies: dict[str, Tally], rounds: Sequence[Round], points: float) -> None:
    """A bye counts once its round is over, so that it gives no head start in a live table."""
    for past in rounds:
        if past.finished:
            for name in past.byes:
                tallies[name].byes += 1
                tallies[name].bye_points += points


def _rate(rules: Rules, names: Sequence[str], outcomes: Sequence[Outcome]) -> Ratings:
    meetings = (
        Meeting(*outcome.names, _SCORE_BY_WINNER[outcome.winner], outcome.count, outcome.distinct)
        for outcome in outcomes
        if not outcome.double_forfeit
    )
    # A Swiss sends lucky winners on to stronger opponents, which a wide prior takes at face value.
    return fit_ratings(meetings, names, learn_spread=rules.format == "swiss")


def _crosstable(order: list[str], tallies: dict[str, Tally]) -> dict[str, dict[str, Score]]:
    met = {name: tallies[name].against for name in order}
    return {
        name: {opponent: scores[opponent] for opponent in order if opponent in scores}
        for name, scores in met.items()
    }


def _row(place: Place, tally: Tally, rating: Rating, close_to_next: bool) -> Row:
    return Row(
        rank=place.rank,
        name=place.name,
        played=tally.total.played,
        wins=tally.total.wins,
        draws=tally.total.draws,
        losses=tally.total.losses,
        points=tally.points,
        byes=tally.byes,
        margin=tally.total.margin,
        tiebreaks=place.values,
        rating=_tenths(rating.elo),
        rating_low=_tenths(rating.low),
        rating_high=_tenths(rating.high),
        close_to_next=close_to_next,
        forfeits=dict(sorted(tally.forfeits.items())),
        mean_ms=round(tally.total_ms / max(tally.moves, 1), 3),
        slowest_ms=round(tally.slowest_ms, 3),
    )


def _tenths(elo: float) -> float:
    return round(elo, 1) + 0.0  # adding 0 turns -0 into 0
