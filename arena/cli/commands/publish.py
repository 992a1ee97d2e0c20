"""`arena publish`."""

import asyncio
from functools import cache
from pathlib import Path
from typing import Annotated

from arena.cli.options import Db, argument, flag, option
from arena.cli.terminal import DEFAULT_STORE, err, out, progress_bar
from arena.common.atomic import filling
from arena.common.text import count
from arena.common.units import format_bytes
from arena.competition.registry import find_served
from arena.reports.published_site import MARK, publish
from arena.storage.store import Store

_FILES_PER_LINE = 1000
"""Of progress, where there is no terminal for a bar."""


def command(
    folder: Annotated[Path, argument("FOLDER", "A new folder, or an earlier publication.")],
    competition: Annotated[
        str | None, option("NAME", "Default: the first that the store's last server hosted.")
    ] = None,
    all_games: Annotated[
        bool, flag("--all-games", "Not only the tournaments' games and each entry's latest.")
    ] = False,
    db: Db = DEFAULT_STORE,
) -> None:
    """Write a competition's public site as static files."""
    with Store(db) as store, progress_bar() as progress:
        found = find_served(store, competition)
        add_bar = cache(lambda what: progress.add_task(f"Writing {what}"))

        def show(what: str, done: int, total: int) -> None:
            progress.update(add_bar(what), completed=done, total=total)
            if progress.disable and done % _FILES_PER_LINE == 0:
                err.say(f"Written {done:,} of {total:,} {what}.")

        with filling(folder, lambda earlier: (earlier / MARK).exists()) as unfinished:
            games = asyncio.run(publish(store, found, unfinished, show, all_games=all_games))
    sizes = [each.stat().st_size for each in folder.iterdir()]
    out.say(
        f"Wrote {count(len(sizes), 'file')} ({format_bytes(sum(sizes))}), with "
        f"{count(games, 'game')}. Open {folder / 'index.html'}, or put the folder on a web server."
    )
    if not all_games:
        out.say("Those are the tournaments' and each entry's latest. --all-games takes all.", "dim")
