"""The versions that teams have entered in a competition. Every upload is kept."""

from functools import partial

from arena.competition.clock import Clock
from arena.runner.source import BotSource
from arena.storage.rows import Version
from arena.storage.store import Store
from arena.storage.writer import BatchWriter

UPLOAD_FILE = "bot.py"


class Entries:
    """Each team's entry, which is the version that it last queued with or uploaded."""

    def __init__(self, store: Store, competition: int, clock: Clock) -> None:
        """Blocks on the disk."""
        self.versions = store.competitions.entries(competition)
        """By team. A connected bot that states no version has the empty one."""
        uploads = store.competitions.uploads(competition)
        self.uploads = {(row.team, row.version): _upload(row.team, row.version) for row in uploads}
        """By team and version."""
        self.latest_uploads = {row.team: self.uploads[row.team, row.version] for row in uploads}
        self._queries, self._competition, self._clock = store.competitions, competition, clock
        self._writer = BatchWriter(partial(store.competitions.enter, competition))

    async def claim(self, team: str, version: str) -> None:
        """Enter the version that a connected bot says it is."""
        if self.versions.get(team) != version:
            await self._writer.write(Version(team, version, self._clock.timestamp()))
            self.versions[team] = version

    async def upload(self, team: str, version: str, source: str) -> None:
        files = {UPLOAD_FILE: source.encode()}
        await self._writer.write(Version(team, version, self._clock.timestamp(), files))
        self.versions[team] = version
        self.latest_uploads[team] = self.uploads[team, version] = _upload(team, version)

    def source_of(self, upload: BotSource) -> str:
        """The code of one of the `uploads`. Blocks on the disk."""
        only = {"team": upload.name, "version": upload.version or ""}
        rows = self._queries.uploads(self._competition, **only)
        return self._queries.files(rows[-1].package)[UPLOAD_FILE].decode()


def _upload(team: str, version: str) -> BotSource:
    return BotSource(team, "upload", "", version=version)
