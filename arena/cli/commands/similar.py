"""`arena similar`."""

from pathlib import Path
from typing import Annotated

from arena.cli.options import GameName, Json, argument, check_page_name, option
from arena.cli.terminal import err, print_json, progress_bar
from arena.cli.views import similarity_view
from arena.common.files import write_text
from arena.common.units import parse_share
from arena.games import DEFAULT_GAME, find_game
from arena.similarity.ranking import DEFAULT_MIN_SHARE, compare_bots


def command(
    bots: Annotated[list[str], argument("BOT", "A class's folder or zip, or any bots to compare.")],
    starter: Annotated[
        list[str] | None,
        option("BOT", "Code that you handed out, which does not count. May be repeated."),
    ] = None,
    archive: Annotated[
        list[str] | None,
        option("[LABEL=]BOT", "An earlier class, to compare this one with. May be repeated."),
    ] = None,
    min_share: Annotated[
        str | None,
        option("SHARE", f"List pairs that share this much. Default: {DEFAULT_MIN_SHARE:.0%}."),
    ] = None,
    html: Annotated[
        Path | None, option("FILE", "Write the pairs side by side, as one web page.")
    ] = None,
    game: GameName = None,
    as_json: Json = False,
) -> None:
    """Rank the pairs of a class's bots by the code that they share. No bot is run."""
    check_page_name(html)
    least = DEFAULT_MIN_SHARE if min_share is None else parse_share(min_share, "--min-share")
    with progress_bar() as progress:
        task = progress.add_task("Reading", total=None)
        ranking = compare_bots(
            bots,
            starter or [],
            find_game(DEFAULT_GAME if game is None else game),
            least,
            lambda total: progress.update(task, total=total, advance=1),
            list(map(_labelled, archive or [])),
        )
    if html:
        from arena.reports.course import similarity_page  # nothing else needs the templates

        write_text(html, similarity_page(ranking))
    if as_json:
        print_json(similarity_view.as_json(ranking))
    else:
        similarity_view.print_ranking(ranking, has_page=bool(html))
    if html:
        err.say(f"Wrote the pairs to {html}. Open it in a browser.")


def _labelled(argument: str) -> tuple[str, str]:
    """Split `2026=old.zip`. Without a label, an archive goes by its file's or folder's name."""
    label, _, bot = argument.partition("=")
    if label.strip() and bot and not Path(argument).exists():
        return label.strip(), bot
    path = Path(argument).absolute()
    return path.name if path.is_dir() else path.stem, argument
