"""Making puzzles with the solver: one of a position, or a set. It needs the `engine` extra."""

import math
import random
import time
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from arena.authoring.puzzles.puzzle import DEPTHS, GAME, THEMES, Puzzle, Theme, depth_of
from arena.games.base import Settings
from arena.games.dots.state import DotsState
from arena.solver.engine import Engine, OutOfReach
from arena.solver.position import Position

EACH = 10
"""How many puzzles of each theme and depth a set has."""
_LINES_LEFT = range(6, 33)
_MOST_GAMES_EACH = 2000
_MOST_RIGHT = 1 / 3
"""Of the legal lines, so that a guess seldom solves a puzzle."""


class PuzzleMaker:
    """Solves positions with one table, so that those of one game help each other."""

    def __init__(self) -> None:
        self._engine = Engine()

    def make(
        self, board: Settings, moves: Sequence[Any], seconds: float, least: int | None = None
    ) -> Puzzle | None:
        """Return the puzzle after some moves; None if it has no right line, or time runs out.

        The right lines leave the mover a margin of `least`, or by default the best margin.
        """
        state = GAME.state_after(board, 0, moves)
        assert isinstance(state, DotsState) and state.mover is not None
        position = Position.empty(state.board.columns, state.board.rows).after(*state.drawn)
        lead = state.scores[state.mover] - state.scores[1 - state.mover]
        engine, margins = self._engine, {}
        engine.stop_at = time.perf_counter() + seconds
        try:
            if least is not None and not engine.reaches(position, least - lead):
                return None
            value = engine.value(position)
            for line in sorted(position.open_lines):
                engine.mind_the_time()
                margins[line] = lead + engine.line_value(position, line, value)
        except OutOfReach:
            return None
        least = lead + value if least is None else least
        right = sorted((n for n in margins if margins[n] >= least), key=lambda n: -margins[n])
        names = {line: GAME.write_moves([state.board.as_move(line)]) for line in margins}
        return Puzzle(
            theme=theme_of(position, right[0]),
            boxes=f"{state.board.columns - 1}x{state.board.rows - 1}",
            moves=GAME.write_moves(moves),
            right=" ".join(names[line] for line in right),
            margins={names[line]: margin for line, margin in margins.items()},
        )

    def make_set(self, seed: int | str, boxes: str = "5x5", each: int = EACH) -> list[Puzzle]:
        """Return puzzles of each theme and depth, in which a few lines win and the rest do not.

        The solver is exact and has no clock here, so a seed gives the same set on any machine.
        """
        board, chance = GAME.settings_from_options({"boxes": boxes}), random.Random(seed)
        found: dict[tuple[Theme, str], list[Puzzle]] = {at: [] for at in product(THEMES, DEPTHS)}
        for _ in range(each * _MOST_GAMES_EACH):
            if not (wanted := {kind for kind, made in found.items() if len(made) < each}):
                break
            game = list(_random_game(board, chance))
            for moves, position, lead in chance.sample(game, len(game)):
                depth = depth_of(left := len(position.open_lines))
                themes = {theme for theme in THEMES if (theme, depth) in wanted}
                if left in _LINES_LEFT and self._is_clear(position, lead, themes):
                    puzzle = self.make(board, moves, math.inf, least=1)
                    assert puzzle is not None
                    found[puzzle.theme, depth].append(puzzle)
                    break  # one from a game, so that no two are alike
        return [p for made in found.values() for p in sorted(made, key=lambda p: p.lines_left)]

    def _is_clear(self, position: Position, lead: int, themes: set[Theme]) -> bool:
        """Whether the lines that win are few, and all of one of these themes."""
        engine, winning = self._engine, list[Theme]()
        engine.stop_at = math.inf
        if not themes or themes.isdisjoint(theme_of(position, n) for n in position.candidates):
            return False
        if not engine.reaches(position, 1 - lead):
            return False
        # The lines that would rule it out come first, since most positions are ruled out.
        for line in sorted(position.open_lines, key=lambda n: theme_of(position, n) in themes):
            if engine.line_reaches(position, line, 1 - lead):
                winning.append(theme := theme_of(position, line))
                most = _MOST_RIGHT * len(position.open_lines)
                if theme == "control":  # or "draw any safe line" would mostly solve it
                    most = min(most, len(position.safe_lines) / 2)
                if theme not in themes or theme != winning[0] or len(winning) > most:
                    return False
        return True


def _random_game(
    board: Settings, chance: random.Random
) -> Iterator[tuple[list[Any], Position, int]]:
    """Yield each position of a mostly sensible game, with the moves to it and the mover's lead."""
    position, moves, lead = Position.empty(*board["dots"]), list[Any](), 0
    # Early gifts leave safe lines for late in the game, as real games do.
    generosity = chance.choice((0, 0.05, 0.3, 0.6))
    while position.open_lines:
        yield moves, position, lead
        if position.offer.boxes:
            line = chance.choice(position.candidates)
        elif chance.random() < generosity:
            line = chance.choice(sorted(position.open_lines))
        else:
            line = chance.choice(position.safe_lines or position.candidates[:1])
        lead = lead + taken if (taken := position.completes(line)) else -lead
        position, moves = position.after(line), [*moves, position.layout.as_move(line)]


def theme_of(position: Position, line: int) -> Theme:
    """Return what a puzzle is about, if this line solves it."""
    if position.offer.boxes:
        return "capture" if position.completes(line) else "double-deal"
    return "control" if position.is_safe(line) else "sacrifice"
