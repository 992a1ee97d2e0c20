"""`arena resume`."""

from contextlib import ExitStack
from dataclasses import replace
from typing import Annotated

from arena.cli import playing
from arena.cli.choosing import TournamentId, tournament_number
from arena.cli.options import Json, RunOptions, TokenLimit, flag, with_groups
from arena.cli.terminal import err, warn
from arena.common.errors import ArenaError
from arena.packages.discovery import found_again
from arena.packages.source import BotSource
from arena.packages.submissions import absolute
from arena.packages.versions import with_version
from arena.records.log_writer import LogWriter
from arena.runner.sandbox import with_snapshots
from arena.storage.store import Store
from arena.tournament.options import parse_token_limit
from arena.tournament.stored import StoredTournament


@with_groups
def command(
    tournament: TournamentId = None,
    *,
    allow_changes: Annotated[
        bool, flag("--allow-changes", "Play the rest with the bots as they are now.")
    ] = False,
    token_limit: TokenLimit = None,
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
        with ExitStack() as stack:
            with stored.claimed():
                changes: dict[str, object] = {}
                if run.log:
                    LogWriter(run.log)
                    changes["log"] = str(absolute(run.log))
                if token_limit is not None:
                    changes["token_limit"] = parse_token_limit(token_limit)
                if not stored.is_finished:
                    stored.plan.model_copy(update=changes).check_models()
                    bots = _bots_to_play(stored, allow_changes)
                    changes["bots"] = stack.enter_context(with_snapshots(bots, store.snapshots))
                if changes:
                    stored.replace_plan(stored.plan.model_copy(update=changes))
            playing.play(stored, run, as_json)


def _bots_to_play(stored: StoredTournament, allow_changes: bool) -> list[BotSource]:
    """Return each bot as the store has it, or else as it is now, as for a plan of release 2."""
    bots = {bot.name: bot for bot in stored.plan.bots}
    kept = {name for name, bot in bots.items() if bot.snapshot and bot.snapshot.digest}
    # An unpacked bot is not unpacked again merely to say that it has changed.
    looked_at = [b for b in bots.values() if allow_changes or not (b.name in kept and b.handed_in)]
    present, changed = found_again([bot for bot in looked_at if not bot.recalled])
    if not allow_changes and (lost := [name for name in changed if name not in kept]):
        raise ArenaError(
            f"The source of {', '.join(lost)} has changed or gone since t{stored.id} began. "
            "Put it back, or go on with --allow-changes."
        )
    if changed and not allow_changes:
        err.say(f"{', '.join(changed)} changed, but t{stored.id} plays the code it began with.")
    for bot in present:
        is_there = (main := bot.entry or bot.top) is not None and main.exists()
        if bot.name not in kept or (allow_changes and bot.name in changed and is_there):
            bots[bot.name] = with_version(replace(bot, snapshot=None))
        if bot.is_house and bots[bot.name].version != bot.version:
            warn(
                f"{bot.name} has been upgraded since t{stored.id} began. Its new version plays on."
            )
    return list(bots.values())
