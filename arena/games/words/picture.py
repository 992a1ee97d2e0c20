"""Pieces of the word games' drawings. SVG uses attributes only: pages forbid inline styles."""

import textwrap
from collections.abc import Iterable
from html import escape

from arena.games.base import Drawing, Ink
from arena.text import one_line

DARK = "#1f2430"
GREY = "#667085"
_TEXT_WIDTH = 76


def paragraph(heading: str, words: Iterable[str], ink: Ink) -> Drawing:
    """Words after a heading, wrapped for a terminal; nothing if there are none."""
    joined = " ".join(words)
    lines = textwrap.wrap(f"{heading} {joined}", _TEXT_WIDTH, subsequent_indent="  ")
    return [[(line, ink)] for line in lines] if joined else []


def svg(width: float, height: float, title: str, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width:g}" role="img" aria-label="{escape(title)}" font-family="sans-serif">'
        f"{box(0, 0, width, height, '#fff', 8)}{''.join(parts)}</svg>"
    )


def box(
    x: float, y: float, width: float, height: float, fill: str, radius: float, edge: str = ""
) -> str:
    outline = f' stroke="{edge}" stroke-width="2"' if edge else ""
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}" '
        f'fill="{fill}"{outline}/>'
    )


def label(
    text: str,
    x: float,
    y: float,
    size: float,
    colour: str = DARK,
    *,
    anchor: str = "middle",
    bold: bool = False,
) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return (
        f'<text x="{x:g}" y="{y:g}" dy="0.35em" font-size="{size:g}" fill="{colour}" '
        f'text-anchor="{anchor}"{weight}>{escape(one_line(text))}</text>'
    )


def stroke(points: Iterable[tuple[float, float]], colour: str, width: float) -> str:
    """A marker pen's line through the points."""
    route = " ".join(f"{x:g},{y:g}" for x, y in points)
    return (
        f'<polyline points="{route}" fill="none" stroke="{colour}" stroke-width="{width:g}" '
        'stroke-linecap="round" stroke-linejoin="round" opacity="0.28"/>'
    )
