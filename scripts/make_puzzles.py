"""Write a set of puzzles, with as many of each theme and depth.

They come from games of mostly sensible random moves. In each, a few lines win and every other line
throws the win away. The same options give the same file; without any, it is the shipped set.
"""

import argparse
import math
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from arena.analysis.puzzle_making import PuzzleMaker, theme_of
from arena.authoring.puzzles.puzzle import DEPTHS, GAME, THEMES, Puzzle, depth_of
from arena.authoring.puzzles.sets import write_puzzles
from arena.solver.position import Position

LINES_LEFT = range(6, 33)
MOST_GAMES_EACH = 2000
MOST_RIGHT = 1 / 3
"""Of the legal lines, so that a guess seldom solves it."""


def positions(board: dict, rng: random.Random) -> Iterator[tuple[list, Position]]:
    """Those of one game. Early gifts leave safe lines for late in the game, as real games do."""
    position, moves = Position.empty(*board["dots"]), []
    generosity = rng.choice((0, 0.05, 0.3, 0.6))
    while position.open_lines:
        yield moves, position
        lines = sorted(position.open_lines)
        if position.offer.boxes:
            line = rng.choice(position.candidates)
        elif rng.random() < generosity:
            line = rng.choice(lines)
        else:
            line = rng.choice(position.safe_lines or position.candidates[:1])
        position, moves = position.after(line), [*moves, position.layout.as_move(line)]


def is_clear(puzzle: Puzzle, position: Position) -> bool:
    """Whether its right lines are few and of one theme, and it takes more than the obvious rule."""
    numbers = position.layout.line_number
    right = [numbers[tuple(map(tuple, move))] for move in GAME.read_moves(puzzle.right)]
    if len(right) > MOST_RIGHT * puzzle.lines_left:
        return False
    if puzzle.theme == "control" and len(right) > len(position.safe_lines) / 2:
        return False
    return all(theme_of(position, line) == puzzle.theme for line in right)


def make_set(boxes: str, each: int, seed: int) -> list[Puzzle]:
    board, maker, rng = (
        GAME.settings_from_options({"boxes": boxes}),
        PuzzleMaker(),
        random.Random(seed),
    )
    cells, found = list(product(THEMES, DEPTHS)), defaultdict(list)
    for _ in range(each * MOST_GAMES_EACH):
        if not (wanted := {cell for cell in cells if len(found[cell]) < each}):
            break
        game = list(positions(board, rng))
        for moves, position in rng.sample(game, len(game)):
            left = len(position.open_lines)
            if left not in LINES_LEFT:
                continue
            if not any(
                (theme_of(position, n), depth_of(left)) in wanted for n in position.candidates
            ):
                continue
            puzzle = maker.make(board, moves, math.inf, least=1)
            if puzzle and (puzzle.theme, puzzle.depth) in wanted and is_clear(puzzle, position):
                found[puzzle.theme, puzzle.depth].append(puzzle)
                break  # one from a game, so that no two are alike
    for cell in cells:
        print(f"{len(found[cell]):>4} {', '.join(cell)}")
    return [p for cell in cells for p in sorted(found[cell], key=lambda p: p.lines_left)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--boxes", default="5x5")
    parser.add_argument("--each", type=int, default=10, help="puzzles of each theme and depth")
    parser.add_argument("--seed", type=int, default=0, help="another gives another set")
    given = parser.parse_args()
    write_puzzles(given.output, make_set(given.boxes, given.each, given.seed))


if __name__ == "__main__":
    main()
