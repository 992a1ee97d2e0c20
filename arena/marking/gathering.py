"""Gathering a class's bots for marking: from what was handed in, or from a server's store."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from arena.campus.listing import Listing
from arena.common.errors import ArenaError, StoreError
from arena.common.locations import StoreLocation
from arena.common.text import count, quote, shorten, suggestion
from arena.competition.entries.download import HandedIn, handed_in
from arena.competition.entries.uploads import NoBot, bot_of
from arena.competition.milestones import Milestone
from arena.competition.people.roster import RosterTeam, member_of
from arena.competition.rubric import PuzzleMark
from arena.competition.settings import CompetitionSettings
from arena.marking.entrants import Entrant
from arena.marking.exports import class_of
from arena.packages.discovery import find_hand_ins
from arena.packages.submissions import Found
from arena.runner.sandbox import sandboxed, why_unavailable, with_snapshots
from arena.storage.store import Store


@contextmanager
def gathered(
    settings: CompetitionSettings,
    milestone: Milestone,
    bots: Sequence[str],
    db: StoreLocation,
    private: Sequence[Path],
    *,
    sandbox: bool,
    on_wait: Callable[[], None],
    gradebook: Listing | None = None,
) -> Iterator[tuple[Store, list[Entrant]]]:
    """Give the open store and the entrants, ready to run, once no other command is marking.

    `bots` are BOT arguments. With none, the entrants are those of the competition in the store.
    `private` are the organiser's files and folders, which a loose bot must not take for its data.
    A `gradebook` is the course system's sheet for this milestone, which helps to match hand-ins.
    """
    if sandbox and (reason := why_unavailable()):
        raise ArenaError(
            f"Marking runs the teams' code in the sandbox, unless you add --no-sandbox. {reason}"
        )
    if not bots:
        with _servers_store(db) as store, store.competitions.turn_to_mark(on_wait):
            entrants = _uploaded_entrants(store, settings, milestone)
            _make_ready(entrants, settings, sandbox)
            with _snapshots(entrants, None, private):  # the store has the uploads already
                yield store, entrants
        return
    found, served = find_hand_ins(bots, settings.game), _served(db, settings, milestone)
    entrants = _entrants_in(found, settings, milestone, gradebook, served)
    _make_ready(entrants, settings, sandbox)
    answers = [mark.file for mark in milestone.marks if isinstance(mark, PuzzleMark) and mark.file]
    with (
        Store(db, create=True) as store,
        _snapshots(entrants, store, [*private, *answers]),
        store.competitions.turn_to_mark(on_wait),
    ):
        yield store, entrants


def team_called(name: str, entrants: Sequence[Entrant]) -> str:
    names = {each.name.casefold(): each.name for each in entrants}
    if name.casefold() not in names:
        hint = suggestion(name, list(names.values())[:200])
        raise ArenaError(f"There is no team called {quote(name)}. {hint}")
    return names[name.casefold()]


def _served(
    db: StoreLocation, settings: CompetitionSettings, milestone: Milestone
) -> list[HandedIn]:
    """Return the teams as the store has them. There are none if it never served the competition."""
    with suppress(StoreError), Store(db) as store:
        if store.competitions.find(settings.name):
            return handed_in(store, settings, milestone)
    return []


def _entrants_in(
    found: Found,
    settings: CompetitionSettings,
    milestone: Milestone,
    gradebook: Listing | None,
    served: Sequence[HandedIn],
) -> list[Entrant]:
    """Return the entrants for files. One that is a server's late upload is still late."""
    teams = [RosterTeam(t.team, tuple(map(member_of, t.members)), t.label) for t in served]
    entrants = class_of(found, settings, milestone, gradebook, teams if settings.roster else [])
    uploaded = {(team.team, team.upload.version): team for team in served if team.upload}
    for entrant in entrants:
        if not entrant.filing and (team := uploaded.get((entrant.name, entrant.version or ""))):
            _charge(entrant, team)
    return entrants


def _charge(entrant: Entrant, team: HandedIn) -> None:
    if team.days_late:
        entrant.penalty, entrant.lateness = team.penalty, f"{count(team.days_late, 'day')} late"


def _servers_store(db: StoreLocation) -> Store:
    try:
        return Store(db)
    except StoreError as error:
        advice = "Without a BOT, the uploads in a server's store are marked."
        raise ArenaError(f"{advice} {error}") from error


def _uploaded_entrants(
    store: Store, settings: CompetitionSettings, milestone: Milestone
) -> list[Entrant]:
    """Return a server's teams, with the entries and members that a milestone has frozen."""
    teams = handed_in(store, settings, milestone)
    if waiting := [each.team for each in teams if each.has_queued]:
        raise ArenaError(
            f"The server has yet to check the last upload of {shorten(', '.join(waiting), 200)}, "
            "so nothing is marked. Let it run; `arena admin queue` says what it waits for."
        )
    return [_entrant(store, each) for each in teams]


def _entrant(store: Store, team: HandedIn) -> Entrant:
    entrant = Entrant(team.team, tuple(map(member_of, team.members)), upload=team.upload)
    _charge(entrant, team)
    if team.upload is None:
        entrant.problems.append(team.problem)
    else:
        entrant.source = f"uploaded at {team.upload.received_at}"
        try:
            entrant.bot = replace(bot_of(store, team.upload.package), name=team.team)
        except NoBot as error:
            entrant.problems.append(str(error))
        if team.problem:
            entrant.remarks.append(team.problem)
    if team.closes and datetime.now(UTC) < team.closes:
        entrant.remarks.append(f"It may still hand in, until {team.closes.isoformat()}.")
    return entrant


def _make_ready(entrants: list[Entrant], settings: CompetitionSettings, sandbox: bool) -> None:
    handed_in = [entrant for entrant in entrants if entrant.source]
    if len(handed_in) < 2 and not any(entrant.bot for entrant in handed_in):
        why = [f"{each.source}: {each.problems[0]}" for each in handed_in]
        raise ArenaError(" ".join(["There is nothing to mark.", *why]))
    for entrant in entrants:
        if bot := entrant.bot:
            bot = replace(bot, install=settings.install)
            entrant.bot = sandboxed(bot, settings.sandbox) if sandbox else bot


@contextmanager
def _snapshots(
    entrants: list[Entrant], store: Store | None, private: Sequence[Path]
) -> Iterator[None]:
    """Have each entrant's bot play from a snapshot during the block."""
    bots = {at: each.bot for at, each in enumerate(entrants) if each.bot}
    keeper = store.snapshots if store else None
    with with_snapshots([*bots.values()], keeper, private=private, returns_writes=False) as taken:
        for at, bot in zip(bots, taken, strict=True):
            entrants[at].bot = bot
        yield
