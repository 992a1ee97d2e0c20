"""The commands of `arena admin` for a course: the roster, invitations and hand-ins."""

import csv
import tempfile
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode

from arena.cli.commands.admin.calls import Name, Server, of_milestone, report
from arena.cli.options import Json, argument, option
from arena.cli.terminal import out, warn
from arena.common.atomic import filling
from arena.common.files import read_bytes
from arena.common.text import count
from arena.competition.people.roster import MAX_ROSTER_BYTES
from arena.packages import transfer
from arena.packages.unpacking.courses import MANIFEST


def roster(
    file: Annotated[Path, argument("FILE", "A CSV file or a workbook.")],
    *,
    server: Server,
    as_json: Json = False,
) -> None:
    """Load the roster again, without a restart. Latecomers are added, and nobody is removed."""
    content = read_bytes(file, MAX_ROSTER_BYTES)
    loaded = server.call(f"roster?{urlencode({'file': file.name[:100]})}", content)
    for doubt in loaded["warnings"]:
        warn(doubt)
    added = ", ".join(loaded["added"]) or "none"
    report(loaded, f"The roster has {count(loaded['teams'], 'team')}. New: {added}.", as_json)


def recheck(name: Name, *, server: Server, as_json: Json = False) -> None:
    """Check a team's failed last upload again. It counts from when it was first received."""
    receipt = server.act_on(name, "recheck")
    report(receipt, f"Version {receipt['version']} of {receipt['team']} is queued.", as_json)


def download(
    folder: Annotated[Path, argument("FOLDER", "A new or empty folder.")],
    *,
    milestone: Annotated[str | None, option("M", "Whose entries. Default: the last's.")] = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Save every entry's files, a folder a team, with a manifest. `arena tournament` takes it."""
    remote, secret = server.remote, server.secret
    with filling(folder) as unfinished, tempfile.TemporaryFile(dir=unfinished.parent) as archive:
        remote.fetch(f"/api/admin/download{of_milestone(milestone)}", None, secret, into=archive)
        transfer.unpack(archive, unfinished)
    with (folder / MANIFEST).open(encoding="utf-8-sig", newline="") as manifest:
        rows = list(csv.DictReader(manifest))
    for row in rows if not as_json else ():
        if row["problem"]:
            out.say(f"{row['team']}: {row['problem']}", "yellow")
    entries = count(sum(not row["problem"] for row in rows), "entry", "entries")
    report({"teams": rows}, f"Saved {entries} in {folder}.", as_json)
