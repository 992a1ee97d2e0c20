"""`arena.games`: the games of a store or a log, as a list that reads each when it is wanted."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Self, overload

from arena.api.keywords import LookupOptions, Place, in_keywords, store_at
from arena.common.locations import StoreLocation
from arena.common.text import count
from arena.games import find_game
from arena.records import narration
from arena.records.record import GameRecord
from arena.reports.cells import ShownAsTable, Table
from arena.storage.store import Store
from arena.tournament.chosen_games import Games, open_games

_ALL = 2**31 - 1
_MOST_SHOWN = 10


def games(which: Place | int | None = None, *, db: Place | None = None) -> "GameList":
    """Return the games of a tournament like "t3", of a match log, or by default of the whole store.

    The result is a list of records, the oldest first, and its `rows()` make a data frame.
    """
    with (
        in_keywords(LookupOptions),
        open_games(as_typed(which), store_at(db), latest=_ALL) as found,
    ):
        if found.store:
            name = found.name if found.is_tournament else str(found.store.location)
            return GameList.in_store(found.store.location, name, found.ids)
        return GameList.of(found.name, found.size, found.load)


def as_typed(which: Place | int | None) -> str | None:
    """Return a log's path or an ID as the command line has it."""
    if which is None:
        return None
    return os.path.expanduser(which if isinstance(which, os.PathLike) else str(which))  # noqa: PTH111


class GameList(ShownAsTable, Sequence[GameRecord]):
    """Some finished games. It holds no store open, and later games do not join it."""

    def __init__(
        self,
        name: str,
        keys: Sequence[int],
        opener: Callable[[Sequence[int]], AbstractContextManager[Games]],
    ) -> None:
        """`opener` opens the games that some of the `keys` stand for."""
        self._name, self._keys, self._opener = name, keys, opener

    @classmethod
    def in_store(cls, db: StoreLocation, name: str, ids: Sequence[int]) -> Self:
        place = db.absolute() if isinstance(db, Path) else db
        return cls(name, ids, partial(_in_store, place, name))

    @classmethod
    def of(cls, name: str, size: int, load: Callable[[int], GameRecord]) -> Self:
        def opener(places: Sequence[int]) -> AbstractContextManager[Games]:
            return nullcontext(Games(name, len(places), lambda at: load(places[at])))

        return cls(name, range(size), opener)

    def opened(self) -> AbstractContextManager[Games]:
        return self._opener(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[GameRecord]:
        with self.opened() as found:
            yield from found

    @overload
    def __getitem__(self, at: int) -> GameRecord: ...
    @overload
    def __getitem__(self, at: slice) -> Self: ...
    def __getitem__(self, at: int | slice) -> GameRecord | Self:
        if isinstance(at, slice):
            return type(self)(self._name, self._keys[at], self._opener)
        with self._opener([self._keys[at]]) as found:
            return found.load(0)

    def rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each game, for a data frame."""
        return list(map(_row, self))

    def _table(self) -> Table:
        shown = list(self[:_MOST_SHOWN])
        columns: dict[str, list[str | float]] = {
            "Item": [f"[{at}]" for at in range(len(shown))],  # an `index=` counts from 1
            "Game": [record.id for record in shown],
            "First seat": [record.players[0].name for record in shown],
            "Second seat": [record.players[1].name for record in shown],
            "Result": [narration.outcome(record) for record in shown],
        }
        more = [f"And {len(self) - len(shown):,} more."] * (len(self) > len(shown))
        return Table(f"{count(len(self), 'game')} of {self._name}", columns, more)


@contextmanager
def _in_store(db: StoreLocation, name: str, ids: Sequence[int]) -> Iterator[Games]:
    with Store(db) as store:
        yield Games.in_store(store, name, ids)


def _row(record: GameRecord) -> dict[str, Any]:
    game, result, (first, second) = find_game(record.game), record.result, record.players
    return {
        "game_id": record.id,
        "tournament": None if record.tournament is None else f"t{record.tournament}",
        "round": record.round,
        "game": record.game,
        "board": game.describe(game.check_settings(record.settings)),
        "player0": first.name,
        "player1": second.name,
        "version0": first.version,
        "version1": second.version,
        "score0": result.scores[0],
        "score1": result.scores[1],
        "winner": None if result.winner is None else record.players[result.winner].name,
        "reason": result.reason,
        "moves": len(record.moves),
        "was_starved": record.was_starved,
        "started_at": record.started_at,
    }
