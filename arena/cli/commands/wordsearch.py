"""`arena wordsearch`."""

import re
import secrets
from pathlib import Path
from typing import Annotated

from arena.cli.options import Json, argument, flag, option
from arena.cli.terminal import err, out, print_json
from arena.common import files
from arena.common.errors import ArenaError
from arena.games.words import lists
from arena.games.words.settings import parse_number
from arena.games.wordsearch import WordSearch
from arena.games.wordsearch.drawing import as_html, grid_lines
from arena.games.wordsearch.maker import make_puzzle, spell_all
from arena.games.wordsearch.puzzle import Puzzle
from arena.tournament.options import choose_seed

_SHORT_SEEDS = 10**6


def command(
    words: Annotated[list[str] | None, argument("WORD", "The words to hide.")] = None,
    source: Annotated[
        Path | None, option("FILE", "Hide this file's words too.", name="--from")
    ] = None,
    size: Annotated[
        str | None, option("N", "Letters along each side, 2 to 100. Default: a roomy grid.")
    ] = None,
    seed: Annotated[int | None, option("N", "The same seed gives the same puzzle.")] = None,
    no_overlap: Annotated[bool, flag("--no-overlap", "Let no two words share a letter.")] = False,
    key: Annotated[bool, flag("--key", "Add the answer key.")] = False,
    html: Annotated[Path | None, option("FILE", "Also write a page to print.")] = None,
    title: Annotated[str, option("TEXT", "The page's heading.")] = "Word search",
    as_json: Json = False,
) -> None:
    """Make a word search puzzle that holds every one of the words."""
    typed = [entry for word in words or () for entry in re.split("[,;]", word) if entry.strip()]
    labels = spell_all(typed + (lists.read_entries(source) if source else []))
    seed = secrets.randbelow(_SHORT_SEEDS) if seed is None else choose_seed(seed, WordSearch.name)
    side = None if size is None else parse_number(size, "size")
    puzzle = make_puzzle(list(labels), side, seed, overlap=not no_overlap)
    if html:
        _write_page(html, as_html(puzzle, labels.values(), title, with_key=key))
    if as_json:
        print_json({**puzzle.as_json(), "seed": seed})
    else:
        _print(puzzle, sorted(labels.values()), key)
    wrote = f" Wrote {html}." if html else ""
    err.say(f"Size {len(puzzle.grid)}, seed {seed}.{wrote}", "dim", soft_wrap=True)


def _write_page(path: Path, page: str) -> None:
    # Such as the list of words, named by a slip.
    if path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        raise ArenaError(f"{path} exists and is not a page. Give --html a name like puzzle.html.")
    files.write_text(path, page)


def _print(puzzle: Puzzle, labels: list[str], with_key: bool) -> None:
    print("\n".join(grid_lines(puzzle.grid)), end="\n\n")
    out.say(", ".join(labels))
    if with_key:
        print("\nAnswers, as X Y from 0 0 at the top left:\n")
        print("\n".join(grid_lines(puzzle.grid, only=puzzle.key)), end="\n\n")
        print("\n".join(place.in_words() for place in sorted(puzzle.key)))
