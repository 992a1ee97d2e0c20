"""What a team, or anybody, is told about the milestones: their times, entries and penalties."""

from collections.abc import Iterator
from datetime import datetime

from pydantic import BaseModel

from arena.competition.entries.counting import Counted, TeamUploads
from arena.competition.entries.deadlines import Deadlines, State
from arena.competition.milestones import Lateness, Milestone
from arena.storage.rows import Upload


class MilestoneTimes(BaseModel):
    """When a milestone takes uploads: from one team, or from everybody."""

    name: str
    title: str | None
    """What pages call it. The one milestone of a file that lists none has no title."""
    weight: float
    opens: datetime | None
    deadline: datetime | None
    is_extended: bool
    late: str | None
    """Its late rule, in words."""
    closes: datetime | None
    """The end of its late window, or else the deadline."""
    state: State
    is_current: bool
    """Whether it is the one to mind now."""


class Milestones(BaseModel):
    milestones: list[MilestoneTimes]


class CountedVersion(BaseModel):
    """A version as a milestone's entry."""

    version: str
    upload: int
    days_late: int
    penalty: float
    """A percentage of the points that it earns."""


class MilestoneEntry(MilestoneTimes):
    """A milestone, with what counts for one team."""

    entry: CountedVersion | None
    choices: list[CountedVersion]
    """In its late window, what the team can have count instead."""


class LateWarning(BaseModel):
    """What an upload would cost if it were sent now."""

    milestone: str
    days_late: int
    penalty: float
    keeps: str | None
    """The version that goes on counting, unless the upload is sent with `count_late`."""
    message: str


def times_of(deadlines: Deadlines, team: str | None, now: datetime) -> list[MilestoneTimes]:
    current = deadlines.current(team, now)
    return [
        MilestoneTimes(
            name=each.name,
            title=each.label if deadlines.settings.has_milestones else None,
            weight=each.weight,
            opens=each.opens,
            deadline=deadlines.of(team, each),
            is_extended=deadlines.of(team, each) != deadlines.usual(each),
            late=each.late.describe() if each.late else None,
            closes=deadlines.closes(team, each),
            state=deadlines.state(team, each, now),
            is_current=each is current,
        )
        for each in deadlines.settings.milestones
    ]


def entries_of(own: TeamUploads, now: datetime) -> Iterator[MilestoneEntry]:
    milestones = own.deadlines.settings.milestones
    for milestone, times in zip(milestones, times_of(own.deadlines, own.team, now), strict=True):
        counted = None if times.state == "upcoming" else own.entry(milestone)
        entry = _version(counted) if counted else None
        options = own.options(milestone).values() if times.state == "late" else ()
        versions = (_version(each) for each in sorted(options, reverse=True))
        others = [each for each in versions if not entry or each.version != entry.version]
        yield MilestoneEntry(**dict(times), entry=entry, choices=others)


def late_warnings(own: TeamUploads, now: datetime) -> Iterator[LateWarning]:
    """Yield a warning for each late window that a team is in, the latest deadline's first."""
    deadlines = own.deadlines
    in_time = ", ".join(each.label for each in deadlines.those("open", own.team, now))
    for milestone in reversed(deadlines.those("late", own.team, now)):
        deadline = deadlines.of(own.team, milestone)
        lateness = milestone.lateness(now, deadline, deadlines.settings.zone)
        assert deadline is not None and lateness is not None
        counted = own.entry(milestone)
        waiting = own.awaited(milestone)
        if waiting and (its := own.lateness(waiting, milestone)) is not None:
            counted = Counted(waiting, its)
        keeps = counted.upload.version if counted and counted.lateness < lateness else None
        said = [
            f"The deadline{_named(own, milestone, 'of')} was {deadline.isoformat()}.",
            f"An upload now is {lateness.describe()}.",
            *([f"Version {keeps} goes on counting, unless you choose the new one."] * bool(keeps)),
            *([f"For {in_time} it is in time."] * bool(in_time)),
        ]
        yield LateWarning(
            milestone=milestone.name,
            days_late=lateness.days,
            penalty=lateness.penalty,
            keeps=keeps,
            message=" ".join(said),
        )


def counting_in_words(own: TeamUploads, upload: Upload) -> str | None:
    """Say what an upload costs and what counts, for each milestone that it is not plain for."""
    milestones = own.deadlines.settings.milestones
    latenesses = [own.lateness(upload, each) for each in milestones]
    said = [] if upload.reason is None else [f"Staff handed it in: {upload.reason.rstrip('.')}."]
    if all(each is None for each in latenesses):
        return " ".join([*said, "It came after the deadline that now holds, so it earns nothing."])
    for milestone, lateness in zip(milestones, latenesses, strict=True):
        is_plain = lateness == Lateness() and upload.milestone != milestone.name
        if lateness is None or is_plain or upload.status == "failed":
            continue
        counted, which = own.entry(milestone), _named(own, milestone, "for")
        is_this = counted is not None and counted.upload.version == upload.version
        if counted and is_this and counted.lateness < lateness:
            said.append(f"The same version came earlier, and counts{which} as of then.")
            continue
        if lateness.days:
            said.append(f"It is {lateness.describe()}{which}.")
        if counted and upload.status == "passed":
            what = "It" if is_this else f"Version {counted.upload.version}"
            said.append(f"{what} counts{'' if lateness.days else which}.")
    return " ".join(said) or None


def _version(counted: Counted) -> CountedVersion:
    upload, (days, penalty) = counted
    return CountedVersion(version=upload.version, upload=upload.id, days_late=days, penalty=penalty)


def _named(own: TeamUploads, milestone: Milestone, word: str) -> str:
    return f" {word} {milestone.label}" if own.deadlines.settings.has_milestones else ""
