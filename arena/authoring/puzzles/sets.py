"""A set of puzzles in a file, one JSON object a line, and choosing among them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

import orjson
from pydantic import ValidationError

from arena.authoring.puzzles.puzzle import DEPTHS, THEMES, Puzzle
from arena.common.errors import ArenaError
from arena.common.files import read_text, write_text
from arena.common.text import quote, suggestion
from arena.common.validation import BrokenJson, first_problem, json_objects

SHIPPED = Path(__file__).with_name("shipped.jsonl")
MAX_PUZZLES = 2000
_MAX_BYTES = 8 * 2**20


def read_puzzles(path: Path | None = None) -> list[Puzzle]:
    """Read a set of puzzles, by default the one that comes with the arena."""
    path, puzzles = path or SHIPPED, list[Puzzle]()
    for line, document in _objects(path):
        if len(puzzles) == MAX_PUZZLES:
            raise ArenaError(f"{path} has more than {MAX_PUZZLES:,} puzzles, which is the limit.")
        try:
            puzzles.append(Puzzle.model_validate(orjson.loads(document)).tidied(len(puzzles) + 1))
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


def _objects(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        yield from json_objects(read_text(path, _MAX_BYTES))
    except BrokenJson as error:
        raise ArenaError(f"{path}, line {error.line}: this is no puzzle: {error}.") from None
