"""The commands of `arena admin` for what a course's teams have handed in."""

import csv
import tempfile
from pathlib import Path
from typing import Annotated

from arena.cli.commands.admin.calls import Name, Server, of_milestone, report
from arena.cli.options import Json, argument, option
from arena.cli.terminal import out
from arena.common.atomic import filling
from arena.common.text import count
from arena.packages import transfer
from arena.packages.unpacking.courses import MANIFEST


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
