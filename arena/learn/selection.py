"""Which games of a log or a store go into one set of training data."""

from collections import Counter
from collections.abc import Iterable, Iterator

from arena.common.errors import ArenaError
from arena.common.text import count, quote, shorten, suggestion
from arena.games import find_game
from arena.games.dots import Dots
from arena.learn.examples import chosen_moves, numbering_of_game
from arena.learn.numbering import Numbering
from arena.records.record import GameRecord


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
