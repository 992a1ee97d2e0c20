"""Making a puzzle that holds every word, or else naming a size that would."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice

from arena.common.errors import ArenaError
from arena.common.text import count, quote, without_accents
from arena.games.words.chance import Chance
from arena.games.wordsearch.filler import fill
from arena.games.wordsearch.placing import Placements, in_rows
from arena.games.wordsearch.puzzle import Place, Puzzle, places_of

MIN_SIZE, MAX_SIZE = 2, 100
MAX_WORDS = 500
FULL_EFFORT = 10_000
LIGHT_EFFORT = 300
_PLACEMENTS_COMPARED = 5
_TAKES_NO_CELL = re.compile("[\\s.'\u2018\u2019\u2010-\u2014\u00ad_-]")


def spell_all(entries: Iterable[str]) -> dict[str, str]:
    """Each word's letters, with its label for the list under the grid. A repeat counts once."""
    labels: dict[str, str] = {}
    for entry in entries:
        label = unicodedata.normalize("NFC", " ".join(entry.split()).upper())
        letters = without_accents(_TAKES_NO_CELL.sub("", label))
        if stray := [character for character in letters if not character.isalnum()]:
            raise ArenaError(
                f"{quote(entry)} holds {quote(stray[0])}, which cannot fill a cell. "
                "Use letters and digits; spaces, hyphens and apostrophes take no cell."
            )
        if len(letters) < 2:
            raise ArenaError(f"{quote(entry)} is too short to hide. Use two letters or more.")
        labels.setdefault(letters, label)
    return labels


def make_puzzle(
    words: Sequence[str], size: int | None, seed: int, *, overlap: bool = True
) -> Puzzle:
    """A puzzle of distinct words, as `spell_all` gives them. With no size, a roomy one."""
    _check(words, size)
    longest, letters = max(words, key=len), sum(map(len, words))
    if size is None:
        return _first_fit(words, max(len(longest), math.isqrt(2 * letters) + 1), seed, overlap)
    if puzzle := try_puzzle(words, size, seed, FULL_EFFORT, overlap=overlap):
        return puzzle
    chance = Chance("wordsearch rows", seed)
    if (rows := in_rows(words, size, chance)) and (puzzle := _filled(words, rows, size, chance)):
        return puzzle
    # A size that yields to a light effort will hardly resist the full one, whatever the seed.
    larger = _first_fit(words, max(size + 1, len(longest), math.isqrt(letters)), seed, overlap)
    cause = (
        f"{quote(longest)} has {len(longest)} letters, too many for"
        if len(longest) > size
        else f"No way was found to fit {count(len(words), 'word')} in"
    )
    raise ArenaError(f"{cause} a grid of {size}x{size}. Use --size {len(larger.grid)}.")


def try_puzzle(
    words: Sequence[str], size: int, seed: int, effort: int, *, overlap: bool = True
) -> Puzzle | None:
    if max(map(len, words)) > size or sum(map(len, words)) > size * size * (4 if overlap else 1):
        return None
    chance = Chance("wordsearch", seed)
    placements = Placements(words, size, chance, overlap=overlap).search(effort)
    puzzle = None
    for places in islice(placements, _PLACEMENTS_COMPARED):
        puzzle = _filled(words, places, size, chance) or puzzle
        if puzzle and not _has_accidents(puzzle):
            break
    return puzzle


def _filled(words: Sequence[str], places: list[Place], size: int, chance: Chance) -> Puzzle | None:
    grid, place_of = fill(places, size, chance), {place.word: place for place in places}
    return Puzzle(grid, [place_of[word] for word in words]) if grid else None


def _check(words: Sequence[str], size: int | None) -> None:
    if not words:
        raise ArenaError("There are no words to hide. Name some, or give --from FILE.")
    if len(words) > MAX_WORDS:
        raise ArenaError(f"{len(words):,} words are too many for one grid. Use up to {MAX_WORDS}.")
    if size is not None and not MIN_SIZE <= size <= MAX_SIZE:
        raise ArenaError(f"--size must be from {MIN_SIZE} to {MAX_SIZE}, not {size}.")


def _first_fit(words: Sequence[str], size: int, seed: int, overlap: bool) -> Puzzle:
    while size <= MAX_SIZE:
        if puzzle := try_puzzle(words, size, seed, LIGHT_EFFORT, overlap=overlap):
            return puzzle
        size += max(1, min(size // 20, MAX_SIZE - size))
    raise ArenaError(
        f"These words do not fit even the largest grid, {MAX_SIZE}x{MAX_SIZE}. "
        "Use fewer or shorter ones."
    )


def _has_accidents(puzzle: Puzzle) -> bool:
    """Whether neighbouring words together spell another. CAT within CATALOG cannot be helped."""
    runs = [set(place.cells) for place in puzzle.key]
    return any(
        not any(run.issuperset(cells) for run in runs)
        for place in puzzle.key
        for cells in (other.cells for other in places_of(place.word, puzzle.grid) if other != place)
    )
