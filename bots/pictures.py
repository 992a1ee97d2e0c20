"""A `Board` as text and as SVG. Player 0's boxes carry an A, and player 1's a B."""

from __future__ import annotations

from bots.geometry import Dot, Geometry
from bots.helpers import NOBODY

_MARKS = {0: "A", 1: "B", NOBODY: " "}
_COLOURS = ("#0b6fc2", "#c8500a")
_STEP = 48
"""From one dot to the next, in pixels."""


def as_text(geometry: Geometry, open_lines: int, owners: list[int]) -> str:
    """Return the board in rows of text, with the dots' x above it and their y on its left."""
    canvas = [[" "] * (4 * geometry.columns + 1) for _ in range(2 * geometry.rows + 1)]
    for row in canvas[::2]:
        row[::4] = "+" * (geometry.columns + 1)
    for line, ((x, y), (_, end_y)) in enumerate(geometry.ends):
        if open_lines >> line & 1:
            continue
        if y == end_y:
            canvas[2 * y][4 * x + 1 : 4 * x + 4] = "---"
        else:
            canvas[2 * y + 1][4 * x] = "|"
    for (x, y), owner in zip(geometry.corners, owners, strict=True):
        canvas[2 * y + 1][4 * x + 2] = _MARKS[owner]
    rows = ["   " + "".join(f"{x:<4}" for x in range(geometry.columns + 1))]
    rows += [f"{'' if at % 2 else at // 2:>2} {''.join(row)}" for at, row in enumerate(canvas)]
    return "\n".join(row.rstrip() for row in rows)


def as_svg(geometry: Geometry, open_lines: int, owners: list[int]) -> str:
    """Return the board as a picture, in which each open line shows its move's number."""
    width, height = (geometry.columns + 1) * _STEP, (geometry.rows + 1) * _STEP
    parts = [f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>']
    for (x, y), owner in zip(geometry.corners, owners, strict=True):
        if owner != NOBODY:
            parts.append(_label(_MARKS[owner], (x, y), (x + 1, y + 1), _COLOURS[owner], 24))
    for line, (start, end) in enumerate(geometry.ends):
        if open_lines >> line & 1:
            parts.append(_label(str(line), start, end, "#666", 11))
        else:
            path = " ".join(str(_at(each)) for each in (*start, *end))
            parts.append(f'<path d="M{path}" stroke="#222" stroke-width="4"/>')
    for x in range(geometry.columns + 1):
        parts += [f'<circle cx="{_at(x)}" cy="{_at(y)}" r="4"/>' for y in range(geometry.rows + 1)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'role="img" font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _at(coordinate: float) -> int:
    return round((coordinate + 0.5) * _STEP)


def _label(text: str, start: Dot, end: Dot, colour: str, size: int) -> str:
    """Return a text that stands halfway between two dots."""
    x, y = _at((start[0] + end[0]) / 2), _at((start[1] + end[1]) / 2)
    return f'<text x="{x}" y="{y}" dy="0.35em" font-size="{size}" fill="{colour}">{text}</text>'
