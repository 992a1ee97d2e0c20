"""The store: every finished game, once, and the tournaments and competitions that they are of."""

import os
from pathlib import Path
from typing import Self

from arena.common.importing import long_lived
from arena.common.locations import StoreLocation


class Store:
    """An open store, with its queries grouped by subject.

    Every query blocks on the disk, so none belongs on the loop that holds the deadlines.
    """

    def __init__(
        self, location: StoreLocation, *, create: bool = False, patience: float | None = None
    ) -> None:
        """Open a store, or with `create` make it.

        `patience` is for a worker of a process that has the store open. It waits so many seconds
        for a PostgreSQL that is down, also if that is so from the start.
        """
        # SQLAlchemy is slow to import, so only a command that opens a store pays for it.
        with long_lived():
            from arena.storage.campus import CampusQueries
            from arena.storage.competitions import ActionQueries, CompetitionQueries
            from arena.storage.copying import BackupQueries
            from arena.storage.database import open_database
            from arena.storage.drafts import DraftQueries
            from arena.storage.entries import DeadlineQueries, EntryQueries, SnapshotQueries
            from arena.storage.erasing import ErasingQueries
            from arena.storage.games import GameQueries
            from arena.storage.ladders import LadderQueries
            from arena.storage.markings import MarkingQueries
            from arena.storage.paid import PaidQueries
            from arena.storage.people import PeopleQueries
            from arena.storage.releases import ReleaseQueries
            from arena.storage.tournaments import TournamentQueries

        self.location = location
        self._database = open_database(location, create=create, patience=patience)
        self.games = GameQueries(self._database)
        self.tournaments = TournamentQueries(self._database)
        self.paid = PaidQueries(self._database)
        self.competitions = CompetitionQueries(self._database)
        self.people = PeopleQueries(self._database)
        self.campus = CampusQueries(self._database)
        self.actions = ActionQueries(self._database)
        self.erasing = ErasingQueries(self._database)
        self.backups = BackupQueries(self._database)
        self.entries = EntryQueries(self._database)
        self.drafts = DraftQueries(self._database)
        self.deadlines = DeadlineQueries(self._database)
        self.snapshots = SnapshotQueries(self._database)
        self.markings = MarkingQueries(self._database)
        self.releases = ReleaseQueries(self._database)
        self.ladders = LadderQueries(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    @property
    def folder(self) -> Path | None:
        """The folder that it lies in, if it is a file."""
        is_file = isinstance(self.location, Path)
        return Path(os.path.abspath(str(self.location))).parent if is_file else None  # noqa: PTH100

    @property
    def outage(self) -> str | None:
        """Why the database cannot be reached, while it is being waited for. It does not block."""
        return self._database.outage

    def keep_servers_off(self, refusal: str) -> None:
        """Keep every machine's servers off the store until it is closed, or raise StoreTaken."""
        self._database.hold("server", refusal)

    def wait_without_limit(self) -> None:
        """Have every call sit out an outage of any length, until `stop_waiting`."""
        self._database.wait_without_limit()

    def stop_waiting(self) -> None:
        """Have the calls that wait for the database fail. It does not block."""
        self._database.stop_waiting()
