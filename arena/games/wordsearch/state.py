"""A game of word search: one puzzle, two secret sets of answers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from arena.common.errors import InvalidMove
from arena.common.text import one_line, quote, shorten
from arena.games.base import Drawing, Played, Sheet
from arena.games.words.sealed import SealedState
from arena.games.wordsearch import drawing
from arena.games.wordsearch.drawing import SeatAnswers
from arena.games.wordsearch.puzzle import Cell, Place, Puzzle, places_of

MAX_ANSWERS = 1000
_EXAMPLE = '{"word": "CAT", "start": [0, 0], "end": [2, 0]}'


class WordSearchState(SealedState):
    """One game of word search in progress.

    The puzzle is dealt from the word list only once a player needs it. The first move's notes
    hold it, so a replay never deals.
    """

    def __init__(self, size: int, deal: Callable[[], Puzzle]) -> None:
        super().__init__()
        self._size = size
        self._deal = deal
        self._grid: list[str] = []
        self._words: list[str] = []
        self._sheets: list[SeatAnswers] = []

    def play(self, move: Any) -> Played:
        self._require_mover()
        answers = _answers_of(move)
        self._ensure_dealt()
        notes = {"grid": self._grid, "words": self._words} if self.mover == 0 else None
        self._accept(answers)
        return Played([answer.as_json() for answer in answers], notes)

    def replay(self, played: Played) -> None:
        self._require_mover()
        answers = _answers_of(played.move)
        if self.mover == 0:
            self._grid, self._words = _noted_puzzle(played.notes or {}, self._size)
        self._accept(answers)

    def reveal(self, moves: Sequence[Played] = ()) -> None:
        super().reveal(moves)
        if moves and not self._grid:
            with suppress(InvalidMove):  # replaying that move will say what is wrong
                self._grid, self._words = _noted_puzzle(moves[0].notes or {}, self._size)

    def gamestate(self, seat: int) -> dict[str, Any]:
        if not self._sees_puzzle(seat):
            return {"Grid": None, "Words": None}
        self._ensure_dealt()
        return {"Grid": self._grid, "Words": self._words}

    def view(self) -> dict[str, Any]:
        is_shown = self._sees_puzzle(None) and self._grid
        return {
            "size": self._size,
            "grid": self._grid if is_shown else None,
            "words": self._words if is_shown else None,
            "answered": len(self._sheets),
            "found": [[place.as_json() for place in sheet.right] for sheet in self._seen_by(None)],
        }

    def draw(self) -> Drawing:
        return drawing.as_text(*self._puzzle_for(None), self._seen_by(None), self.mover)

    def draw_for(self, seat: int) -> Drawing:
        self.gamestate(seat)
        return drawing.as_text(*self._puzzle_for(seat), self._seen_by(seat), self.mover)

    def svg(self) -> str:
        return drawing.as_svg(*self._puzzle_for(None), self._seen_by(None), self.mover)

    def _open_sheets(self) -> list[Sheet]:
        return drawing.as_sheets(self._puzzle_for(None)[1], self._seen_by(None))

    def _ensure_dealt(self) -> None:
        if not self._grid:
            puzzle = self._deal()
            self._grid, self._words = puzzle.grid, sorted(place.word for place in puzzle.key)

    def _puzzle_for(self, seat: int | None) -> tuple[list[str], list[str]]:
        if self._sees_puzzle(seat) and self._grid:
            return self._grid, self._words
        return ["?" * self._size] * self._size, []

    def _seen_by(self, seat: int | None) -> list[SeatAnswers]:
        return self._sheets if self._is_open_to(seat) else []

    def _accept(self, answers: list[Place]) -> None:
        sheet, unanswered = SeatAnswers([], []), set(self._words)
        for answer in answers:
            is_right = answer.word in unanswered and answer.is_right(self._grid)
            (sheet.right if is_right else sheet.wrong).append(answer)
            unanswered.discard(answer.word)  # only a word's first answer counts
        self._sheets.append(sheet)
        self._pass_turn()
        if self.mover is None:
            self.scores = [len(sheet.right) for sheet in self._sheets]


def _answers_of(move: Any) -> list[Place]:
    if not isinstance(move, list | tuple):
        raise InvalidMove(f"You sent {quote(move)}, but a move is a list like [{_EXAMPLE}].")
    if len(move) > MAX_ANSWERS:
        raise InvalidMove(f"You sent {len(move):,} answers, but the most is {MAX_ANSWERS:,}.")
    return [_answer(entry) for entry in move]


def _answer(entry: Any) -> Place:
    match entry:
        case {"word": str(word), "start": start, "end": end}:
            return Place(
                shorten(one_line(word.strip()[:80].upper()).upper(), 40), _cell(start), _cell(end)
            )
    raise InvalidMove(f"You sent {quote(entry)} as an answer, but an answer is like {_EXAMPLE}.")


def _cell(cell: Any) -> Cell:
    match cell:
        case [x, y] if type(x) is int and type(y) is int and max(abs(x), abs(y)) < 2**31:
            return x, y
    raise InvalidMove(f"You sent {quote(cell)} as a cell, but a cell is [x, y] in whole numbers.")


def _noted_puzzle(notes: dict[str, Any], size: int) -> tuple[list[str], list[str]]:
    grid, words = notes.get("grid"), notes.get("words")
    if not (_is_words(grid) and [len(row) for row in notes["grid"]] == [size] * size):
        raise InvalidMove(f"The first move's notes must hold the grid, {size} letters square.")
    if not _is_words(words) or not all(places_of(word, notes["grid"]) for word in notes["words"]):
        raise InvalidMove("The first move's notes must hold the words, each of them in the grid.")
    return notes["grid"], notes["words"]


def _is_words(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) <= MAX_ANSWERS
        and all(isinstance(word, str) and len(word) > 1 and word.isalpha() for word in value)
    )
