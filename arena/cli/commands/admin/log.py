"""`arena admin log`."""

from datetime import datetime
from http import HTTPStatus
from typing import Annotated, Any

import typer

from arena.cli.commands.admin.calls import Server
from arena.cli.options import Json, option, with_groups
from arena.cli.terminal import line, out, print_json
from arena.common.errors import ArenaError

app = typer.Typer()

_PAGE = 500


@app.command()
@with_groups
def log(
    *,
    last: Annotated[int | None, option("N", "Only the latest N. Default: all.")] = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Show what has been done with the organiser's secret, the oldest first."""
    if last is not None and last < 1:
        raise ArenaError("--last must be 1 or more.")
    only, found, before = (server.remote.competition or "").lower(), list[Any](), ""
    while len(found) < (last or float("inf")):
        if not (page := server.call(f"actions?limit={_PAGE}{before}")["actions"]):
            break
        found += (each for each in page if only in ("", each["competition"].lower()))
        before = f"&before={page[-1]['id']}"
    actions = found[:last][::-1]
    if as_json:
        print_json({"actions": actions})
        return
    for each in actions:
        is_done = each["status"] and each["status"] < HTTPStatus.BAD_REQUEST
        out.print(line(_in_words(each, is_done), "" if is_done else "yellow"), soft_wrap=True)
    if not actions:
        out.print(line("The organiser has done nothing yet."))


def _in_words(action: dict[str, Any], is_done: bool) -> str:
    when = datetime.fromisoformat(action["at"]).astimezone().isoformat(" ", "seconds")
    what = action["path"].removeprefix("/api/admin/") + f" ({action['details']})" * bool(
        action["details"]
    )
    outcome = f"refused with {action['status']}" if action["status"] else "not answered"
    words = when, action["competition"], action["address"], what, "done" if is_done else outcome
    return "  ".join(words)
