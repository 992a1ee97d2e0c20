"""The winning chance across a game, drawn in characters."""

from collections.abc import Iterator

from rich.text import Text

from arena.analysis import Analysis
from arena.cli.terminal import in_seat, line
from arena.common.text import shorten

PROVEN, ESTIMATED = "█", "░"
_ROWS_A_SIDE = 5
_MOST_COLUMNS = 61
_LABEL_WIDTH = 16


def chance_graph(analysis: Analysis, width: int) -> Iterator[Text]:
    """A column for each position, or for every so many. Seat 0's lead is drawn above the axis."""
    last = len(analysis.moves)
    columns = max(2, min(last + 1, _MOST_COLUMNS, width - _LABEL_WIDTH - 1))
    shown = [round(column * last / (columns - 1)) for column in range(columns)]
    yield line(f"Winning chance: {ESTIMATED} estimated, {PROVEN} proven", "dim")
    for height in range(_ROWS_A_SIDE, 0, -1):
        yield _row(analysis, shown, 0, height)
    axis = ["─"] * columns
    if analysis.key_move:
        axis[round(analysis.key_move * (columns - 1) / last)] = "X" if analysis.losing_move else "?"
    yield line(f"{'even':>{_LABEL_WIDTH}} {''.join(axis)}", "dim")
    for height in range(1, _ROWS_A_SIDE + 1):
        yield _row(analysis, shown, 1, height)
    numbers = ""
    for column in range(0, columns, 10):
        numbers = numbers.ljust(column) + str(shown[column])
    yield line(f"{'move':>{_LABEL_WIDTH}} {numbers}", "dim")


def _row(analysis: Analysis, shown: list[int], seat: int, height: int) -> Text:
    cells = ""
    for at in shown:
        chance = analysis.chances[at]
        lead = 0 if chance is None else 0.5 - chance if seat else chance - 0.5
        mark = ESTIMATED if analysis.margins[at] is None else PROVEN
        cells += mark if round(2 * lead * _ROWS_A_SIDE) >= height else " "
    name = analysis.players[seat] if height == _ROWS_A_SIDE else ""
    label = in_seat(shorten(name, _LABEL_WIDTH), seat)
    label.align("right", _LABEL_WIDTH)
    row = Text.assemble(label, " ", in_seat(cells, seat))
    row.rstrip()
    return row
