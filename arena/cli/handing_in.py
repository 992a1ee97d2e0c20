"""Sending a bot to a server and telling what came of it, for a team or for its staff."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

import typer

from arena.cli.terminal import err, out, print_json, progress_bar
from arena.client.packing import packed
from arena.client.remote import Unreachable
from arena.common.dates import format_moment
from arena.common.locations import DEFAULT_STORE, StoreLocation
from arena.common.text import count, shorten
from arena.common.units import format_bytes
from arena.games import find_game
from arena.packages.discovery import find_each
from arena.protocol.refusal import Refusal
from arena.tournament.stored_versions import StoredVersions

NOT_ENTERED = 1
_LONGEST_POLL_SECONDS = 3
Receipt = dict[str, Any]


def packed_for(
    server: Any, bot: str, db: StoreLocation = DEFAULT_STORE
) -> tuple[str, bytes, Sequence[str]]:
    """Return the name of a BOT argument's bot, the bytes to send, and the names of its files."""
    [source] = find_each([bot], find_game(server.game), versions=StoredVersions(db))
    return source.plain_name, *packed(source, server.max_upload_bytes)


def hand_in(
    send: Callable[[], Receipt],
    look_up: Callable[[Receipt], Receipt] | None,
    *,
    sending: tuple[Sequence[str], int],
    page: str,
    whose: str,
    as_json: bool,
) -> None:
    """Send an upload, and with `look_up` wait for its check. `sending` is its files and size."""
    names, size = sending
    err.say(f"Sending {shorten(', '.join(names), 300)} ({format_bytes(size)}).")
    try:
        receipt = send()
    except Refusal as refusal:
        if refusal.code != "does_not_load":
            raise
        receipt = refusal.answer
    received = format_moment(datetime.fromisoformat(receipt["received_at"]))
    said = f"Upload {receipt['id']} of {receipt['team']}, version {receipt['version']}"
    (err if as_json else out).say(f"{said}, came at {received}.", "bold", soft_wrap=True)
    receipt = _checked(look_up, receipt) if look_up else receipt
    if as_json:
        print_json(receipt)
    else:
        _print_outcome(receipt, page, whose)
    if receipt["status"] == "failed" or (receipt.get("fault") and not receipt["plays"]):
        raise typer.Exit(NOT_ENTERED)


def _checked(look_up: Callable[[Receipt], Receipt], receipt: Receipt) -> Receipt:
    """Wait for an upload's check, and return the latest receipt. Ctrl-C ends only the waiting."""
    pause = 0.1
    with suppress(KeyboardInterrupt, Unreachable), progress_bar(counts=False) as progress:
        task = progress.add_task("", total=None)
        while receipt["ahead"] is not None:
            queued = f"{count(receipt['ahead'], 'upload')} ahead, about {receipt['wait_seconds']} s"
            is_next = receipt["status"] == "checking" or not receipt["ahead"]
            progress.update(task, description="Building and loading" if is_next else queued)
            time.sleep(pause := min(1.5 * pause, _LONGEST_POLL_SECONDS))
            receipt = look_up(receipt)
    return receipt


def _print_outcome(receipt: Receipt, page: str, whose: str) -> None:
    if log := receipt.get("build_log"):
        out.say("Its build printed:")
        out.say_block(log)
    if receipt["status"] == "failed":
        cause, _, details = receipt["message"].partition("\n")
        if details:
            out.say_block(details)
        out.say(f"It does not load, so {whose} entry is as it was: {cause}", "red", soft_wrap=True)
    elif receipt["status"] == "passed":
        _print_passed(receipt, page, whose)
    elif receipt["status"] == "skipped":
        out.say(f"It was not checked, since a newer upload is {whose} entry. {page}")
    else:
        said = f"It is yet to be checked, and counts from when it was received. See {page}"
        out.say(said, soft_wrap=True)
    for key in ("counting", "too_late", "notice"):  # a server of release 2 has none
        if said := receipt.get(key, ""):
            out.say(said, "yellow", soft_wrap=True)


def _print_passed(receipt: Receipt, page: str, whose: str) -> None:
    is_plain = not (receipt.get("counting") or receipt.get("too_late"))
    playing = f"it is {whose} entry" if is_plain else "it plays on the ladder"
    if not (fault := receipt.get("fault")):
        if moves := receipt.get("moves"):
            out.say(f"It made {count(moves, 'move')} in a short game.")
        said = playing if receipt["plays"] else "another version plays"
        out.say(f"It loads, and {said}. {page}", "green", soft_wrap=True)
        return
    cause, _, details = fault.partition("\n")
    if details:
        out.say_block(details)
    after = count(receipt["moves"], "move")
    out.say(f"It loads, but forfeits a short game after {after}: {cause}", "red", soft_wrap=True)
    kept = f"Version {receipt['playing']} goes on playing. To enter this one anyway, add --insist."
    said = f"Even so, {playing}." if receipt["plays"] else kept
    out.say(f"{said} {page}", "yellow", soft_wrap=True)
