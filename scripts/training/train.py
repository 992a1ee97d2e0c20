"""Trains the solver's network by turns of self-play and learning, on one core.

The folder keeps each round's examples and weights, and a later run goes on from them. In an empty
folder it starts from random weights. `--install` then makes the latest weights the solver's own.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
from learning import BATCH, Learner, random_weights
from self_play import SelfPlay

import examples
from arena.solver.compiled import WEIGHTS_FILE, install_weights

ENDGAMES_AT_ONCE = 300
ENDGAMES_A_GAME = 12
FIRST_ENDGAMES = 1000 * ENDGAMES_AT_ONCE
FEWEST_LINKS = 28
"""Games start with up to this many links, and with one more in each round: labels of large
positions mean nothing until the network knows the small ones."""


def first_examples(player: SelfPlay) -> examples.Examples:
    batches = range(FIRST_ENDGAMES // ENDGAMES_AT_ONCE)
    return examples.joined([player.endgames(ENDGAMES_AT_ONCE, range(5, 19)) for _ in batches])


def played_examples(player: SelfPlay, games: int, visits: int, links: int) -> examples.Examples:
    parts = []
    for _ in range(games):
        parts += player.game(visits, links), player.endgames(ENDGAMES_A_GAME, range(13, 21))
    return examples.joined(parts)


def train(options: argparse.Namespace) -> None:
    folder, rng = options.folder, np.random.default_rng()
    folder.mkdir(parents=True, exist_ok=True)
    done = sorted(folder.glob("weights-*.npy"))
    learner = Learner(np.load(done[-1]) if done else random_weights(rng))
    player = SelfPlay(random.Random())
    for number in range(len(done), len(done) + options.rounds):
        began = time.process_time()
        install_weights(learner.weights, player.prover.search)
        if number:
            new = played_examples(player, options.games, options.visits, FEWEST_LINKS + number)
        else:
            new = first_examples(player)
        examples.save(new, folder / f"examples-{number:04}.npz")
        played = time.process_time()
        _, unseen = learner.gradient(new, new.headers[:: 1 + len(new.headers) // 10_000])
        latest = examples.load(sorted(folder.glob("examples-*.npz"))[-options.window :])
        steps = options.repeats * len(new.headers) // BATCH
        seen = learner.fit(latest, steps, options.pace, rng)
        np.save(folder / f"weights-{number:04}.npy", learner.weights)
        print(
            f"Round {number}: {len(new.headers):,} examples in {played - began:.0f} s,"
            f" {steps:,} steps in {time.process_time() - played:.0f} s."
            f" Losses of chances and ratings: {unseen.round(3)} unseen, {seen.round(3)} seen.",
            flush=True,
        )
    if options.install:
        np.save(WEIGHTS_FILE, learner.weights.astype(np.float16))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=90)
    parser.add_argument("--games", type=int, default=500, help="in a round")
    parser.add_argument("--visits", type=int, default=200, help="of the tree search, for a move")
    parser.add_argument("--window", type=int, default=40, help="rounds whose examples are learnt")
    parser.add_argument("--repeats", type=int, default=16, help="times that an example is learnt")
    parser.add_argument("--pace", type=float, default=0.003, help="the first step of each round")
    parser.add_argument("--install", action="store_true")
    train(parser.parse_args())


if __name__ == "__main__":
    main()
