"""Which version of a team's played a final or earned its marks, whatever it has uploaded since."""

from collections.abc import Collection, Iterator
from functools import cache

from arena.competition.settings import Competition
from arena.marking.record import find_marking
from arena.storage.store import Store
from arena.tournament.stored import StoredTournament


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
            for title, versions in self._uses()
            if (used := next((versions[n] for n in names if n in versions), None)) != version
        ]
        return " ".join(said) or None

    def _uses(self) -> Iterator[tuple[str, dict[str, str | None]]]:
        """Yield the last milestone's final and released marking, with each team's version there."""
        competition = self._competition
        milestone = competition.settings.milestones[-1].name
        for final in self._store.tournaments.finals(competition.id, milestone)[-1:]:
            yield f"The final (t{final})", self._of_final(final)
        releases = self._store.releases.listed(competition.settings.name)
        for release in [each for each in releases if each.milestone == milestone][-1:]:
            yield "The marking", self._of_marking(release.marking)

    def _read_final(self, number: int) -> dict[str, str | None]:
        return {bot.name: bot.version for bot in StoredTournament(self._store, number).plan.bots}

    def _read_marking(self, number: int) -> dict[str, str | None]:
        marking = find_marking(self._store, self._competition.settings.name, number)
        return {team.name: team.version for team in marking.teams} if marking else {}
