"""The commands of `arena admin` that show the queue and the log, and cancel jobs."""

from datetime import datetime
from http import HTTPStatus
from typing import Annotated, Any

import typer

from arena.cli.commands.admin.calls import Server, report
from arena.cli.options import Json, option
from arena.cli.terminal import out, print_json
from arena.common.errors import ArenaError
from arena.common.text import count

_PAGE = 500


def queue(*, server: Server, as_json: Json = False) -> None:
    """Show all that is waiting: uploads, tournaments, and each job with its number."""
    found = server.call("queue")
    if as_json:
        print_json(found)
        return
    for each in found["uploads"]:
        when = f"received at {each['received_at']}, done in about {each['wait_seconds']} s"
        out.say(f"{each['team']} {each['version']} is {each['status']}: {when}")
    for each in found["tournaments"]:
        state = "is paused" if each["paused"] else "is being played"
        awaited = f", and waits for {', '.join(each['waiting_for'])}" if each["waiting_for"] else ""
        out.say(f"{(each['role'] or 'tournament').capitalize()} {each['id']} {state}{awaited}")
    for each in found["jobs"]:
        state = f"has {'run' if each['is_running'] else 'waited'} for {each['seconds']} s"
        said = f"Job {each['id']} {state}: {each['title']}. {each['fault'] or ''}".rstrip()
        out.say(said, "yellow" if each["fault"] else "", soft_wrap=True)
    if unlisted := found["job_count"] - len(found["jobs"]):
        out.say(f"And {count(unlisted, 'other job')}.")
    if found["trouble"]:
        out.say(f"Work has to wait: {found['trouble']}", "red", soft_wrap=True)
    for each in found["workers"] or ():
        busy = (
            f"{each['jobs']} of {count(each['threads'], 'thread')} busy{', slow' * each['is_slow']}"
        )
        out.say(each["problem"] or f"The worker {each['address']}: {busy}", soft_wrap=True)
    if found["workers"] == [] and not found["cluster_fault"]:
        out.say("The cluster has no worker, so uploads wait.")
    games, uploads = count(found["games_in_play"], "game"), count(len(found["uploads"]), "upload")
    out.say(f"{games} in play, {uploads} to check.")


def cancel(
    job: Annotated[int, typer.Argument(help="Its number, from `arena admin queue`.")],
    *,
    server: Server,
    as_json: Json = False,
) -> None:
    """Take a job out of the queue, whether it is running or waits."""
    cancelled = server.call(f"jobs/{job}/cancel", {})
    report(cancelled, f"Job {job} is cancelled: {cancelled['title']}.", as_json)


def log(
    *,
    last: Annotated[int | None, option("N", "Only the latest N. Default: all.")] = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Show what has been done by the staff and the organiser, the oldest first."""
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
        out.say(_in_words(each, is_done), "" if is_done else "yellow", soft_wrap=True)
    if not actions:
        out.say("The organiser has done nothing yet.")


def _in_words(action: dict[str, Any], is_done: bool) -> str:
    when = datetime.fromisoformat(action["at"]).astimezone().isoformat(" ", "seconds")
    details = f" ({action['details']})" if action["details"] else ""
    what = action["path"].removeprefix("/api/admin/") + details
    outcome = f"refused with {action['status']}" if action["status"] else "not answered"
    who = action["by"], action["competition"], action["address"]
    return "  ".join((when, *who, what, "done" if is_done else outcome))
