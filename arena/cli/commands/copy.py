"""`arena copy`."""

from typing import Annotated

import typer

from arena.cli.terminal import command_line, out, progress_bar, warn
from arena.common.locations import parse_location
from arena.common.text import count, shorten
from arena.competition.backup import copy_store


def command(
    source: Annotated[
        str, typer.Argument(metavar="FROM", help="A store: a file, or a postgresql:// URL.")
    ],
    target: Annotated[str, typer.Argument(metavar="TO", help="A new file, or an empty database.")],
) -> None:
    """Copy a store between SQLite and PostgreSQL, and check it game by game."""
    old, new = parse_location(source), parse_location(target)
    with progress_bar(counts=False) as progress:
        task = progress.add_task("Copying", total=None)

        def show(done: int, total: int) -> None:
            doing = "Copying" if done < total else "Checking"
            progress.update(task, description=doing, completed=done, total=total + 1)

        copied = copy_store(old, new, show)
    if copied.damaged:
        ids = shorten(", ".join(map(str, copied.damaged)), 200)
        warn(f"These games are damaged in {old}, and so in the copy too: {ids}.")
    games = count(copied.games, "game")
    out.say(f"Copied {old} to {new}, and checked its {games}.", soft_wrap=True)
    out.say(f"To use the copy: {command_line('serve', db=new)}", "dim", soft_wrap=True)
