"""`arena analyze`."""

from typing import Annotated, Any

from arena.analysis import DEFAULT_SECONDS
from arena.analysis.judgement import sum_up
from arena.analysis.model_usage import UsageTally
from arena.analysis.of_games import is_summed_up, usual_seconds
from arena.cli.choosing import LogOrId, command_for
from arena.cli.judging import each_with_bar, judge_with_bar
from arena.cli.options import Db, Index, Json, flag, option
from arena.cli.terminal import DEFAULT_STORE, line, out, print_json
from arena.cli.views import analysis_view
from arena.cli.views.analysis_view import chance_graph
from arena.common.text import count
from arena.common.units import parse_ms
from arena.packages.discovery import PLACEHOLDER
from arena.records import narration
from arena.records.record import GameRecord
from arena.tournament.chosen_games import Games, open_games
from arena.tournament.stored import StoredTournament


def command(
    which: LogOrId = None,
    index: Index = None,
    budget: Annotated[
        str | None,
        option(
            "T",
            "How long to search, in all. Default: 10s, or 250ms a game if that is more.",
            name="--time",
        ),
    ] = None,
    summary: Annotated[
        bool,
        flag("--summary", "Sum up each bot's mistakes in a log, as for a tournament."),
    ] = False,
    db: Db = DEFAULT_STORE,
    as_json: Json = False,
) -> None:
    """Judge each move against perfect play, and name the one that lost the game."""
    seconds = None if budget is None else parse_ms(budget, "--time") / 1000
    with open_games(which, db) as games:
        if is_summed_up(games, index, summary):
            _sum_up(games, seconds or usual_seconds(games), as_json)
        else:
            _one_game(games, games.position(index), seconds or DEFAULT_SECONDS, as_json)


def _one_game(games: Games, position: int, seconds: float, as_json: bool) -> None:
    record = games.load(position)
    analysis = judge_with_bar(games, record, seconds)
    if as_json:
        print_json(analysis.model_dump(mode="json"))
        return
    out.say(narration.title(record), "bold")
    if games.size > 1:
        choice = "--index N picks another, and --summary sums them up"
        out.say(f"Number {position + 1} of {games.size} in {games.name}; {choice}.", "dim")
    out.print(*analysis_view.coverage(analysis), sep="\n")
    if analysis.moves:
        out.print("", analysis_view.moves_table(analysis))
        out.print("", *chance_graph(analysis, out.width), sep="\n")
    out.print("", line(narration.outcome(record)), line(analysis.verdict, "bold"), sep="\n")
    (tally := UsageTally()).add(record, analysis)
    for usage in tally.bots:
        out.say(usage.sentence)
    if analysis.losing_move:
        at, seat = analysis.losing_move, analysis.moves[analysis.losing_move - 1].seat
        replay = command_for(
            games, ["replay"], position, "--at", at, *(() if games.store else ["--analyze"])
        )
        bot = _argument_for(games, record, seat)
        debug = command_for(games, ["debug", bot], position, "--at", at - 1)
        out.say(f"See it: {replay}", "dim", soft_wrap=True)
        out.say(f"Debug it: {debug}", "dim", soft_wrap=True)


def _argument_for(games: Games, record: GameRecord, seat: int) -> str:
    """A seat's bot as a command takes it. Only a stored tournament knows where that came from."""
    if not games.store or record.tournament is None:
        return PLACEHOLDER
    return StoredTournament(games.store, record.tournament).plan.argument_for(
        record.players[seat].name
    )


def _sum_up(games: Games, seconds: float, as_json: bool) -> None:
    verdicts: list[dict[str, Any]] = []
    tally = UsageTally()
    bots = sum_up(tally.passing(games, each_with_bar(games, seconds)), verdicts)
    if as_json:
        summed = [bot.model_dump(mode="json") for bot in bots]
        models = [usage.model_dump() for usage in tally.bots]
        print_json({"bots": summed, "games": verdicts, "models": models})
        return
    out.print(line(f"Mistakes in {count(games.size, 'game')}", "bold"), "", sep="\n")
    out.print(analysis_view.summary_table(bots))
    out.print("", analysis_view.summary_legend(bots), sep="\n")
    for usage in tally.bots:
        out.print("", line(usage.sentence), sep="\n")
