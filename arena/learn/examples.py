"""Training data from records: which games and moves are taken, and a row for each move."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.common.errors import ArenaError
from arena.common.text import count, quote, shorten, suggestion
from arena.games import find_game
from arena.games.dots import Dots
from arena.learn.encoding import observations_of
from arena.learn.numbering import Numbering, numbering_of
from arena.records.record import GameRecord

Columns = dict[str, NDArray[Any]]
"""Arrays by name, all of one length."""


def numbering_of_game(record: GameRecord) -> Numbering:
    columns, rows = Dots().check_settings(record.settings)["dots"]
    return numbering_of(columns - 1, rows - 1)


def chosen_moves(record: GameRecord, bot: str | None) -> list[int]:
    """The places, from 0, of the moves that `bot` chose, or that either did. Not an opening's."""
    seats = [seat for seat, player in enumerate(record.players) if bot in (None, player.name)]
    return [at for at, move in enumerate(record.moves) if move.seat in seats and not move.opening]


def examples_of(record: GameRecord, chosen: list[int]) -> Columns:
    """The chosen moves of a completed game, each as its mover saw it."""
    numbering, at = numbering_of_game(record), np.array(chosen, np.int16)
    actions = np.array([numbering.action_of(move.move) for move in record.moves], np.int64)
    seats = np.array([move.seat for move in record.moves], np.int8)
    drawn_at = np.argsort(actions)
    taken_at = drawn_at[numbering.sides].max(axis=1)
    masks, is_taken = drawn_at >= at[:, None], taken_at < at[:, None]
    is_own = seats[taken_at] == seats[at, None]
    first, second = record.result.scores
    margins = np.where(seats[at] == 0, first - second, second - first)
    return {
        "observations": observations_of(masks, is_taken & is_own, is_taken & ~is_own),
        "masks": masks,
        "actions": actions[at],
        "outcomes": np.sign(margins).astype(np.float32),
        "margins": margins.astype(np.float32),
        "seats": seats[at],
        "game_ids": np.full(len(at), record.id, np.int64),
        "at": at,
    }


def exact_values_of(record: GameRecord, chosen: list[int], seconds: float) -> Columns:
    """What the solver proves about the chosen moves within `seconds`: NaN or -1 for the rest."""
    from arena.analysis.backwards import BackwardSearch  # only this needs the engine

    numbering, search = numbering_of_game(record), BackwardSearch(record, None, seconds)
    for _ in search.solve(seconds):
        pass
    moves = [search.moves[at] for at in chosen]
    best = [numbering.action_of(move.best) if move.best else -1 for move in moves]
    return {
        "values": np.array([move.before for move in moves], np.float32),
        "action_values": np.array([move.after for move in moves], np.float32),
        "best_actions": np.array(best, np.int64),
    }


class Selection:
    """The completed games of Dots and Boxes on one board, each with the moves that are wanted.

    Going through it raises ArenaError if it has none, or if it cannot tell which board is meant.
    """

    def __init__(
        self, records: Iterable[GameRecord], bot: str | None = None, board: Numbering | None = None
    ) -> None:
        self._records = records
        self._bot = bot
        self._wanted_board = board
        self._board = board
        self._names: dict[str, None] = {}
        self._left_out: Counter[str] = Counter()

    @property
    def left_out(self) -> str:
        """How many games were left out and why, in words; empty if none was."""
        return ", ".join(f"{count(games, 'game')} {why}" for why, games in self._left_out.items())

    def __iter__(self) -> Iterator[tuple[GameRecord, list[int]]]:
        is_empty = True
        for record in self._records:
            names = dict.fromkeys(player.name for player in record.players)
            self._names |= names
            if self._bot is not None and self._bot not in names:
                continue
            chosen = chosen_moves(record, self._bot)
            if why := self._why_not(record, chosen):
                self._left_out[why] += 1
                continue
            self._check_board(numbering_of_game(record))
            is_empty = False
            yield record, chosen
        if is_empty:
            raise ArenaError(self._why_empty())

    def _why_not(self, record: GameRecord, chosen: list[int]) -> str | None:
        if record.game != Dots.name:
            return f"of {find_game(record.game).title}"
        wanted = self._wanted_board
        if wanted and str(board := numbering_of_game(record)) != str(wanted):
            return f"on {board} boxes"
        if record.result.reason != "completed":
            return "that ended in a forfeit"  # whose result says nothing about its positions
        return None if chosen else "with no move beyond the opening"

    def _check_board(self, board: Numbering) -> None:
        self._board = self._board or board
        if str(board) != str(self._board):
            raise ArenaError(
                f"These games are on several boards, such as {self._board} and {board} boxes, "
                f"and an array holds only one. Choose it, like this: --boxes {self._board}"
            )

    def _why_empty(self) -> str:
        if self._left_out:
            return (
                f"There is nothing to export. It takes completed games of {Dots.title}, "
                f"and left out {self.left_out}."
            )
        if self._bot is not None and self._names:
            hint = shorten(suggestion(self._bot, self._names), 300)
            return f"No bot called {quote(self._bot)} played in these games. {hint}"
        return "There are no finished games to export."
