"""What sort of mistake a costly line was."""

from contextlib import suppress

from arena.analysis.judgement import Kind
from arena.solver.engine import Engine, OutOfReach
from arena.solver.position import Position

Choice = tuple[int, int]
"""A line, and its value for the mover."""


def kind_of(engine: Engine, position: Position, played: Choice, best: Choice) -> Kind:
    """Name the mistake of playing one line where another was best."""
    if position.offer.boxes:
        if position.completes(best[0]) and not position.completes(played[0]):
            return "missed_box"
        # To take a box can only cost something by spoiling a double-deal.
        return "missed_double_deal"
    if not position.is_safe(played[0]):
        return "wrong_sacrifice"
    with suppress(OutOfReach):  # the plainer name is true in any case
        if _opener(engine, position, played) == 0 and _opener(engine, position, best) == 1:
            return "lost_control"
    return "wrong_safe_line"


def _opener(engine: Engine, position: Position, choice: Choice) -> int | None:
    """Who opens the first long chain or loop, in perfect play after a choice. 0 is the mover."""
    (line, value), player = choice, 0
    while (after := position.after(line)).open_lines:
        if taken := position.completes(line):
            value -= taken
        elif after.offer.price:
            return player
        else:
            player, value = 1 - player, -value
        position, line = after, engine.best_line(after, value)
    return None
