"""The numerical side of the Bradley-Terry fit. Strengths here are in logits."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_VIRTUAL_DRAW_PASSES = 3
_SPREAD_PASSES = 8
_MAX_STEPS = 100
_TOLERANCE = 1e-7
# Added to each pair's games when its rate of draws is judged, so that a few draws prove little.
_DRAW_CAUTION = 4


@dataclass(frozen=True)
class Posterior:
    """The games of each pair that met, and one normal prior around 0 for every player."""

    players: int
    first: Indices
    second: Indices
    points: Floats  # of the first
    draws: Floats
    games: Floats
    precision: float

    def peak(self, start: Floats | None = None) -> Floats:
        """Return the likeliest strengths, under the normal prior alone."""
        start = np.zeros(self.players) if start is None else start
        return self._climb(start, np.zeros_like(self.games))

    def with_learnt_spread(self) -> "Posterior":
        """Narrow the prior to the players' spread, by expectation-maximisation.

        The prior as given counts as one more player, so that a small field keeps a wide one.
        """
        learnt, strength = self, None
        for _ in range(_SPREAD_PASSES):
            strength = learnt.peak(strength)
            squares = strength**2 + learnt.covariance(strength).diagonal()
            variance = (squares.sum() + 1 / self.precision) / (self.players + 1)
            learnt = replace(self, precision=1 / variance)
        return learnt

    def reduce_bias(self, strength: Floats) -> Floats:
        """Firth's correction: one virtual draw a player, shared among the pairs by leverage.

        It falls on the pairs that decide a rating, so it tames a score of 100% without pulling
        players who are far apart towards each other.
        """
        for _ in range(_VIRTUAL_DRAW_PASSES):
            chance = self._chance(strength)
            information = self.games * chance * (1 - chance)
            covariance = self._inverse(information)
            own = covariance.diagonal()
            gap = own[self.first] + own[self.second] - 2 * covariance[self.first, self.second]
            strength = self._climb(strength, information * gap)
        return strength

    def covariance(self, strength: Floats) -> Floats:
        chance = self._chance(strength)
        # Scores vary less where games are drawn.
        dispersion = 1 - self.draws / (self.games + _DRAW_CAUTION)
        return self._inverse(self.games * chance * (1 - chance) / dispersion)

    def _climb(self, strength: Floats, virtual_draws: Floats) -> Floats:
        """Find the peak by Newton's method, halving a step that overshoots."""
        # That is safe, since the posterior is concave.
        points, games = self.points + virtual_draws / 2, self.games + virtual_draws
        height = self._height(strength, points, games)
        for _ in range(_MAX_STEPS):
            chance = self._chance(strength)
            slope = self._net(points - games * chance) - self.precision * strength
            step = self._solve(games * chance * (1 - chance), slope)
            while np.abs(step).max() > _TOLERANCE:
                reached = self._height(strength + step, points, games)
                if reached >= height - 1e-12 * abs(height):
                    break
                step /= 2
            else:
                return strength + step
            strength, height = strength + step, reached
        return strength

    def _chance(self, strength: Floats) -> Floats:
        chance: Floats = (1 + np.tanh((strength[self.first] - strength[self.second]) / 2)) / 2
        return chance

    def _height(self, strength: Floats, points: Floats, games: Floats) -> float:
        gap = strength[self.first] - strength[self.second]
        likelihood = (points * gap - games * np.logaddexp(0, gap)).sum()
        return float(likelihood - (self.precision * strength**2).sum() / 2)

    def _by_player(self, players: Indices, values: Floats) -> Floats:
        return np.bincount(players, values, self.players).astype(np.float64, copy=False)

    def _net(self, values: Floats) -> Floats:
        """Each pair's value, credited to its first player and charged to its second."""
        return self._by_player(self.first, values) - self._by_player(self.second, values)

    def _diagonal(self, information: Floats) -> Floats:
        played = self._by_player(self.first, information)
        played += self._by_player(self.second, information)
        return played + self.precision

    def _solve(self, information: Floats, slope: Floats) -> Floats:
        """A Newton step by conjugate gradients, whose cost goes with the pairs that met."""
        diagonal = self._diagonal(information)
        step, residual = np.zeros_like(slope), slope
        direction = residual / diagonal
        error = initial_error = (residual * direction).sum()
        for _ in range(10 * len(slope)):
            if error <= 1e-8 * initial_error or error < 1e-30:
                break
            pull = self._net(information * (direction[self.first] - direction[self.second]))
            pull += self.precision * direction
            length = error / (direction * pull).sum()
            step, residual = step + length * direction, residual - length * pull
            previous, error = error, (residual * residual / diagonal).sum()
            direction = residual / diagonal + error / previous * direction
        return step

    def _inverse(self, information: Floats) -> Floats:
        curvature = np.diag(self._diagonal(information))
        curvature[self.first, self.second] = curvature[self.second, self.first] = -information
        return np.linalg.inv(curvature).astype(np.float64, copy=False)
