"""The state of each pairing, round by round: what a list of rounds or a bracket shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from arena.common.score import Score
from arena.tournament.stages import Outcome, Stage

Decider = Literal["bye", "points", "extra games", "margin", "lot", "ban"]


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
    """The matches of one round, and who sits it out."""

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


def scheduled_rounds(stages: Sequence[Stage], outcomes: Iterable[Outcome]) -> tuple[Round, ...]:
    """The rounds paired so far. Stages that share a round add up."""
    games = Counter[tuple[int, str, str]]()  # by round, and the names as they were first paired
    round_of: dict[tuple[int, tuple[str, str]], int] = {}  # by stage and seating
    for index, stage in enumerate(stages):
        for pairing in stage.pairings:
            number, a, b = pairing.round, pairing.first, pairing.second
            games[(number, b, a) if (number, b, a) in games else (number, a, b)] += pairing.games
            round_of[index, (a, b)] = round_of[index, (b, a)] = number
    scores: dict[tuple[int, str, str], Score] = defaultdict(Score)  # by round, bot and opponent
    for outcome in outcomes:
        number, (a, b) = round_of.get((outcome.stage, outcome.names), 0), outcome.names
        outcome.add_to(scores[number, a, b], 0)
        outcome.add_to(scores[number, b, a], 1)
    matches = defaultdict(list)
    for (number, a, b), scheduled in games.items():
        own, theirs = scores[number, a, b], scores[number, b, a]
        points = own.points, theirs.points
        matches[number].append(Match((a, b), scheduled, own.played, points, own.margin))
    byes = {stage.pairings[0].round: tuple(stage.byes) for stage in stages if stage.byes}
    return tuple(
        Round(number, f"Round {number}", tuple(matches[number]), byes.get(number, ()))
        for number in sorted(matches)
    )
