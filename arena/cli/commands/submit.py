"""`arena submit`."""

import sys
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

import typer

from arena.cli.handing_in import hand_in, packed_for
from arena.cli.options import JoinCode, Json, VersionsDb, argument, flag, option
from arena.cli.signing_in import about, entered_name, sign_in, token_in
from arena.cli.terminal import err
from arena.client.remote import Remote
from arena.common.dates import with_local_times
from arena.common.errors import ArenaError
from arena.common.locations import DEFAULT_STORE


def command(
    bot: Annotated[str, argument("BOT", "A .py file, a notebook, a folder or a zip.")],
    url: Annotated[str, argument("URL", "The competition's address, or your invitation.")],
    *,
    token: Annotated[
        str | None,
        typer.Option(metavar="T", envvar="ARENA_TOKEN", help="Your team's. It is remembered."),
    ] = None,
    join_code: JoinCode = None,
    no_wait: Annotated[bool, flag("--no-wait", "Do not wait to hear whether it loads.")] = False,
    count_late: Annotated[
        bool, flag("--count-late", "If it is late, have it count in place of one that costs less.")
    ] = False,
    insist: Annotated[
        bool, flag("--insist", "Enter it even if it forfeits the short game of its check.")
    ] = False,
    note: Annotated[str, option("TEXT", "A line to keep with this version.")] = "",
    db: VersionsDb = DEFAULT_STORE,
    as_json: Json = False,
) -> None:
    """Hand in a bot of yours to a server, and get a receipt."""
    remote = Remote.parse(url)
    server = about(remote)
    name, content, names = packed_for(server, bot, db)
    team, token = sign_in(
        remote, server, entered_name(name), token_in(remote, url) or token, join_code
    )
    remarks = {"count_late": count_late, "insist": insist, "note": note}
    given = {key: value for key, value in remarks.items() if value}
    file_name = Path(bot).resolve().name.encode(errors="replace").decode()[:200]
    path, query = f"/api/bots/{team}", urlencode({"wait": False, "file_name": file_name, **given})
    if any(each.late for each in server.milestones):
        _warn_if_late(remote.call(f"{path}/entry", None, token)["late_warnings"], count_late)
    elif count_late:
        raise ArenaError(f"{server.name} takes no late uploads. Leave out --count-late.")
    hand_in(
        lambda: remote.call(f"{path}/source?{query}", content, token),
        None if no_wait else lambda sent: remote.call(f"{path}/uploads/{sent['id']}", None, token),
        sending=(names, len(content)),
        page=f"{server.url}/team",
        whose="your",
        as_json=as_json,
    )


def _warn_if_late(warnings: list[dict[str, Any]], count_late: bool) -> None:
    """Say what an upload costs. At a terminal, one that is to replace a cheaper one asks first."""
    for each in warnings:
        err.say(with_local_times(each["message"]), "yellow", soft_wrap=True)
    if not (kept := warnings[0]["keeps"] if warnings else None):
        return
    if not count_late:
        err.say("To choose it, add --count-late, or use your team's page.", "yellow")
    elif sys.stdin.isatty():
        typer.confirm(f"Count the new one in place of {kept}?", abort=True, err=True)
