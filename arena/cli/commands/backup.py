"""`arena backup`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli import shell
from arena.cli.options import Db
from arena.cli.terminal import DEFAULT_STORE, line, out
from arena.common.units import format_bytes
from arena.competition.backup import back_up
from arena.storage.store import Store


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A new file, or an earlier backup to replace.")
    ],
    db: Db = DEFAULT_STORE,
) -> None:
    """Copy a store with its settings and secrets, even while it is served."""
    with Store(db) as store:
        held = ", ".join([str(db), *back_up(store, file)])
    size, serve = (
        format_bytes(file.stat().st_size),
        shell.join(["arena", "serve", "--db", str(file)]),
    )
    out.print(line(f"Wrote {file} ({size}): {held}. Keep it private."), soft_wrap=True)
    out.print(line(f"To restore it: {serve}", "dim"), soft_wrap=True)
