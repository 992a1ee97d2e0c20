"""What an analysis says, and many add up to. `--json` prints their `model_dump(mode="json")`."""

from collections.abc import Iterable
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, model_validator

Kind = Literal[
    "missed_box", "missed_double_deal", "wrong_sacrifice", "wrong_safe_line", "lost_control"
]
KINDS: tuple[Kind, ...] = get_args(Kind)


class MoveAnalysis(BaseModel):
    """One move, judged against perfect play.

    Unless the move is `exact`, its chances are estimates, and the fields between are None.
    """

    number: int
    """The first move is 1."""
    seat: int
    move: list[list[int]]
    exact: bool = False
    before: int | None = None
    """The final margin under perfect play, from the side of the seat that made this move."""
    after: int | None = None
    cost: int | None = None
    """`before` less `after`."""
    best: list[list[int]] | None = None
    """A line that costs nothing: the move itself, if it is one."""
    kind: Kind | None = None
    """None for a move that costs nothing."""
    chance_before: float | None = None
    """The mover's expected share of the point: 1 for a win, 0.5 for a draw, 0 for a loss."""
    chance_after: float | None = None


class Analysis(BaseModel):
    """One game, judged against perfect play as far back as the time allowed."""

    id: int
    """The game's."""
    players: tuple[str, str]
    seconds: float
    """The time that the search was allowed."""
    moves: list[MoveAnalysis]
    margins: list[int | None]
    """Seat 0's final margin under perfect play after 0, 1, 2... moves; None where unsolved."""
    chances: list[float | None]
    """Seat 0's expected share of the point at the same moments; an estimate where unsolved."""
    losing_move: int | None
    """The number of the move that threw the game away, if that is among the exact ones."""
    turning_point: int | None = None
    """The number of the unsolved move that is likely to have done so, if no exact one did."""
    verdict: str
    """A sentence that names that move, or says why there is none. It holds the players' names."""

    @property
    def solved(self) -> int:
        """How many moves are exact. They are the last ones."""
        return sum(move.exact for move in self.moves)

    @property
    def key_move(self) -> int | None:
        """The number of the move to look at first."""
        return self.losing_move or self.turning_point

    @model_validator(mode="after")
    def _fill_in_chances(self) -> Self:
        for move, before, after in zip(self.moves, self.chances, self.chances[1:], strict=False):
            move.chance_before = None if before is None else for_seat(move.seat, before)
            move.chance_after = None if after is None else for_seat(move.seat, after)
        return self


class Appraisal(BaseModel):
    """The value of one position, and the reasons for it."""

    margin: int | None
    """Seat 0's final margin under perfect play; None if unsolved."""
    chance: float
    """Seat 0's expected share of the point; an estimate if unsolved."""
    best: list[list[int]] | None = None
    """A best line, or if unsolved the likeliest. None once the game is over."""
    long_chains: list[int] = []
    """The boxes in each, apart from those on offer."""
    loops: list[int] = []
    control: int | None = None
    """The seat that can make the other open the long chains, if that is known."""
    value: str
    """The margin or the chance, as a sentence."""
    explanation: str = ""
    """The chains and who has control, in a sentence each."""


def share_of(margin: int) -> float:
    """The share of the point that a final margin earns."""
    return (margin > 0) + (margin == 0) / 2


def side_of(seat: int) -> int:
    """The sign that turns seat 0's margin into this seat's, or back."""
    return -1 if seat else 1


def for_seat(seat: int, chance: float) -> float:
    """Turn seat 0's chance into this seat's, or back."""
    return round(1 - chance, 3) if seat else chance


class Mistakes(BaseModel):
    """How often a bot made one kind of mistake, and the margin that it cost."""

    count: int = 0
    cost: int = 0

    def __str__(self) -> str:
        return f"{self.count:,} ({self.cost:,})" if self.count else "0"


class BotSummary(BaseModel):
    """One bot's mistakes over many games."""

    name: str
    games: int = 0
    moves: int = 0
    solved: int = 0
    """Of its moves. Only these were judged."""
    thrown: int = 0
    """The games in which it made the losing move."""
    mistakes: dict[Kind, Mistakes]


def sum_up(
    analyses: Iterable[Analysis], verdicts: list[dict[str, Any]] | None = None
) -> list[BotSummary]:
    """Add up each bot's mistakes. The bot that loses least in a solved move comes first.

    Each game's verdict is appended to `verdicts`, so that the analyses need not be kept.
    """
    bots: dict[str, BotSummary] = {}
    for analysis in analyses:
        if verdicts is not None:
            verdicts.append(analysis.model_dump(include={"id", "losing_move", "verdict"}))
        for name in set(analysis.players):
            if name not in bots:
                bots[name] = BotSummary(name=name, mistakes={kind: Mistakes() for kind in KINDS})
            bots[name].games += 1
        for move in analysis.moves:
            bot = bots[analysis.players[move.seat]]
            bot.moves += 1
            bot.solved += move.exact
            bot.thrown += move.number == analysis.losing_move
            if move.kind and move.cost:
                bot.mistakes[move.kind].count += 1
                bot.mistakes[move.kind].cost += move.cost
    return sorted(bots.values(), key=lambda bot: (_cost_of_a_move(bot), bot.name))


def _cost_of_a_move(bot: BotSummary) -> float:
    return sum(each.cost for each in bot.mistakes.values()) / max(bot.solved, 1)
