"""Write balanced openings: random safe lines, kept if perfect play then ends as level as it can.

The same options give the same file. Without any, it is the set that `--openings balanced` names.
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice, product
from pathlib import Path

from arena.common.seeds import derive_seed
from arena.games.dots import Dots
from arena.solver.engine import Engine
from arena.solver.position import Position

SHIPPED = [("3x3", 4, 100), ("4x4", 10, 100), ("5x5", 20, 200)]
"""Boxes, lines and openings. With fewer lines, a position takes too long to solve."""
HEADING = (
    "# Under perfect play each ends level, or within one box. Made by scripts/make_openings.py."
)
MOST_TRIES_EACH = 100


def balanced(boxes: str, length: int, wanted: int, seed: int) -> Iterator[str]:
    game, engine, seen = Dots(), Engine(), set()
    settings = game.settings_from_options({"boxes": boxes})
    empty = Position.empty(*settings["dots"])
    for number in islice(count(), wanted * MOST_TRIES_EACH):
        moves = game.opening(settings, derive_seed(seed, boxes, number), length)
        if (shape := min(reflections(moves, *settings["dots"]))) in seen:
            continue
        seen.add(shape)
        position = empty.after(*game.state_after(settings, 0, moves).drawn)
        most = position.boxes % 2
        if engine.reaches(position, -most) and not engine.reaches(position, most + 1):
            yield f"{boxes}: {game.write_moves(moves)}"


def reflections(moves: list, columns: int, rows: int) -> Iterator[tuple]:
    """The same lines under each symmetry of the board."""
    xs, ys = range(columns), range(rows)
    for across, down, step in product((xs, xs[::-1]), (ys, ys[::-1]), {1, -1 if xs == ys else 1}):
        lines = (sorted((across[x], down[y])[::step] for x, y in move) for move in moves)
        yield tuple(sorted(map(tuple, lines)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--boxes", help="one board of your own, like 4x6")
    parser.add_argument("--lines", type=int, default=20, help="of each opening on that board")
    parser.add_argument("--count", type=int, default=100, help="of openings on that board")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    lines = [HEADING]
    for boxes, length, wanted in (
        [(given.boxes, given.lines, given.count)] if given.boxes else SHIPPED
    ):
        found = list(islice(balanced(boxes, length, wanted, given.seed), wanted))
        print(f"{len(found)} openings of {length} lines on {boxes} boxes", flush=True)
        lines += found
    given.output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
