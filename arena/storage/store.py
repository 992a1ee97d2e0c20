"""The store: every finished game, once, and the tournaments and competitions that they are of."""

from pathlib import Path
from typing import Self

from arena.importing import long_lived


class Store:
    """An open store, with its queries grouped by subject.

    Every query blocks on the disk, so none belongs on the loop that holds the deadlines.
    """

    def __init__(self, path: Path, *, create: bool = False, checkpoints: bool = True) -> None:
        """Without `checkpoints`, it leaves it to another process to empty SQLite's log."""
        # SQLAlchemy is slow to import, so only a command that opens a store pays for it.
        with long_lived():
            from arena.storage.backups import BackupQueries
            from arena.storage.competitions import CompetitionQueries
            from arena.storage.database import Database
            from arena.storage.entries import EntryQueries
            from arena.storage.games import GameQueries
            from arena.storage.ladders import LadderQueries
            from arena.storage.tournaments import TournamentQueries

        self.path = path
        self._database = Database(path, create=create, checkpoints=checkpoints)
        self.games = GameQueries(self._database)
        self.tournaments = TournamentQueries(self._database)
        self.competitions = CompetitionQueries(self._database)
        self.backups = BackupQueries(self._database)
        self.entries = EntryQueries(self._database)
        self.ladders = LadderQueries(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()
