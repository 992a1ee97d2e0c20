"""Every team's entry as a folder, with a manifest: for the record, and for marking."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from arena.common.errors import ArenaError
from arena.common.spreadsheets import csv_text
from arena.competition.entries.counting import TeamUploads
from arena.competition.entries.deadlines import Deadlines
from arena.competition.entries.uploads import files_of
from arena.competition.milestones import Lateness, Milestone
from arena.competition.people.directory import Directory
from arena.competition.registry import find_served
from arena.competition.settings import CompetitionSettings
from arena.packages import cache
from arena.packages.unpacking.courses import MANIFEST, MANIFEST_COLUMNS
from arena.storage.rows import Person, Team, Upload
from arena.storage.store import Store


class HandedIn(NamedTuple):
    """What a team has handed in to a server for one milestone."""

    team: str
    team_id: str | None
    """None for a student who had no team, and stands alone under a name that says so."""
    label: str
    """Its name as the roster spells it."""
    members: tuple[Person, ...]
    """As the milestone has frozen them."""
    upload: Upload | None
    """The one that counts."""
    days_late: int
    penalty: float
    """A percentage of the points that it earns."""
    problem: str
    """Why there is none, or what else to know about it."""
    deadline: datetime | None
    is_extended: bool
    closes: datetime | None
    """The end of its late window, or else its deadline."""
    has_queued: bool
    """Whether one that may come to count is still waiting for its load check."""


def handed_in(
    store: Store,
    settings: CompetitionSettings,
    milestone: Milestone,
    people: Directory | None = None,
) -> list[HandedIn]:
    """Return what each team has handed in for a milestone, with a place for every student.

    A banned team's upload does not count.
    """
    if not (competition := store.competitions.find(settings.name)):
        raise ArenaError(f"{store.location} holds no competition called {settings.name}.")
    people = people or Directory(store.people.load(competition.id))
    deadlines = Deadlines(settings, store.deadlines.of(competition.id), people)
    members, claims = deadlines.members(milestone), store.entries.claims(competition.id)
    choices, uploads = store.entries.choices(competition.id), defaultdict(list)
    for upload in store.entries.uploads(competition.id):
        uploads[upload.team].append(upload)
    listed = [each for each in people.teams.values() if each.origin != "registered"]
    entered = (t for t in people.teams.values() if t.name in uploads or t.name in claims)
    found = []
    for team in sorted(listed or entered, key=lambda each: each.name.lower()):
        own = TeamUploads(team.name, uploads[team.name], choices.get(team.name, ()), deadlines)
        each = _of_team(team, tuple(members.get(team.name, ())), own, milestone)
        # A team may have broken up since this milestone, or have been made after it.
        is_later = not (each.members or each.upload) and people.members(team)
        if any(not m.withdrawn for m in each.members) or not (team.withdrawn or is_later):
            found.append(each)
    placed = {member.id for each in found for member in each.members}
    alone = (each for each in people.students() if each.id not in placed)
    return found + [_of_no_team(each, deadlines, milestone) for each in alone]


def _of_no_team(person: Person, deadlines: Deadlines, milestone: Milestone) -> HandedIn:
    return HandedIn(
        team=f"no-team-{person.id[-8:]}",
        team_id=None,
        label="",
        members=(person,),
        upload=None,
        days_late=0,
        penalty=0,
        problem="Nothing was handed in, for want of a team at the deadline.",
        deadline=deadlines.usual(milestone),
        is_extended=False,
        closes=deadlines.closes(None, milestone),
        has_queued=False,
    )


def _of_team(
    team: Team, members: tuple[Person, ...], own: TeamUploads, milestone: Milestone
) -> HandedIn:
    counted = None if team.banned else own.entry(milestone)
    upload, (days, penalty) = counted or (None, Lateness())
    problem = " ".join(_remarks(own, milestone, upload)) if upload else _why_none(own, milestone)
    deadline = own.deadlines.of(team.name, milestone)
    return HandedIn(
        team=team.name,
        team_id=team.id,
        label=team.label,
        members=members,
        upload=upload,
        days_late=days,
        penalty=penalty,
        problem="It is banned." if team.banned else problem,
        deadline=deadline,
        is_extended=deadline != own.deadlines.usual(milestone),
        closes=own.deadlines.closes(team.name, milestone),
        has_queued=not team.banned and own.awaited(milestone) is not None,
    )


def write_entries(store: Store, name: str, folder: Path, milestone: str | None = None) -> None:
    """Fill a folder with a competition's entries for a milestone, by default for its last.

    A team without one is in the manifest alone.
    """
    settings = find_served(store, name).settings
    wanted = settings.milestones[-1] if milestone is None else settings.milestone(milestone)
    rows = []
    folder.mkdir(parents=True, exist_ok=True)
    for each in (each for each in handed_in(store, settings, wanted) if each.team_id):
        receipt = ["", "", ""]
        if upload := each.upload:
            with cache.holding():
                shutil.copytree(files_of(store, upload), folder / each.team)
            receipt = [upload.version, upload.received_at, upload.package]
        extension = each.deadline.isoformat() if each.deadline and each.is_extended else None
        rows.append([each.team, *receipt, extension, "" if upload else each.problem])
    (folder / MANIFEST).write_text(csv_text([MANIFEST_COLUMNS, *rows]), "utf-8-sig", newline="")


def zip_entries(store: Store, name: str, file: Path, milestone: str | None = None) -> None:
    """Write what `write_entries` does, as one zip."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        write_entries(store, name, Path(folder), milestone)
        shutil.make_archive(str(file.with_suffix("")), "zip", folder)


def _remarks(own: TeamUploads, milestone: Milestone, upload: Upload) -> Iterator[str]:
    if upload.reason is not None:
        yield f"Staff handed it in: {upload.reason.removesuffix('.')}."
    elif milestone.opens and datetime.fromisoformat(upload.received_at) < milestone.opens:
        yield f"It has nothing since {milestone.label} opened, so an earlier upload counts."
    last = _candidates(own, milestone)[-1]
    if last.status == "failed" and not any(each.after >= last.id for each in own.choices):
        failed = f"Its last upload, of {last.received_at}, failed"
        yield f"{failed}, so an earlier one counts: {_cause(last)}"
    elif last.fault and last.version != upload.version and upload.id < last.id:
        cause = last.fault.partition("\n")[0]
        yield f"Its last upload forfeited the game of its check, so an earlier one counts: {cause}"
    elif last.version != upload.version and own.lateness(last, milestone) != Lateness():
        yield f"It has not chosen its late upload of {last.received_at}."


def _why_none(own: TeamUploads, milestone: Milestone) -> str:
    if not own.uploads:
        return "It has uploaded nothing."
    if not (uploads := _candidates(own, milestone)):
        return "All its uploads came too late."
    if own.awaited(milestone):
        return "Its upload is still waiting for its load check."
    last = uploads[-1]
    return f"None of its uploads loads. The last, of {last.received_at}: {_cause(last)}"


def _candidates(own: TeamUploads, milestone: Milestone) -> list[Upload]:
    return [each for each in own.uploads if own.lateness(each, milestone) is not None]


def _cause(upload: Upload) -> str:
    return (upload.problem or "").partition("\n")[0]
