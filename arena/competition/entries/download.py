"""Every team's entry as a folder, with a manifest: for the record, and for marking."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from arena.common.errors import ArenaError
from arena.common.spreadsheets import csv_text
from arena.competition.entries.uploads import files_of
from arena.packages import cache
from arena.packages.unpacking.courses import MANIFEST, MANIFEST_COLUMNS
from arena.storage.rows import Upload
from arena.storage.store import Store


class HandedIn(NamedTuple):
    """What a team has handed in to a server."""

    team: str
    upload: Upload | None
    """The one that counts."""
    problem: str
    """Why there is none, or why a later one does not count."""
    extension: str | None
    has_queued: bool
    """Whether one that may come to count is still waiting for its load check."""


def handed_in(store: Store, name: str) -> list[HandedIn]:
    """What each team of the competition `name` has handed in. A banned one's does not count."""
    if not (competition := store.competitions.find(name)):
        raise ArenaError(f"{store.location} holds no competition called {name}.")
    entries = {entry.team: entry for entry in store.entries.of(competition.id)}
    teams = store.people.load(competition.id).teams
    banned = {team.name for team in teams if team.banned}
    listed = {team.name for team in teams if team.origin != "registered" and not team.withdrawn}
    found = []
    for team in sorted(listed or entries, key=str.lower):
        uploads = store.entries.uploads(competition.id, team=team)
        entry = entries.get(team)
        passed = [u for u in uploads if entry and (u.version, u.status) == (entry.upload, "passed")]
        upload = passed[-1] if passed and team not in banned else None
        later = [each for each in uploads if not entry or each.id > entry.settled]
        problem = _why_not_the_last(later) if upload else _why_none(uploads)
        problem = "It is banned." if team in banned else problem
        has_queued = team not in banned and any(each.status == "queued" for each in later)
        found.append(HandedIn(team, upload, problem, entry.deadline if entry else None, has_queued))
    return found


def write_entries(store: Store, name: str, folder: Path) -> dict[str, Upload]:
    """Fill a folder with the entries of the competition `name`, and return them by team.

    A team without one is in the manifest alone.
    """
    teams, written, rows = handed_in(store, name), {}, []
    folder.mkdir(parents=True, exist_ok=True)
    for team, upload, problem, extension, _ in teams:
        receipt = ["", "", ""]
        if upload:
            written[team] = upload
            with cache.holding():
                shutil.copytree(files_of(store, upload), folder / team)
            receipt = [upload.version, upload.received_at, upload.package]
        rows.append([team, *receipt, extension, "" if upload else problem])
    (folder / MANIFEST).write_text(csv_text([MANIFEST_COLUMNS, *rows]), "utf-8-sig", newline="")
    return written


def zip_entries(store: Store, name: str, file: Path) -> None:
    """Write what `write_entries` does, as one zip."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        write_entries(store, name, Path(folder))
        shutil.make_archive(str(file.with_suffix("")), "zip", folder)


def _why_not_the_last(later: list[Upload]) -> str:
    if not later or later[-1].status != "failed":
        return ""
    cause = (later[-1].problem or "").partition("\n")[0]
    return f"Its last upload, of {later[-1].received_at}, failed, so an earlier one counts: {cause}"


def _why_none(uploads: list[Upload]) -> str:
    if not uploads:
        return "It has uploaded nothing."
    if uploads[-1].status == "queued":
        return "Its upload is still waiting for its load check."
    cause = (uploads[-1].problem or "").partition("\n")[0]
    return f"None of its uploads loads. The last, of {uploads[-1].received_at}: {cause}"
