"""What a team may do in a running competition, and the receipts for what it hands in."""

import asyncio
from collections.abc import AsyncIterable, Callable
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from arena.competition.entries.counting import TeamUploads
from arena.competition.entries.differences import compare
from arena.competition.entries.uploads import Purpose, is_held, line_of, withheld_copies
from arena.competition.ladder.ratings import standings_of
from arena.execution.worker import as_json
from arena.protocol.messages import Label
from arena.protocol.refusal import not_found
from arena.server import limits
from arena.server.hosted.bosses import Bosses, bosses_of
from arena.server.hosted.milestones import (
    LateWarning,
    MilestoneEntry,
    counting_in_words,
    entries_of,
    late_warnings,
)
from arena.server.hosted.plans import PracticeRequest, practice_plan
from arena.server.parts import CompetitionParts
from arena.similarity.house_copies import Copy, notice_of
from arena.storage.rows import Person, Upload

_LONGEST_WAIT_SECONDS = 60


class Submitted(BaseModel):
    """The receipt for an upload, and what has come of it so far."""

    id: int
    team: str
    version: str
    received_at: str
    sha256: str
    file: str
    size: int
    status: Literal["queued", "checking", "passed", "failed", "skipped"]
    """It is skipped if a newer one of its team's has passed before its turn."""
    plays: bool
    """Whether it is the upload that plays for the team."""
    message: str | None
    """Why it failed: the cause in one line, then the traceback or the build's output."""
    line: int | None
    ahead: int | None = None
    """While it is queued, how many uploads are before it."""
    wait_seconds: int | None = None
    copies: list[Copy] = []
    """The withheld bots whose code it has, once it has been checked."""
    held: bool = False
    """Whether it earns nothing for that, until the organiser clears it."""
    notice: str | None = None
    """Those two in words."""
    sender: str | None = None
    """Who sent it. Null if that was done with the team's shared token."""
    reason: str | None = None
    """Why staff handed it in, if they did."""
    counting: str | None = None
    """Whether it counts and at what cost, in words, if it is late or staff handed it in."""
    file_name: str | None = None
    """As its sender had it."""
    note: str | None = None
    build_log: str | None = None
    """What its build printed, if it has one and that succeeded."""
    moves: int | None = None
    """How many it made in the short game of its check."""
    fault: str | None = None
    """Why it forfeited that game. It then replaces a working upload only if the team insists."""
    playing: str | None = None
    """The version that plays for the team."""
    too_late: str | None = None
    """If it plays, which other version the final or the marking has used, in words."""


class Remarks(BaseModel):
    """What a team may say of an upload as it sends it."""

    file_name: Label = ""
    note: Label = ""
    insist: bool = Field(False, description="Have it count even if it forfeits its short game.")
    count_late: bool = Field(False, description="Have it count even if that costs points.")


class Rating(BaseModel):
    """What the ladder has made of a version."""

    rating: float
    played: int
    provisional: bool


class TeamEntry(BaseModel):
    """All that a team has handed in, and until when it may hand in more."""

    name: str
    version: str | None
    """Of the upload that plays."""
    deadline: datetime | None
    """Its own, of the milestone that it has to mind now."""
    is_open: bool
    """Whether it can hand in, if only late."""
    milestones: list[MilestoneEntry]
    late_warnings: list[LateWarning]
    uploads: list[Submitted]
    """The latest first."""
    ratings: dict[str, Rating]
    """By version, for those that have played on the ladder."""
    match: str | None
    """The practice match that it has asked for, while that lasts."""
    games_ahead: int | None
    """While its upload has its first games: at most how many others start before its next."""
    bosses: Bosses | None
    """Null on a ladder that has none."""


