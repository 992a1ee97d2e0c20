"""`arena check`."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

import typer

from arena.authoring.check_games import CheckGame, plan_check, run_check
from arena.authoring.class_check import plan_checks, run_checks
from arena.authoring.findings import failures_in
from arena.cli.options import (
    BotArgument,
    Db,
    GameOptions,
    Json,
    QueueOptions,
    SandboxOptions,
    Seed,
    with_groups,
)
from arena.cli.terminal import DEFAULT_STORE, print_json, progress_bar
from arena.cli.views import check_view
from arena.common.locations import StoreLocation
from arena.execution.queue import JobQueue
from arena.execution.selection import open_queue
from arena.packages.discovery import find_class, find_each
from arena.packages.source import BotSource
from arena.packages.submissions import Found
from arena.runner.sandbox import with_snapshots
from arena.storage.store import Store
from arena.tournament.options import choose_seed
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules

Item = TypeVar("Item")

CHECK_FAILED = 1
_PARTNERS = 3


@with_groups
def command(
    bot: BotArgument,
    *,
    seed: Seed = None,
    game: GameOptions,
    guard: SandboxOptions,
    run: QueueOptions,
    db: Db = DEFAULT_STORE,
    as_json: Json = False,
) -> None:
    """Try a bot, or a whole class, in both seats and on several boards. Say what goes wrong."""
    run.check()
    chosen = game.chosen_game()
    partners = chosen.default_bots[:_PARTNERS]
    teams = find_class(bot, chosen)
    entered = guard.apply(teams.bots if teams else find_each([bot, *partners], chosen), chosen)
    with with_snapshots(entered) as bots:
        plan = Plan(
            game=chosen.name,
            settings=game.settings(),
            rules=Rules(seed=choose_seed(seed, chosen.name)),
            start_ms=game.start_ms(),
            bots=find_each(partners, chosen) if teams else bots,
        )
        if teams:
            passed = _check_class(bot, plan, Found(bots, teams.skipped), run, db, as_json)
        else:
            passed = _check_bot(plan, run, db, as_json)
    if not passed:
        raise typer.Exit(CHECK_FAILED)


def _check_bot(plan: Plan, run: QueueOptions, db: StoreLocation, as_json: bool) -> bool:
    games = plan_check(plan)
    asyncio.run(_with_progress("Checking", run_check, games, plan.bots, run))
    failed = list(filter(failures_in, games))
    if failed:
        _keep_for_replay(failed, db)
    if as_json:
        print_json(check_view.bot_json(plan.names[0], plan, games, db))
    else:
        check_view.print_bot(plan, games, db)
    return not failed


def _check_class(
    what: str, plan: Plan, teams: Found, run: QueueOptions, db: StoreLocation, as_json: bool
) -> bool:
    checks = plan_checks(plan, teams.bots)
    asyncio.run(_with_progress("Checking teams", run_checks, checks, teams.bots, run))
    if failed := [each for check in checks for each in check.failed]:
        _keep_for_replay(failed, db)
    report = check_view.class_json(plan, checks, teams.skipped, db)
    if as_json:
        print_json(report)
    else:
        check_view.print_class(report, what)
    return bool(report["passed"])


async def _with_progress(
    title: str,
    play: Callable[[JobQueue, Sequence[Item], Callable[[], None]], Awaitable[None]],
    items: Sequence[Item],
    bots: Sequence[BotSource],
    run: QueueOptions,
) -> None:
    with progress_bar() as progress:
        task = progress.add_task(title, total=len(items))
        async with open_queue([bot.sandbox for bot in bots], run.concurrency, run.cluster) as queue:
            await play(queue, items, partial(progress.advance, task))


def _keep_for_replay(games: list[CheckGame], db: StoreLocation) -> None:
    records = [game.record for game in games if game.record]
    with Store(db, create=True) as store:
        for record, game_id in zip(records, store.games.reserve_ids(len(records)), strict=True):
            record.id = game_id
        store.games.add(records)
