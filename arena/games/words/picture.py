"""Pieces of the word games' drawings. SVG uses attributes only: pages forbid inline styles."""

import textwrap
from collections.abc import Iterable
from html import escape

from arena.common.text import one_line
from arena.games.base import SEAT_COLOURS, Drawing, Ink

PAINTS = {
    "paper": "#fff",
    "ink": "#1f2430",
    "faint": "#667085",
    "wrong": "#b42318",
    "seat0": SEAT_COLOURS[0],
    "seat1": SEAT_COLOURS[1],
    "mat": "#f6f4ee",
    "tray": "#2f3b52",
    "die": "#fdf8ec",
    "square": "#ece9e1",
    "letter2": "#cde6f5",
    "letter3": "#8fc1e6",
    "word2": "#f8d5d3",
    "word3": "#ee9c93",
    "premium": "#475467",
    "tile": "#f7d88a",
    "tile-back": "#b9a06a",
    "tile-ink": "#1f2430",
}
"""A shape names its paint as its class too, by which the site gives it the theme's colour."""
_TEXT_WIDTH = 76


def paragraph(heading: str, words: Iterable[str], ink: Ink) -> Drawing:
    """Words after a heading, wrapped for a terminal; nothing if there are none."""
    joined = " ".join(words)
    lines = textwrap.wrap(f"{heading} {joined}", _TEXT_WIDTH, subsequent_indent="  ")
    return [[(line, ink)] for line in lines] if joined else []


def svg(
    width: float,
    height: float,
    title: str,
    parts: Iterable[str],
    beside: Iterable[str] = (),
    board_width: float | None = None,
) -> str:
    """Join parts into a picture. The site shows the game's sheets in place of what is `beside`."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width:g}" role="img" aria-label="{escape(title)}" font-family="sans-serif" '
        f'data-board="0 0 {board_width or width:g} {height:g}">'
        f"{box(0, 0, width, height, 'paper', 8)}{''.join(parts)}"
        f'<g class="beside">{"".join(beside)}</g></svg>'
    )


def hidden_notice(side: float) -> list[str]:
    """Return a band across a square puzzle, which says why it has no letters."""
    middle, size = side / 2, side / 15
    band = box(0, middle - size, side, 2 * size, "mat", 0)
    return [band, label("Hidden until both answer", middle, middle, size, bold=True)]


def box(
    x: float, y: float, width: float, height: float, fill: str, radius: float, edge: str = ""
) -> str:
    outline = f' stroke="{PAINTS[edge]}" stroke-width="2"' if edge else ""
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}" '
        f'class="{fill}" fill="{PAINTS[fill]}"{outline}/>'
    )


def label(
    text: str,
    x: float,
    y: float,
    size: float,
    paint: str = "ink",
    *,
    anchor: str = "middle",
    bold: bool = False,
) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return (
        f'<text x="{x:g}" y="{y:g}" dy="0.35em" font-size="{size:g}" class="{paint}" '
        f'fill="{PAINTS[paint]}" text-anchor="{anchor}"{weight}>{escape(one_line(text))}</text>'
    )


def stroke(points: Iterable[tuple[float, float]], paint: str, width: float) -> str:
    """A marker pen's line through the points."""
    route = " ".join(f"{x:g},{y:g}" for x, y in points)
    return (
        f'<polyline points="{route}" class="{paint}" fill="none" stroke="{PAINTS[paint]}" '
        f'stroke-width="{width:g}" stroke-linecap="round" stroke-linejoin="round" opacity="0.28"/>'
    )
