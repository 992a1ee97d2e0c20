"""The network's training: rounds of self-play and learning, and then one long fit.

Each round draws its chance from the seed and its own number, and leaves files in the run's folder.
So a run that was stopped goes on to the very weights that it would have reached.
"""

import io
import random
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from learning import BATCH, Learner, random_weights
from self_play import SelfPlay

import examples
from arena.common.atomic import write_whole
from arena.solver.kernel.jit import Array
from examples import Examples

FIRST_ENDGAMES_A_GAME = 500
ENDGAMES_A_GAME = 12
FEWEST_LINKS = 28
"""Games start with up to this many links, and with one more in each round: labels of large
positions mean nothing until the network knows the small ones."""
SHORTEST_WINDOW, LONGEST_WINDOW = 10, 60
"""How many of the latest rounds are learnt from. The labels of the early ones are soon outdated."""
REPEATS = 12
"""How often an example is learnt while it is in the window."""
LAST_REPEATS = 14
PACE = 0.003
ROUNDS_AT_FULL_PACE = 50


@dataclass(frozen=True)
class Rounds:
    """The rounds of one run."""

    folder: Path
    seed: int
    games: int
    visits: int

    @property
    def done(self) -> int:
        return len(list(self.folder.glob("weights-*.npy")))

    def train(self, count: int) -> Array:
        """The weights after `count` rounds and the long fit, in the 16 bits that ship."""
        window: dict[int, Examples] = {}
        for number in range(self.done, count):
            self._play_and_learn(number, window)
        fitted = self.folder / f"fitted-{count:04}.npy"
        if not fitted.exists():
            latest, learner = self._latest(count - 1, window), self._learner(count)
            steps = 1 + LAST_REPEATS * len(latest.headers) // BATCH
            seen = learner.fit(latest, steps, _pace(count), self._seed_all(count))
            print(f"The long fit: {steps:,} steps. Losses: {seen.round(4)}.", flush=True)
            save_weights(learner.weights.astype(np.float16), fitted)
        return np.load(fitted)

    def _play_and_learn(self, number: int, window: dict[int, Examples]) -> None:
        began, learner, rng = time.process_time(), self._learner(number), self._seed_all(number)
        new = window[number] = self._play(number, SelfPlay(learner.weights))
        write_whole(self._examples_file(number), examples.as_bytes(new))
        played = time.process_time()
        _, unseen = learner.gradient(new, new.headers[:: 1 + len(new.headers) // 10_000])
        steps = 1 + REPEATS * len(new.headers) // BATCH
        seen = learner.fit(self._latest(number, window), steps, _pace(number), rng)
        save_weights(learner.weights, self._weights_file(number))
        self._examples_file(number - LONGEST_WINDOW).unlink(missing_ok=True)
        print(
            f"Round {number}: {len(new.headers):,} examples in {played - began:.0f} s,"
            f" {steps:,} steps in {time.process_time() - played:.0f} s."
            f" Losses of chances and ratings: {unseen.round(3)} unseen, {seen.round(3)} seen.",
            flush=True,
        )

    def _play(self, number: int, player: SelfPlay) -> Examples:
        """The examples of a round. The first has only random endgames, which the solver labels."""
        parts = []
        for _ in range(self.games):
            if number:
                parts.append(player.game(self.visits, FEWEST_LINKS + number))
                parts.append(player.endgames(ENDGAMES_A_GAME, range(13, 21)))
            else:
                parts.append(player.endgames(FIRST_ENDGAMES_A_GAME, range(5, 19)))
        return examples.joined(parts)

    def _latest(self, number: int, window: dict[int, Examples]) -> Examples:
        """Move `window` on to the rounds that this one learns from; their examples."""
        size = min(SHORTEST_WINDOW + number // 2, LONGEST_WINDOW, number + 1)
        wanted = range(number + 1 - size, number + 1)
        for old in window.keys() - wanted:
            del window[old]
        for missing in wanted - window.keys():
            window[missing] = examples.load(self._examples_file(missing))
        return examples.joined([window[each] for each in wanted])

    def _learner(self, number: int) -> Learner:
        """A learner with the weights that this round starts from."""
        if number:
            return Learner(np.load(self._weights_file(number - 1)))
        return Learner(random_weights(np.random.default_rng(self.seed)))

    def _seed_all(self, number: int) -> np.random.Generator:
        random.seed(f"{self.seed} {number}")
        return np.random.default_rng(random.getrandbits(64))

    def _weights_file(self, number: int) -> Path:
        return self.folder / f"weights-{number:04}.npy"

    def _examples_file(self, number: int) -> Path:
        return self.folder / f"examples-{number:04}.npz"


def _pace(number: int) -> float:
    return PACE * float(min(1, ROUNDS_AT_FULL_PACE / (number + 1)) ** 0.5)


def save_weights(weights: Array, path: Path) -> None:
    np.save(file := io.BytesIO(), weights)
    write_whole(path, file.getvalue())
