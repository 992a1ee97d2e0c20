"""A board and the players' words, as text and as SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.common.text import count, shorten
from arena.games.base import SEAT_INKS, SEAT_MARKS, Drawing, Ink, Sheet
from arena.games.boggle.board import Board, Path
from arena.games.boggle.rules import points, total
from arena.games.words import picture
from arena.games.words.picture import box, label

_TRAY = 300
_MARGIN = 16
_COLUMN = 190
_LINE = 19
_LINES = 14
_REFUSALS_SHOWN = 10


class SeatAnswers(NamedTuple):
    """One seat's words."""

    scored: list[str]
    shared: list[str]
    wrong: dict[str, str]


def draw_board(board: Board, path: Path = ()) -> Drawing:
    """Draw the letters. Those on the path are in brackets, which needs no colour."""

    def cell(number: int, face: str) -> tuple[str, Ink]:
        if number in path:
            return f"[{face.title()}]".ljust(4), "highlight"
        return f" {face.title():<3}", "plain"

    return [
        [cell(y * board.size + x, face) for x, face in enumerate(row)]
        for y, row in enumerate(board.rows)
    ]


def as_text(board: Board, sheets: Sequence[SeatAnswers], mover: int | None) -> Drawing:
    rows = [*draw_board(board), []]
    for seat, sheet in enumerate(sheets):
        rows.append([(_heading(seat, sheet, mover), SEAT_INKS[seat])])
        rows += picture.paragraph(" ", sheet.scored, "plain")
        for word, refusal in list(sheet.wrong.items())[:_REFUSALS_SHOWN]:
            rows.append([(f"  {word} {refusal}.", "faint")])
        if len(sheet.wrong) > _REFUSALS_SHOWN:
            rows.append([(f"  {len(sheet.wrong) - _REFUSALS_SHOWN:,} more are wrong.", "faint")])
    if sheets:
        rows += picture.paragraph("Found by both, for no points:", sheets[0].shared, "faint")
    if mover is not None:
        rows.append([(f"{SEAT_MARKS[mover]} is looking for words.", "faint")])
    return rows


def as_svg(board: Board, sheets: Sequence[SeatAnswers], mover: int | None) -> str:
    parts = []
    for seat in (0, 1):
        left = _TRAY + 2 * _MARGIN + 4 + seat * _COLUMN
        if seat < len(sheets):
            heading, lines = _heading(seat, sheets[seat], mover), _lines(sheets[seat])
        else:
            doing = "looking for words" if seat == mover else "answered" if mover else "waiting"
            heading, lines = SEAT_MARKS[seat], [(doing, "", "faint")]
        parts.append(label(heading, left, 26, 17, SEAT_INKS[seat], anchor="start", bold=True))
        for number, (text, remark, paint) in enumerate(lines):
            y = 56 + number * _LINE
            parts.append(label(text, left, y, 13, paint, anchor="start"))
            parts.append(label(remark, left + _COLUMN - 24, y, 12, paint, anchor="end"))
    side = _TRAY + 2 * _MARGIN
    title = "Boggle board and words"
    tray = _tray(board, sheets) + (picture.hidden_notice(side) if "?" in board.letters else [])
    return picture.svg(side + 2 * _COLUMN, side, title, tray, parts, side)


def as_sheets(answers: Sequence[SeatAnswers], mover: int | None) -> list[Sheet]:
    sheets = []
    for seat, each in enumerate(answers):
        words = [(word, "" if mover is not None else str(points(word))) for word in each.scored]
        sheets.append(Sheet(_heading(seat, each, mover), words, seat))
        if each.wrong:
            title = f"{SEAT_MARKS[seat]}: {count(len(each.wrong), 'wrong word')}"
            sheets.append(Sheet(title, list(each.wrong.items()), seat, is_faint=True))
    if answers and (shared := [(word, "") for word in answers[0].shared]):
        sheets.append(Sheet("Found by both, for no points", shared, is_faint=True))
    return sheets


def _heading(seat: int, sheet: SeatAnswers, mover: int | None) -> str:
    # There are no points until both have answered, since a word that both find scores nothing.
    if mover is not None:
        return f"{SEAT_MARKS[seat]}: {count(len(sheet.scored), 'word')}"
    return f"{SEAT_MARKS[seat]}: {count(total(sheet.scored), 'point')}"


def _lines(sheet: SeatAnswers) -> list[tuple[str, str, str]]:
    """The best words, then a few wrong ones, then the shared ones, as far as there is room."""
    scored = [(word, str(points(word)), "ink") for word in sheet.scored]
    wrong = [(shorten(word, 12), "wrong", "wrong") for word in sheet.wrong]
    shared = [(word, "both", "faint") for word in sheet.shared]
    if len(scored + wrong + shared) <= _LINES:
        return scored + wrong + shared
    lines = (scored[: _LINES - 1 - len(wrong[:3])] + wrong[:3] + shared + wrong[3:])[: _LINES - 1]
    tally = f"{len(scored):,} score, {len(shared):,} both, {len(wrong):,} wrong"
    return [*lines, (tally, "", "faint")]


def _tray(board: Board, sheets: Sequence[SeatAnswers]) -> list[str]:
    """The dice, with the path of each seat's best word."""
    step = (_TRAY - 12) / board.size
    steps = [_MARGIN + 6 + (number + 0.5) * step for number in range(board.size)]
    centres = [(x, y) for y in steps for x in steps]
    die = step - 8
    parts = [box(_MARGIN, _MARGIN, _TRAY, _TRAY, "tray", 16)]
    parts += [box(x - die / 2, y - die / 2, die, die, "die", die / 6) for x, y in centres]
    for seat, sheet in enumerate(sheets):
        if sheet.scored:
            path = board.path_of(sheet.scored[0]) or ()
            parts.append(picture.stroke([centres[c] for c in path], SEAT_INKS[seat], die / 2))
    for face, (x, y) in zip(board.faces, centres, strict=True):
        parts.append(label(face.title(), x, y, step * 0.44, bold=True))
    return parts
