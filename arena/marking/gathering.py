"""Gathering a class's bots for marking: from what was handed in, or from a server's store."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from arena.common.errors import ArenaError, ArenaWarning, StoreError
from arena.common.locations import StoreLocation
from arena.common.text import quote, suggestion
from arena.competition.people.roster import read_roster
from arena.competition.rubric import PuzzleMark
from arena.competition.settings import CompetitionSettings
from arena.marking.entrants import Entrant, entrants_of
from arena.marking.uploads import uploaded_entrants
from arena.packages.discovery import find_hand_ins
from arena.packages.submissions import absolute
from arena.runner.sandbox import sandboxed, why_unavailable
from arena.storage.store import Store


@contextmanager
def gathered(
    settings: CompetitionSettings,
    bots: Sequence[str],
    db: StoreLocation,
    private: Sequence[Path],
    *,
    sandbox: bool,
) -> Iterator[tuple[Store, list[Entrant]]]:
    """The open store, and the entrants with their bots ready to run.

    `bots` are BOT arguments. With none, the entrants are those of the competition in the store.
    `private` are the organiser's files and folders, which a loose bot must not take for its data.
    """
    if sandbox and (reason := why_unavailable()):
        raise ArenaError(
            f"Marking runs the teams' code in the sandbox, unless you add --no-sandbox. {reason}"
        )
    if not sandbox and settings.sandbox.withhold:
        said = "Without the sandbox, nothing keeps a team from importing a withheld bot."
        warnings.warn(said, ArenaWarning, stacklevel=2)
    roster = read_roster(settings.roster) if settings.roster else None
    if not bots:
        with _servers_store(db) as store:
            entrants = uploaded_entrants(store, settings, roster or [])
            _make_ready(entrants, settings, private, sandbox)
            yield store, entrants
        return
    entrants = entrants_of(find_hand_ins(bots, settings.game), roster)
    _make_ready(entrants, settings, private, sandbox)
    with Store(db, create=True) as store:
        yield store, entrants


def team_called(name: str, entrants: Sequence[Entrant]) -> str:
    names = {each.name.casefold(): each.name for each in entrants}
    if name.casefold() not in names:
        hint = suggestion(name, list(names.values())[:200])
        raise ArenaError(f"There is no team called {quote(name)}. {hint}")
    return names[name.casefold()]


def _servers_store(db: StoreLocation) -> Store:
    try:
        return Store(db)
    except StoreError as error:
        advice = "Without a BOT, the uploads in a server's store are marked."
        raise ArenaError(f"{advice} {error}") from error


def _make_ready(
    entrants: list[Entrant], settings: CompetitionSettings, private: Sequence[Path], sandbox: bool
) -> None:
    handed_in = [entrant for entrant in entrants if entrant.source]
    if len(handed_in) < 2 and not any(entrant.bot for entrant in handed_in):
        why = [f"{each.source}: {each.problems[0]}" for each in handed_in]
        raise ArenaError(" ".join(["There is nothing to mark.", *why]))
    answers = [mark.file for mark in settings.marks if isinstance(mark, PuzzleMark) and mark.file]
    hidden = tuple(str(absolute(path)) for path in (*private, *answers))
    for entrant in entrants:
        if bot := entrant.bot:
            foreign = () if bot.is_package else bot.foreign + hidden
            bot = replace(bot, install=settings.install, foreign=foreign)
            entrant.bot = sandboxed(bot, settings.sandbox) if sandbox else bot
