"""`arena puzzles`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from arena.analysis.model_usage import UsageTally
from arena.analysis.of_games import usual_seconds
from arena.analysis.own_mistakes import Mistake, mistakes_of, puzzles_of
from arena.authoring.debugging.moments import not_among, seats_of
from arena.authoring.puzzles.puzzle import DEPTHS, GAME, THEMES, Puzzle
from arena.authoring.puzzles.report import PuzzleReport
from arena.authoring.puzzles.sets import chosen, read_puzzles, write_puzzles
from arena.authoring.puzzles.taking import put_puzzles, puzzle_plan, spending_on
from arena.cli.choosing import command_for
from arena.cli.judging import each_with_bar
from arena.cli.options import (
    BotArgument,
    GameOptions,
    Json,
    PlayerName,
    PuzzleSet,
    RunOptions,
    SandboxOptions,
    TokenLimit,
    Without,
    flag,
    option,
    with_groups,
)
from arena.cli.playing import print_output
from arena.cli.terminal import command_line, err, out, print_json, progress_bar
from arena.cli.views import puzzles_view
from arena.common.errors import ArenaError
from arena.common.text import count
from arena.common.units import parse_ms, parse_share
from arena.packages.discovery import find_each
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.runner.sandbox import with_snapshots
from arena.tournament.chosen_games import Games, open_games
from arena.tournament.options import parse_token_limit
from arena.tournament.plan import Plan

CHECK_FAILED = 1


@with_groups
def command(
    bot: BotArgument,
    *,
    theme: Annotated[list[str] | None, option("NAME", f"Only these: {', '.join(THEMES)}.")] = None,
    depth: Annotated[list[str] | None, option("NAME", f"Only these: {', '.join(DEPTHS)}.")] = None,
    puzzle_set: PuzzleSet = None,
    source: Annotated[
        str | None,
        option("LOG | ID", "Make puzzles of its mistakes in these games.", name="--from"),
    ] = None,
    name: PlayerName = None,
    budget: Annotated[
        str | None, option("T", "How long to look for those mistakes.", name="--time")
    ] = None,
    output: Annotated[
        Path | None, option("FILE", "Keep those puzzles in a new .jsonl file.")
    ] = None,
    at_least: Annotated[
        str | None, option("SHARE", "Exit with 1 if it solves less than this, like 80%.")
    ] = None,
    boards: Annotated[bool, flag("--boards", "Draw every miss, not one of each theme.")] = False,
    move_time: Annotated[
        str | None, option("T", "Time for a move. Default: 1s; a model's is 10m.")
    ] = None,
    start_time: Annotated[
        str | None, option("T", "Time for loading the bot. Default: 30s.")
    ] = None,
    token_limit: TokenLimit = None,
    run: Annotated[RunOptions, Without("log")],
    guard: SandboxOptions,
    as_json: Json = False,
) -> None:
    """Score a bot on solved positions of Dots and Boxes, and show what it missed."""
    run.check()
    needed = 0 if at_least is None else parse_share(at_least, "--at-least")
    times = GameOptions(move_time=move_time, start_time=start_time)
    clock, start_ms = {"move_ms": times.settings()["move_ms"]}, times.start_ms()
    [found] = guard.apply(find_each([bot], GAME, versions=run.versions), GAME)
    chosen([], theme or [], depth or [])  # a slip in either is found before any search
    if source is None:
        unused_db = None if found.recalled or found.is_model else run.db
        if (name, budget, output, unused_db) != (None,) * 4:
            raise ArenaError(
                "--as, --time and --output go with --from, and --db with that or BOT@VERSION."
            )
        own_set = ("--set", puzzle_set) if puzzle_set else ()
        puzzles = read_puzzles(puzzle_set)
        debug = {
            p.number: command_line("debug", bot, "--puzzle", p.number, *own_set, db=run.store_path)
            for p in puzzles
        }
    else:
        if puzzle_set:
            raise ArenaError("--set and --from both say which puzzles to take. Give only one.")
        if output and output.exists():
            raise ArenaError(f"{output} exists already, and is left alone. Choose another name.")
        seconds = None if budget is None else parse_ms(budget, "--time") / 1000
        with open_games(source, run.store_path) as games:
            puzzles, debug = _own_puzzles(bot, found, games, name, seconds)
    report, tally = PuzzleReport(found.name, []), UsageTally()
    if puzzles := chosen(puzzles, theme or [], depth or []):
        if output:
            write_puzzles(output, puzzles)
            err.say(f"Wrote {count(len(puzzles), 'puzzle')} to {output}; --set reads them.")
        with with_snapshots([found]) as [found]:
            plan = puzzle_plan(found, puzzles, clock, start_ms)
            plan.clocks = times.model_clocks([found])
            plan.token_limit = parse_token_limit(token_limit)
            report = _take(plan, puzzles, run, tally)
    if as_json:
        models = [usage.model_dump() for usage in tally.bots]
        print_json(puzzles_view.report_json(report, debug) | {"models": models})
    else:
        puzzles_view.print_report(report, debug, boards, needed)
        for usage in tally.bots:
            out.say(usage.sentence)
    if report.score < needed:
        raise typer.Exit(CHECK_FAILED)


def _own_puzzles(
    typed: str, bot: BotSource, games: Games, name: str | None, seconds: float | None
) -> tuple[list[Puzzle], dict[int, str]]:
    """The puzzles, and by its number the command that debugs each in its own game."""
    positions = [at for at, record in enumerate(games) if seats_of(bot, record, name)]
    if not positions:
        raise not_among(name or bot.name, {each.name for game in games for each in game.players})
    own = Games(games.name, len(positions), lambda at: games.load(positions[at]), games.store)
    seconds = seconds or usual_seconds(own)
    mistakes: list[Mistake] = []
    for analysis, at in zip(each_with_bar(own, seconds), positions, strict=True):
        record = games.load(at)
        mistakes += mistakes_of(record, analysis, seats_of(bot, record, name), at)
    made = puzzles_of(mistakes, seconds)
    found = f"{count(len(mistakes), 'mistake')} in {count(own.size, 'game')}"
    err.say(f"Found {found}, and made {count(len(made), 'puzzle')} of the worst.")
    seat = ("--as", name) if name else ()
    debug = {
        puzzle.number: command_for(games, ["debug", typed], mistake.game, "--at", puzzle.at, *seat)
        for puzzle, mistake in made
    }
    return [puzzle for puzzle, _ in made], debug


def _take(plan: Plan, puzzles: list[Puzzle], run: RunOptions, tally: UsageTally) -> PuzzleReport:
    with spending_on(plan, run.store_path) as spending, progress_bar() as progress:
        task = progress.add_task("Puzzles", total=len(puzzles))

        def on_answers(records: Sequence[GameRecord]) -> None:
            progress.advance(task, len(records))
            for record in records:
                tally.add(record)
            if run.show_output:
                print_output(records, "Puzzle")

        work = partial(put_puzzles, plan, puzzles, on_answers, spending=spending)
        return run.on_queue(plan.bots[:1], work)
