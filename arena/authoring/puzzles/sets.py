"""A set of puzzles in a file, one JSON object a line, and choosing among them."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from arena.authoring.puzzles.puzzle import DEPTHS, THEMES, Puzzle
from arena.common.errors import ArenaError
from arena.common.files import read_text, write_text
from arena.common.text import quote, suggestion
from arena.common.validation import first_problem

SHIPPED = Path(__file__).with_name("shipped.jsonl")
MAX_PUZZLES = 2000
_MAX_BYTES = 8 * 2**20
_BETWEEN = re.compile(r"[\s,\[\]]*")


def read_puzzles(path: Path | None = None) -> list[Puzzle]:
    """Read a set of puzzles, by default the one that comes with the arena."""
    path, puzzles = path or SHIPPED, list[Puzzle]()
    for line, document in _objects(path):
        if len(puzzles) == MAX_PUZZLES:
            raise ArenaError(f"{path} has more than {MAX_PUZZLES:,} puzzles, which is the limit.")
        try:
            puzzles.append(Puzzle.model_validate(document).tidied(len(puzzles) + 1))
        except ValidationError as error:
            problem = first_problem(error)
            raise ArenaError(f"{path}, line {line}: this is no puzzle: {problem}.") from None
        except ArenaError as error:
            raise ArenaError(f"{path}, line {line}: {error}") from None
    if not puzzles:
        raise ArenaError(f"{path} holds no puzzles.")
    return puzzles


def write_puzzles(path: Path, puzzles: Iterable[Puzzle]) -> None:
    write_text(path, "".join(f"{puzzle.model_dump_json()}\n" for puzzle in puzzles))


def chosen(
    puzzles: Sequence[Puzzle], themes: Collection[str], depths: Collection[str]
) -> list[Puzzle]:
    """Return the puzzles of these themes and depths. To name none is to take them all."""
    themes, depths = _known(themes, THEMES, "theme"), _known(depths, DEPTHS, "depth")
    kept = [each for each in puzzles if each.theme in themes and each.depth in depths]
    if puzzles and not kept:
        raise ArenaError("No puzzle of the set has that theme and depth.")
    return kept


def _known(typed: Collection[str], names: Collection[str], what: str) -> Collection[str]:
    words = [re.sub("[ _]", "-", w.strip().lower()) for each in typed for w in each.split(",")]
    for word in words:
        if word not in names:
            raise ArenaError(f"There is no {what} {quote(word)}. {suggestion(word, names)}")
    return words or names


def _objects(path: Path) -> Iterator[tuple[int, Any]]:
    """Yield each JSON object with its line. They may be pretty-printed, or stand in one array."""
    text, line, start, end = read_text(path, _MAX_BYTES), 1, 0, 0
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            document, end = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            why = getattr(error, "msg", "too large or too deeply nested")
            raise ArenaError(
                f"{path}, line {line}: this is not a puzzle in JSON ({why})."
            ) from None
        yield line, document
