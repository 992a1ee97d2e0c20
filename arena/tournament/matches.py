"""The state of each pairing, round by round: what a list of rounds or a bracket shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from arena.tournament.stages import Outcome, Stage

Decider = Literal["bye", "points", "extra games", "margin", "lot"]


@dataclass(frozen=True)
class Match:
    """Two bots' games in one round. In a bracket, a name is None for a bye or until known."""

    names: tuple[str | None, str | None]
    games: int  # scheduled so far, extra games included
    played: int = 0
    points: tuple[float, float] = (0.0, 0.0)
    margin: int = 0  # of the first name
    through: str | None = None  # in a knockout, once decided
    decided_by: Decider | None = None

    def as_json(self) -> dict[str, Any]:
        return {**vars(self), "names": list(self.names), "points": list(self.points)}


@dataclass(frozen=True)
class Round:
    number: int
    title: str
    matches: tuple[Match, ...]
    byes: tuple[str, ...] = ()

    @property
    def finished(self) -> bool:
        return all(match.played >= match.games for match in self.matches)

    def as_json(self) -> dict[str, Any]:
        matches = [match.as_json() for match in self.matches]
        return {**vars(self), "matches": matches, "byes": list(self.byes)}


@dataclass(slots=True)
class _Totals:
    first: str
    second: str
    games: int = 0
    played: int = 0
    first_points: float = 0.0
    second_points: float = 0.0
    margin: int = 0

    def add(self, outcome: Outcome) -> None:
        seat = outcome.names.index(self.first)
        points = outcome.points
        self.played += outcome.count
        self.first_points += points[seat]
        self.second_points += points[1 - seat]
        self.margin += -outcome.margin if seat else outcome.margin

    def match(self) -> Match:
        points = self.first_points, self.second_points
        return Match((self.first, self.second), self.games, self.played, points, self.margin)


def scheduled_rounds(stages: Sequence[Stage], outcomes: Iterable[Outcome]) -> tuple[Round, ...]:
    """The rounds paired so far. Stages that share a round add up."""
    rounds: dict[int, dict[tuple[str, str], _Totals]] = {}
    byes: dict[int, tuple[str, ...]] = {}
    by_seating: dict[tuple[int, tuple[str, str]], _Totals] = {}
    for index, stage in enumerate(stages):
        for pairing in stage.pairings:
            a, b = pairing.first, pairing.second
            in_round = rounds.setdefault(pairing.round, {})
            totals = in_round.setdefault((a, b) if a < b else (b, a), _Totals(a, b))
            totals.games += pairing.games
            by_seating[index, (a, b)] = by_seating[index, (b, a)] = totals
        if stage.byes:
            byes[stage.pairings[0].round] = tuple(stage.byes)
    for outcome in outcomes:
        if found := by_seating.get((outcome.stage, outcome.names)):
            found.add(outcome)
    return tuple(
        Round(
            number,
            f"Round {number}",
            tuple(totals.match() for totals in rounds[number].values()),
            byes.get(number, ()),
        )
        for number in sorted(rounds)
    )
