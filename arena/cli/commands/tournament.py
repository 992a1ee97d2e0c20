"""`arena tournament`."""

from pathlib import Path
from typing import Annotated

from arena.cli import playing
from arena.cli.options import Json, Without, argument, option, with_groups
from arena.tournament.starting import TournamentOptions


@with_groups
def command(
    bots: Annotated[
        list[str] | None,
        argument(
            "BOT", "House bots, files, folders or zips; NAME=BOT renames one. Default: house bots."
        ),
    ] = None,
    *,
    options: Annotated[TournamentOptions, Without("bots")],
    config: Annotated[Path | None, option("FILE", "Read these options from a TOML file.")] = None,
    as_json: Json = False,
) -> None:
    """Play a tournament and print its standings."""
    options, plan = options.with_plan(bots or [], config)
    playing.play_new(plan, options, as_json)
