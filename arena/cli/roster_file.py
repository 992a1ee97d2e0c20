"""Loading a competition's own roster as `arena serve` or `arena grade` starts."""

from contextlib import ExitStack, suppress
from typing import Any

from arena.campus.roster_file import RosterFile
from arena.cli.commands.admin.calls import Server
from arena.cli.commands.admin.roster import send_roster
from arena.cli.terminal import agrees, err, warn
from arena.common import user_config
from arena.common.errors import ArenaError, StoreError
from arena.common.locations import StoreLocation
from arena.competition.registry import find_served
from arena.competition.settings import CompetitionSettings
from arena.marking.basis import settings_now
from arena.storage.store import Store

_MOST_LINES = 50


def changed_roster(
    store: Store, settings: CompetitionSettings, *, new_cohort: bool = False
) -> RosterFile | None:
    """Return a competition's roster if it is to be loaded. Call it before settings are saved."""
    file = RosterFile(store, settings, settings.roster) if settings.roster else None
    if not (file and file.has_changed):
        return None
    if aside := file.check_cohort(start_anew=new_cohort):
        warn(f"{settings.name} starts anew. The last cohort and its work are kept as {aside}.")
    return file


def load_file(file: RosterFile) -> None:
    """Load a roster into a store that no server has open."""
    file.load(lambda changes: _shown_and_agreed(file, changes.model_dump()))


def load_for_marking(db: StoreLocation, settings: CompetitionSettings) -> None:
    """Bring a served competition up to its roster's file, through its server if that is running."""
    with ExitStack() as held:
        try:
            store = held.enter_context(Store(db))
        except StoreError:
            return  # files are marked with no store, and otherwise marking says what is wrong
        if not store.competitions.find(settings.name) or _is_a_copy(store, settings):
            return
        if not (file := changed_roster(store, settings)):
            return
        try:
            held.enter_context(user_config.sole_server(db, ""))
            store.keep_servers_off("")
        except ArenaError:
            _load_through(Server.model_construct(db=db, competition=settings.name), file)
        else:
            load_file(file)


def _is_a_copy(store: Store, settings: CompetitionSettings) -> bool:
    """Whether the competition is served with another roster than that of these settings."""
    own = None
    with suppress(ArenaError):  # release 1 stored no settings, and the file may have a slip
        own = settings_now(find_served(store, settings.name)).roster
    # A store that has been restored elsewhere names a file that is not there.
    if not (own and own.exists() and settings.roster) or own.resolve() == settings.roster.resolve():
        return False
    warn(f"{settings.name} is served with {own}, so {settings.roster} is not loaded.")
    return True


def _load_through(server: Server, file: RosterFile) -> None:
    try:
        found = send_roster(server, file.path, file.content, dry_run=True)
        if _shown_and_agreed(file, found):
            send_roster(server, file.path, file.content, confirm=found["digest"])
    except ArenaError as error:
        raise ArenaError(
            f"{file.path} has changed, and the running server could not be made to load it, so "
            f"nothing is marked. Load it with `arena admin roster`. {error}"
        ) from error


def _shown_and_agreed(file: RosterFile, found: dict[str, Any]) -> bool:
    changes, question = found["changes"], found["question"]
    if question and not agrees(f"{file.path} has changed. {question} Load it?"):
        warn(
            f"{file.path} was not loaded. {question} The class stays as it is. "
            "If the file is right, load it with `arena admin roster`."
        )
        return False
    if changes and len(found["added"]) < found["teams"]:  # a first load needs no list
        err.say(f"{file.path} has changed. {found['summary']}", soft_wrap=True)
        for change in changes[:_MOST_LINES]:
            err.say(f"  {change['text']}", soft_wrap=True)
        if len(changes) > _MOST_LINES:
            err.say(f"  and {len(changes) - _MOST_LINES:,} more")
    for note in found["notes"]:
        warn(note)
    return True
