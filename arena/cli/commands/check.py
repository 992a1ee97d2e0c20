"""`arena check`."""

from functools import partial
from typing import Annotated

import typer

from arena.authoring.check import BotCheck, plan_check
from arena.cli.options import (
    BotArgument,
    GameOptions,
    Json,
    RunOptions,
    SandboxOptions,
    Seed,
    Without,
    flag,
    with_groups,
)
from arena.cli.terminal import print_json, progress_bar
from arena.cli.views import check_view
from arena.common.locations import StoreLocation
from arena.execution.lanes import for_each
from arena.execution.queue import JobQueue
from arena.packages.discovery import find_class, find_each
from arena.runner.sandbox import with_snapshots
from arena.storage.store import Store
from arena.tournament.options import choose_seed
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules

CHECK_FAILED = 1
_PARTNERS = 3


@with_groups
def command(
    bot: BotArgument,
    *,
    full_time: Annotated[
        bool, flag("--full-time", "Never hurry a bot that thinks until its deadline. Slower.")
    ] = False,
    seed: Seed = None,
    game: GameOptions,
    guard: SandboxOptions,
    run: Annotated[RunOptions, Without("show-output"), Without("log")],
    as_json: Json = False,
) -> None:
    """Try a bot, or a whole class, in both seats and on several boards. Say what goes wrong."""
    run.check()
    chosen, db = game.chosen_game(), run.store_path
    boards = game.boards()
    is_board_given = any(each.is_board and each.name in game.own for each in chosen.options)
    partners = chosen.default_bots[:_PARTNERS]
    teams = find_class(bot, chosen)
    entered = guard.apply(
        teams.bots if teams else find_each([bot, *partners], chosen, versions=run.versions), chosen
    )
    with with_snapshots(entered) as bots:
        plan = Plan(
            game=chosen.name,
            settings=boards[0],
            boards=boards,
            rules=Rules(seed=choose_seed(seed, chosen.name)),
            start_ms=game.start_ms(),
            bots=find_each(partners, chosen) if teams else bots[1:],
        )
        lay_out = partial(plan_check, other_boards=not is_board_given, may_hurry=not full_time)
        checks = [lay_out(plan, each) for each in (bots if teams else bots[:1])]
        run.on_queue(bots, partial(_play, checks))
    _keep_for_replay(checks, db)
    if teams:
        report = check_view.class_json(plan, checks, teams.skipped, db)
    else:
        report = check_view.bot_json(plan, checks[0], db)
    if as_json:
        print_json(report)
    elif teams:
        check_view.print_class(report, bot)
    else:
        check_view.print_bot(plan, checks[0], db)
    if not report["passed"]:
        raise typer.Exit(CHECK_FAILED)


async def _play(checks: list[BotCheck], queue: JobQueue) -> None:
    with progress_bar() as progress:
        task = progress.add_task("Checking", total=sum(len(check.games) for check in checks))
        on_done = partial(progress.advance, task)
        await for_each(queue, lambda check: check.run(queue, on_done), checks)


def _keep_for_replay(checks: list[BotCheck], db: StoreLocation) -> None:
    if records := [game.record for check in checks for game in check.failed if game.record]:
        with Store(db, create=True) as store:
            for record, game_id in zip(records, store.games.reserve_ids(len(records)), strict=True):
                record.id = game_id
            store.games.add(records)
