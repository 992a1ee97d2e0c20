"""Write a set of puzzles, with as many of each theme and depth.

They come from games of mostly sensible random moves. In each, a few lines win and every other line
throws the win away. The same options give the same file; without any, it is the shipped set.
"""

import argparse
from collections import Counter
from pathlib import Path

from arena.analysis.puzzle_making import EACH, PuzzleMaker
from arena.authoring.puzzles.sets import write_puzzles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--boxes", default="5x5")
    parser.add_argument("--each", type=int, default=EACH, help="puzzles of each theme and depth")
    parser.add_argument("--seed", type=int, default=0, help="another gives another set")
    given = parser.parse_args()
    puzzles = PuzzleMaker().make_set(given.seed, given.boxes, given.each)
    for kind, made in Counter(f"{each.theme}, {each.depth}" for each in puzzles).items():
        print(f"{made:>4} {kind}")
    write_puzzles(given.output, puzzles)


if __name__ == "__main__":
    main()
