"""The roster that a competition's file names, which is loaded into the store when it changes."""

import hashlib
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from arena.campus.roster import parse_roster
from arena.common.clock import Clock
from arena.common.errors import ArenaError, warn
from arena.common.files import read_bytes
from arena.common.text import unused_name
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.people.loading import RosterChanges, load_roster
from arena.competition.people.roster import MAX_ROSTER_BYTES, RosterTeam
from arena.competition.settings import CompetitionSettings
from arena.storage.rows import PeopleRows
from arena.storage.store import Store


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class RosterFile:
    """A competition's roster as it is on the disk now. All of it blocks."""

    def __init__(self, store: Store, settings: CompetitionSettings, path: Path) -> None:
        self.path = path
        self._store = store
        self._settings = settings

    @cached_property
    def content(self) -> bytes:
        return read_bytes(self.path, MAX_ROSTER_BYTES)

    @property
    def has_changed(self) -> bool:
        """Whether it differs from what was last loaded from it."""
        row = self._store.competitions.find(self._settings.name)
        if row and row.roster_digest and not self.path.exists():
            warn(f"There is no {self.path}, so the class is as the store has it.")
            return False
        return not row or row.roster_digest != digest_of(self.content)

    def check_cohort(self, *, start_anew: bool = False) -> str | None:
        """Refuse another cohort, or else set the last one aside and return its new name."""
        name, queries = self._settings.name, self._store.competitions
        found = self._loaded_into(self._draft(), add=False)
        if not found.is_new_cohort:
            return None
        if not start_anew:
            raise ArenaError(
                f"{self.path} lists another class than {name} has had. {found.question} "
                "Nothing was changed. For a new year, give the competition a new name, or use "
                "`arena serve --new-cohort`, which sets the old one aside with all its work."
            )
        wanted = f"{name[:40]}-until-{Clock().utc().date()}"
        aside = unused_name(wanted, dict.fromkeys(map(str.casefold, queries.names()), 1))
        queries.set_aside(name, aside)
        return aside

    @property
    def only_adds(self) -> bool:
        """Whether the store is release 2's, whose latecomers were loaded without the file."""
        row = self._store.competitions.find(self._settings.name)
        return bool(row and row.roster_digest == "")

    def load(self, agrees: Callable[[RosterChanges], bool]) -> RosterChanges | None:
        """Load it into a store that has the competition and no server, if `agrees` says so."""
        changes = self._loaded_into(change := self._draft(), add=self.only_adds)
        if not agrees(changes):
            return None
        competition = self._store.competitions.find(self._settings.name).id
        note = partial(self._store.competitions.note_roster, competition, digest_of(self.content))
        self._store.people.save(competition, change.difference(), [*change.writes, note])
        return changes

    @cached_property
    def _teams(self) -> list[RosterTeam]:
        known = [team.label for team in self._draft().teams.values()]
        return parse_roster(
            self.content, str(self.path), groups=self._settings.team_groups, known=known
        )

    def _draft(self) -> Change:
        row = self._store.competitions.find(self._settings.name)
        rows = self._store.people.load(row.id) if row else PeopleRows()
        return Change(Directory(rows), Clock().timestamp())

    def _loaded_into(self, change: Change, *, add: bool) -> RosterChanges:
        row = self._store.competitions.find(self._settings.name)
        with_work = self._store.entries.teams_with_work(row.id) if row else ()
        makes_teams = self._settings.team_size is not None
        return load_roster(
            change, self._teams, add=add, makes_teams=makes_teams, with_work=with_work
        )
