"""What every kind of mark does to give a team its points, and the games that those rest on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from arena.common.score import Score
from arena.execution.queue import JobQueue
from arena.packages.source import BotSource

Pace = Callable[[BotSource], float]
"""Gives the seconds that a bot is expected to think in one game."""


class Work(NamedTuple):
    """Games that may have to be played, and their time on one core."""

    games: int
    seconds: float


@dataclass
class Evidence:
    """One team's games for one mark."""

    tournaments: list[int] = field(default_factory=list)
    games: list[int] = field(default_factory=list)
    score: Score = field(default_factory=Score)
    losses: list[int] = field(default_factory=list)
    """The ids of the games that it played to the end and lost."""
    forfeits: dict[str, list[int]] = field(default_factory=dict)
    """The ids of the games that it forfeited, by reason."""
    won_by_forfeit: int = 0

    def add(self, game: Any, seat: int) -> None:
        """Count a game, given as its summary in the store, for the team in this seat."""
        own, other = (game.forfeit0, game.forfeit1)[:: -1 if seat else 1]
        self.score.add(points_in(game, seat))
        self.games.append(game.id)
        if game.tournament not in self.tournaments:
            self.tournaments.append(game.tournament)
        if own:
            self.score.forfeits += 1
            self.forfeits.setdefault(own, []).append(game.id)
        elif other:
            self.won_by_forfeit += 1
        elif game.winner == 1 - seat:
            self.losses.append(game.id)

    def in_words(self) -> str:
        score = self.score
        return f"won {score.wins}, drew {score.draws}, lost {score.losses}"


@dataclass(frozen=True)
class Award:
    """What a team gets for one mark, and why."""

    points: float = 0
    reason: str = "No bot played."
    evidence: Evidence = field(default_factory=Evidence)
    luck: str | None = None
    """How luck could have tipped it, if it could."""
    remark: str | None = None
    """What the organiser should look into."""


class Marker(ABC):
    """Gathers the evidence for one mark of a rubric. Its methods are called in this order."""

    @abstractmethod
    def work(self, bots: Sequence[BotSource], pace: Pace) -> list[Work]:
        """Return the most that the store lacks for this mark. It blocks."""

    def get_ready(self) -> None:
        """Do the slow work that needs no game. It blocks, and the store keeps its result."""
        return

    async def prepare(self, queue: JobQueue) -> None:
        """Raise ArenaError if the mark cannot be given, before any game is played."""
        return

    async def play_team(self, bot: BotSource, queue: JobQueue) -> None:
        """Play what needs one team alone. The bot loads."""
        return

    async def play_all(self, bots: Sequence[BotSource], queue: JobQueue) -> None:
        """Play what needs the whole class. A bot that does not load has its `fault`."""
        return

    @abstractmethod
    def award(self, team: str) -> Award:
        """Return the points of a team whose bot loads. Call it off the event loop."""


def points_in(game: Any, seat: int) -> float:
    """Return a seat's 1, half or 0 in a game, given as its summary in the store."""
    return 0.5 if game.winner is None and not game.forfeit0 else float(game.winner == seat)
