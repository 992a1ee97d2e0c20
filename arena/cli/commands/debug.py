"""`arena debug`."""

import bdb
import pdb
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from arena.analysis import Analysis
from arena.analysis.of_games import known_analysis
from arena.analysis.own_mistakes import judged_again, turn_to_debug
from arena.authoring.debugging import moments
from arena.authoring.debugging.moments import Moment
from arena.authoring.debugging.rerun import Rerun, play_again
from arena.authoring.debugging.tools import Profiler, step_into
from arena.authoring.in_process import adapter_of
from arena.authoring.puzzles.puzzle import GAME, Puzzle
from arena.authoring.puzzles.sets import read_puzzles
from arena.authoring.puzzles.taking import puzzle_record
from arena.cli.choosing import command_for
from arena.cli.judging import judge_with_bar
from arena.cli.options import BotArgument, Db, Index, PlayerName, PuzzleSet, argument, flag, option
from arena.cli.terminal import DEFAULT_STORE
from arena.cli.views.debug_view import DebugView
from arena.common.errors import ArenaError, LogError
from arena.common.text import count, quote
from arena.common.units import parse_ms
from arena.games import find_game
from arena.packages.discovery import find_each
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.runner.adapters.python import PythonAdapter
from arena.tournament.chosen_games import Games, open_games
from arena.tournament.stored_versions import StoredVersions

_LATEST_GAMES = 500


class _Case(NamedTuple):
    """What is to be debugged."""

    bot: BotSource
    record: GameRecord
    moment: Moment
    analysis: Analysis | None = None
    puzzle: Puzzle | None = None
    again: str | None = None
    """The command that comes straight back to it, if this one had to look for it."""


def command(
    bot: BotArgument,
    which: Annotated[
        str | None,
        argument(
            "LOG | ID",
            "A match log, a game like 17, or a tournament like t3. "
            "Default: the latest game that went badly for the bot.",
        ),
    ] = None,
    at: Annotated[
        int | None, option("N", "Its turn after N moves. Default: its failure or losing move.")
    ] = None,
    index: Index = None,
    name: PlayerName = None,
    puzzle: Annotated[int | None, option("N", "Debug this puzzle instead of a game.")] = None,
    puzzle_set: PuzzleSet = None,
    use_pdb: Annotated[
        bool, flag("--pdb", "Stop in pdb: at a crash, or else at the call's first line.")
    ] = False,
    profile: Annotated[bool, flag("--profile", "Show where the call spends its time.")] = False,
    move_time: Annotated[
        str | None, option("T", "The time that the bot is told it has. Default: the game's.")
    ] = None,
    install: Annotated[
        bool, flag("--install", "Download what its requirements.txt lists.")
    ] = False,
    no_sandbox: Annotated[
        bool, flag("--no-sandbox", "Run even a bot from an archive with your rights.")
    ] = False,
    db: Db = DEFAULT_STORE,
) -> None:
    """Put a bot back at its crash or losing move, in this process, where a debugger works."""
    if use_pdb and profile:
        raise ArenaError("--profile would time the waiting in --pdb. Give only one.")
    move_ms = None if move_time is None else parse_ms(move_time, "--move-time")
    if puzzle is not None:
        if (which, at, index, name) != (None,) * 4:
            raise ArenaError(
                "--puzzle is the position, so leave out the game, --at, --index and --as."
            )
        case = _from_puzzle(bot, puzzle, puzzle_set, StoredVersions(db))
    elif puzzle_set:
        raise ArenaError("--set holds puzzles. Say which with --puzzle N.")
    elif which is None and index is not None:
        raise ArenaError("--index picks a game of a log or tournament. Name one.")
    else:
        with open_games(which, db, latest=_LATEST_GAMES) as games:
            case = _from_game(bot, games, index, at, name, StoredVersions(db))
    if case.bot.provenance.is_untrusted and not no_sandbox:
        raise ArenaError(
            f"{bot} came in an archive, and debugging cannot be done in the sandbox. "
            "Add --no-sandbox to run its code with all your rights."
        )
    if (use_pdb or profile) and not case.bot.entry:
        raise ArenaError("--pdb and --profile are for Python bots. Leave them out to see its move.")
    _debug(case._replace(bot=replace(case.bot, install=install)), use_pdb, profile, move_ms)


def _from_puzzle(typed: str, number: int, file: Path | None, versions: StoredVersions) -> _Case:
    puzzles, [bot] = read_puzzles(file), find_each([typed], GAME, versions=versions)
    if not 1 <= number <= len(puzzles):
        raise ArenaError(f"The set has {count(len(puzzles), 'puzzle')}, so there is no {number}.")
    puzzle = puzzles[number - 1]
    moment = Moment(puzzle.state.mover or 0, puzzle.at)
    return _Case(bot, puzzle_record(bot, puzzle), moment, puzzle=puzzle)


def _from_game(
    typed: str,
    games: Games,
    index: int | None,
    at: int | None,
    name: str | None,
    versions: StoredVersions,
) -> _Case:
    position = games.position(index)
    [bot] = find_each([typed], find_game(games.load(position).game), versions=versions)
    if index is None and games.size > 1:
        position = moments.game_to_debug(bot, games.load, games.size, name)
    record = games.load(position)
    [bot] = find_each([typed], find_game(record.game), versions=versions)
    seats = moments.seats_of(bot, record, name)
    if name is not None and not seats:
        players = " and ".join(player.name for player in record.players)
        raise ArenaError(f"Game {record.id} was between {players}, not {quote(name)}.")
    seats = seats or [0, 1]
    if at is not None:
        return _Case(bot, record, moments.turn_at(record, seats, at), known_analysis(games, record))
    if moment := moments.failure(record, seats):
        return _Case(bot, record, moment)
    moment, analysis = turn_to_debug(record, seats, partial(judge_with_bar, games, record))
    options = ("--at", moment.at, *(("--as", name) if name else ()))
    again = command_for(games, ["debug", typed], position, *options)
    return _Case(bot, record, moment, analysis, again=again)


def _debug(case: _Case, use_pdb: bool, profile: bool, move_ms: int | None) -> None:
    record, moment, rerun, profiler = case.record, case.moment, Rerun(), Profiler()
    view = DebugView(case.bot, record, moment, rerun)
    view.introduce(case.puzzle)

    def arrive() -> None:
        view.arrive()
        if isinstance(adapter, PythonAdapter) and profile:
            adapter.call = profiler.call
        elif isinstance(adapter, PythonAdapter) and use_pdb and not moment.is_crash_in(record):
            adapter.call = step_into

    with ExitStack() as stack:
        adapter = adapter_of(case.bot, stack)
        try:
            play_again(record, moment, adapter, rerun, arrive, move_ms)
        except bdb.BdbQuit:
            return
        except LogError:
            raise
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            if case.bot.is_model:  # its endpoint's failure is no crash
                raise
            view.failed(error, adapter.file, hint=not use_pdb)
            view.costs(profiler.costs())
            if use_pdb:
                pdb.post_mortem(error.__traceback__)
            elif isinstance(error, KeyboardInterrupt):
                raise
            return
    puzzle = judged_again(record, case.analysis, moment.at) if case.analysis else case.puzzle
    view.reported(adapter.report)
    view.answered(puzzle, is_timed=not (use_pdb or profile))
    view.costs(profiler.costs())
    if use_pdb and moment.is_crash_in(record):
        view.missed_crash()
    view.finish(case.again, hint=not (use_pdb or profile))
