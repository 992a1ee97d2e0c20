"""The table of a tournament, finished or not, derived from its stages and their outcomes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from arena.common.score import Score
from arena.ratings.bradley_terry import Meeting, Rating, Ratings, fit_ratings
from arena.tournament import notes
from arena.tournament.formats import knockout, swiss
from arena.tournament.matches import Round, scheduled_rounds
from arena.tournament.stages import Outcome, Rules, Stage
from arena.tournament.tiebreaks import RANKINGS, Field, Place, places

_SCORE_BY_WINNER = {0: 1.0, None: 0.5, 1: 0.0}
_ORDER_OF_TWO = "Ranked by points, then by margin."


@dataclass(frozen=True)
class Row:
    """One bot's line in the standings."""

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
    rating: float | None  # None, like its interval, for a bot with no rated game
    rating_low: float | None
    rating_high: float | None
    close_to_next: bool  # cannot yet be told apart from the row below
    forfeits: dict[str, int]
    mean_ms: float  # 0 for a bot that has not moved
    slowest_ms: float
    banned: bool = False

    def rating_texts(self, between: str) -> tuple[str, str]:
        """The rating and its interval in whole numbers, for a table; dashes if it has none."""
        if self.rating is None or self.rating_low is None or self.rating_high is None:
            return "-", "-"
        interval = f"{round(self.rating_low)}{between}{round(self.rating_high)}"
        return f"{round(self.rating)}", interval


@dataclass(frozen=True)
class Standings:
    """A tournament's table, crosstable and rounds, with the notes that go under them."""

    format: str
    games: int
    repeated_games: int
    starved_games: int
    rows: tuple[Row, ...]
    crosstable: dict[str, dict[str, Score]]  # by bot, then by opponent met; both best first
    tiebreaks: str  # the order of the table, in words
    tiebreak_columns: dict[str, str]  # the heading for each key of `Row.tiebreaks`
    notes: tuple[str, ...]
    rounds: tuple[Round, ...]  # in a knockout, the whole bracket
    stopped: bool = False  # ended for good before its last game
    winners: tuple[str, ...] = ()  # all in first place, once it has been played to its end

    @property
    def winner(self) -> str | None:
        """The winner, unless first place is shared."""
        return self.winners[0] if len(self.winners) == 1 else None

    def as_json(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "stopped": self.stopped,
            "winner": self.winner,
            "winners": list(self.winners),
            "games": self.games,
            "repeated_games": self.repeated_games,
            "starved_games": self.starved_games,
            "standings": [asdict(row) for row in self.rows],
            "crosstable": {
                name: {opponent: _as_json(score) for opponent, score in scores.items()}
                for name, scores in self.crosstable.items()
            },
            "tiebreaks": self.tiebreaks,
            "notes": list(self.notes),
            "rounds": [each.as_json() for each in self.rounds],
        }


def standings(
    rules: Rules,
    names: Sequence[str],
    stages: Sequence[Stage],
    outcomes: Sequence[Outcome],
    *,
    is_ended: bool = False,
) -> Standings:
    """Work out a tournament's table. One that `is_ended` has a winner, or else was stopped."""
    if rules.format == "knockout":
        rounds, bye_points = knockout.bracket(rules, names, stages, outcomes), 0.0
    else:
        rounds, bye_points = scheduled_rounds(stages, outcomes), swiss.bye_points(rules)
    seats: dict[str, list[tuple[Outcome, int]]] = {name: [] for name in names}
    for outcome in outcomes:
        for seat, name in enumerate(outcome.names):
            seats[name].append((outcome, seat))
    field, ranking = _add_up(seats, rounds, bye_points, rules), RANKINGS[rules.format]
    table = places(ranking, field)
    # A Swiss sends lucky winners on to stronger opponents, which a wide prior takes at face value.
    ratings = rate(outcomes, learn_spread=rules.format == "swiss")
    unclear = [_are_close(ratings, upper.name, lower.name) for upper, lower in pairwise(table)]
    games = sum(outcome.count for outcome in outcomes)
    repeated = games - sum(outcome.distinct for outcome in outcomes)
    starved = sum(outcome.starved for outcome in outcomes)
    stopped = is_ended and not _is_complete(rules, names, rounds)
    # Two bots that are level on points are level on every tie-break but the margin.
    is_match_of_two = len(names) == 2 and rules.format in ("round-robin", "swiss")
    sentences = (
        notes.on_stop(games) if stopped else None,
        notes.on_bans(rules.banned),
        notes.on_neighbours(table, unclear) if games else "No game has finished yet.",
        notes.on_upsets([each for each in table if each.name not in rules.banned], ratings),
        notes.on_repeats(repeated, games),
        notes.on_starvation(starved, games),
        notes.on_double_forfeits(sum(each.count for each in outcomes if each.double_forfeit)),
        notes.on_bye(bye_points, rules.games) if any(each.byes for each in rounds) else None,
    )
    return Standings(
        format=rules.format,
        games=games,
        repeated_games=repeated,
        starved_games=starved,
        rows=tuple(
            _row(place, field, seats[place.name], ratings.get(place.name), close)
            for place, close in zip(table, [*unclear, False], strict=True)
        ),
        crosstable=_crosstable([place.name for place in table], field),
        tiebreaks=_ORDER_OF_TWO if is_match_of_two else ranking.words,
        tiebreak_columns={} if is_match_of_two else ranking.columns,
        notes=tuple(filter(None, sentences)),
        rounds=rounds,
        stopped=stopped,
        winners=_winners(rules, table) if is_ended and not stopped else (),
    )


