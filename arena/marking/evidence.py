"""A team's points for one mark, and the stored games that they rest on."""

from dataclasses import dataclass, field
from typing import Any

from arena.common.score import Score


@dataclass
class Evidence:
    """One team's games for one mark."""

    tournaments: list[int] = field(default_factory=list)
    score: Score = field(default_factory=Score)
    losses: list[int] = field(default_factory=list)
    """The ids of the games that it played to the end and lost."""
    forfeits: dict[str, list[int]] = field(default_factory=dict)
    """The ids of the games that it forfeited, by reason."""
    won_by_forfeit: int = 0

    def add(self, game: Any, seat: int) -> None:
        """Count a game, given as its summary in the store, for the team in this seat."""
        own, other = (game.forfeit0, game.forfeit1)[:: -1 if seat else 1]
        is_draw = game.winner is None and not own
        self.score.add(0.5 if is_draw else game.winner == seat)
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
