"""What each team has entered in a competition, and until when it may change that."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from functools import partial

from arena.common.clock import Clock
from arena.common.dates import Span
from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.competition.settings import Competition
from arena.packages.source import BotSource
from arena.protocol.refusal import Refusal
from arena.storage.rows import Entry, EntryChange, Upload
from arena.storage.store import Store
from arena.storage.writer import BatchWriter


class Entries:
    """A competition's entries. It answers from memory, which changes once the store has."""

    def __init__(self, store: Store, competition: Competition, clock: Clock) -> None:
        """Read the entries. Blocks on the disk."""
        self.versions: dict[str, str] = {}
        """What each team has on the ladder. A connected bot that states no version has ""."""
        self.chosen_uploads: dict[str, BotSource] = {}
        """The upload that plays for each team."""
        self.uploads: dict[tuple[str, str], BotSource] = {}
        """All that have passed their load check, by team and version."""
        self.packages: dict[tuple[str, str], str] = {}
        """The hashes of those."""
        self.last_uploads: dict[str, Upload] = {}
        """What each team handed in last, whatever came of it."""
        self._settings = competition.settings
        self._clock = clock
        self._by_team: dict[str, Entry] = {}
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._writer = BatchWriter(partial(store.entries.save, competition.id))
        for upload in store.entries.uploads(competition.id):
            self.note(upload)
        for entry in store.entries.of(competition.id):
            self._remember(entry)

    def of(self, team: str) -> Entry:
        return self._by_team.get(team) or Entry(team)

    def deadline_of(self, team: str) -> datetime | None:
        usual, own = self._settings.milestones[-1].deadline, self.of(team).deadline
        return max(usual, datetime.fromisoformat(own)) if usual and own else usual

    def is_open(self, team: str, at: datetime | None = None) -> bool:
        deadline = self.deadline_of(team)
        return deadline is None or (at or self._clock.utc()) <= deadline

    def check_open(self, team: str, at: datetime | None = None) -> None:
        if not self.is_open(team, at):
            raise Refusal(
                "closed",
                f"The deadline was {self.deadline_of(team)}, so the entry of {team} is frozen. "
                "Only the organiser can extend it.",
            )

    def takes_claim(self, team: str, version: str) -> bool:
        """Whether a connected bot of this version is the team's entry, or only practises."""
        is_unchanged = self.versions.get(team) == version
        return self._settings.entries == "any" and (is_unchanged or self.is_open(team))

    def takes_seat(self, seat: BotSource, version: str) -> bool:
        """Whether a connection of this version may play for a tournament's connected bot.

        In a final, that has the only version that may. Elsewhere it has none, and any entry may.
        """
        if seat.version is None:
            return self.takes_claim(seat.name, version)
        return seat.version == version

    def note(self, upload: Upload) -> None:
        """Hear of an upload that is in the store."""
        team, version = key = upload.team, upload.version
        if upload.id >= self.last_uploads.get(team, upload).id:
            self.last_uploads[team] = upload
        if upload.status == "passed":
            self.uploads[key] = BotSource(team, "upload", "", version=version)
            self.packages[key] = upload.package

    async def claim(self, team: str, version: str) -> None:
        """Enter the version that a connected bot says it is."""
        if self.versions.get(team) != version:
            now = self._clock.timestamp()
            await self._change(team, lambda entry: entry._replace(version=version), claimed_at=now)

    async def settle(self, upload: Upload) -> None:
        """Keep an upload's new status. However late it has passed, it counts from its arrival."""

        def changed(entry: Entry) -> Entry:
            if upload.status != "passed" or upload.id <= entry.settled:
                return entry
            return entry._replace(version=upload.version, upload=upload.version, settled=upload.id)

        await self._change(upload.team, changed, checked=upload)

    async def choose(self, team: str, version: str) -> None:
        """Have an earlier upload play, until the team sends another."""
        self.check_open(team)
        if (team, version) not in self.uploads:
            raise ArenaError(f"{team} has no upload of version {quote(version)} that loads.")
        last = self.last_uploads[team].id
        await self._change(
            team, lambda entry: entry._replace(version=version, upload=version, settled=last)
        )

    async def extend(self, team: str, until: datetime | Span) -> None:
        """Give a team a later deadline. A span counts from everybody's, so 0 takes it away."""
        if (usual := self._settings.milestones[-1].deadline) is None:
            raise ArenaError(f"{self._settings.name} has no deadline to extend.")
        until = until.after(usual, self._settings.zone) if isinstance(until, Span) else until
        if until < usual:
            raise ArenaError(f"{until} is before everybody's deadline, which is {usual}.")
        own = until.isoformat() if until > usual else None
        await self._change(team, lambda entry: entry._replace(deadline=own))

    async def _change(
        self,
        team: str,
        changed: Callable[[Entry], Entry],
        claimed_at: str | None = None,
        checked: Upload | None = None,
    ) -> None:
        async with self._turns[team]:
            entry = changed(self.of(team))
            await self._writer.write(EntryChange(entry, claimed_at, checked))
            if checked:
                self.note(checked)
            self._remember(entry)

    def _remember(self, entry: Entry) -> None:
        self._by_team[entry.team] = entry
        if entry.upload:
            self.chosen_uploads[entry.team] = self.uploads[entry.team, entry.upload]
        # The rule of entry may have changed since a connected bot made its claim.
        version = entry.upload if self._settings.entries == "uploads" else entry.version
        if version is not None:
            self.versions[entry.team] = version
