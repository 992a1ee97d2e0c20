"""Boggle for a person at a keyboard: words one at a time, against the clock."""

import re

from arena.common.text import count, quote
from arena.games.base import Drawing, Guide, Ink, Reply
from arena.games.boggle.board import Path
from arena.games.boggle.drawing import draw_board
from arena.games.boggle.rules import points, total
from arena.games.boggle.state import BoggleState
from arena.games.words.lists import as_tiles
from arena.games.words.picture import paragraph


class BoggleGuide(Guide[BoggleState]):
    """Checks each word that a person types, and gathers those that count."""

    # A bot that finds every word would cancel all of the person's.
    opponent = "random"
    gathers = True
    seconds = 180

    def __init__(self, state: BoggleState, seat: int) -> None:
        super().__init__(state, seat)
        self.help = (
            f"Type words of {state.min_length} letters or more that run through neighbouring",
            "cells, diagonals too, using no cell twice. Qu counts as two letters.",
            "A word that your opponent also finds scores for neither of you.",
        )
        self._found: list[str] = []

    def draw(self) -> Drawing:
        return self._board_with(())

    def claims(self, word: str) -> bool:
        return self.state.judge(word).refusal is None

    def read(self, line: str) -> Reply:
        return Reply(
            shown=[row for word in re.findall(r"[^\s,;]+", line) for row in self._try(word)]
        )

    def gathered(self) -> list[str]:
        return self._found

    def debrief(self) -> Drawing:
        remaining = sorted(self.state.remaining_words(self._found), key=len, reverse=True)
        if not remaining:
            verdict = "You found every word." if self._found else "This board holds no word at all."
            return [[(verdict, "highlight")]]
        heading = (
            f"The computer finds {count(len(remaining), 'word')} that you did not, "
            f"worth {count(total(remaining), 'point')}:"
        )
        return [[(heading, "highlight")], *paragraph(" ", remaining, "plain")]

    def _try(self, typed: str) -> Drawing:
        word, path, refusal = self.state.judge(as_tiles(typed) or typed)
        if refusal:
            return [[(f"{word if word.isalpha() else quote(word)} {refusal}.", "plain")]]
        if word in self._found:
            return [[(f"You have {word} already.", "plain")]]
        self._found.append(word)
        verdict: tuple[str, Ink] = (f"{word} is worth {count(points(word), 'point')}.", "highlight")
        return [[verdict], *self._board_with(path)]

    def _board_with(self, path: Path) -> Drawing:
        heading = f"{count(len(self._found), 'word')}, {count(total(self._found), 'point')}:"
        return [*draw_board(self.state.board, path), *paragraph(heading, self._found, "faint")]
