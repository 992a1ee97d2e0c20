"""An analysis as terminal text."""

from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from arena.analysis import KINDS, Analysis, MoveAnalysis
from arena.analysis.judgement import BotSummary
from arena.analysis.verdict import KIND_NAMES, outcome, percent, written
from arena.cli.terminal import in_seat, line, new_table
from arena.common.text import count, shorten

PROVEN, ESTIMATED = "█", "░"
_ROWS_A_SIDE = 5
_MOST_COLUMNS = 61
_LABEL_WIDTH = 16


def remark(analysis: Analysis, move: MoveAnalysis) -> Text:
    """One move's judgement, in words."""
    if move.before is None or move.after is None:
        return _estimate(analysis, move)
    if not move.kind:
        return line(f"A best line: it keeps {outcome(move.after)}.", "green")
    return line(
        f"{KIND_NAMES[move.kind].capitalize()}: it turns {outcome(move.before)} into "
        f"{outcome(move.after)}. Best was {written(move.best)}.",
        _style(analysis, move),
    )


def moves_table(analysis: Analysis) -> Table:
    """Margins for the solved moves, and estimated chances for the others."""
    table = new_table(collapse_padding=True)
    for title in ("Move", "Player", "Line", "Before", "After", "Cost", "Best", "Mistake"):
        is_number = title in ("Move", "Before", "After", "Cost")
        is_words = title in ("Player", "Mistake")
        table.add_column(title, justify="right" if is_number else "left", no_wrap=not is_words)
    for move in analysis.moves:
        if move.exact:
            cells = [_signed(move.before), _signed(move.after)]
            if move.kind and move.best:
                cells += [str(move.cost), written(move.best), KIND_NAMES[move.kind]]
        elif move.chance_before is not None and move.chance_after is not None:
            cells = [f"~{percent(move.chance_before)}", f"~{percent(move.chance_after)}"]
            if (margin := analysis.margins[move.number]) is not None:
                cells[1] = _signed(-margin if move.seat else margin)
            if move.number == analysis.turning_point:
                cells += ["", "", "likely turning point"]
        else:
            continue
        name = in_seat(analysis.players[move.seat], move.seat)
        style = _style(analysis, move)
        table.add_row(str(move.number), name, written(move.move), *cells, style=style)
    return table


def coverage(analysis: Analysis) -> Iterator[Text]:
    unsolved = len(analysis.moves) - analysis.solved
    if unsolved:
        which = f"Moves 1 to {unsolved} are" if unsolved > 1 else "Move 1 is"
        yield line(f"{which} unsolved: out of reach in {analysis.seconds:.3g} s.", "dim")
    if analysis.solved:
        yield line("Before and After are the mover's final margin under perfect play.", "dim")
    if unsolved:
        yield line("A figure with ~ is an estimate of the mover's chance instead.", "dim")


def summary_table(bots: Sequence[BotSummary]) -> Table:
    table = new_table(collapse_padding=True)
    table.add_column("Bot", overflow="fold")
    kinds = [KIND_NAMES[kind].capitalize().replace(" ", "\n", 1) for kind in KINDS]
    for title in ("Moves\nsolved", *kinds, "Games\nthrown"):
        table.add_column(title, justify="right", no_wrap=True)
    for bot in bots:
        mistakes = [str(bot.mistakes[kind]) for kind in KINDS]
        table.add_row(line(bot.name), f"{bot.solved:,}", *mistakes, f"{bot.thrown}/{bot.games}")
    return table


def summary_legend(bots: Sequence[BotSummary]) -> Text:
    solved, moves = sum(bot.solved for bot in bots), sum(bot.moves for bot in bots)
    return line(
        "Each cell counts mistakes, with the margin that they cost in brackets. "
        f"Solved: {solved:,} of {count(moves, 'move')}.",
        "dim",
    )


def _estimate(analysis: Analysis, move: MoveAnalysis) -> Text:
    if move.chance_before is None or move.chance_after is None:
        return line("Unsolved.", "dim")
    is_turning = move.number == analysis.turning_point
    return line(
        f"{'The likely turning point' if is_turning else 'Unsolved'}. The mover's estimated "
        f"chance goes from {percent(move.chance_before)} to {percent(move.chance_after)}.",
        "yellow" if is_turning else "dim",
    )


def _style(analysis: Analysis, move: MoveAnalysis) -> str:
    if move.number == analysis.key_move:
        return "bold red" if move.exact else "bold yellow"
    return "yellow" if move.cost else ""


def _signed(margin: int | None) -> str:
    return f"{margin:+}" if margin else "0"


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
