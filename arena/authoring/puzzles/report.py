"""A bot's answers to some puzzles, and its score."""

from dataclasses import dataclass
from typing import Any

from arena.authoring.puzzles.puzzle import GAME, Puzzle
from arena.common.text import count
from arena.records.record import Forfeit, GameRecord

_MISSES_IN_REPR = 10


@dataclass(frozen=True)
class Answer:
    """What a bot did in one puzzle."""

    puzzle: Puzzle
    move: Any = None
    """Its move, or None if it gave no legal one."""
    forfeit: Forfeit | None = None

    @classmethod
    def of(cls, puzzle: Puzzle, record: GameRecord) -> "Answer":
        if len(record.moves) > puzzle.at:
            return cls(puzzle, record.moves[puzzle.at].move)
        return cls(puzzle, forfeit=record.result.forfeits[0])

    @property
    def is_right(self) -> bool:
        return self.move is not None and self.puzzle.accepts(self.move)

    @property
    def sentence(self) -> str:
        """What it played, and what was better."""
        if self.forfeit:
            cause = (self.forfeit.detail or "").partition("\n")[0].removesuffix(".")
            return f"It failed by {self.forfeit.reason}: {cause}. {self.verdict}"
        return f"It played {GAME.write_moves([self.move])}. {self.verdict}"

    @property
    def verdict(self) -> str:
        own = None if self.move is None else self._result_of(GAME.write_moves([self.move]))
        if self.is_right:
            return f"That is right, and {own}." if own else "That is right."
        best = self._result_of(self.puzzle.best)
        better = f"Better is {self.puzzle.best}" + (f", which {best}." if best else ".")
        return f"That {own}. {better}" if own else better

    def _result_of(self, line: str) -> str | None:
        """Where it leads under perfect play, if the set says."""
        if (margin := self.puzzle.margins.get(line)) is None:
            return None
        return f"{'wins' if margin > 0 else 'loses'} by {abs(margin)}" if margin else "draws"


@dataclass(frozen=True, repr=False)
class PuzzleReport:
    """A bot's answers. Its repr lists misses, so that a failed `assert` shows them."""

    name: str
    answers: list[Answer]

    @property
    def total(self) -> int:
        return len(self.answers)

    @property
    def solved(self) -> int:
        return self.total - len(self.misses)

    @property
    def score(self) -> float:
        """The share that it solved, from 0 to 1."""
        return self.solved / self.total if self.answers else 1.0

    @property
    def misses(self) -> list[Answer]:
        return [answer for answer in self.answers if not answer.is_right]

    def part(self, theme: str | None = None, depth: str | None = None) -> "PuzzleReport":
        """The report on one theme, one depth, or both."""
        return PuzzleReport(
            self.name,
            [
                each
                for each in self.answers
                if theme in (None, each.puzzle.theme) and depth in (None, each.puzzle.depth)
            ],
        )

    def __repr__(self) -> str:
        lines = [f"{self.name} solved {self.solved} of {count(self.total, 'puzzle')}."]
        for miss in self.misses[:_MISSES_IN_REPR]:
            lines.append(f"Puzzle {miss.puzzle.number} ({miss.puzzle.theme}): {miss.sentence}")
        return "\n".join(lines)
