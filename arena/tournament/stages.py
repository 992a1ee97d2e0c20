"""What a tournament is made of: its rules, its stages, their lots, and how their games ended."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from arena.common.score import Score
from arena.common.seeds import Seed, derive_seed


@dataclass(frozen=True)
class Rules:
    """A tournament's format, its length and its seed."""

    format: str = "round-robin"
    games: int = 20  # for each pairing
    rounds: int | None = None  # of a Swiss
    seed: Seed = 0
    banned: tuple[str, ...] = ()  # put out for good while it was being played


@dataclass(frozen=True)
class Pairing:
    """Game k seats `first` first when k is even. Games 2j and 2j + 1 share an opening."""

    first: str
    second: str
    games: int
    round: int  # from 1

    def seating(self, game: int) -> tuple[str, str]:
        return (self.second, self.first) if game % 2 else (self.first, self.second)


@dataclass(frozen=True)
class Stage:
    """Everything that can be played at once. Two bots meet at most once in a stage."""

    pairings: tuple[Pairing, ...]
    byes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """Finished games of one stage that had the same seating and ended alike. Tuples go by seat."""

    stage: int  # from 0
    names: tuple[str, str]
    winner: int | None
    double_forfeit: bool  # a loss for both, and unrated
    count: int
    distinct: int  # how many differ move for move
    margin: int  # the summed score of seat 0 minus seat 1; a forfeited game adds 0
    forfeits: tuple[str | None, str | None]
    moves: tuple[int, int]
    total_ms: tuple[float, float]
    slowest_ms: tuple[float, float]
    starved: int = 0  # how many were affected by a busy machine

    def add_to(self, score: Score, seat: int) -> None:
        """Count these games for the bot in one seat."""
        is_draw = self.winner is None and not self.double_forfeit
        score.add(0.5 if is_draw else self.winner == seat, self.count)
        score.margin += -self.margin if seat else self.margin


def draw_lots(rules: Rules, names: Iterable[str], *occasion: int | str) -> list[str]:
    """The names in an order that only the seed and the occasion decide, not that of entry."""
    return sorted(names, key=lambda name: (derive_seed(rules.seed, *occasion, name), name))


def seat_fairly(
    rules: Rules, pairs: Iterable[tuple[str, str]], number: int, earlier: Sequence[Stage]
) -> tuple[Pairing, ...]:
    """One round's pairings, each started by the bot that has started fewer, or else by lot."""
    starts: Counter[str] = Counter()
    for stage in earlier:
        for pairing in stage.pairings:
            starts[pairing.first] += 1
            starts[pairing.second] -= 1
    seated = (
        sorted(draw_lots(rules, pair, "seat", number), key=starts.__getitem__) for pair in pairs
    )
    return tuple(Pairing(first, second, rules.games, number) for first, second in seated)
