"""The versions that teams have entered in a competition. Every upload is kept."""

from functools import partial
from typing import NamedTuple

from arena.competition.clock import Clock
from arena.storage.rows import Version
from arena.storage.store import Store
from arena.storage.writer import BatchWriter

UPLOAD_FILE = "bot.py"


class Upload(NamedTuple):
    """A bot that the server runs in the sandbox."""

    name: str
    version: str
    draft: str | None = None
    """Its source, if that is not in the store."""


class Entries:
    """Each team's entry, which is the version that it last queued with or uploaded."""

    def __init__(self, store: Store, competition: int, clock: Clock) -> None:
        """Blocks on the disk."""
        self.versions = store.competitions.entries(competition)
        """By team. A connected bot that states no version has the empty one."""
        uploads = store.competitions.uploads(competition)
        self.latest_uploads = {row.team: Upload(row.team, row.version) for row in uploads}
        self._uploaded = {Upload(row.team, row.version) for row in uploads}
        self._queries, self._competition, self._clock = store.competitions, competition, clock
        self._writer = BatchWriter(partial(store.competitions.enter, competition))

    def is_uploaded(self, team: str, version: str) -> bool:
        return (team, version, None) in self._uploaded

    async def claim(self, team: str, version: str) -> None:
        """Enter the version that a connected bot says it is."""
        if self.versions.get(team) != version:
            await self._writer.write(Version(team, version, self._clock.timestamp()))
            self.versions[team] = version

    async def upload(self, team: str, version: str, source: str) -> None:
        files = {UPLOAD_FILE: source.encode()}
        await self._writer.write(Version(team, version, self._clock.timestamp(), files))
        self.versions[team] = version
        self.latest_uploads[team] = Upload(team, version)
        self._uploaded.add(Upload(team, version))

    def source_of(self, upload: Upload) -> str:
        """Of a draft, or of a version that `is_uploaded`. Blocks on the disk."""
        if upload.draft is not None:
            return upload.draft
        rows = self._queries.uploads(self._competition, team=upload.name, version=upload.version)
        return self._queries.files(rows[-1].package)[UPLOAD_FILE].decode()
