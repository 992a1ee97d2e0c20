"""Whether the analysis's estimates come true, on 5x5 positions that it was not trained on.

Each position is estimated from an empty table, in the time that an analysis gives it, and then
solved. They come after random safe lines, from seeds that the training does not use.
"""

import argparse
import random
import statistics
from collections.abc import Iterator
from itertools import count, islice

from measuring import Targets

from arena.analysis.appraisal import ChanceEstimator
from arena.games.dots.board import board_of
from arena.games.dots.opening import safe_lines
from arena.solver.engine import Engine
from arena.solver.position import Position

LINES_LEFT = range(40, 45)
ENOUGH_POSITIONS = 30
MOST_ERROR = 0.10


def positions(seed: int) -> Iterator[Position]:
    empty = Position.empty(6, 6)
    for number in count():
        dice = random.Random(f"calibration {seed} {number}")
        drawn = safe_lines(board_of(6, 6), len(empty.open_lines) - dice.choice(LINES_LEFT), dice)
        yield Position(empty.layout, empty.open_lines.difference(drawn))


def estimate_and_truth(position: Position, seconds: float) -> tuple[float, bool]:
    engine = Engine()
    chance, _ = ChanceEstimator(engine).estimate(position, 0, seconds)
    return chance, engine.reaches(position, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=600)
    parser.add_argument("--seconds", type=float, default=0.075, help="for each estimate")
    parser.add_argument("--seed", type=int, default=1)
    options, targets = parser.parse_args(), Targets()
    chosen = islice(positions(options.seed), options.positions)
    pairs = [estimate_and_truth(position, options.seconds) for position in chosen]
    for tenth in range(10):
        if not (inside := [pair for pair in pairs if int(pair[0] * 10) == tenth]):
            continue
        estimate, truth = map(statistics.fmean, zip(*inside, strict=True))
        figure = f"{tenth}0-{tenth + 1}0%: {len(inside)} positions, {estimate:.0%}, won {truth:.0%}"
        if len(inside) < ENOUGH_POSITIONS:
            print(f"{figure} (too few to judge)")
        else:
            targets.report(figure, "within 10 points", abs(estimate - truth) <= MOST_ERROR)
    error = statistics.fmean((chance - won) ** 2 for chance, won in pairs)
    constant = statistics.pvariance(won for _, won in pairs)
    print(f"Brier score {error:.3f}, against {constant:.3f} for a constant")
    targets.exit()


if __name__ == "__main__":
    main()
