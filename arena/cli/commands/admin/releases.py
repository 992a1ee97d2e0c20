"""The commands of `arena admin` that release marks, and that show and answer regrades."""

from typing import Annotated, Any

import typer

from arena.cli.commands.admin.calls import Server, report
from arena.cli.commands.admin.marks import parse_points
from arena.cli.options import Json, argument, flag, option
from arena.cli.terminal import out, print_json
from arena.common.spreadsheets import number_text
from arena.common.text import count, one_line


def release(
    milestone: Annotated[
        str | None, argument("MILESTONE", "Needed once several have been marked.")
    ] = None,
    *,
    dry_run: Annotated[bool, flag("--dry-run", "Only say what it would show.")] = False,
    server: Server,
    as_json: Json = False,
) -> None:
    """Show a milestone's latest marking to its students. That cannot be taken back."""
    asked = {"milestone": milestone, "dry_run": dry_run}
    done = server.call("releases", asked, is_change=not dry_run)
    state = "was released already" if not done["is_new"] else "is released"
    state = "would be released" if dry_run and done["is_new"] else state
    people = count(done["people"], "person", "people")
    said = f"Marking {done['marking']} {state}, with the marks of {people}"
    report(done, f"{said}. Students find theirs under Marks on the site.", as_json)


def regrades(
    *,
    answered: Annotated[bool, flag("--all", "Also those that have been answered.")] = False,
    server: Server,
    as_json: Json = False,
) -> None:
    """Show the requests for a regrade that wait for an answer."""
    found = [each for each in server.call("regrades")["regrades"] if answered or not each["author"]]
    if as_json:
        print_json({"regrades": found})
        return
    for each in found:
        who = f"{each['person']} of {each['team']}" if each["person"] else each["team"]
        about = f"{each['mark'] or 'the whole'} in marking {each['marking']}"
        out.say(one_line(f"Regrade {each['id']}, from {who}, about {about}:"), "bold")
        out.say(f"  {one_line(each['question'])}")
        if each["author"]:
            out.say("  " + one_line(f"{each['author']}: {each['answer']} {_outcome(each)}"))
    waiting = sum(not each["author"] for each in found)
    out.say(f"{count(waiting, 'regrade')} to answer.")


def answer(
    regrade: Annotated[int, typer.Argument(help="Its number, from `arena admin regrades`.")],
    text: Annotated[str, argument("TEXT", "What the student will read.")],
    *,
    points: Annotated[str, option("POINTS", "Add these to the total, like 2.5 or -1.")] = "0",
    whole_team: Annotated[
        bool, flag("--whole-team", "Give the points to the teammates of whoever asked too.")
    ] = False,
    server: Server,
    as_json: Json = False,
) -> None:
    """Answer a request for a regrade."""
    asked = {"answer": text, "points": parse_points(points), "whole_team": whole_team}
    done = server.call(f"regrades/{regrade}/answer", asked)
    report(done, f"Regrade {regrade} is answered. {_outcome(done)}", as_json)


def _outcome(regrade: dict[str, Any]) -> str:
    before, after = (number_text(regrade[key]) for key in ("total_before", "total_after"))
    if before == after:
        return f"The total stays at {after}."
    return f"The total went from {before} to {after}."
