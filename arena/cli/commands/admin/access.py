"""The commands of `arena admin` that let people in and shut them out."""

from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from arena.cli.commands.admin.calls import Server, report
from arena.cli.options import Json, argument, option
from arena.cli.terminal import err, out, print_json
from arena.common.errors import ArenaError
from arena.common.files import write_text
from arena.common.spreadsheets import csv_text
from arena.common.text import count
from arena.competition.people.roster import invitation_rows
from arena.protocol.refusal import Refusal

Whom = Annotated[str, argument("NAME", "A team, or a person's id or address.")]
_ROLES = "assistant", "teacher", "none"


def invites(
    *,
    output: Annotated[Path | None, option("FILE", "Write the CSV here instead of stdout.")] = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """List each person's own link and key, as CSV for a mail merge."""
    found = server.call("invites", {}, is_change=False)
    rows = invitation_rows(found)
    if output:
        write_text(output, csv_text(rows), "utf-8-sig")
        err.say(f"Wrote {count(len(rows) - 1, 'invitation')} to {output}. Keep it private.")
    if as_json:
        print_json(found)
    elif not output:
        print(csv_text(rows), end="")


def ban(name: Whom, *, server: Server, as_json: Json = False) -> None:
    """Turn a team out and take it off the leaderboard, or shut one person out."""
    banned = _act_on(server, name, "ban")
    report(banned, f"{_called(banned)} is banned.", as_json)


def unban(name: Whom, *, server: Server, as_json: Json = False) -> None:
    """Let a banned team or person back in."""
    unbanned = _act_on(server, name, "unban")
    report(unbanned, f"{_called(unbanned)} may play again.", as_json)


def reset(name: Whom, *, server: Server, as_json: Json = False) -> None:
    """Replace a lost or stolen key: one person's, or those of a whole team."""
    new = _act_on(server, name, "reset")
    said = f"The new token of {_called(new)}, for --token or the site: {new['token']}"
    report(new, said + (f"\nTheir new link: {new['url']}" if "url" in new else ""), as_json)


def staff(
    address: Annotated[str | None, argument("[ADDRESS]", "Without one, lists the staff.")] = None,
    *,
    role: Annotated[str | None, option("ROLE", "assistant, teacher, or none.")] = None,
    name: Annotated[str | None, option("NAME", "What the log calls them.")] = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Put somebody on the staff and print their key, or take them off it."""
    if address is None and role is None and name is None:
        _list_staff(server.call("staff"), as_json)
        return
    if address is None or (role := (role or "").lower()) not in _ROLES:
        raise ArenaError("Give an ADDRESS, and --role assistant, teacher or none.")
    person = server.call("staff", {"address": address, "role": role, "name": name or ""})
    if role == "none":
        report(person, f"{_called(person)} is off the staff, and cannot sign in.", as_json)
        return
    said = f"{_called(person)} is {'an' if role == 'assistant' else 'a'} {role}. Send them these."
    report(person, f"{said}\nLink: {person['url']}\nKey: {person['token']}", as_json)


def _list_staff(found: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(found)
        return
    for each in found["staff"]:
        out.say("  ".join(filter(None, (each["role"], each["email"], each["name"]))))
    if not found["staff"]:
        out.say("Nobody is on the staff. Add somebody with `arena admin staff ADDRESS --role`.")


def _act_on(server: Server, name: str, action: str) -> Any:
    """Act on the team with this name, or else on the person with this id or address."""
    path, no_team = f"people/{quote(name, safe='', errors='replace')}/{action}", None
    try:
        return server.call(path, {}) if "@" in name else server.act_on(name, action)
    except Refusal as refusal:
        if refusal.code != "not_found" or "@" in name:
            raise
        no_team = refusal
    try:
        return server.call(path, {})
    except Refusal as refusal:
        raise (no_team if refusal.code == "not_found" else refusal) from None


def _called(answer: dict[str, Any]) -> str:
    return str(answer["name"] or answer["email"] or answer["id"])
