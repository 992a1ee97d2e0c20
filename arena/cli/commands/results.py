"""`arena results`."""

import json
from pathlib import Path
from typing import Annotated

from arena.cli.choosing import TournamentId, tournament_number
from arena.cli.options import Db, Json, flag, option
from arena.cli.terminal import DEFAULT_STORE, err
from arena.cli.views import report
from arena.common.errors import ArenaError
from arena.common.files import write_text
from arena.storage.store import Store
from arena.tournament import exports
from arena.tournament.stored import StoredTournament


def command(
    tournament: TournamentId = None,
    output: Annotated[
        Path | None, option("FILE", "Write the results to a .csv, .json or .md file.")
    ] = None,
    crosstable: Annotated[
        bool, flag("--crosstable", "Show the crosstable however many bots there are.")
    ] = False,
    db: Db = DEFAULT_STORE,
    as_json: Json = False,
) -> None:
    """Show or export the standings of a tournament or match."""
    with Store(db) as store:
        stored = StoredTournament(store, tournament_number(tournament))
        if output:
            _export(stored, output)
            err.say(f"Wrote the results of t{stored.id} to {output}.")
        if as_json or not output:
            report.print_results(stored, as_json, crosstable=crosstable)


def _export(stored: StoredTournament, path: Path) -> None:
    standings = stored.standings()
    match path.suffix.lower():
        case ".csv":
            text = exports.to_csv(standings, _for_marking(stored), _not_entered(stored))
            # Without the BOM, Excel garbles accents.
            write_text(path, text, "utf-8" if text.isascii() else "utf-8-sig")
        case ".json":
            write_text(path, json.dumps(report.results_json(stored, standings), indent=2) + "\n")
        case ".md" | ".markdown":
            remarks = [kind.named_sentence for kind in stored.forfeits()]
            remarks += [skipped.sentence for skipped in stored.plan.skipped]
            write_text(path, exports.to_markdown(standings, stored.heading, remarks))
        case _:
            raise ArenaError(f"Cannot tell a format from {path}. End it in .csv, .json or .md.")


def _for_marking(stored: StoredTournament) -> dict[str, dict[str, str]]:
    """Whose file each row is, and what to tell its author."""
    forfeits = stored.forfeits()
    return {
        bot.name: {
            "source": bot.origin,
            "problem": " ".join(
                f"{kind.reason}: {kind.cause}" for kind in forfeits if kind.name == bot.name
            ),
        }
        for bot in stored.plan.bots
    }


def _not_entered(stored: StoredTournament) -> list[dict[str, str]]:
    return [
        {"name": each.name, "source": each.path, "problem": f"skipped: {each.reason}"}
        for each in stored.plan.skipped
    ]
