"""What the games of a tuning show: each trial's score, and whether the winner is a gain."""

import math
import statistics
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from arena.common.text import count
from arena.ratings.elo import Z_95, EloEstimate, estimate_elo

_LEAST_PAIRS = 6


Course = tuple[int, ...]


class Pair(NamedTuple):
    """Two games from one opening, with the sides swapped."""

    half_points: int
    """From 0 to 4."""
    course: Course
    """Equal for pairs that are the same move for move."""
    forfeits: int


def share(pairs: Sequence[Pair]) -> float:
    return sum(pair.half_points for pair in pairs) / (4 * len(pairs))


@dataclass
class Trial:
    """Some values of the parameters, and all the games that were played with them."""

    number: int
    values: dict[str, Any]
    pairs: list[Pair] = field(default_factory=list)

    @property
    def score(self) -> float:
        return share(self.pairs)


class Difference(NamedTuple):
    """The winner's and the defaults' shares of the points in the same games against others."""

    tuned: float
    defaults: float
    error: float
    """Half the width of the 95% interval of their difference."""
    games: int

    @classmethod
    def of(
        cls, tuned: Sequence[Pair], defaults: Sequence[Pair], seen: Collection[Course] = ()
    ) -> "Difference | None":
        """Compare the pairs that were not `seen` in the search, if there are any."""
        every = zip(tuned, defaults, strict=True)
        both = {(a.course, b.course): (a, b) for a, b in every if a.course not in seen}.values()
        if not both:
            return None
        # A gap either way that has not happened yet still can, so the variance is never zero.
        gaps = [(a.half_points - b.half_points) / 4 for a, b in both] + [-1, 1]
        error = Z_95 * statistics.stdev(gaps) / math.sqrt(len(gaps))
        return cls(share([a for a, _ in both]), share([b for _, b in both]), error, 2 * len(both))

    @property
    def sign(self) -> int:
        """Which is ahead beyond doubt, if either."""
        gap = self.tuned - self.defaults
        return (gap > self.error) - (gap < -self.error)


@dataclass(frozen=True)
class FinalTest:
    """The winner against the defaults, on games that had no part in choosing it."""

    tournament: int
    pairs: Sequence[Pair]
    against_others: Difference | None
    seen: Collection[Course] = ()
    """The winner's pairs in the search, which bots without chance may play all over again."""

    @property
    def distinct(self) -> list[Pair]:
        """The pairs that repeat no other, since the same games again are no new evidence."""
        return list({p.course: p for p in self.pairs if p.course not in self.seen}.values())

    @property
    def estimate(self) -> EloEstimate:
        points = [pair.half_points for pair in self.distinct]
        return estimate_elo([points.count(each) for each in range(5)])

    @property
    def is_gain(self) -> bool:
        """Whether it is better by one measure and worse by none."""
        return max(self._signs) > 0 and min(self._signs) >= 0

    @property
    def conclusion(self) -> str:
        if not (self.distinct or self.against_others):
            return "No gain was shown: the test only repeated earlier games. Give more openings."
        elo, games = self.estimate, count(2 * len(self.distinct), "fresh game")
        said = (
            f"Against the defaults, the best values found are at {round(elo.elo):+} Elo "
            f"({math.floor(elo.low):+} to {math.ceil(elo.high):+}) over {games}."
        )
        if repeats := len(self.pairs) - len(self.distinct):
            said += f" That leaves out {count(repeats, 'pair')} that repeated others."
        if others := self.against_others:
            said += (
                f" Against the opponents they score {others.tuned:.0%} and the defaults "
                f"{others.defaults:.0%}, over {count(others.games, 'fresh game')} each; the gap is "
                f"uncertain by {100 * others.error:.0f} points."
            )
        if self.is_gain:
            return f"Tuning made it stronger. {said}"
        if min(self._signs) < 0:
            return f"No gain: keep the defaults. {said}"
        return f"No gain was shown: the difference may be luck, so keep the defaults. {said}"

    @property
    def _signs(self) -> list[int]:
        elo = self.estimate
        own = (elo.low > 0) - (elo.high < 0) if len(self.distinct) >= _LEAST_PAIRS else 0
        return [own, self.against_others.sign] if self.against_others else [own]
