"""Which of a team's uploads counts for a milestone, and at what cost. Pure.

Nothing stores the answer, so an upload counts by the deadline that finally holds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from arena.competition.entries.deadlines import Deadlines
from arena.competition.milestones import Lateness, Milestone
from arena.storage.rows import Choice, Upload


class Counted(NamedTuple):
    """An upload as a milestone's entry."""

    upload: Upload
    lateness: Lateness


class _Step(NamedTuple):
    order: tuple[datetime, int, int]
    upload: Upload
    is_chosen: bool
    is_insisted_on: bool
    """Whether it may take a working upload's place though it has a fault."""


@dataclass(frozen=True)
class TeamUploads:
    """All that one team has handed in and chosen, each the oldest first, and its deadlines."""

    team: str
    uploads: Sequence[Upload]
    choices: Sequence[Choice]
    deadlines: Deadlines
    _entries: dict[str, Counted | None] = field(default_factory=dict, init=False)

    def entry(self, milestone: Milestone) -> Counted | None:
        """Return what counts: the last upload in time that works, unless another was chosen."""
        if milestone.name not in self._entries:
            self._entries[milestone.name] = self._count(milestone, ("passed",))
        return self._entries[milestone.name]

    def playing(self) -> Upload | None:
        """Return what plays on the ladder: the last milestone's entry, or else whatever loads."""
        if counted := self.entry(self.deadlines.in_order(self.team)[-1]):
            return counted.upload
        passed = (each for each in self.uploads if each.status == "passed")
        return max(passed, key=lambda each: (not each.fault, each.id), default=None)

    def awaited(self, milestone: Milestone) -> Upload | None:
        """Return the upload that has not been checked, and would count if it loaded."""
        hoped = self._count(milestone, ("passed", "queued", "skipped"))
        return hoped.upload if hoped and hoped.upload.status != "passed" else None

    def all_awaited(self) -> list[Upload]:
        return list(filter(None, map(self.awaited, self.deadlines.settings.milestones)))

    def is_outdone(self, older: Upload, newer: Upload) -> bool:
        """Whether an upload needs no check, since a newer one loads that is no more late."""
        milestones = self.deadlines.settings.milestones
        is_as_late = all(self.lateness(older, m) == self.lateness(newer, m) for m in milestones)
        return (
            older.id < newer.id
            and is_as_late
            and all(each.id != older.id for each in self.all_awaited())
        )

    def lateness(self, upload: Upload, milestone: Milestone) -> Lateness | None:
        """Return how late an upload is for a milestone, or None if it cannot count for it."""
        deadline = self.deadlines.of(self.team, milestone)
        return milestone.lateness(self._dated(upload), deadline, self.deadlines.settings.zone)

    def options(self, milestone: Milestone) -> dict[str, Counted]:
        """Return each version that could count, as the upload of it that costs least."""
        options: dict[str, Counted] = {}
        for upload in self.uploads:
            lateness = self.lateness(upload, milestone) if upload.status == "passed" else None
            best = options.get(upload.version)
            if lateness is not None and (best is None or lateness <= best.lateness):
                options[upload.version] = Counted(upload, lateness)
        return options

    def _count(self, milestone: Milestone, statuses: tuple[str, ...]) -> Counted | None:
        counted = None
        steps = sorted(self._steps(milestone), key=lambda step: step.order)
        for _, upload, is_chosen, is_insisted_on in steps:
            if upload.fault and counted and not (counted.upload.fault or is_insisted_on):
                continue
            lateness = self.lateness(upload, milestone) if upload.status in statuses else None
            # Unless it is chosen, an upload never takes the place of one that is less late.
            if lateness is not None and (is_chosen or not counted or lateness <= counted.lateness):
                counted = Counted(upload, lateness)
        if counted and counted.lateness.days and counted.upload.status == "passed":
            return self.options(milestone)[counted.upload.version]  # it may have come before too
        return counted

    def _steps(self, milestone: Milestone) -> Iterator[_Step]:
        for upload in self.uploads:
            is_for_this = upload.milestone == milestone.name
            at = datetime.fromisoformat(upload.received_at) if is_for_this else self._dated(upload)
            insists = bool(upload.insists) or upload.reason is not None
            yield _Step((at, upload.id, 0), upload, is_for_this, insists)
        by_id = {each.id: each for each in self.uploads}
        for number, choice in enumerate(self.choices, 1):
            if choice.milestone in (None, milestone.name):
                until = self.deadlines.closes if choice.milestone else self.deadlines.of
                at, last = datetime.fromisoformat(choice.at), until(self.team, milestone)
                if last is None or at <= last:
                    yield _Step((at, choice.after, number), by_id[choice.upload], True, True)

    def _dated(self, upload: Upload) -> datetime:
        """Return when it counts as received. What staff hand in is in time, unless they date it."""
        received = datetime.fromisoformat(upload.dated or upload.received_at)
        if upload.reason is not None and upload.dated is None:
            for milestone in self.deadlines.settings.milestones:
                if milestone.name == upload.milestone:
                    return min(received, self.deadlines.of(self.team, milestone) or received)
        return received
