"""`arena submit`."""

import time
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

import typer

from arena.cli.options import JoinCode, Json, argument, flag
from arena.cli.signing_in import about, entered_name, sign_in, token_in
from arena.cli.terminal import err, out, print_json, progress_bar
from arena.client.packing import packed
from arena.client.remote import Remote, Unreachable
from arena.common.text import count, shorten
from arena.common.units import format_bytes
from arena.games import find_game
from arena.packages.discovery import find_each
from arena.protocol.refusal import Refusal

DOES_NOT_LOAD = 1
_LONGEST_POLL_SECONDS = 3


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
    as_json: Json = False,
) -> None:
    """Hand in a bot of yours to a server, and get a receipt."""
    remote = Remote.parse(url)
    server = about(remote)
    [source] = find_each([bot], find_game(server.game))
    content, names = packed(source, server.max_upload_bytes)
    team, token = sign_in(
        remote, server, entered_name(source.name), token_in(url) or token, join_code
    )
    err.say(f"Sending {shorten(', '.join(names), 300)} ({format_bytes(len(content))}).")
    try:
        receipt = remote.call(f"/api/bots/{team}/source?wait=false", content, token)
    except Refusal as refusal:
        if refusal.code != "does_not_load":
            raise
        receipt = refusal.answer
    received = datetime.fromisoformat(receipt["received_at"]).astimezone()
    said = f"Upload {receipt['id']} of {team}, version {receipt['version']}, came at {received}."
    (err if as_json else out).say(said, "bold", soft_wrap=True)
    receipt = receipt if no_wait else _checked(remote, token, receipt)
    if as_json:
        print_json(receipt)
    else:
        _print_outcome(receipt, f"{server.url}/team")
    if receipt["status"] == "failed":
        raise typer.Exit(DOES_NOT_LOAD)


def _checked(remote: Remote, token: str, receipt: dict[str, Any]) -> dict[str, Any]:
    """Wait for an upload's check, and return the latest receipt. Ctrl-C ends only the waiting."""
    path, pause = f"/api/bots/{receipt['team']}/uploads/{receipt['id']}", 0.1
    with suppress(KeyboardInterrupt, Unreachable), progress_bar(counts=False) as progress:
        task = progress.add_task("", total=None)
        while receipt["ahead"] is not None:
            queued = f"{count(receipt['ahead'], 'upload')} ahead, about {receipt['wait_seconds']} s"
            is_next = receipt["status"] == "checking" or not receipt["ahead"]
            progress.update(task, description="Building and loading" if is_next else queued)
            time.sleep(pause := min(1.5 * pause, _LONGEST_POLL_SECONDS))
            receipt = remote.call(path, None, token)
    return receipt


def _print_outcome(receipt: dict[str, Any], page: str) -> None:
    if receipt["status"] == "failed":
        cause, _, details = receipt["message"].partition("\n")
        if details:
            out.say_block(details)
        said = f"It does not load, so your entry is as it was: {cause}"
        out.say(said, "red", soft_wrap=True)
    elif receipt["status"] == "passed":
        said = "it is your entry" if receipt["plays"] else "your team has chosen another meanwhile"
        out.say(f"It loads, and {said}. {page}", "green", soft_wrap=True)
    elif receipt["status"] == "skipped":
        out.say(f"It was not checked, since a newer upload is your entry. {page}")
    else:
        said = f"It is yet to be checked, and counts from when it was received. See {page}"
        out.say(said, soft_wrap=True)
    if notice := receipt.get("notice"):  # a server of release 2 has none
        out.say(notice, "yellow", soft_wrap=True)
