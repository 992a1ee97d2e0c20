"""`arena resume`."""

from typing import Annotated

import typer

from arena.cli import playing
from arena.cli.choosing import TournamentId, tournament_number
from arena.cli.options import Json, RunOptions, with_groups
from arena.common.errors import ArenaError
from arena.packages.finding.relocate import unpacked_again
from arena.packages.submissions import absolute
from arena.packages.versions import changed_bots, with_version
from arena.records.log_writer import LogWriter
from arena.storage.store import Store
from arena.tournament.stored import StoredTournament


@with_groups
def command(
    tournament: TournamentId = None,
    *,
    allow_changes: Annotated[
        bool, typer.Option("--allow-changes", help="Go on even if a bot's source has changed.")
    ] = False,
    run: RunOptions,
    as_json: Json = False,
) -> None:
    """Play the games that an interrupted tournament or match is missing."""
    run.check()
    with Store(run.store_path) as store:
        stored = StoredTournament(store, tournament_number(tournament))
        if not (kind := stored.plan.kind).is_resumable:
            how = f" Run the same `arena {kind.resumed_by}` again." if kind.resumed_by else ""
            raise ArenaError(f"t{stored.id} is a {kind.name}, which cannot be resumed here.{how}")
        with stored.claimed():
            if not stored.is_finished:
                _accept_changes(stored, allow_changes)
            if run.log:
                LogWriter(run.log)
                stored.replace_plan(stored.plan.model_copy(update={"log": str(absolute(run.log))}))
        playing.play(stored, run, as_json)


def _accept_changes(stored: StoredTournament, allowed: bool) -> None:
    bots, gone = unpacked_again(stored.plan.bots)
    changed = list(dict.fromkeys([*changed_bots(bots), *gone]))
    if changed and not allowed:
        raise ArenaError(
            f"The source of {', '.join(changed)} has changed or gone since t{stored.id} began. "
            "Put it back, or go on with --allow-changes."
        )
    if changed:
        bots = list(map(with_version, bots))
    if bots != stored.plan.bots:
        stored.replace_plan(stored.plan.model_copy(update={"bots": bots}))
