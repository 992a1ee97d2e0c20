"""`arena publish`."""

import asyncio
from pathlib import Path
from typing import Annotated

from arena.cli.options import Db, argument, option
from arena.cli.terminal import DEFAULT_STORE, out, progress_bar
from arena.common.atomic import filling
from arena.common.text import count
from arena.competition.registry import find_served
from arena.reports.published_site import MARK, publish
from arena.storage.store import Store


def command(
    folder: Annotated[Path, argument("FOLDER", "A new folder, or an earlier publication.")],
    competition: Annotated[
        str | None, option("NAME", "Default: the first that the store's last server hosted.")
    ] = None,
    db: Db = DEFAULT_STORE,
) -> None:
    """Write a competition's public site as static files."""
    with Store(db) as store, progress_bar() as progress:
        found = find_served(store, competition)
        task = progress.add_task("Writing pages", total=None)
        with filling(folder, lambda earlier: (earlier / MARK).exists()) as unfinished:
            asyncio.run(publish(store, found, unfinished, lambda: progress.advance(task)))
    files = count(sum(1 for _ in folder.iterdir()), "file")
    out.say(f"Wrote {files}. Open {folder / 'index.html'}, or put the folder on a web server.")
