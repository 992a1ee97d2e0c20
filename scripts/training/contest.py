"""Whether one network is stronger than another: a sequential test over games on 5x5 boxes."""

import random

from arena.ratings.comparison import Comparison, compare
from arena.solver.compiled import install_weights
from arena.solver.kernel.jit import Array
from arena.solver.levels import Level, LevelPlayer
from arena.solver.player import MOST_SAFE_LINES
from arena.solver.position import Position

GAP = 30
"""The gain in Elo that the test looks for."""
OPENING_LINES = 4


def contest(new: Array, old: Array, nodes: int, most_pairs: int) -> Comparison:
    """Play each opening from both sides, with so many nodes a move, until there is a verdict."""
    ours, theirs = (_player(weights, nodes) for weights in (new, old))
    pairs = [0] * 5  # by half points; 25 boxes allow no draw
    while not (result := compare(pairs, GAP)).verdict and result.pairs < most_pairs:
        opening = Position.empty(6, 6)
        for _ in range(OPENING_LINES):
            opening = opening.after(random.choice(opening.safe_lines))
        wins = mover_wins(ours, theirs, opening) + (not mover_wins(theirs, ours, opening))
        pairs[2 * wins] += 1
    return result


def mover_wins(mover: LevelPlayer, other: LevelPlayer, position: Position) -> bool:
    """Play from level scores until one side cannot be caught."""
    first, lead = mover, 0
    while abs(lead) <= position.boxes:
        line = mover.choose(position, lead)
        if taken := position.completes(line):
            lead += taken
        else:
            mover, other, lead = other, mover, -lead
        position = position.after(line)
    return (lead > 0) == (mover is first)


def _player(weights: Array, nodes: int) -> LevelPlayer:
    player = LevelPlayer(Level(MOST_SAFE_LINES, nodes))
    install_weights(weights.astype("float32"), player.engine.prover.search)
    return player
