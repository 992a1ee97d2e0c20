"""What a model is asked in a game of Dots and Boxes, and which move its answer names. No I/O."""

import re
from string import Template
from typing import Any

from arena.games.base import SEAT_MARKS
from arena.games.dots import Dots, drawing
from arena.games.dots.board import NOBODY
from arena.llm.endpoint import Answer, Messages
from arena.runner.adapters.sendable import Unsendable

_GAME = Dots()
_DOT = r"(-?\d{1,4}) ?, ?(-?\d{1,4})"
_JOIN = r"[\])]? ?(?:->|--?|[\u2010-\u2015\u2192\u2212,]|to|and| ) ?[\[(]?"
_LINE = re.compile(rf"(?<![\d-]){_DOT}{_JOIN}{_DOT}(?!\d)")
_LABEL = r"(?:move|answer)[*_\"' ]{0,4}(?:is)?[:=][\s*_`\"'$\[({]{0,12}(?:\\\w{1,8}\{){0,2}\(?"
_LABELLED = re.compile(rf"{_LABEL}{_LINE.pattern}", re.IGNORECASE)
_ON_OWN_LINE = re.compile(
    rf"^[^\w\n]{{0,8}}(?:my )?(?:final )?{_LABELLED.pattern}", re.IGNORECASE | re.MULTILINE
)
_RECALLED = 2000
"""The characters of a refused answer that are sent back. All of it could overflow the context."""
_AGAIN = "Choose one of the legal moves, and end your answer with it."


class Conversation:
    """One seat's questions. Each turn starts afresh, and holds only its own refused answers."""

    def __init__(self, prompt: str, start: dict[str, Any]) -> None:
        self._prompt = Template(prompt)
        self._seat: int = start["seat"]
        self._state = _GAME.new_state(start["settings"], 0)
        self._messages: Messages = []

    def follow(self, state: dict[str, Any]) -> None:
        """Take in the moves of a `state` message."""
        for entry in state["moves"]:
            self._state.play(entry["move"])

    def question(self, state: dict[str, Any]) -> Messages:
        """Return the messages for a state that wants a move."""
        self.follow(state)
        if refusal := state["gamestate"]["InvalidMove"]:
            self._messages.append({"role": "user", "content": f"{refusal} {_AGAIN}"})
        else:
            self._messages = [{"role": "user", "content": self._filled_prompt()}]
        return self._messages.copy()

    def move_in(self, answer: Answer) -> list[list[int]]:
        """Return the move that an answer names, legal or not. Raises Unsendable if it has none."""
        said = answer.text[-_RECALLED:] or "(nothing)"  # some endpoints refuse an empty message
        self._messages.append({"role": "assistant", "content": said})
        if move := read_move(answer.text, is_whole=not answer.is_cut_off):
            return move
        fault = "was cut off for its length" if answer.is_cut_off else "names no one move"
        raise Unsendable(f'an answer that {fault}. Its last line must be like "Move: x,y-x,y"')

    def _filled_prompt(self) -> str:
        state, board = self._state, self._state.board
        rows = drawing.as_text(board, state.line_owners, state.box_owners, None)
        legal = [line for line, owner in enumerate(state.line_owners) if owner == NOBODY]
        return self._prompt.safe_substitute(
            size=f"{board.columns - 1}x{board.rows - 1}",
            me=SEAT_MARKS[self._seat],
            board="\n".join("".join(text for text, _ in row).rstrip() for row in rows),
            my_score=state.scores[self._seat],
            their_score=state.scores[1 - self._seat],
            history=self._written(state.drawn) or "none",
            legal_moves=self._written(legal),
        )

    def _written(self, lines: list[int]) -> str:
        return _GAME.write_moves([self._state.board.as_move(line) for line in lines])


def read_move(text: str, *, is_whole: bool = True) -> list[list[int]] | None:
    """Return the move that a text settles on. Where it only weighs several, none is guessed."""
    named = _LINE.findall(text)
    if on_own_line := _ON_OWN_LINE.findall(text):
        chosen = on_own_line[-1]
    elif not (named and is_whole):
        return None
    elif named[-1:] == _LABELLED.findall(text)[-1:] or len(set(named)) == 1:
        chosen = named[-1]
    else:
        return None
    x1, y1, x2, y2 = map(int, chosen)
    return [[x1, y1], [x2, y2]]
