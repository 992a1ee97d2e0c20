"""`arena export`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.choosing import parse_id
from arena.cli.options import Db, option
from arena.cli.terminal import DEFAULT_STORE, err, line
from arena.errors import ArenaError
from arena.records.log_writer import write_log
from arena.storage.store import Store
from arena.text import count, printable_json, quote
from arena.tournament.stored import StoredTournament


def command(
    which: Annotated[
        str | None,
        typer.Argument(
            metavar="ID",
            help="A tournament like t3, or a game like 17. Default: the latest tournament.",
            show_default=False,
        ),
    ] = None,
    output: Annotated[Path | None, option("FILE", "Write to this file instead of stdout.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every game in the store.")] = False,
    db: Db = DEFAULT_STORE,
) -> None:
    """Write stored games as a match log, one JSON object a line."""
    if everything and which:
        raise ArenaError("Give an ID or --all, not both.")
    with Store(db) as store:
        lines = store.games.log_lines() if everything else _chosen(store, which)
        if output:
            err.print(line(f"Wrote {count(write_log(output, lines), 'game')} to {output}."))
        else:
            # ASCII, which no shell's redirection can garble and no terminal obeys.
            sys.stdout.writelines(f"{printable_json(each)}\n" for each in lines)


def _chosen(store: Store, which: str | None) -> Iterable[str]:
    if which is None:
        return store.games.log_lines(StoredTournament(store).id)
    match parse_id(which):
        case ("game", number):
            return [store.games.log_line(number)]
        case ("tournament", number):
            return store.games.log_lines(StoredTournament(store, number).id)
    raise ArenaError(f"{quote(which)} is no ID. Give a tournament like t3, or a game like 17.")
