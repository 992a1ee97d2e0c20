"""A bot's answers to puzzles, for the terminal and as JSON."""

from collections.abc import Mapping
from typing import Any

from rich.table import Table

from arena.authoring.puzzles.puzzle import DEPTHS, GAME, THEMES
from arena.authoring.puzzles.report import Answer, PuzzleReport
from arena.cli.terminal import line, new_table, out, picture
from arena.common.text import count


def report_json(report: PuzzleReport, debug: Mapping[int, str]) -> dict[str, Any]:
    """The report as `--json` prints it. `debug` has the command for each puzzle, by its number."""
    return {
        "name": report.name,
        **_counts(report),
        "score": report.score,
        "themes": {theme: _counts(report.part(theme)) for theme in THEMES},
        "depths": {depth: _counts(report.part(depth=depth)) for depth in DEPTHS},
        "misses": [_miss_json(miss, debug[miss.puzzle.number]) for miss in report.misses],
    }


def print_report(
    report: PuzzleReport, debug: Mapping[int, str], with_boards: bool, needed: float
) -> None:
    """Print the misses, and then the scores, which so stay on the screen."""
    if not report.total:
        out.say(f"{report.name} made no mistake that the solver could reach.")
        return
    drawn: set[str] = set()
    for miss in report.misses:
        _print_miss(miss, debug[miss.puzzle.number], with_boards or miss.puzzle.theme not in drawn)
        drawn.add(miss.puzzle.theme)
    out.print(_table(report), "", sep="\n")
    solved = f"{report.name} solved {report.solved} of {count(report.total, 'puzzle')}"
    if report.score < needed:
        out.say(f"{solved} ({report.score:.1%}), and needed {needed * 100:g}%.", "bold red")
    else:
        out.say(f"{solved} ({report.score:.0%}).", "bold")


def _print_miss(miss: Answer, debug: str, with_board: bool) -> None:
    puzzle = miss.puzzle
    title = f"Puzzle {puzzle.number}: {puzzle.theme}, {count(puzzle.lines_left, 'line')} left"
    out.say(title, "bold")
    if with_board:
        state = puzzle.state
        seat = state.mover or 0
        score = f"{state.scores[seat]}-{state.scores[1 - seat]}"
        state.play(GAME.read_moves(puzzle.best)[0])
        out.print(picture(state.draw()))
        out.say(f"  Its score was {score}. The better line is drawn as === or #.", "dim")
    out.print(line(f"  {miss.sentence}"), line(f"  {debug}", "dim"), "", sep="\n", soft_wrap=True)


def _table(report: PuzzleReport) -> Table:
    table = new_table()
    table.add_column("Theme")
    depths = [depth for depth in DEPTHS if report.part(depth=depth).total]
    for title in (*depths, "all"):
        table.add_column(title.capitalize(), justify="right")
    for theme in (*(theme for theme in THEMES if report.part(theme).total), None):
        parts = [report.part(theme, depth) for depth in (*depths, None)]
        cells = [f"{part.solved}/{part.total}" if part.total else "" for part in parts]
        table.add_row(theme or "all", *cells, style="" if theme else "bold")
    return table


def _counts(report: PuzzleReport) -> dict[str, int]:
    return {"solved": report.solved, "total": report.total}


def _miss_json(miss: Answer, debug: str) -> dict[str, Any]:
    puzzle = miss.puzzle
    return {
        "number": puzzle.number,
        "theme": puzzle.theme,
        "depth": puzzle.depth,
        "boxes": puzzle.boxes,
        "moves": GAME.read_moves(puzzle.moves),
        "played": miss.move,
        "right": GAME.read_moves(puzzle.right),
        "forfeit": miss.forfeit and miss.forfeit.reason,
        "sentence": miss.sentence,
        "debug": debug,
    }
