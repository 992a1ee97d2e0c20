"""`arena tournament`."""

from pathlib import Path
from typing import Annotated, Self

from arena.cli import playing
from arena.cli.options import (
    ConditionOptions,
    FormatOptions,
    GameOptions,
    Json,
    RunOptions,
    SandboxOptions,
    Without,
    argument,
    option,
    with_groups,
)
from arena.common.settings import read_toml, texts
from arena.packages.discovery import find_bots
from arena.tournament.kinds import TOURNAMENT
from arena.tournament.options import own_options


class TournamentOptions(SandboxOptions, RunOptions, GameOptions, ConditionOptions, FormatOptions):
    """Every option of a tournament, on the command line or in the file of `--config`."""

    bots: Annotated[list[str] | None, texts('["mybot.py", "greedy"]')] = None

    def overridden_by(self, typed: Self) -> Self:
        """Apply the command line, where an option also overrides its rival in the file."""
        rivals = {"opening": "openings", "openings": "opening"}
        rivals |= {"sandbox": "no_sandbox", "no_sandbox": "sandbox"}
        rivals |= {f"own-{each.instead_of}": f"own-{name}" for name, each in own_options().items()}
        given = {name: getattr(typed, name) for name in typed.model_fields_set}
        dropped = dict.fromkeys(rivals[name] for name in given if name in rivals)
        return self.model_copy(update=dropped | given)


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
    base = openings_base = Path()
    if config:
        file = read_toml(config, "tournament").read(TournamentOptions)
        if options.openings is None:
            openings_base = config.parent
        if not bots:
            bots, base = file.bots, config.parent
        options = file.overridden_by(options)
    chosen = options.chosen_game()
    found = find_bots(bots or chosen.default_bots, chosen, base)
    found.bots = options.apply(found.bots, chosen)
    rules = options.rules(chosen.name)
    plan = playing.make_plan(
        TOURNAMENT, found, rules, options.opening, options, options, options.log, openings_base
    )
    playing.play_new(plan, options, as_json)
