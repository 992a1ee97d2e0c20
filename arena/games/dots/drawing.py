"""A position as text and as SVG. Boxes carry A or B, so that colour is never the only sign."""

from collections.abc import Sequence

from arena.games.base import SEAT_COLOURS, SEAT_INKS, SEAT_MARKS, Drawing, Ink
from arena.games.dots.board import NOBODY, Board, Line

_STEP = 48
_MARGIN = 32


def as_text(board: Board, lines: Sequence[int], boxes: Sequence[int], last: int | None) -> Drawing:
    def stroke(line: Line, usual: str, newest: str) -> tuple[str, Ink]:
        number = board.line_number[line]
        if lines[number] == NOBODY:
            return " " * len(usual), "plain"
        return (newest, "highlight") if number == last else (usual, SEAT_INKS[lines[number]])

    def inside(x: int, y: int) -> tuple[str, Ink]:
        owner = boxes[x * (board.rows - 1) + y]
        return ("   ", "plain") if owner == NOBODY else (f" {SEAT_MARKS[owner]} ", SEAT_INKS[owner])

    rows: Drawing = [[("   " + "".join(f"{x:<4}" for x in range(board.columns)).rstrip(), "faint")]]
    for y in range(board.rows):
        dots: list[tuple[str, Ink]] = [(f"{y:>2} ", "faint"), ("+", "faint")]
        for x in range(board.columns - 1):
            dots += [stroke(((x, y), (x + 1, y)), "---", "==="), ("+", "faint")]
        rows.append(dots)
        if y < board.rows - 1:
            between: list[tuple[str, Ink]] = [
                ("   ", "plain"),
                stroke(((0, y), (0, y + 1)), "|", "#"),
            ]
            for x in range(1, board.columns):
                between += [inside(x - 1, y), stroke(((x, y), (x, y + 1)), "|", "#")]
            rows.append(between)
    return rows


def as_svg(board: Board, lines: Sequence[int], boxes: Sequence[int], last: int | None) -> str:
    width, height = _at(board.columns - 1) + _MARGIN, _at(board.rows - 1) + _MARGIN
    parts = [f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>']
    for (x, y), owner in zip(board.boxes, boxes, strict=True):
        if owner != NOBODY:
            parts += [
                f'<rect x="{_at(x)}" y="{_at(y)}" width="{_STEP}" height="{_STEP}" '
                f'fill="{SEAT_COLOURS[owner]}" opacity="0.18"/>',
                _label(SEAT_MARKS[owner], _at(x + 0.5), _at(y + 0.5), SEAT_COLOURS[owner], 20),
            ]
    for number, ((x1, y1), (x2, y2)) in enumerate(board.lines):
        if lines[number] != NOBODY:
            parts.append(
                f'<path d="M{_at(x1)} {_at(y1)}L{_at(x2)} {_at(y2)}" stroke-linecap="round" '
                f'stroke="{SEAT_COLOURS[lines[number]]}" '
                f'stroke-width="{8 if number == last else 4}"/>'
            )
    columns, rows = range(board.columns), range(board.rows)
    parts += [f'<circle cx="{_at(x)}" cy="{_at(y)}" r="4"/>' for x in columns for y in rows]
    parts += [_label(str(x), _at(x), _MARGIN // 3, "#666", 11) for x in columns]
    parts += [_label(str(y), _MARGIN // 3, _at(y), "#666", 11) for y in rows]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'role="img" font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _at(coordinate: float) -> int:
    return round(_MARGIN + coordinate * _STEP)


def _label(text: str, x: int, y: int, colour: str, size: int) -> str:
    return f'<text x="{x}" y="{y}" dy="0.35em" font-size="{size}" fill="{colour}">{text}</text>'
