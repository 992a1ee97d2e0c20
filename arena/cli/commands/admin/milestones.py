"""The commands of `arena admin` for deadlines, extensions and handing in for a team."""

from datetime import datetime
from typing import Annotated, Any
from urllib.parse import quote, urlencode
from zoneinfo import ZoneInfo

from arena.cli.commands.admin.calls import MilestoneName, Server, report
from arena.cli.handing_in import hand_in, packed_for
from arena.cli.options import Json, argument, option
from arena.cli.signing_in import about
from arena.cli.terminal import out, print_json
from arena.common.dates import format_moment, parse_moment_or_span

_Time = Annotated[
    str, argument("TIME", "The deadline, like 2027-03-03T17:00; or how much later, like 2d.")
]
_Reason = Annotated[str, option("TEXT", "Why. Only the staff see it.")]


def milestones(*, server: Server, as_json: Json = False) -> None:
    """Show each milestone's deadline, and the extensions."""
    found = server.call("milestones")
    if as_json:
        print_json(found)
        return
    for each in found["milestones"]:
        due = f"due {_local(each['deadline'])}" if each["deadline"] else "with no deadline"
        out.say(f"{each['name']}: {each['state']}, {due}.", "bold", soft_wrap=True)
        if each["late"]:
            out.say(f"  {each['late']}.")
        if moved := each["moved"]:
            out.say(f"  Moved from {_local(each['in_file'])}{_why(moved)}.", soft_wrap=True)
        for own in each["extensions"]:
            out.say(f"  {own['label']}: until {_local(own['until'])}{_why(own)}.", soft_wrap=True)


def extend(
    subject: Annotated[str, argument("TEAM|PERSON", "A team, or a person's id or address.")],
    time: _Time,
    *,
    milestone: MilestoneName = None,
    reason: _Reason = "",
    server: Server,
    as_json: Json = False,
) -> None:
    """Give a team or a person a later deadline. 0 takes the extension away."""
    changed = _change(server, subject, time, milestone, reason)
    entrants = server.call("entrants")["entrants"] if as_json else ()
    entrant: dict[str, Any] = next((e for e in entrants if e["name"] == changed["team"]), {})
    said = f"The deadline of {changed['label']} is {_local(changed['deadline'])}."
    report(entrant | changed, said, as_json)


def deadline(
    time: _Time,
    *,
    milestone: MilestoneName = None,
    reason: _Reason = "",
    server: Server,
    as_json: Json = False,
) -> None:
    """Move everybody's deadline. 0 goes back to the file's."""
    changed = _change(server, None, time, milestone, reason)
    report(changed, f"Everybody's deadline is {_local(changed['deadline'])}.", as_json)


def submit(
    team: Annotated[str, argument("TEAM", "The team.")],
    bot: Annotated[str, argument("BOT", "A .py file, a notebook, a folder or a zip.")],
    *,
    reason: Annotated[str, option("TEXT", "Why staff hand it in. The team sees this.")],
    milestone: MilestoneName = None,
    received: Annotated[
        str | None, option("TIME", "When it reached you, if it may be late. Default: in time.")
    ] = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Hand in a bot for a team, as when it has come by e-mail."""
    _, content, names = packed_for(about(server.remote), bot)
    received = received and _placed(server, received, "--received")
    given = {"reason": reason, "milestone": milestone, "received": received, "wait": "false"}
    query = urlencode({key: value for key, value in given.items() if value is not None})
    path = f"entrants/{quote(team, safe='', errors='replace')}"

    def look_up(receipt: dict[str, Any]) -> Any:
        uploads = server.call(f"{path}/entry")["uploads"]
        return next(each for each in uploads if each["id"] == receipt["id"])

    hand_in(
        lambda: server.call(f"{path}/source?{query}", content),
        look_up,
        sending=(names, len(content)),
        page=f"{server.remote.url}/admin#team={quote(team)}",
        whose="the team's",
        as_json=as_json,
    )


def _change(
    server: Server, subject: str | None, time: str, milestone: str | None, reason: str
) -> Any:
    until = _placed(server, time, "TIME")
    asked = {"subject": subject, "until": until, "milestone": milestone, "reason": reason}
    return server.call("deadlines", asked)


def _placed(server: Server, time: str, name: str) -> str:
    """Give a time its offset: that of the competition's zone, or without one of this machine's."""
    zone = server.call("milestones")["timezone"]
    parsed = parse_moment_or_span(time, name, ZoneInfo(zone) if zone else None)
    return parsed.isoformat() if isinstance(parsed, datetime) else time


def _local(time: str) -> str:
    return format_moment(datetime.fromisoformat(time))


def _why(change: dict[str, Any]) -> str:
    said = [change["reason"], f"by {change['author'] or 'the organiser'}"]
    return f" ({', '.join(filter(None, said))})"
