"""`arena replay`."""

import json
import sys
from pathlib import Path
from typing import Annotated

from arena.analysis import DEFAULT_SECONDS, Analysis, can_analyze
from arena.analysis.of_games import known_analysis
from arena.cli.choosing import LogOrId
from arena.cli.judging import judge_with_bar
from arena.cli.options import Db, Index, Json, check_page_name, flag, option
from arena.cli.terminal import DEFAULT_STORE, err, out, print_json
from arena.cli.views import game_view
from arena.cli.views.viewer import Viewer
from arena.common.errors import ArenaError
from arena.common.files import write_text
from arena.records import narration
from arena.records.privacy import redacted, seats_of
from arena.records.record import GameRecord, state_at
from arena.tournament.chosen_games import Games, open_games


def command(
    which: LogOrId = None,
    index: Index = None,
    at: Annotated[int | None, option("N", "The position after N moves.")] = None,
    gamestate: Annotated[
        bool, flag("--gamestate", "With --at: print what the mover saw, as JSON.")
    ] = False,
    autoplay: Annotated[bool, flag("--autoplay", "Start playing at once.")] = False,
    listing: Annotated[bool, flag("--list", "List the games to choose from.")] = False,
    analyze: Annotated[
        bool, flag("--analyze", "First judge the moves, as arena analyze does.")
    ] = False,
    html: Annotated[
        Path | None, option("FILE", "Write the game as one web page that needs no server.")
    ] = None,
    output_of: Annotated[
        list[str] | None,
        option(
            "NAME", "With --html: include this bot's prints and tracebacks. Repeat it for both."
        ),
    ] = None,
    db: Db = DEFAULT_STORE,
    as_json: Json = False,
) -> None:
    """Step through a game from a match log or the store."""
    if gamestate and at is None:
        raise ArenaError("--gamestate needs a position. Add --at N for the one after N moves.")
    check_page_name(html)
    if output_of and not html:
        raise ArenaError("--output-of is for a web page. Add --html FILE.")
    with open_games(which, db, check_all=index is None) as games:
        position = games.position(index)
        record = games.load(position)
        analysis = known_analysis(games, record)
        if analyze or (html and not analysis and can_analyze(record)):
            analysis = judge_with_bar(games, record, DEFAULT_SECONDS)
        if html:
            _write_page(html, record, analysis, at, output_of or [])
        elif listing:
            _list(games, as_json)
        elif gamestate and at is not None:
            print(json.dumps(record.gamestate(at)))
        elif as_json:
            print_json(_as_json(record, at))
        elif sys.stdin.isatty() and sys.stdout.isatty() and not out.is_dumb_terminal:
            state_at(record, at or 0)
            Viewer(games, position, at or 0, autoplay, analysis).run()
        else:
            _print(games, position, record, at, analysis)


def _write_page(
    path: Path, record: GameRecord, analysis: Analysis | None, at: int | None, owners: list[str]
) -> None:
    from arena.reports.replay import replay_page  # no other replay needs the templates

    state_at(record, at or 0)
    shown = redacted(record, seats_of(record, owners))
    write_text(path, replay_page(shown, analysis, at))
    err.say(f"Wrote game {record.id} to {path}. Open it in a browser.")
    if not owners and shown != record:
        said = "It leaves out the bots' prints, reports and failures. See --output-of NAME."
        err.say(said, "dim")


def _list(games: Games, as_json: bool) -> None:
    summaries = (
        {"index": index, "title": narration.title(each), "outcome": narration.outcome(each)}
        for index, each in enumerate(games, 1)
    )
    if as_json:
        print_json({"games": list(summaries)})
        return
    for summary in summaries:
        out.say("{index:>4}  {title}. {outcome}".format_map(summary), soft_wrap=True)


def _as_json(record: GameRecord, at: int | None) -> object:
    if at is None:
        return json.loads(record.to_json())
    state = state_at(record, at, reveal=True)
    return {"id": record.id, "at": at, "mover": state.mover, "scores": state.scores, **state.view()}


def _print(
    games: Games, position: int, record: GameRecord, at: int | None, analysis: Analysis | None
) -> None:
    texts = list(
        game_view.story(record, analysis)
        if at is None
        else game_view.position(record, at, analysis)
    )
    out.say(narration.title(record), "bold")
    if games.size > 1:
        choice = "--list shows the others, and --index N picks one"
        out.say(f"Number {position + 1} of {games.size} in {games.name}; {choice}.", "dim")
    out.print("", *texts, sep="\n")
