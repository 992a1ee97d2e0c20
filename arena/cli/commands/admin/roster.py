"""The commands of `arena admin` that change who is in the class, and in which team."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

from arena.cli.commands.admin.calls import Server, report, report_done
from arena.cli.options import Json, argument, flag, option
from arena.cli.terminal import agrees, err, out, warn
from arena.common.errors import ArenaError
from arena.common.files import read_bytes
from arena.common.text import count
from arena.competition.people.roster import MAX_ROSTER_BYTES

Person = Annotated[str, argument("PERSON", "Their id or e-mail address.")]
Yes = Annotated[bool, flag("--yes", "Do not ask first.")]
DryRun = Annotated[bool, flag("--dry-run", "Show the changes, and make none.")]
Add = Annotated[bool, flag("--add", "Withdraw nobody who is missing from the list.")]
YesToMost = Annotated[bool, flag("--yes", "Do not ask before most of the class is withdrawn.")]


def roster(
    file: Annotated[Path, argument("FILE", "A CSV file or a workbook.")],
    *,
    dry_run: DryRun = False,
    add: Add = False,
    yes: YesToMost = False,
    server: Server,
    as_json: Json = False,
) -> None:
    """Load a roster. Whoever is missing from it is withdrawn, which can be undone."""
    content = read_bytes(file, MAX_ROSTER_BYTES)
    load = partial(send_roster, server, file, content, add=add)
    show_and_load(load, dry_run=dry_run, yes=yes, as_json=as_json)


def show_and_load(load: Callable[..., Any], *, dry_run: bool, yes: bool, as_json: bool) -> None:
    """List the changes that a roster would make, and then make exactly those."""
    found = load(dry_run=True)
    for doubt in found["warnings"]:
        warn(doubt)
    for change in found["changes"]:
        (err if as_json else out).say(change["text"], soft_wrap=True)
    if dry_run:
        found_with_question = found | {
            "notes": [*found["notes"], *filter(None, [found["question"]])]
        }
        report(found_with_question, f"{found['summary']} Nothing was changed.", as_json)
        return
    if found["question"] and not (yes or agrees(f"{found['question']} Load it?")):
        raise ArenaError(
            f"{found['question']} Nothing was changed. If the file lists only some people, "
            "use --add. If it is right, add --yes."
        )
    loaded = load(confirm=found["digest"])
    size = f"{count(loaded['people'], 'person', 'people')} in {count(loaded['teams'], 'team')}"
    report(loaded, f"{loaded['summary']} The roster has {size}.", as_json)


def send_roster(server: Server, file: Path, content: bytes, **options: object) -> Any:
    return server.call(f"roster?{urlencode({'file': file.name[:100], **options})}", content)


def move(
    person: Person,
    team: Annotated[str, argument("TEAM", "The team that they join.")],
    *,
    new: Annotated[bool, flag("--new", "Make the team.")] = False,
    since: Annotated[
        str | None, option("M", "Count it from this milestone on, though its deadline has passed.")
    ] = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Move a person to another team. Uploads stay with the team that they were sent for."""
    report_done(
        server.call("move", {"person": person, "team": team, "new": new, "since": since}), as_json
    )


def withdraw(
    person: Person,
    *,
    undo: Annotated[bool, flag("--undo", "Take them back, into the team that they left.")] = False,
    server: Server,
    as_json: Json = False,
) -> None:
    """Take a person out of the class. Their keys stop working, and nothing is lost."""
    report_done(server.call("withdraw", {"person": person, "undo": undo}), as_json)


def rename(
    team: Annotated[str, argument("TEAM", "The team.")],
    name: Annotated[str, argument("NAME", "Its new name.")],
    *,
    server: Server,
    as_json: Json = False,
) -> None:
    """Give a team another name. It keeps its people, uploads and rating."""
    report_done(server.act_on(team, "rename", name=name), as_json)


def erase(person: Person, *, yes: Yes = False, server: Server, as_json: Json = False) -> None:
    """Remove a person's name, ids and address for good. Their games stay."""
    # What is looked up is not logged, so that a second try leaves no address in the log.
    found = server.call(f"person?{urlencode({'known_as': person})}")
    if not yes and agrees(f"Erase {found['label']}? That cannot be undone.") is False:
        raise ArenaError("Nothing was erased.")
    report_done(server.call("erase", {"person": found["person"]}), as_json)
