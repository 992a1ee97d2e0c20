"""`arena tune`."""

from typing import Annotated

import typer

from arena.authoring.comparison import usual_opening
from arena.authoring.tuning.space import declared_by, search_space
from arena.authoring.tuning.tuner import Budget, Tuner
from arena.cli.options import (
    BotArgument,
    ConditionOptions,
    GameOptions,
    Json,
    RunOptions,
    SandboxOptions,
    UsualOpening,
    Without,
    option,
    with_groups,
)
from arena.cli.terminal import print_json, progress_bar
from arena.cli.views import tuning_view
from arena.common.errors import ArenaError
from arena.common.extras import require_extra
from arena.packages.discovery import find_each
from arena.packages.submissions import Found
from arena.runner.sandbox import with_snapshots
from arena.storage.store import Store
from arena.tournament.kinds import TUNING_ROUND
from arena.tournament.options import choose_seed
from arena.tournament.stages import Rules
from arena.tournament.starting import make_plan


@with_groups
def command(
    bot: BotArgument,
    # What follows the first BOT of --against arrives here.
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="--against BOT")] = None,
    *,
    against: Annotated[
        list[str] | None, option("BOT...", "The opponents. Default: the bot with its defaults.")
    ] = None,
    param: Annotated[
        list[str] | None,
        option("NAME[=RANGE]", "Search only these, as in depth, depth=1..6 or style=bold,shy."),
    ] = None,
    trials: Annotated[
        int, typer.Option(metavar="N", help="How many values to try.")
    ] = Budget.trials,
    games: Annotated[
        int, typer.Option(metavar="N", help="For each trial against each opponent.")
    ] = Budget.games,
    test_games: Annotated[
        int, typer.Option(metavar="N", help="For the winner against the defaults.")
    ] = Budget.test_games,
    opening: UsualOpening = None,
    openings: Annotated[str | None, option("FILE", "Or from those in a file, or balanced.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another gives another search.")] = 0,
    game: GameOptions,
    run: Annotated[RunOptions, Without("log")],
    guard: SandboxOptions,
    as_json: Json = False,
) -> None:
    """Search for the best values of a bot's parameters. The same command resumes a search."""
    require_extra("tune", "arena tune")
    if more and not against:
        raise ArenaError(f"arena tune takes one bot. For an opponent, write --against {more[0]}.")
    run.check()
    (budget := Budget(trials, games, test_games)).check()
    chosen = game.chosen_game()
    bots = guard.apply(
        find_each([bot, *(against or ()), *(more or ())], chosen, versions=run.versions), chosen
    )
    if opening is None and openings is None:
        opening = usual_opening(chosen, game.boards())
    rules = Rules(games=games, seed=choose_seed(seed, chosen.name))
    conditions = ConditionOptions(openings=openings)
    plan = make_plan(TUNING_ROUND, Found(bots), rules, opening, game, conditions, None)

    with (
        Store(run.store_path, create=True) as store,
        # With what a bot wrote, its version would change, and the search could not be resumed.
        with_snapshots(bots, store.snapshots, returns_writes=False) as bots,
        progress_bar() as progress,
    ):
        plan = plan.model_copy(update={"bots": bots})
        declared = declared_by(bots[0])
        space = search_space(bots[0], declared, param or [])
        tuning_view.introduce(plan, space, [] if param else declared)
        display = tuning_view.TuningDisplay(progress, bool(run.show_output))
        tuner = Tuner(store, plan, space, budget, display)
        display.expect(tuner.planned_games)
        try:
            run.on_queue(bots, tuner.run)
        except KeyboardInterrupt:
            display.say_stopped()
            raise
    if as_json:
        print_json(tuning_view.result_json(tuner, bots[0]))
    else:
        tuning_view.print_result(tuner, bots[0], run.store_path)
