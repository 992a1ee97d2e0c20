"""A tournament's results, for the terminal and as JSON."""

from typing import Any

from rich.text import Text

from arena.analysis.model_usage import ModelUsage, usage_of_run
from arena.cli.terminal import Output, command_line, line, out, print_json, progress_bar
from arena.cli.views import tables
from arena.common.seeds import is_secret
from arena.common.text import count
from arena.packages.discovery import PLACEHOLDER
from arena.packages.naming import namesakes
from arena.packages.submissions import Skipped
from arena.tournament.plan import Plan
from arena.tournament.standings import Standings
from arena.tournament.stored import StoredTournament

_CROSSTABLE_BOTS = range(3, 11)


def heading(stored: StoredTournament) -> Text:
    return line(stored.heading, "bold")


def results_json(stored: StoredTournament, standings: Standings) -> dict[str, Any]:
    plan = stored.plan
    return {
        "id": f"t{stored.id}",
        "finished": stored.is_finished,
        "game": plan.game,
        "settings": plan.settings,
        "boards": plan.all_boards,
        "seed": None if is_secret(plan.rules.seed) else plan.rules.seed,
        "clocks": plan.clocks,
        **standings.as_json(),
        "bots": [
            {"name": bot.name, "version": bot.version, "source": bot.origin} for bot in plan.bots
        ],
        "models": [usage.model_dump() for usage in _usage(stored)],
        "forfeits": [kind._asdict() for kind in stored.forfeits()],
        "skipped": [skipped_json(skipped) for skipped in plan.skipped],
    }


def print_results(
    stored: StoredTournament, as_json: bool, *, with_heading: bool = True, crosstable: bool = False
) -> None:
    standings = stored.standings()
    if as_json:
        print_json(results_json(stored, standings))
        return
    if with_heading:
        out.print(heading(stored))
        print_entries(stored.plan, out)
    out.line()
    out.print(tables.standings_table(standings))
    if standings.format == "knockout" and not crosstable:
        out.print("", *tables.bracket(standings), sep="\n")
    elif standings.games and (crosstable or len(standings.rows) in _CROSSTABLE_BOTS):
        out.line()
        out.print(tables.crosstable(standings), crop=False)
    out.line()
    if tables.has_ties(standings):
        out.say(standings.tiebreaks)
    for note in standings.notes:
        out.say(note)
    print_usage(stored)
    print_forfeits(stored)
    _print_next_steps(stored, standings)


def print_entries(plan: Plan, console: Output) -> None:
    for skipped in plan.skipped:
        console.say(skipped.sentence, "yellow")
    for bot in namesakes(plan.bots):
        console.say(f"{bot.name} is {bot.origin}", "yellow", soft_wrap=True)


def skipped_json(skipped: Skipped) -> dict[str, str]:
    return {"name": skipped.name, "path": skipped.path, "reason": skipped.reason}


def print_usage(stored: StoredTournament) -> None:
    for usage in _usage(stored):
        out.line()
        out.say(usage.sentence)


def _usage(stored: StoredTournament) -> list[ModelUsage]:
    if not stored.plan.models:
        return []
    with progress_bar(counts=False) as bar:
        bar.add_task("Judging the models' moves", total=None)
        return usage_of_run(stored)


def print_forfeits(stored: StoredTournament) -> None:
    for kind in stored.forfeits():
        out.line()
        out.say(kind.named_sentence, "red")
        if traceback := kind.detail.partition("\n")[2]:
            out.say_block(traceback, indent=2)
        replay = command_line("replay", kind.first_game, db=stored.store.location)
        out.say(f"  See it: {replay}", "dim")
        if (bot := stored.plan.argument_for(kind.name)) != PLACEHOLDER:
            debug = command_line("debug", bot, kind.first_game, db=stored.store.location)
            out.say(f"  Debug it: {debug}", "dim", soft_wrap=True)


def _print_next_steps(stored: StoredTournament, standings: Standings) -> None:
    db, games = stored.store.location, count(standings.games, "game")
    out.line()
    if standings.stopped:
        out.say(f"Stopped: {games} played, and no winner.", "yellow")
    elif stored.is_finished:
        replay = command_line("replay", f"t{stored.id}", db=db)
        out.say(f"{games}. Watch them: {replay}", "dim")
    elif not stored.plan.kind.is_resumable:
        out.say(f"Not finished: {games} so far.", "yellow")
    else:
        resume = command_line("resume", f"t{stored.id}", db=db)
        out.say(f"Not finished: {games} so far. Play the rest: {resume}", "yellow")
