"""The commands of `arena admin` that show the entrants, and manage what they hand in."""

import csv
import tempfile
from pathlib import Path
from typing import Annotated, Any

from rich import box
from rich.table import Table

from arena.cli.commands.admin.calls import Name, Server, of_milestone, report
from arena.cli.options import Json, argument, db_option, flag, option
from arena.cli.terminal import DEFAULT_STORE, line, out, print_json
from arena.common.atomic import filling
from arena.common.files import write_text
from arena.common.locations import StoreLocation
from arena.common.text import count
from arena.packages import transfer
from arena.packages.unpacking.courses import MANIFEST


def list_entrants(*, server: Server, as_json: Json = False) -> None:
    """List the entrants."""
    found = server.call("entrants")
    if as_json:
        print_json(found)
        return
    table = Table(
        "Name", "Status", "Version", "Rating", "Registered", box=box.SIMPLE_HEAD, show_edge=False
    )
    for each in found["entrants"]:
        rating = "" if each["rating"] is None else f"{each['rating']:.0f}"
        version, day = each["version"] or "", each["registered_at"][:10]
        table.add_row(*map(line, (each["name"], _status(each), version, rating, day)))
    out.print(table if found["entrants"] else line("Nobody has registered yet."))
    if held := ", ".join(found["held"]):
        said = f"Earning nothing for a withheld bot's code, until `arena admin clear`: {held}"
        out.say(said, "yellow")
    if found["running"]:
        out.say(f"Being played: {', '.join(found['running'])}")


def clear(
    name: Name,
    *,
    version: Annotated[str | None, option("VERSION", "Default: the one that plays.")] = None,
    undo: Annotated[bool, flag("--undo", "Take the clearance back.")] = False,
    server: Server,
    as_json: Json = False,
) -> None:
    """Let an upload earn marks, although it has a withheld bot's code."""
    receipt = server.act_on(name, "clear", version=version, undo=undo)
    said = f"Version {receipt['version']} of {receipt['team']} is {'not ' * undo}cleared."
    report(receipt, f"{said} Mark again for that to count.", as_json)


def ladder(
    *,
    output: Annotated[Path | None, option("FILE", "Write to this file instead of stdout.")] = None,
    server: Server,
) -> None:
    """Write the leaderboard as CSV."""
    text = server.remote.fetch("/api/leaderboard.csv").decode()
    if output:
        write_text(output, text, "utf-8-sig")
    else:
        print(text, end="")


def secret(
    db: Annotated[StoreLocation, db_option("The server's store")] = DEFAULT_STORE,
) -> None:
    """Print the organiser's secret, for the site's organiser page."""
    print(Server.model_construct(db=db).keys().secret)


def _status(entrant: dict[str, Any]) -> str:
    if entrant["banned"]:
        return "banned"
    states = ["connected"] * bool(entrant["connections"]) + ["uploaded"] * entrant["uploaded"]
    return ", ".join(states) or "away"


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
