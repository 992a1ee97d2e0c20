"""`arena admin lti`: registering a course system, and a competition's course in it."""

from functools import partial
from typing import Annotated, Any

import typer

from arena.cli.commands.admin.calls import Server, report, report_done
from arena.cli.commands.admin.roster import Add, DryRun, Person, YesToMost, show_and_load
from arena.cli.options import Json, option, with_groups
from arena.common.text import count

Issuer = Annotated[str, option("URL", "What the course system calls itself: its platform id.")]


def link(*, server: Server, as_json: Json = False) -> None:
    """Print a link by which a course system registers itself."""
    found = server.call("lti/link", {}, is_change=False)
    said = "Give this to the course system's administrator, for a dynamic registration."
    report(found, f"{said} It works once.\n{found['url']}", as_json)


def add(
    *,
    issuer: Issuer,
    client_id: Annotated[str, option("ID", "What it calls the arena.")],
    deployment: Annotated[str, option("ID", "The deployment's id.")],
    login_url: Annotated[str, option("URL", "Where it takes an authentication request.")],
    token_url: Annotated[str, option("URL", "Where it gives access tokens.")],
    jwks_url: Annotated[str, option("URL", "Where it publishes its keys.")],
    server: Server,
    as_json: Json = False,
) -> None:
    """Register a course system by hand, for all of the server's competitions."""
    names = {"issuer": issuer, "client_id": client_id, "deployment": deployment}
    urls = {"login_url": login_url, "token_url": token_url, "jwks_url": jwks_url}
    found = server.call("lti/platforms", names | urls, is_change=False)
    report(found, f"{issuer} is registered.\n{_own_addresses(found)}", as_json)


def remove(
    *,
    issuer: Issuer,
    client_id: Annotated[str | None, option("ID", "Which of its clients, if several.")] = None,
    deployment: Annotated[str | None, option("ID", "Which deployment, if several.")] = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Take no more launches from a course system, and send it no marks."""
    which = {"issuer": issuer, "client_id": client_id, "deployment": deployment}
    report_done(server.call("lti/platforms/remove", which, is_change=False), as_json)


def list_platforms(*, server: Server, as_json: Json = False) -> None:
    """List the course systems that are registered, and the addresses that one needs."""
    found = server.call("lti/platforms")
    lines = [
        f"{p['issuer']}  client {p['client_id']}  deployment {p['deployment'] or 'not yet known'}"
        for p in found["platforms"]
    ]
    lines = lines or ["No course system is registered."]
    report(found, "\n".join([*lines, _own_addresses(found)]), as_json)


def status(*, server: Server, as_json: Json = False) -> None:
    """Show the tied course, and whose released marks are not in its gradebook."""
    found = server.call("lti/course")
    lines = ["No course is tied to it."]
    if course := found["course"]:
        lacking = len(found["unreached"])
        lines = [
            f"It is tied to {course['title']} at {course['issuer']}.",
            f"Its gradebook has {count(found['sent'], 'mark')}, and lacks {lacking:,}.",
            *filter(None, [found["fault"]]),
            *(f"  {u['label']}, {u['milestone']}: {u['cause']}" for u in found["unreached"]),
        ]
    report(found, "\n".join(lines), as_json)


def roster(
    *,
    dry_run: DryRun = False,
    add: Add = False,
    yes: YesToMost = False,
    server: Server,
    as_json: Json = False,
) -> None:
    """Load the course's students. Whoever has left it is withdrawn, which can be undone."""
    show_and_load(partial(_fetch, server, add=add), dry_run=dry_run, yes=yes, as_json=as_json)


def send(*, server: Server, as_json: Json = False) -> None:
    """Send all released marks again. New and changed ones go without this."""
    report_done(server.call("lti/send", {}), as_json)


def untie(*, server: Server, as_json: Json = False) -> None:
    """Part the competition from its course. Its people stay."""
    report_done(server.call("lti/untie", {}), as_json)


def unlink(person: Person, *, server: Server, as_json: Json = False) -> None:
    """Forget a person's campus accounts, so that a new one can be theirs."""
    report_done(server.call("unlink", {"person": person}), as_json)


def _fetch(server: Server, **asked: Any) -> Any:
    return server.call("lti/roster", asked)


def _own_addresses(found: dict[str, Any]) -> str:
    return (
        f"The arena's login URL: {found['login_url']}\n"
        f"Its tool and redirection URL: {found['launch_url']}\n"
        f"Its public keyset: {found['jwks_url']}"
    )


app = typer.Typer(help="Tie the server to Moodle, Canvas or Open edX.", no_args_is_help=True)
app.command("list")(with_groups(list_platforms))
for command in (link, add, remove, status, roster, send, untie):
    app.command()(with_groups(command))
