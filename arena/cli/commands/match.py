"""`arena match`."""

from typing import Annotated

from arena.cli import playing
from arena.cli.options import (
    BotArgument,
    ConditionOptions,
    GameCount,
    GameOptions,
    Json,
    Opening,
    RunOptions,
    SandboxOptions,
    Seed,
    argument,
    with_groups,
)
from arena.packages.discovery import find_each
from arena.packages.submissions import Found
from arena.tournament.kinds import MATCH
from arena.tournament.options import choose_seed
from arena.tournament.stages import Rules


@with_groups
def command(
    bot: BotArgument,
    opponent: Annotated[str, argument("OPPONENT", "Another, or the same.")],
    *,
    games: GameCount = None,
    opening: Opening = None,
    conditions: ConditionOptions,
    seed: Seed = None,
    game: GameOptions,
    run: RunOptions,
    guard: SandboxOptions,
    as_json: Json = False,
) -> None:
    """Play two bots against each other."""
    chosen = game.chosen_game()
    found = Found(guard.apply(find_each([bot, opponent], chosen), chosen))
    rules = Rules(
        games=Rules.games if games is None else games, seed=choose_seed(seed, chosen.name)
    )
    plan = playing.make_plan(MATCH, found, rules, opening, game, conditions, run.log)
    playing.play_new(plan, run, as_json)
