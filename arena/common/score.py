"""The one type that counts results."""

from dataclasses import dataclass


@dataclass
class Score:
    """One side's results in some games: against one opponent, say, or on a ladder."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    margin: int = 0
    forfeits: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    def add(self, points: float, games: int = 1) -> None:
        """Count games that were each worth `points`: 1, a half or 0."""
        if points == 1:
            self.wins += games
        elif points:
            self.draws += games
        else:
            self.losses += games

    def counts(self) -> dict[str, int]:
        return {
            "played": self.played,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
        }
