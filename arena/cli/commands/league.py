"""`arena league`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from arena.authoring.league.league import League, LeagueOptions
from arena.authoring.league.restoring import restore
from arena.cli.options import Json, Without, argument, option, with_groups
from arena.cli.terminal import err, progress_bar
from arena.cli.views import league_view, report
from arena.common.errors import ArenaError
from arena.records.log_writer import LogWriter
from arena.storage.store import Store


@with_groups
def command(
    bots: Annotated[
        list[str], argument("BOT", "Your bots, each with all its versions; and any house bots.")
    ],
    *,
    label: Annotated[
        str | None,
        option(
            "VERSION", "Only put back the files of this hash, or of previous.", name="--restore"
        ),
    ] = None,
    into: Annotated[
        Path | None, option("FOLDER", "With --restore: write them into this new folder.")
    ] = None,
    options: Annotated[LeagueOptions, Without("move-time-of")],
    as_json: Json = False,
) -> None:
    """Rate all versions of your bots, and play where their order is least sure."""
    if label is not None:
        _restore(bots, label, into, options, as_json)
    elif into:
        raise ArenaError("--into goes with --restore. Say which version to write there.")
    else:
        _play(bots, options, as_json)


def _play(bots: list[str], options: LeagueOptions, as_json: bool) -> None:
    plan = options.plan(bots)
    if options.log:
        LogWriter(options.log)  # a bad log is found before a round takes up an id
    with Store(options.store_path, create=True) as store:
        league = League(store, plan, options)
        err.print(league_view.heading(league))
        report.print_entries(plan, err)
        if league.due():
            with progress_bar(counts=False) as progress:
                display = league_view.LeagueDisplay(progress, bool(options.show_output), league)
                try:
                    every = [member.bot for member in league.members.values()]
                    options.on_queue(every, partial(league.run, display))
                except KeyboardInterrupt:
                    display.say_stopped()
                    raise
    league_view.print_league(league, options.store_path, as_json)


def _restore(
    bots: list[str], label: str, into: Path | None, options: LeagueOptions, as_json: bool
) -> None:
    if len(bots) > 1:
        raise ArenaError("--restore puts back the files of one bot. Name only that.")
    if unused := options.model_fields_set - {"db", "game"}:
        name = min(unused).removeprefix("own-").replace("_", "-")
        raise ArenaError(f"--restore plays no games, so leave out --{name}.")
    # The table's `mybot@52e88b31` will do as well as the hash alone.
    label = label.rpartition("@")[2]
    restored = restore(bots[0], label, options.chosen_game(), options.store_path, into)
    league_view.print_restored(restored, options.store_path, as_json)
