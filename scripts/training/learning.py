"""Fitting the weights to examples: Muon for the matrices, and Adam for the rest."""

import numpy as np
from gradients import GRADIENT, add_gradient

from arena.solver.compiled import install_weights
from arena.solver.kernel.jit import Array, aligned_zeros
from arena.solver.kernel.network import UPDATE, WEIGHTS, WHOLE_UPDATE
from arena.solver.kernel.proof import FRAME, SEARCH
from arena.solver.kernel.vectors import WIDTH
from examples import Examples

BATCH = 512
MOMENTUM = 0.9
SQUARES_MOMENTUM = 0.99
DECAY = 0.03
MATRIX_PACE = 2.0


def random_weights(rng: np.random.Generator) -> Array:
    weights = rng.normal(0, 0.2, WEIGHTS.itemsize // 4).astype(np.float32)
    named = weights.view(WEIGHTS)[0]
    named["matrices"] *= 3 / WIDTH**0.5
    named["matrices"][:, [UPDATE, WHOLE_UPDATE]] *= 0.2
    named["outputs"] *= 0.1
    return weights


def orthogonalised(matrices: Array) -> Array:
    """Each matrix with its singular values brought near 1, by Newton-Schulz steps."""
    matrices = matrices / (np.linalg.norm(matrices, axis=(-2, -1), keepdims=True) + 1e-12)
    for _ in range(5):
        square = matrices @ matrices.swapaxes(-2, -1)
        matrices = 3.4445 * matrices + (2.0315 * square @ square - 4.775 * square) @ matrices
    return matrices


class Learner:
    """Improves its own copy of some weights, step by step."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights.copy()
        self._graph = np.zeros(1, FRAME)[0]
        self._net = aligned_zeros(1, SEARCH)[0]
        self._slopes = aligned_zeros(1, GRADIENT)
        self._mean = np.zeros_like(weights)
        self._squares = np.zeros_like(weights)
        self._steps = 0

    def gradient(self, examples: Examples, batch: Array) -> tuple[Array, Array]:
        """For these headers: the mean gradient, and the mean losses of chances and ratings."""
        slope, flat = self._slopes[0], self._slopes.view(np.float32)[: len(self.weights)]
        install_weights(self.weights, self._net)
        flat.fill(0)
        slope["transposed"] = self._net["matrices"].swapaxes(-2, -1)
        losses = add_gradient(self._graph, self._net, slope, batch, examples.links, examples.shares)
        return flat / len(batch), np.array(losses) / len(batch)

    def step(self, examples: Examples, batch: Array, pace: float) -> Array:
        gradient, losses = self.gradient(examples, batch)
        self._steps += 1
        self._mean += (1 - MOMENTUM) * (gradient - self._mean) + 1e-20  # denormals are slow
        self._squares += (1 - SQUARES_MOMENTUM) * (gradient**2 - self._squares) + 1e-20
        change = self._mean / (np.sqrt(self._squares / (1 - SQUARES_MOMENTUM**self._steps)) + 1e-7)
        ahead = (MOMENTUM * self._mean + (1 - MOMENTUM) * gradient).view(WEIGHTS)["matrices"]
        ahead[:, -1, UPDATE] = 0  # the last layer has no use for it
        change.view(WEIGHTS)["matrices"] = MATRIX_PACE * orthogonalised(ahead)
        self.weights -= pace * (change + DECAY * self.weights)
        return losses

    def fit(self, examples: Examples, steps: int, pace: float, rng: np.random.Generator) -> Array:
        """Take steps that shrink from `pace` to nothing; the mean losses of the last tenth."""
        losses = []
        for step in range(steps):
            batch = examples.headers[rng.integers(len(examples.headers), size=BATCH)]
            losses.append(self.step(examples, batch, pace * min(1 - step / steps, (step + 1) / 20)))
        return np.mean(losses[-1 - steps // 10 :], axis=0)
