"""A game of Boggle: one board, two secret lists of words."""

from typing import Any

from arena.common.errors import InvalidMove
from arena.common.text import quote
from arena.games.base import Drawing, Played, Sheet
from arena.games.boggle import drawing
from arena.games.boggle.board import Board
from arena.games.boggle.drawing import SeatAnswers
from arena.games.boggle.rules import NOT_LISTED, Ruling, judge, solve, tidy, total
from arena.games.words import lists
from arena.games.words.sealed import SealedState

MAX_WORDS = 5000  # twice what the richest known 5x5 board holds


class BoggleState(SealedState):
    """One game of Boggle in progress."""

    def __init__(self, board: Board, min_length: int, digest: str) -> None:
        super().__init__()
        self.board = board
        self.min_length = min_length
        self._digest = digest
        self._answers: list[list[Ruling]] = []

    def judge(self, word: str) -> Ruling:
        """One word's path, or why it does not count."""
        return judge(word, self.board, self.min_length, lists.load(self._digest).__contains__)

    def remaining_words(self, found: list[str]) -> list[str]:
        """The words on the board other than these."""
        known = set(map(tidy, found))
        every = solve(self.board, lists.load(self._digest), self.min_length)
        return [word for word in every if word not in known]

    def play(self, move: Any) -> Played:
        self._require_mover()
        rulings = [self.judge(word) for word in _words_of(move)]
        self._accept(rulings)
        return _as_played(rulings)

    def replay(self, played: Played) -> None:
        """Apply a logged move. Only whether a word was in the list is taken from its notes."""
        self._require_mover()
        wrong = (played.notes or {}).get("wrong", {})
        if not isinstance(wrong, dict):
            raise InvalidMove(f"The wrong words are noted as {quote(wrong)}, not as a dict.")
        rulings = [
            judge(word, self.board, self.min_length, lambda w: wrong.get(w) != NOT_LISTED)
            for word in _words_of(played.move)
        ]
        for word, _, refusal in rulings:
            if (refusal is None) == (word in wrong):
                raise InvalidMove(f"{quote(word)} {refusal or 'counts'}, but is noted otherwise.")
        self._accept(rulings)

    def gamestate(self, seat: int) -> dict[str, Any]:
        keys: dict[str, Any] = {
            "Board": self.board.rows if self._sees_puzzle(seat) else None,
            "MinLength": self.min_length,
            "WordList": self._digest,
        }
        if self.mover is None:
            sheets = self._sheets(seat)
            keys |= {"MyWords": sheets[seat]._asdict(), "OppWords": sheets[1 - seat]._asdict()}
        return keys

    def view(self) -> dict[str, Any]:
        return {
            "size": self.board.size,
            "board": self.board.rows if self._sees_puzzle(None) else None,
            "answered": len(self._answers),
            "words": [sheet._asdict() for sheet in self._sheets(None)],
        }

    def draw(self) -> Drawing:
        return self.draw_for(None)

    def draw_for(self, seat: int | None) -> Drawing:
        return drawing.as_text(self._board_for(seat), self._sheets(seat), self.mover)

    def svg(self) -> str:
        return drawing.as_svg(self._board_for(None), self._sheets(None), self.mover)

    def _open_sheets(self) -> list[Sheet]:
        return drawing.as_sheets(self._sheets(None), self.mover)

    def _board_for(self, seat: int | None) -> Board:
        return self.board if self._sees_puzzle(seat) else Board("?" * len(self.board.letters))

    def _accept(self, rulings: list[Ruling]) -> None:
        self._answers.append(rulings)
        self._pass_turn()
        if self.mover is None:
            self.scores = [total(sheet.scored) for sheet in self._sheets(None)]

    def _sheets(self, seat: int | None) -> list[SeatAnswers]:
        """The answers so far, if they may be seen."""
        if not self._is_open_to(seat):
            return []
        right = [{word for word, path, _ in rulings if path} for rulings in self._answers]
        shared = right[0] & right[1] if self.mover is None else set()
        return [
            SeatAnswers(_longest_first(words - shared), _longest_first(shared), _refusals(rulings))
            for words, rulings in zip(right, self._answers, strict=True)
        ]


def _words_of(move: Any) -> list[str]:
    if not isinstance(move, list | tuple):
        raise InvalidMove(f'You sent {quote(move)}, but a move is a list of words, like ["SMART"].')
    if len(move) > MAX_WORDS:
        raise InvalidMove(f"You sent {len(move):,} words, but the most is {MAX_WORDS:,}.")
    for word in move:
        if not isinstance(word, str):
            raise InvalidMove(f"You sent {quote(word)} as a word, but a word is a string.")
    return list(dict.fromkeys(map(tidy, move)))


def _as_played(rulings: list[Ruling]) -> Played:
    wrong = _refusals(rulings)
    return Played([ruling.word for ruling in rulings], {"wrong": wrong} if wrong else None)


def _refusals(rulings: list[Ruling]) -> dict[str, str]:
    return {word: refusal for word, _, refusal in rulings if refusal}


def _longest_first(words: set[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))
