"""`arena backup`."""

from pathlib import Path
from typing import Annotated

from arena.cli import shell
from arena.cli.options import Db, argument
from arena.cli.terminal import DEFAULT_STORE, out
from arena.common.units import format_bytes
from arena.competition.backup import back_up
from arena.storage.store import Store


def command(
    file: Annotated[Path, argument("FILE", "A new file, or an earlier backup to replace.")],
    db: Db = DEFAULT_STORE,
) -> None:
    """Copy a store with its settings and secrets, even while it is served."""
    with Store(db) as store:
        held = ", ".join([str(db), *back_up(store, file)])
    size = format_bytes(file.stat().st_size)
    serve = shell.join(["arena", "serve", "--db", str(file)])
    out.say(f"Wrote {file} ({size}): {held}. Keep it private.", soft_wrap=True)
    out.say(f"To restore it: {serve}", "dim", soft_wrap=True)
