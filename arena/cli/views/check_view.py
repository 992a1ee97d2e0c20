"""What `arena check` found, in one bot or in a class, for the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

from arena.authoring.check import BotCheck, CheckGame, Failure, on_timing
from arena.cli.terminal import command_line, line, new_table, out
from arena.common.locations import StoreLocation
from arena.common.text import count
from arena.common.units import format_ms
from arena.packages.discovery import argument_for
from arena.packages.submissions import Skipped
from arena.tournament.notes import on_starvation
from arena.tournament.plan import Plan

_STYLES = {"passed": "green", "failed": "red", "skipped": "yellow"}


def _replay(game: CheckGame, failure: Failure, db: StoreLocation) -> str:
    assert game.record is not None
    return command_line("replay", game.record.id, "--at", failure.at, db=db)


def _debug(game: CheckGame, failure: Failure, db: StoreLocation) -> str:
    assert game.record is not None
    at = ("--at", failure.at) if failure.at < len(game.record.moves) else ()
    return command_line("debug", argument_for(game.job.bots[game.seat]), game.record.id, *at, db=db)


def bot_json(plan: Plan, check: BotCheck, db: StoreLocation) -> dict[str, Any]:
    failures = [
        {
            **vars(failure),
            "situation": game.situation,
            "game": game.record and game.record.id,
            "replay": _replay(game, failure, db),
            "debug": _debug(game, failure, db),
        }
        for game in check.games
        for failure in game.failures
    ]
    return {
        "name": check.name,
        "passed": not failures,
        "seed": plan.rules.seed,
        "games": len(check.played),
        "failures": failures,
        "hint": check.common_slip,
        "slowest_ms": max(check.move_times, default=None),
        "hurried_moves": check.hurried_moves,
        "starved_games": check.starved_games,
    }


def print_bot(plan: Plan, check: BotCheck, db: StoreLocation) -> None:
    name, played = check.name, check.played
    out.print(line(f"Checking {name}, seed {plan.rules.seed}", "bold"), "", sep="\n")
    causes: dict[tuple[str, str], tuple[CheckGame, Failure]] = {}
    for game in played:
        failures = game.failures
        verdict = "".join(f": {failure.headline.lower()}" for failure in failures[-1:])
        mark, style = ("FAILED", "red") if failures else ("ok    ", "green")
        out.print(line(f"  {mark}", style), line(f"{game.situation}{verdict}"))
        for failure in failures:
            causes.setdefault(failure.likeness, (game, failure))
    for game, failure in causes.values():
        _print_failure(game, failure, db)
    out.line()
    if slip := check.common_slip:
        out.say(f"Hint: {slip}", "yellow")
    if times := check.move_times:
        out.say(on_timing(times, plan.settings["move_ms"]))
    if hurried := check.hurried_moves:
        said = f"To save time, it was told an earlier deadline for {count(hurried, 'move')}."
        out.say(f"{said} With --full-time it never is.", "dim")
    _print_starvation(check.starved_games, len(played))
    if check.games[0].is_load_failure:
        out.say(f"{name} does not load, so it cannot play.", "bold red")
    elif causes:
        out.say(f"{name} failed {len(check.failed)} of {count(len(played), 'game')}.", "bold red")
    else:
        out.say(f"{name} passed all {count(len(played), 'game')}.", "bold green")


def _print_starvation(starved: int, games: int) -> None:
    if note := on_starvation(starved, games):
        out.say(note, "yellow")


def _print_failure(game: CheckGame, failure: Failure, db: StoreLocation) -> None:
    out.line()
    out.say(f"{failure.headline} ({game.situation}):", "bold red")
    out.say_block(failure.detail, indent=2)
    if failure.advice:
        out.say(f"  {failure.advice}")
    out.say(f"  See the position: {_replay(game, failure, db)}", "dim")
    out.say(f"  Debug it: {_debug(game, failure, db)}", "dim", soft_wrap=True)


def class_json(
    plan: Plan, checks: Sequence[BotCheck], skipped: Sequence[Skipped], db: StoreLocation
) -> dict[str, Any]:
    teams: list[dict[str, Any]] = [
        bot_json(plan, check, db)
        | {"status": "failed" if check.failed else "passed", "problem": check.problem}
        | {"source": check.bot.origin, "version": check.bot.version}
        for check in checks
    ]
    teams += [
        bot_json(plan, BotCheck(each.name, []), db)
        | {"passed": False, "status": "skipped", "problem": each.reason}
        | {"source": each.path, "version": None}
        for each in skipped
    ]
    teams.sort(key=lambda team: team["name"].casefold())
    return {
        "passed": all(team["passed"] for team in teams),
        "seed": plan.rules.seed,
        "starved_games": sum(team["starved_games"] for team in teams),
        "teams": teams,
    }


def print_class(report: dict[str, Any], what: str) -> None:
    """Print the table of a class's checks, from what `class_json` gives."""
    teams = report["teams"]
    out.print(line(f"Checking {what}, seed {report['seed']}", "bold"), "", sep="\n")
    table = new_table(collapse_padding=True)
    table.add_column("Team", overflow="fold")
    table.add_column("Result", no_wrap=True)
    table.add_column("Games passed", justify="right", max_width=8)
    table.add_column("Slowest move", justify="right", max_width=8)
    table.add_column("Problem", overflow="fold")
    for team in teams:
        passed = team["games"] - len({failure["game"] for failure in team["failures"]})
        slowest = team["slowest_ms"]
        table.add_row(
            line(team["name"]),
            line(team["status"], _STYLES[team["status"]]),
            f"{passed} of {team['games']}" if team["games"] else "",
            "" if slowest is None else format_ms(slowest),
            line(" ".join(filter(None, (team["problem"], team["hint"])))),
        )
    with out.capture() as captured:
        out.print(table)
    # Piped, each row would be padded to the length of the longest problem.
    print("\n".join(row.rstrip() for row in captured.get().splitlines()), end="\n\n")
    for team in teams:
        for failure in team["failures"][:1]:
            out.say(f"See {team['name']} fail: {failure['replay']}", "dim")
    _print_starvation(report["starved_games"], sum(team["games"] for team in teams))
    counts = {status: sum(team["status"] == status for team in teams) for status in _STYLES}
    summary = ", ".join(f"{number} {status}" for status, number in counts.items() if number)
    out.say(f"{summary}.", "bold green" if report["passed"] else "bold red")
