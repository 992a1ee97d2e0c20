"""The order of the table: what each format ranks by, and how it breaks ties."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from arena.common.score import Score
from arena.tournament.formats.knockout import MAX_EXTRA_PAIRS
from arena.tournament.matches import Round


@dataclass(frozen=True)
class Field:
    """All that a ranking may look at."""

    totals: Mapping[str, Score]
    against: Mapping[str, Mapping[str, Score]]  # by bot, then by opponent met
    byes: Mapping[str, int]
    points: Mapping[str, float]  # byes included
    rounds: Sequence[Round]
    challenger: str  # the bot that runs a gauntlet
    banned: Collection[str] = ()


@dataclass(frozen=True)
class Criterion:
    """A measure of each bot in a group that is level so far. More is better."""

    key: str
    heading: str | None  # None when the table has the figure anyway
    measure: Callable[[Field, list[str]], list[float]]


@dataclass(frozen=True)
class Ranking:
    """What a format ranks by, the weightiest first, and the same in words."""

    criteria: tuple[Criterion, ...]
    words: str

    @property
    def columns(self) -> dict[str, str]:
        return {each.key: each.heading for each in self.criteria if each.heading}


@dataclass(frozen=True)
class Place:
    """A bot's rank, with the figures that decided it."""

    rank: int
    name: str
    values: dict[str, float]


def places(ranking: Ranking, field: Field) -> list[Place]:
    """Rank the bots, best first. Those level on everything share a rank, and go by name.

    The banned come last, whatever they scored.
    """
    groups = [sorted(field.totals, key=lambda name: (name.casefold(), name))]
    values: dict[str, dict[str, float]] = {name: {} for name in field.totals}
    for criterion in (_NOT_BANNED, *ranking.criteria):
        finer = []
        for group in groups:
            by_value = defaultdict(list)
            for name, value in zip(group, criterion.measure(field, group), strict=True):
                by_value[value].append(name)
                if criterion.heading:
                    values[name][criterion.key] = value
            finer += [by_value[value] for value in sorted(by_value, reverse=True)]
        groups = finer
    table: list[Place] = []
    for group in groups:
        rank = len(table) + 1
        table += [Place(rank, name, values[name]) for name in group]
    return table


def _not_banned(field: Field, group: list[str]) -> list[float]:
    return [float(name not in field.banned) for name in group]


def _points(field: Field, group: list[str]) -> list[float]:
    return [field.points[name] for name in group]


def _margin(field: Field, group: list[str]) -> list[float]:
    return [field.totals[name].margin for name in group]


def _score(field: Field, name: str, opponent: str) -> Score:
    return field.against[name].get(opponent) or Score()


def _head_to_head(field: Field, group: list[str]) -> list[float]:
    """Points within the group. They compare only if all its pairs have played equally often."""
    if len({_score(field, a, b).played for a, b in combinations(group, 2)}) > 1:
        return [0.0] * len(group)
    return [sum(_score(field, name, other).points for other in group) for name in group]


def _sonneborn_berger(field: Field, group: list[str]) -> list[float]:
    """The points scored against each opponent, times that opponent's points."""
    return [
        sum(
            (score.points * field.points[opponent])
            for opponent, score in field.against[name].items()
        )
        for name in group
    ]


def _buchholz(field: Field, group: list[str]) -> list[float]:
    """The points of each round's opponent. A bye stands for one as good as the bot itself."""
    totals = {name: field.byes[name] * field.points[name] for name in group}
    for past in field.rounds:
        for match in past.matches:
            for name, opponent in (match.names, match.names[::-1]):
                if name in totals and opponent is not None and match.played:
                    totals[name] += field.points[opponent]
    return [totals[name] for name in group]


def _lead(field: Field, group: list[str]) -> list[float]:
    """Points a game ahead of the challenger, which is level with itself."""
    leads = []
    for name in group:
        own, theirs = _score(field, name, field.challenger), _score(field, field.challenger, name)
        leads.append((own.points - theirs.points) / max(own.played, 1))
    return leads


def _mean_margin(field: Field, group: list[str]) -> list[float]:
    scores = [_score(field, name, field.challenger) for name in group]
    return [score.margin / max(score.played, 1) for score in scores]


def _round_reached(field: Field, group: list[str]) -> list[float]:
    """The last round that a bot has a place in."""
    reached: dict[str | None, float] = dict.fromkeys(group, 1)
    for past in field.rounds:
        for match in past.matches:
            reached.update(dict.fromkeys(match.names, past.number))
    return [reached[name] for name in group]


def _still_in(field: Field, group: list[str]) -> list[float]:
    out = {
        name
        for past in field.rounds
        for match in past.matches
        for name in match.names
        if match.through not in (None, name)
    }
    return [float(name not in out) for name in group]


_NOT_BANNED = Criterion("not_banned", None, _not_banned)
_POINTS = Criterion("points", None, _points)
_MARGIN = Criterion("margin", None, _margin)
_HEAD_TO_HEAD = Criterion("head_to_head", "Head to head", _head_to_head)
_SONNEBORN_BERGER = Criterion("sonneborn_berger", "Sonneborn-Berger", _sonneborn_berger)
_BUCHHOLZ = Criterion("buchholz", "Buchholz", _buchholz)

RANKINGS = {
    "round-robin": Ranking(
        (_POINTS, _HEAD_TO_HEAD, _SONNEBORN_BERGER, _MARGIN),
        "Ranked by points; tie-breaks are head to head, then Sonneborn-Berger, then margin.",
    ),
    "gauntlet": Ranking(
        (Criterion("lead", "Lead", _lead), Criterion("mean_margin", "Mean margin", _mean_margin)),
        "Ranked by lead in points a game over the bot that ran the gauntlet, which stands at 0; "
        "the tie-break is margin a game against it.",
    ),
    "swiss": Ranking(
        (_POINTS, _BUCHHOLZ, _HEAD_TO_HEAD, _MARGIN),
        "Ranked by points; tie-breaks are Buchholz, then head to head, then margin.",
    ),
    "knockout": Ranking(
        (Criterion("round", "Round", _round_reached), Criterion("still_in", None, _still_in)),
        f"Ranked by the round reached. A tied match gets up to {MAX_EXTRA_PAIRS} extra pairs of "
        "games, then goes by margin, then by lot.",
    ),
}
