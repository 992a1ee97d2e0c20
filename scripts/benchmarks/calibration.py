"""Whether the analysis's estimates come true, on 5x5 positions that it was not trained on.

Each position is estimated from an empty table, in the time that an analysis gives it. It is kept
if its tenth of the estimates is not full, and only then solved. Positions come from random games,
in which a side now and then gives up a box or two.
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections.abc import Iterator
from itertools import count

from measuring import Targets

from arena.analysis.appraisal import ChanceEstimator
from arena.solver.engine import Engine
from arena.solver.kernel.links import FIELD, LONGEST_SHORT
from arena.solver.position import Position

LINES_LEFT = (41, 42)
GIFTS = 0.08
"""The share of moves that give a short chain away, where there is one."""
MOST_ERROR = 0.10
GLANCE = 0.1
"""Most positions are plainly won or lost. This share of the time is enough to pass them by."""

Outcome = tuple[float, bool]
"""An estimate, and whether the mover does win."""


def positions(seed: int) -> Iterator[tuple[Position, int]]:
    """Positions with nothing on offer, and their movers' leads."""
    for number in count():
        dice = random.Random(f"calibration {seed} {number}")
        position, lead, lines_left = Position.empty(6, 6), 0, dice.choice(LINES_LEFT)
        while len(position.open_lines) > lines_left:
            gifts = [line for link, line in position.links if 0 < link & FIELD <= LONGEST_SHORT]
            is_gift = gifts and dice.random() < GIFTS
            position = position.after(dice.choice(gifts if is_gift else position.safe_lines))
            position, lead = position.settled, position.offer.boxes - lead
        yield position, lead


def fill_tenths(options: argparse.Namespace) -> list[list[Outcome]]:
    tenths: list[list[Outcome]] = [[] for _ in range(10)]
    engine, judge = Engine(2), Engine()
    engine.clock = time.process_time

    def estimate(position: Position, lead: int, seconds: float) -> float:
        engine.forget()
        return ChanceEstimator(engine).estimate(position, lead, seconds)[0]

    def has_room(chance: float) -> bool:
        return len(tenths[int(chance * 10)]) < options.positions

    for position, lead in positions(options.seed):
        if all(len(tenth) == options.positions for tenth in tenths):
            break
        glance = estimate(position, lead, GLANCE * options.seconds)
        if not (0.1 <= glance < 0.9 or has_room(glance)):
            continue
        if has_room(chance := estimate(position, lead, options.seconds)):
            tenths[int(chance * 10)].append((chance, judge.reaches(position, 1 - lead)))
            print(*map(len, tenths), end="\r", file=sys.stderr)
    return tenths


def best_power(outcomes: list[Outcome]) -> float:
    """The power of the estimates' odds that makes the outcomes likeliest."""

    def surprise(power: float) -> float:
        foreseen = (chance if won else 1 - chance for chance, won in outcomes)
        return sum(math.log1p((1 / chance - 1) ** power) for chance in foreseen)

    return min((step / 20 for step in range(4, 61)), key=surprise)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100, help="in each tenth")
    parser.add_argument("--seconds", type=float, default=0.075, help="for each estimate")
    parser.add_argument("--seed", type=int, default=1)
    options, targets = parser.parse_args(), Targets()
    tenths = fill_tenths(options)
    for number, tenth in enumerate(tenths):
        estimate, truth = map(statistics.fmean, zip(*tenth, strict=True))
        figure = f"{10 * number}-{10 * number + 10}%: estimated {estimate:.0%}, won {truth:.0%}"
        targets.report(figure, "within 10 points", abs(estimate - truth) <= MOST_ERROR)
    outcomes = [outcome for tenth in tenths for outcome in tenth]
    error = statistics.fmean((chance - won) ** 2 for chance, won in outcomes)
    constant = statistics.pvariance(won for _, won in outcomes)
    print(f"Brier score {error:.3f}, against {constant:.3f} for a constant")
    print(f"The best fit multiplies the estimator's boldness by {best_power(outcomes):.2f}")
    targets.exit()


if __name__ == "__main__":
    main()
