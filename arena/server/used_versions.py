"""Which version of a team's played a final or earned its marks, whatever it has uploaded since."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from arena.competition.settings import Competition
from arena.marking.record import find_marking
from arena.storage.store import Store
from arena.tournament.stored import StoredTournament


class Use(NamedTuple):
    """A final or a released marking, and the version that a team had in it."""

    title: str
    version: str | None


class UsedVersions:
    """Reads each final and marking once, since neither changes."""

    def __init__(self, store: Store, competition: Competition) -> None:
        self._store = store
        self._competition = competition
        self._of_final = cache(self._read_final)
        self._of_marking = cache(self._read_marking)

    def in_words(self, names: Collection[str], version: str) -> str | None:
        """Say what a team's playing version comes too late for. This blocks on the disk."""
        said = [
            f"{title} used version {used}." if used else f"{title} had no upload of yours."
            for title, used in self._uses(names)
            if used != version
        ]
        return " ".join(said) or None

    def _uses(self, names: Collection[str]) -> Iterator[Use]:
        """Yield those of the last milestone, for which the playing version would seem to count."""
        competition = self._competition
        milestone = competition.settings.milestones[-1].name

        def own(versions: dict[str, str | None]) -> str | None:
            return next((versions[name] for name in names if name in versions), None)

        for final in self._store.tournaments.finals(competition.id, milestone)[-1:]:
            yield Use(f"The final (t{final})", own(self._of_final(final)))
        releases = self._store.releases.listed(competition.settings.name)
        for release in [each for each in releases if each.milestone == milestone][-1:]:
            yield Use("The marking", own(self._of_marking(release.marking)))

    def _read_final(self, number: int) -> dict[str, str | None]:
        return {bot.name: bot.version for bot in StoredTournament(self._store, number).plan.bots}

    def _read_marking(self, number: int) -> dict[str, str | None]:
        marking = find_marking(self._store, self._competition.settings.name, number)
        return {team.name: team.version for team in marking.teams} if marking else {}
