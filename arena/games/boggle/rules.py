"""Which words count and for how much, and finding all of those on a board."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from arena.common.text import one_line, shorten
from arena.games.boggle.board import Board, Path, neighbours
from arena.games.words.lexicon import END, Lexicon

NOT_LISTED = "is not in the word list"
_POINTS = (0, 0, 0, 1, 1, 2, 3, 5, 11)
_LONGEST_KEPT = 40


class Ruling(NamedTuple):
    """Whether a word counts: its path on the board, or why it is refused."""

    word: str
    path: Path = ()
    refusal: str | None = None
    """What is wrong, to follow the word in a sentence; None if the word counts."""


def points(word: str) -> int:
    return _POINTS[min(len(word), len(_POINTS) - 1)]


def total(words: Iterable[str]) -> int:
    return sum(map(points, words))


def tidy(text: str) -> str:
    """A player's word as it is judged and logged: in upper case, short and safe to show."""
    word = shorten(one_line(text.strip()[: 2 * _LONGEST_KEPT]), _LONGEST_KEPT)
    return word.upper() if word.isascii() else word


def judge(text: str, board: Board, min_length: int, is_word: Callable[[str], bool]) -> Ruling:
    word = tidy(text)
    if not (word.isascii() and word.isalpha()):
        return Ruling(word, refusal="is not made of the letters A to Z")
    if len(word) < min_length:
        return Ruling(word, refusal=f"has fewer than {min_length} letters")
    if not is_word(word):
        return Ruling(word, refusal=NOT_LISTED)
    path = board.path_of(word)
    if path is None:
        return Ruling(word, refusal="cannot be traced on the board")
    return Ruling(word, path)


def solve(board: Board, lexicon: Lexicon, min_length: int) -> list[str]:
    """Find the words on a board, in alphabetical order. A prefix that starts none is dropped."""
    after, found = lexicon.after, set()
    cells = [(face[0], face, 1 << cell, cell) for cell, face in enumerate(board.faces)]
    around = [[cells[other] for other in others] for others in neighbours(board.size)]

    def extend(
        prefix: str, following: str, steps: list[tuple[str, str, int, int]], used: int
    ) -> None:
        for letter, face, bit, cell in steps:
            if letter in following and not used & bit:
                longer = prefix + face
                onward = after[longer]
                if END in onward:
                    found.add(longer)
                    if onward == END:
                        continue
                extend(longer, onward, around[cell], used | bit)

    extend("", after[""], cells, 0)
    return sorted(word for word in found if len(word) >= min_length)
