"""The games that a `LOG` or an `ID` stands for."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from arena.common.errors import ArenaError, LogError, warn
from arena.common.locations import StoreLocation
from arena.common.text import count
from arena.records.log_reader import LogEntry, log_entries
from arena.records.record import GameRecord
from arena.storage.store import Store
from arena.tournament.stored import StoredTournament


def parse_id(text: str) -> tuple[Literal["game", "tournament"], int] | None:
    found = re.fullmatch(r"([tT]?)([0-9]{1,30})", text.strip())
    return None if not found else ("tournament" if found[1] else "game", int(found[2]))


@dataclass(frozen=True)
class Games:
    """The games that an argument stands for, each read when it is asked for."""

    name: str
    size: int
    load: Callable[[int], GameRecord]
    store: Store | None = None
    """The store that holds them, unless they are in a log file."""
    ids: Sequence[int] = ()
    """Theirs in that store."""
    is_tournament: bool = False

    @classmethod
    def in_store(
        cls, store: Store, name: str, ids: Sequence[int], is_tournament: bool = False
    ) -> Self:
        return cls(
            name, len(ids), lambda at: store.games.record(ids[at]), store, ids, is_tournament
        )

    def __iter__(self) -> Iterator[GameRecord]:
        return map(self.load, range(self.size))

    def position(self, index: int | None) -> int:
        """Turn an `--index`, from 1 or back from -1, into a place from 0. By default the last."""
        if index is None:
            return self.size - 1
        if not 1 <= abs(index) <= self.size:
            raise ArenaError(
                f"{self.name} holds {count(self.size, 'game')}, so there is no game {index}. "
                f"Give an --index from 1 to {self.size}."
            )
        return index - 1 if index > 0 else self.size + index


@contextmanager
def open_games(
    which: str | None, db: StoreLocation, *, check_all: bool = False, latest: int = 1
) -> Iterator[Games]:
    """Open a log's or a store's games. With `check_all`, one wrong game refuses a whole log.

    No argument stands for the store's `latest` games.
    """
    is_file = which is not None and os.path.isfile(which)  # noqa: PTH113 - never raises
    identifier = parse_id(which) if which and not is_file else None
    if which is not None and identifier is None:
        yield _games_in_log(Path(which), check_all)
        return
    with Store(db) as store:
        if identifier and identifier[0] == "tournament":
            stored = StoredTournament(store, identifier[1])
            name, ids = f"t{stored.id}", sorted(store.tournaments.seeds(stored.id))
        elif not identifier and latest > 1:
            rows = store.games.summaries(latest, None, None, None)
            name, ids = str(store.location), sorted(row.id for row in rows)
        else:
            name, ids = "That ID", [store.games.record(identifier[1] if identifier else None).id]
        if not ids:
            raise ArenaError(f"{name} has no finished games yet.")
        yield Games.in_store(store, name, ids, bool(identifier and identifier[0] == "tournament"))


def _games_in_log(path: Path, check_all: bool) -> Games:
    entries: list[LogEntry] = []
    for entry in log_entries(path, warn):
        if check_all:
            entry.record()
        entries.append(entry)
    if not entries:
        raise LogError(f"{path} holds no games. Write one with --log or `arena export`.")
    return Games(str(path), len(entries), lambda position: entries[position].record())
