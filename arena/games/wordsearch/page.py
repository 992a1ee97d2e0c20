"""A puzzle as a page to print."""

from collections.abc import Iterable, Sequence
from html import escape

from arena.common.text import one_line
from arena.games.words import picture
from arena.games.wordsearch import drawing
from arena.games.wordsearch.puzzle import Place, Puzzle

_STYLE = """
@page { margin: 15mm }
body { font-family: sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 0 auto }
h1 { text-align: center; font-size: 22pt; margin: 6mm 0 }
svg { display: block; width: 100%; max-width: 155mm; margin: 0 auto; border: 2px solid;
      border-radius: 8px; box-sizing: border-box }
ul { columns: 40mm; list-style: none; padding: 0; margin: 8mm 0; line-height: 1.6 }
li { break-inside: avoid; overflow-wrap: anywhere }
li::before { content: "\\2610\\a0" }
section + section { break-before: page }
"""


def as_html(puzzle: Puzzle, labels: Iterable[str], title: str, *, with_key: bool) -> str:
    """One file that needs nothing else. The key has a sheet of its own."""
    heading = escape(one_line(title))
    items = "".join(f"<li>{escape(label)}</li>" for label in sorted(labels))
    sheets = [f"<h1>{heading}</h1>{_grid(puzzle.grid, [])}<ul>{items}</ul>"]
    if with_key:
        sheets.append(f"<h1>{heading}: answers</h1>{_grid(puzzle.grid, puzzle.key)}")
    body = "".join(f"<section>{sheet}</section>\n" for sheet in sheets)
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{heading}</title>\n<style>{_STYLE}</style>\n{body}</html>\n"
    )


def _grid(grid: Sequence[str], marked: Sequence[Place]) -> str:
    side = len(grid) * drawing.STEP + 2 * drawing.MARGIN
    parts = [*drawing.marks(marked, "seat0", 22), *drawing.letters(grid)]
    return picture.svg(side, side, "Grid of letters", parts)