def _is_complete(rules: Rules, names: Sequence[str], rounds: Sequence[Round]) -> bool:
    if rules.format == "knockout":
        return rounds[-1].matches[0].through is not None
    is_paired = swiss.is_over(rules, names, len(rounds)) if rules.format == "swiss" else rounds
    return bool(is_paired) and all(each.finished for each in rounds)


def _winners(rules: Rules, table: Sequence[Place]) -> tuple[str, ...]:
    if rules.format == "gauntlet":  # it measures one bot
        return ()
    return tuple(each.name for each in table if each.rank == 1 and each.name not in rules.banned)


def _add_up(
    seats: dict[str, list[tuple[Outcome, int]]],
    rounds: Sequence[Round],
    bye_points: float,
    rules: Rules,
) -> Field:
    totals = {name: Score() for name in seats}
    against: dict[str, dict[str, Score]] = {name: defaultdict(Score) for name in seats}
    for name, played in seats.items():
        for outcome, seat in played:
            outcome.add_to(totals[name], seat)
            outcome.add_to(against[name][outcome.names[1 - seat]], seat)
    # A bye counts once its round is over, so that it gives no head start in a live table.
    byes = Counter(name for past in rounds if past.finished for name in past.byes)
    points = {name: totals[name].points + byes[name] * bye_points for name in seats}
    return Field(totals, against, byes, points, rounds, next(iter(seats)), rules.banned)


def rate(outcomes: Sequence[Outcome], *, learn_spread: bool) -> Ratings:
    """Rate the bots that have a rated game."""
    meetings = (
        Meeting(*outcome.names, _SCORE_BY_WINNER[outcome.winner], outcome.count, outcome.distinct)
        for outcome in outcomes
        if not outcome.double_forfeit
    )
    return fit_ratings(meetings, learn_spread=learn_spread)


def _are_close(ratings: Ratings, name: str, other: str) -> bool:
    if name not in ratings or other not in ratings:
        return True
    gap = ratings.difference(name, other)
    return gap.low <= 0 <= gap.high


def _crosstable(order: list[str], field: Field) -> dict[str, dict[str, Score]]:
    met = {name: field.against[name] for name in order}
    return {
        name: {opponent: scores[opponent] for opponent in order if opponent in scores}
        for name, scores in met.items()
    }


def _as_json(score: Score) -> dict[str, float]:
    return {**score.counts(), "points": score.points, "margin": score.margin}


def _row(
    place: Place,
    field: Field,
    seats: list[tuple[Outcome, int]],
    rating: Rating | None,
    is_close: bool,
) -> Row:
    forfeits = Counter[str]()
    for outcome, seat in seats:
        if reason := outcome.forfeits[seat]:
            forfeits[reason] += outcome.count
    moves = sum(outcome.moves[seat] for outcome, seat in seats)
    return Row(
        rank=place.rank,
        name=place.name,
        **field.totals[place.name].counts(),
        points=field.points[place.name],
        byes=field.byes[place.name],
        margin=field.totals[place.name].margin,
        tiebreaks=place.values,
        rating=_tenths(rating.elo) if rating else None,
        rating_low=_tenths(rating.low) if rating else None,
        rating_high=_tenths(rating.high) if rating else None,
        close_to_next=is_close,
        forfeits=dict(sorted(forfeits.items())),
        mean_ms=round(sum(each.total_ms[seat] for each, seat in seats) / max(moves, 1), 3),
        slowest_ms=round(max((each.slowest_ms[seat] for each, seat in seats), default=0.0), 3),
        banned=place.name in field.banned,
    )


def _tenths(elo: float) -> float:
    return round(elo, 1) + 0.0  # adding 0 turns -0 into 0
