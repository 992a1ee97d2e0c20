"""`arena tournament`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import playing
from arena.cli.config import Config
from arena.cli.options import (
    Format,
    GameOptions,
    Games,
    Json,
    Opening,
    Rounds,
    RunOptions,
    SandboxOptions,
    Seed,
    option,
    with_groups,
)
from arena.runner.packages.discovery import find_bots
from arena.tournament import formats
from arena.tournament.plan import choose_seed
from arena.tournament.stages import Rules


@dataclass
class FormatOptions:
    format: Format = None
    rounds: Rounds = None
    games: Games = None
    opening: Opening = None
    seed: Seed = None

    def rules(self, game: str) -> Rules:
        name = self.format or Rules.format
        games = formats.default_games(name) if self.games is None else self.games
        return Rules(name, games, self.rounds, choose_seed(self.seed, game))


@with_groups
def command(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT",
            help="House bots, .py files or folders; NAME=BOT renames one. Default: the house bots.",
            show_default=False,
        ),
    ] = None,
    *,
    form: FormatOptions,
    config: Annotated[Path | None, option("FILE", "Read these options from a TOML file.")] = None,
    game: GameOptions,
    run: RunOptions,
    guard: SandboxOptions,
    as_json: Json = False,
) -> None:
    """Play a tournament and print its standings."""
    base = Path()
    if config:
        settings = Config(config)
        settings.fill_in(form, game, run, guard)
        if not bots:
            bots, base = settings.bots(), settings.folder
    chosen = game.chosen_game()
    found = find_bots(bots or chosen.default_bots, chosen, base)
    found.bots = guard.apply(found.bots)
    rules = form.rules(chosen.name)
    playing.play_new(
        playing.make_plan("tournament", found, rules, form.opening, game, run.log), run, as_json
    )
