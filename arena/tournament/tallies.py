"""Each bot's games added up, in all and against each opponent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from arena.tournament.stages import Outcome


@dataclass(slots=True)
class Score:
    """One bot's results against one opponent, or against all."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    margin: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    def as_json(self) -> dict[str, float]:
        return {
            "played": self.played,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "points": self.points,
            "margin": self.margin,
        }


@dataclass(slots=True)
class Tally:
    against: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    total: Score = field(default_factory=Score)
    byes: int = 0
    bye_points: float = 0.0
    forfeits: Counter[str] = field(default_factory=Counter)
    moves: int = 0
    total_ms: float = 0.0
    slowest_ms: float = 0.0

    @property
    def points(self) -> float:
        return self.total.points + self.bye_points


def add_up(names: Sequence[str], outcomes: Iterable[Outcome]) -> dict[str, Tally]:
    tallies = {name: Tally() for name in names}
    for outcome in outcomes:
        _add(tallies[outcome.names[0]], outcome, 0)
        _add(tallies[outcome.names[1]], outcome, 1)
    for tally in tallies.values():
        tally.against = dict(tally.against)
        scores = tally.against.values()
        tally.total = Score(
            wins=sum(score.wins for score in scores),
            draws=sum(score.draws for score in scores),
            losses=sum(score.losses for score in scores),
            margin=sum(score.margin for score in scores),
        )
    return tallies


def _add(tally: Tally, outcome: Outcome, seat: int) -> None:
    score = tally.against[outcome.names[1 - seat]]
    if outcome.double_forfeit or outcome.winner == 1 - seat:
        score.losses += outcome.count
    elif outcome.winner is None:
        score.draws += outcome.count
    else:
        score.wins += outcome.count
    score.margin += -outcome.margin if seat else outcome.margin
    if reason := outcome.forfeits[seat]:
        tally.forfeits[reason] += outcome.count
    tally.moves += outcome.moves[seat]
    tally.total_ms += outcome.total_ms[seat]
    if outcome.slowest_ms[seat] > tally.slowest_ms:
        tally.slowest_ms = outcome.slowest_ms[seat]
