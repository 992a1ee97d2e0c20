"""`arena tournament`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli import playing
from arena.cli.options import (
    ConditionOptions,
    FormatOptions,
    GameOptions,
    Json,
    RunOptions,
    SandboxOptions,
    option,
    with_groups,
)
from arena.packages.discovery import find_bots
from arena.tournament.config import read_config


@with_groups
def command(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT",
            help="House bots, files, folders or zips; NAME=BOT renames one. Default: house bots.",
            show_default=False,
        ),
    ] = None,
    *,
    form: FormatOptions,
    conditions: ConditionOptions,
    config: Annotated[Path | None, option("FILE", "Read these options from a TOML file.")] = None,
    game: GameOptions,
    run: RunOptions,
    guard: SandboxOptions,
    as_json: Json = False,
) -> None:
    """Play a tournament and print its standings."""
    base = openings_base = Path()
    if config:
        settings = read_config(config)
        typed = form.opening, conditions.openings
        settings.fill_in(form, conditions, game, run, guard)
        if typed == (None, None):
            openings_base = settings.folder
        else:  # either on the command line overrides both in the file
            form.opening, conditions.openings = typed
        listed = settings.bots()
        settings.refuse_unknown_keys()
        if not bots:
            bots, base = listed, settings.folder
    chosen = game.chosen_game()
    found = find_bots(bots or chosen.default_bots, chosen, base)
    found.bots = guard.apply(found.bots, chosen)
    rules = form.rules(chosen.name)
    plan = playing.make_plan(
        "tournament", found, rules, form.opening, game, conditions, run.log, openings_base
    )
    playing.play_new(plan, run, as_json)