class HostedTeam:
    """One team in one competition, for whoever has shown its token."""

    def __init__(
        self,
        parts: CompetitionParts,
        name: str,
        person: Person | None = None,
        token: str | None = None,
    ) -> None:
        """`token` is what a member signed in with. Staff act for a team without one."""
        self.name = name
        self._token = token
        self.person = person
        """Who acts for it. None for its shared token, or the organiser's secret."""
        self._parts = parts
        self._resources = parts.resources
        self._competition = parts.competition.id

    @property
    def names(self) -> tuple[str, ...]:
        """Its name, and then those that it had, which its older games have."""
        return self._parts.enrolment.names_of(self.name)

    async def entry(self) -> TeamEntry:
        parts, name = self._parts, self.name
        uploads, match = await stored_uploads(parts, team=name), self.practice_match()
        own, now = parts.entries.of(name), self._resources.clock.utc()
        milestones = list(entries_of(own, now))
        return TeamEntry(
            name=name,
            version=parts.entries.playing(name),
            deadline=next(each.deadline for each in milestones if each.is_current),
            is_open=parts.timetable.is_open(name, now),
            milestones=milestones,
            late_warnings=list(late_warnings(own, now)),
            uploads=[await self._receipt(each, own) for each in reversed(uploads)],
            ratings=await asyncio.to_thread(self._ratings, uploads),
            games_ahead=parts.ladder.games_ahead(name),
            bosses=bosses_of(parts, name),
            match=None if match is None else f"t{match}",
        )

    async def submit(
        self,
        body: AsyncIterable[bytes],
        seconds_since_data: Callable[[], float],
        wait: bool,
        remarks: Remarks,
    ) -> Submitted:
        """Hand in the team's own upload."""
        timetable, sender = self._parts.timetable, self.person.id if self.person else None

        def purpose_at(arrival: datetime) -> Purpose:
            if self._token:  # its sender may have left the team while it was on its way
                self._parts.enrolment.sign_in_to(self._token, self.name)
            timetable.check_open(self.name, arrival)
            late = timetable.deadlines.those("late", self.name, arrival)
            return Purpose(
                sender,
                late[-1].name if late and remarks.count_late else None,
                file_name=_one_line(remarks.file_name),
                note=_one_line(remarks.note),
                insists=remarks.insist,
            )

        return await self.hand_in(body, seconds_since_data, wait, purpose_at)

    async def hand_in(
        self,
        body: AsyncIterable[bytes],
        seconds_since_data: Callable[[], float],
        wait: bool,
        purpose_at: Callable[[datetime], Purpose],
    ) -> Submitted:
        """Keep an upload. With `wait`, and a short queue, the receipt has its check's result."""
        checks = self._parts.checks
        upload = await self._parts.uploads.submit(self.name, body, seconds_since_data, purpose_at)
        if wait and upload.id in checks.queued:
            check = checks.queued[upload.id].settled
            if checks.forecast(upload)[0] < limits.MAX_QUEUED_RUNS:
                await asyncio.wait([check], timeout=_LONGEST_WAIT_SECONDS)
            upload = check.result() if check.done() else upload
        return await self._receipt(upload)

    async def receipt(self, upload: int) -> Submitted:
        return await self._receipt(await self._upload(upload))

    async def set_note(self, upload: int, note: str) -> Submitted:
        await self._upload(upload)
        await asyncio.to_thread(self._resources.store.entries.save_note, upload, _one_line(note))
        return await self.receipt(upload)

    async def file(self, upload: int | None, version: str | None) -> tuple[Upload, Path]:
        """Return an upload and a copy of its file: by its id, by its version, or what plays."""
        found = await (self._of_version(version) if upload is None else self._upload(upload))
        return found, await self._parts.packages.file_of(found)

    async def diff(self, old: int, new: int) -> str:
        """Return what changed between two uploads, as the JSON of a Diff."""
        uploads = [await self._upload(each) for each in (old, new)]
        return await self._resources.workers.diffs.call(as_json, compare, *uploads)

    async def choose(self, version: str, milestone: str | None = None) -> TeamEntry:
        """Have an upload play until another is handed in, or have it count for one milestone."""
        meant = None if milestone is None else self._parts.timetable.meant(milestone)
        await self._parts.entries.choose(self.name, version, meant, self.person)
        return await self.entry()

    async def practise(self, request: PracticeRequest) -> int:
        """Start an unrated match, and return its number."""
        plan = practice_plan(self.name, request, self._parts.participants)
        return await self._parts.tournaments.start(plan, "practice")

    def practice_match(self) -> int | None:
        """Return the number of the match that it has asked for, while that lasts."""
        return self._parts.tournaments.practice_of(self.name)

    def opponents(self) -> list[str]:
        """Return the other teams that have an upload to practise against."""
        teams, upload_of = self._parts.entries.chosen_uploads, self._parts.participants.upload
        return [team for team in teams if team != self.name and upload_of(team)]

    async def _receipt(self, upload: Upload, own: TeamUploads | None = None) -> Submitted:
        receipt, in_words = receipt_of(self._parts, upload, own), self._parts.used_versions.in_words
        if receipt.plays:
            receipt.too_late = await asyncio.to_thread(in_words, self.names, upload.version)
        return receipt

    def _ratings(self, uploads: list[Upload]) -> dict[str, Rating]:
        store, ladder = self._resources.store, self._parts.competition.ladder
        versions = {(self.name, each.version) for each in uploads}
        return {
            each.version: Rating(
                rating=each.rating, played=each.score.played, provisional=each.is_provisional
            )
            for each in standings_of(store, ladder, versions)
        }

    async def _upload(self, upload: int) -> Upload:
        return await find_upload(self._parts, team=self.name, id=upload)

    async def _of_version(self, version: str | None) -> Upload:
        wanted = version or self._parts.entries.playing(self.name) or ""
        if found := await stored_uploads(self._parts, team=self.name, version=wanted):
            return max(found, key=lambda each: (each.status == "passed", each.id))
        raise not_found(f"{self.name} has submitted no {'such version' if version else 'code'}.")


def receipt_of(
    parts: CompetitionParts, upload: Upload, own: TeamUploads | None = None
) -> Submitted:
    """Return an upload's receipt. One who needs many passes in the team's `own` uploads."""
    checks, own = parts.checks, own or parts.entries.of(upload.team)
    playing = own.playing()
    # The store has a check's outcome a moment before the entry in memory does.
    is_queued = upload.id in checks.queued or upload.status == "queued"
    status = "checking" if checks.is_under_way(upload) else "queued" if is_queued else upload.status
    ahead, seconds = checks.forecast(upload) if is_queued else (None, None)
    settings = parts.competition.settings
    copies = withheld_copies(upload, settings)
    sender = parts.enrolment.people[upload.sender].label if upload.sender else None
    return Submitted(
        **upload._asdict() | {"status": status, "copies": copies, "sender": sender},
        held=is_held(upload, settings),
        notice=notice_of(copies, is_cleared=upload.is_cleared),
        counting=counting_in_words(own, upload),
        sha256=upload.package,
        plays=playing is not None and playing.id == upload.id and status == "passed",
        playing=playing.version if playing else None,
        message=upload.problem,
        line=line_of(upload.problem or upload.fault or ""),
        ahead=ahead,
        wait_seconds=seconds,
    )


def _one_line(text: str) -> str | None:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split()) or None


async def find_upload(parts: CompetitionParts, **only: object) -> Upload:
    if found := await stored_uploads(parts, **only):
        return found[-1]
    raise not_found("There is no such upload.")


async def stored_uploads(parts: CompetitionParts, **only: object) -> list[Upload]:
    queries = parts.resources.store.entries
    return await asyncio.to_thread(queries.uploads, parts.competition.id, **only)
