"""`arena check`."""

import asyncio
from pathlib import Path
from typing import Any

import typer

from arena.authoring import findings
from arena.authoring.findings import Failure, failures_in
from arena.authoring.trials import Trial, plan_trials, run_trials
from arena.cli.options import BotArgument, Db, GameOptions, Json, SandboxOptions, Seed, with_groups
from arena.cli.terminal import (
    DEFAULT_STORE,
    block,
    command_line,
    line,
    out,
    print_json,
    progress_bar,
)
from arena.runner.packages.discovery import find_each
from arena.storage.store import Store
from arena.text import count
from arena.tournament.executors import default_concurrency
from arena.tournament.plan import Plan, choose_seed
from arena.tournament.stages import Rules

CHECK_FAILED = 1
_PARTNERS = 3


@with_groups
def command(
    bot: BotArgument,
    *,
    seed: Seed = None,
    game: GameOptions,
    guard: SandboxOptions,
    db: Db = DEFAULT_STORE,
    as_json: Json = False,
) -> None:
    """Try a bot in both seats and on several boards, and say what goes wrong."""
    chosen = game.chosen_game()
    plan = Plan(
        game=chosen.name,
        settings=game.settings(),
        rules=Rules(seed=choose_seed(seed, chosen.name)),
        start_ms=game.start_ms(),
        bots=guard.apply(find_each([bot, *chosen.default_bots[:_PARTNERS]], chosen)),
    )
    trials = plan_trials(plan)
    lanes = 1 if plan.bots[0].kind == "leuven" else default_concurrency()
    with progress_bar() as progress:
        task = progress.add_task("Checking", total=len(trials))
        asyncio.run(run_trials(trials, lanes, lambda: progress.advance(task)))
    failed = [trial for trial in trials if failures_in(trial)]
    if failed:
        _keep_for_replay(failed, db)
    if as_json:
        print_json(_as_json(plan, trials, db))
    else:
        _print(plan, trials, db)
    if failed:
        raise typer.Exit(CHECK_FAILED)


def _keep_for_replay(trials: list[Trial], db: Path) -> None:
    records = [trial.record for trial in trials if trial.record]
    with Store(db, create=True) as store:
        for record, game_id in zip(records, store.games.reserve_ids(len(records)), strict=True):
            record.id = game_id
        store.games.add(records)


def _replay(trial: Trial, failure: Failure, db: Path) -> str:
    assert trial.record is not None
    return command_line("replay", trial.record.id, "--at", failure.at, db=db)


def _as_json(plan: Plan, trials: list[Trial], db: Path) -> dict[str, Any]:
    failures = [
        {
            **vars(failure),
            "situation": trial.situation,
            "game": trial.record and trial.record.id,
            "replay": _replay(trial, failure, db),
        }
        for trial in trials
        for failure in failures_in(trial)
    ]
    return {
        "name": plan.names[0],
        "passed": not failures,
        "seed": plan.rules.seed,
        "games": sum(trial.record is not None for trial in trials),
        "failures": failures,
        "hint": findings.common_slip(trials),
        "slowest_ms": max(findings.move_times(trials), default=None),
    }


def _print(plan: Plan, trials: list[Trial], db: Path) -> None:
    name = plan.names[0]
    out.print(line(f"Checking {name}, seed {plan.rules.seed}", "bold"), "", sep="\n")
    played = [trial for trial in trials if trial.record]
    causes: dict[tuple[str, str], tuple[Trial, Failure]] = {}
    for trial in played:
        failures = failures_in(trial)
        verdict = "".join(f": {failure.headline.lower()}" for failure in failures[-1:])
        mark, style = ("FAILED", "red") if failures else ("ok    ", "green")
        out.print(line(f"  {mark}", style), line(f"{trial.situation}{verdict}"))
        for failure in failures:
            causes.setdefault(failure.likeness, (trial, failure))
    for trial, failure in causes.values():
        _print_failure(trial, failure, db)
    out.line()
    if slip := findings.common_slip(trials):
        out.print(line(f"Hint: {slip}", "yellow"))
    if times := findings.move_times(trials):
        out.print(line(findings.on_timing(times, plan.settings["move_ms"])))
    if trials[0].is_load_failure:
        out.print(line(f"{name} does not load, so it cannot play.", "bold red"))
    elif causes:
        failed = sum(bool(failures_in(trial)) for trial in played)
        out.print(line(f"{name} failed {failed} of {count(len(played), 'game')}.", "bold red"))
    else:
        out.print(line(f"{name} passed all {count(len(played), 'game')}.", "bold green"))


def _print_failure(trial: Trial, failure: Failure, db: Path) -> None:
    out.line()
    out.print(line(f"{failure.headline} ({trial.situation}):", "bold red"))
    out.print(block(failure.detail, indent=2), soft_wrap=True)
    if failure.advice:
        out.print(line(f"  {failure.advice}"))
    out.print(line(f"  See the position: {_replay(trial, failure, db)}", "dim"))
