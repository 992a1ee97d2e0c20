"""Every team's entry as a folder, with a manifest: for the record, and for marking."""

import shutil
import tempfile
from pathlib import Path

from arena.competition.uploads import ZIP_FILE, folder_of
from arena.errors import ArenaError
from arena.runner.packages.unpacking.archives import unpack_team
from arena.runner.packages.unpacking.copies import Size
from arena.runner.packages.unpacking.courses import MANIFEST, MANIFEST_COLUMNS
from arena.spreadsheets import csv_text
from arena.storage.rows import Upload
from arena.storage.store import Store


def write_entries(store: Store, name: str, folder: Path) -> dict[str, Upload]:
    """Fill a folder with the entries of the competition `name`, and return them by team.

    A banned team is in the manifest alone, like one that has no upload that loads.
    """
    if not (competition := store.competitions.find(name)):
        raise ArenaError(f"{store.path} holds no competition called {name}.")
    entries = {entry.team: entry for entry in store.entries.of(competition.id)}
    banned = {team.name for team in store.competitions.teams() if team.banned}
    listed = {each.team for each in store.competitions.roster(competition.id)}
    written, rows = {}, []
    folder.mkdir(parents=True, exist_ok=True)
    for team in sorted(listed or entries, key=str.lower):
        uploads = store.entries.uploads(competition.id, team=team)
        entry = entries.get(team)
        passed = [u for u in uploads if entry and (u.version, u.status) == (entry.upload, "passed")]
        extension = (entry and entry.deadline) or ""
        if passed and team not in banned:
            upload = written[team] = passed[-1]
            _write_files(store, upload, folder / team)
            rows.append([team, upload.version, upload.received_at, upload.package, extension, ""])
        else:
            problem = "It is banned." if team in banned else _why_none(uploads)
            rows.append([team, "", "", "", extension, problem])
    (folder / MANIFEST).write_text(csv_text([MANIFEST_COLUMNS, *rows]), "utf-8-sig", newline="")
    return written


def zip_entries(store: Store, name: str, file: Path) -> None:
    """What `write_entries` writes, as one zip."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        write_entries(store, name, Path(folder))
        Path(shutil.make_archive(str(file), "zip", folder)).replace(file)


def _write_files(store: Store, upload: Upload, target: Path) -> None:
    files = folder_of(store, upload.package)
    if upload.file == ZIP_FILE:
        files = unpack_team(files / ZIP_FILE, "bot", Size()).folder
    shutil.copytree(files, target)


def _why_none(uploads: list[Upload]) -> str:
    if not uploads:
        return "It has uploaded nothing."
    if uploads[-1].status == "queued":
        return "Its upload is still waiting for its load check."
    cause = (uploads[-1].problem or "").partition("\n")[0]
    return f"None of its uploads loads. The last, of {uploads[-1].received_at}: {cause}"
