"""What each team has entered in a competition, and what therefore plays for it."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from arena.common.clock import Clock
from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.competition.entries.counting import TeamUploads
from arena.competition.entries.timetable import Timetable
from arena.competition.milestones import Milestone
from arena.competition.settings import Competition
from arena.packages.source import BotSource
from arena.protocol.refusal import Refusal
from arena.storage.rows import Choice, EntryChange, Person, Upload
from arena.storage.store import Store
from arena.storage.writer import BatchWriter


class Entries:
    """A competition's entries. It answers from memory, which changes once the store has."""

    def __init__(
        self, store: Store, competition: Competition, timetable: Timetable, clock: Clock
    ) -> None:
        """Read the uploads and choices. Blocks on the disk."""
        self.versions: dict[str, str] = {}
        """What each team has on the ladder. A connected bot that states no version has ""."""
        self.chosen_uploads: dict[str, BotSource] = {}
        """The upload that plays for each team."""
        self.uploads: dict[tuple[str, str], BotSource] = {}
        """All that have passed their load check, by team and version."""
        self.packages: dict[tuple[str, str], str] = {}
        """The hashes of those."""
        self.sizes: dict[str, int] = {}
        """The bytes of every upload's package, by its hash."""
        self.last_uploads: dict[str, Upload] = {}
        """What each team handed in last, whatever came of it."""
        self.timetable = timetable
        self.listeners: list[Callable[[str], object]] = []
        """They hear of each team with uploads whose deadline has changed."""
        self._settings = competition.settings
        self._clock = clock
        self._claims = store.entries.claims(competition.id)
        self._handed_in: dict[str, dict[int, Upload]] = defaultdict(dict)
        self._choices = defaultdict(list, store.entries.choices(competition.id))
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._writer = BatchWriter(partial(store.entries.save, competition.id))
        for upload in store.entries.uploads(competition.id):
            self.note(upload)
        self._seen = timetable.deadlines
        for team in {*self._handed_in, *self._claims}:
            self._recount(team)
        timetable.listeners.append(self._follow_deadlines)

    def of(self, team: str) -> TeamUploads:
        uploads = sorted(self._handed_in.get(team, {}).values())
        choices = tuple(self._choices.get(team, ()))
        return TeamUploads(team, uploads, choices, self.timetable.deadlines)

    def playing(self, team: str) -> str | None:
        """Return the version of the upload that plays for a team."""
        bot = self.chosen_uploads.get(team)
        return bot.version if bot else None

    def takes_claim(self, team: str, version: str) -> bool:
        """Whether a connected bot of this version is the team's entry, or only practises."""
        if self._settings.entries != "any":
            return False
        is_unchanged = self.versions.get(team) == version
        return is_unchanged or bool(self.timetable.deadlines.those("open", team, self._clock.utc()))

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
        self._handed_in[team][upload.id] = upload
        self.sizes[upload.package] = upload.size
        if upload.id >= self.last_uploads.get(team, upload).id:
            self.last_uploads[team] = upload
        if upload.status == "passed":
            self.uploads.setdefault(key, BotSource(team, "upload", "", version=version))
            self.packages[key] = upload.package

    async def claim(self, team: str, version: str) -> None:
        """Enter the version that a connected bot says it is."""
        async with self._turns[team]:
            if self.versions.get(team) != version:
                await self._save(EntryChange(team, version, claimed_at=self._clock.timestamp()))

    async def settle(self, upload: Upload) -> None:
        """Keep an upload's new status. However late it has passed, it counts from its arrival."""
        async with self._turns[team := upload.team]:
            before = self.of(team)
            uploads = sorted([upload, *(each for each in before.uploads if each.id != upload.id)])
            plays = TeamUploads(team, uploads, before.choices, before.deadlines).playing() == upload
            claim = None if plays else self._claims.get(team)
            await self._save(EntryChange(team, claim, checked=upload))

    async def choose(
        self,
        team: str,
        version: str,
        milestone: Milestone | None = None,
        author: Person | None = None,
    ) -> None:
        """Have a version count for a milestone, or else for all whose deadline is yet to come."""
        async with self._turns[team]:
            now, deadlines, own = self._clock.utc(), self.timetable.deadlines, self.of(team)
            self.timetable.check_open(team, now)
            in_time = deadlines.those("open", team, now)
            if milestone is None and not in_time:
                milestone = deadlines.those("late", team, now)[-1]
            if milestone and deadlines.state(team, milestone, now) == "closed":
                raise Refusal("closed", self.timetable.why_closed(team, milestone))
            if not (option := own.options(milestone or in_time[0]).get(version)):
                raise ArenaError(f"{team} has no upload of version {quote(version)} that loads.")
            choice = Choice(
                upload=option.upload.id,
                milestone=milestone.name if milestone else None,
                at=now.isoformat(),
                after=self.last_uploads[team].id,
                author=author.id if author else None,
            )
            claim = self._claims.get(team) if milestone else None
            await self._save(EntryChange(team, claim, choice=choice))

    def rename(self, old: str, new: str) -> None:
        """Follow a team's new name, which the store has already. Do it before the deadlines."""
        uploads = self._handed_in.pop(old, {})
        for key in [key for key in self.uploads if key[0] == old]:
            del self.uploads[key]  # its packages stay, for the games that are planned
        for by_team in (self.versions, self.chosen_uploads, self.last_uploads):
            by_team.pop(old, None)
        self._claims[new] = self._claims.pop(old, None)
        self._choices[new] = self._choices.pop(old, [])
        for upload in uploads.values():
            self.note(upload._replace(team=new))
        self._recount(new)

    async def _save(self, change: EntryChange) -> None:
        await self._writer.write(change)
        self._claims[change.team] = change.claim
        if change.checked:
            self.note(change.checked)
        if change.choice:
            self._choices[change.team].append(change.choice)
        self._recount(change.team)

    def _follow_deadlines(self) -> None:
        before, self._seen = self._seen, self.timetable.deadlines
        milestones = self._settings.milestones
        for team in list(self._handed_in):
            if any(before.of(team, each) != self._seen.of(team, each) for each in milestones):
                self._recount(team)
                for listener in self.listeners:
                    listener(team)

    def _recount(self, team: str) -> None:
        if upload := self.of(team).playing():
            self.chosen_uploads[team] = self.uploads[team, upload.version]
        # The rule of entry may have changed since a connected bot made its claim.
        claim = self._claims.get(team) if self._settings.entries == "any" else None
        if (version := self.playing(team) if claim is None else claim) is not None:
            self.versions[team] = version
