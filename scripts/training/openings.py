"""Making the opening book: long searches of the positions that a game is likeliest to reach."""

import json
import random
from collections import defaultdict
from pathlib import Path

from arena.common.atomic import write_whole
from arena.solver.book import DOTS, Book, Lines, folded, read_book
from arena.solver.compiled import install_weights
from arena.solver.engine import Engine
from arena.solver.estimator import Estimator
from arena.solver.kernel.jit import Array
from arena.solver.position import Position

MOST_CHOICES = 3
TOLERANCE = 0.02
"""A line is good enough if its chance is this near to that of the most trusted one."""

_EMPTY = Position.empty(DOTS, DOTS)


def make_book(weights: Array, positions: int, nodes: int, path: Path) -> None:
    """Fill the book at `path` up to so many positions. It keeps those that are there."""
    book: Book = read_book(path) if path.exists() else {}
    # The book's side follows the book, and the other draws any safe line.
    chances: defaultdict[Lines, float] = defaultdict(float, {(): 1})
    _add_replies(chances, (), 1)
    while len(book) < positions:
        drawn = max(chances, key=chances.__getitem__)
        chance = chances.pop(drawn)
        if drawn not in book:
            book[drawn] = _good_lines(weights, drawn, nodes)
            rows = (json.dumps(row, separators=(",", ":")) + "\n" for row in book.items())
            write_whole(path, "".join(rows).encode())
        for line in book[drawn]:
            _add_replies(chances, (*drawn, line), chance / len(book[drawn]))


def _add_replies(chances: defaultdict[Lines, float], drawn: Lines, chance: float) -> None:
    """Share a position's chance among those that a safe line leads to."""
    safe = _position(drawn).safe_lines
    for line in safe:
        chances[folded((*drawn, line))] += chance / len(safe)


def _good_lines(weights: Array, drawn: Lines, nodes: int) -> list[int]:
    """The best few safe lines, of which no two are mirror images."""
    random.seed(repr(drawn))
    engine, position = Engine(4), _position(drawn)
    install_weights(weights.astype("float32"), engine.prover.search)
    engine.clock = lambda: engine.nodes
    estimator = Estimator(engine)
    estimator.forget()
    chances = estimator.estimate(position, 0, nodes).lines
    by_form = {folded((*drawn, line)): line for line in reversed(chances) if position.is_safe(line)}
    trusted = [line for line in chances if line in by_form.values()][:MOST_CHOICES]
    return [line for line in trusted if chances[line] >= chances[trusted[0]] - TOLERANCE]


def _position(drawn: Lines) -> Position:
    return Position(_EMPTY.layout, _EMPTY.open_lines.difference(drawn))
