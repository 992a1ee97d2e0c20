"""The commands of `arena admin` that show marks, and enter points beside the played ones."""

import re
from base64 import b64decode
from typing import Annotated
from urllib.parse import urlencode

from arena.cli.commands.admin.calls import Server, report
from arena.cli.gradebook import Column, Into, Sheet, read_gradebook, save_gradebook
from arena.cli.options import Json, argument, flag, option
from arena.cli.terminal import err, out, print_json
from arena.common.errors import ArenaError
from arena.common.spreadsheets import check_sheet_path, number_text, save_sheet
from arena.common.text import quote

_Milestone = Annotated[str | None, option("M", "Which milestone, if there are several.")]


def marks(
    *,
    output: Sheet = None,
    into: Into = None,
    column: Column = None,
    milestone: _Milestone = None,
    marking: Annotated[int | None, option("N", "Default: the latest that is no trial.")] = None,
    weighted: Annotated[
        bool, flag("--weighted", "Write the weighted totals of all milestones instead.")
    ] = False,
    server: Server,
    as_json: Json = False,
) -> None:
    """Show a marking, with the manual marks, penalties and adjustments."""
    chosen = {"milestone": milestone, "marking": marking}
    query = urlencode({key: value for key, value in chosen.items() if value is not None})
    if weighted and (query or not (output or as_json)):
        raise ArenaError("--weighted needs --output or --json, and takes no milestone or marking.")
    if weighted and into:
        raise ArenaError(
            "--into fills in one milestone's marks, so it does not go with --weighted."
        )
    gradebook = read_gradebook(into, column, output)
    path = "totals" if weighted else "marks"
    found = server.call(f"{path}?{query}")
    if output and into:
        more = {"file": into.name[:100]} | ({} if column is None else {"column": column})
        filled = server.call(f"gradebook?{query}&{urlencode(more)}", gradebook)
        save_gradebook(output, b64decode(filled["content"]), filled["notes"])
    elif output:
        check_sheet_path(output)
        sheet = f"/api/admin/{path}{output.suffix.lower()}?{query}"
        save_sheet(output, server.remote.fetch(sheet, secret=server.secret))
        what = "the weighted totals" if weighted else f"marking {found['marking']}"
        err.say(f"Wrote {what} to {output}.")
        if found.get("out_of_date"):
            err.say("It is out of date. `arena admin marks` says why.", "yellow")
    if as_json:
        print_json(found)
    elif not output and found["marking"]:
        from arena.cli.views.marks_view import print_marks  # which is slow to import

        print_marks(found)
    elif not output:
        out.say("Nothing has been marked yet.")


def adjust(
    who: Annotated[str, argument("TEAM|PERSON", "A team's name, or a person's id or address.")],
    points: Annotated[str, argument("POINTS", "Like 2.5, or -1.")],
    *,
    reason: Annotated[str, option("TEXT", "Why. The student may read it.")],
    mark: Annotated[
        str | None, option("TITLE", "Enter the points as this manual mark, in place of any before.")
    ] = None,
    milestone: _Milestone = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Add points to a total or take some off, or enter a manual mark."""
    number = parse_points(points)
    asked = {"who": who, "points": number, "reason": reason, "mark": mark, "milestone": milestone}
    done = server.call("adjustments", asked)
    said = f"Entered for {done['who']}: {done['mark'] or 'Adjustment'}, {number_text(number)}."
    total = "" if done["total"] is None else f" The total is now {number_text(done['total'])}."
    report(done, said + total, as_json)


def parse_points(text: str) -> float:
    # Three digits after a comma may be thousands.
    if not re.fullmatch(r"[+-]?([0-9]+|[0-9]*\.[0-9]+|[0-9]+,[0-9]{1,2})", text):
        raise ArenaError(f"POINTS must be a number like 2.5 or -1, not {quote(text)}.")
    return float(text.replace(",", "."))
