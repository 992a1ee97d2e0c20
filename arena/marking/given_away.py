"""The games that feedback has given away. A version that comes after it plays new ones."""

from collections.abc import Iterator
from functools import cached_property

from arena.common.seeds import Seed, derive_secret, derive_seed, is_secret
from arena.marking.record import MarkedTeam, Marking, find_marking
from arena.storage.store import Store
from arena.tournament.kinds import MARKING_FINAL
from arena.tournament.plan import Plan
from arena.tournament.stored import StoredTournament


def seed_after(seed: Seed, feedback: int) -> Seed:
    """Return the seed that a milestone's games have once feedback has been given so often."""
    if not feedback:
        return seed
    return (derive_secret if is_secret(seed) else derive_seed)(seed, "after feedback", feedback)


class GivenAway:
    """What the students of one milestone have been shown, by a release or in files."""

    def __init__(self, store: Store, competition: str, milestone: str) -> None:
        self._store = store
        self._competition = competition
        self._milestone = milestone
        self._numbers = store.releases.with_feedback(competition, milestone)
        self.times = len(self._numbers)

    def times_before(self, team: MarkedTeam) -> int:
        """Return how often feedback had been given when a team's version was first marked."""
        if not (self.times and team.version):
            return 0
        earlier = (self._marked[each] for each in _signs_of(team) if each in self._marked)
        return min(earlier, default=self.times)

    def final(self) -> tuple[Marking, int, Plan] | None:
        """Return the latest final of a marking's own that feedback has shown, as first shown.

        That is the marking, the final's last part, and its plan with the bots that were placed.
        """
        found = None
        for marking in filter(None, map(self._find, reversed(self._numbers))):
            parts = list(self._parts_of_final(marking))
            if parts and (not found or found[1][-1].id == parts[-1].id):
                found = marking, parts
            elif found:
                break
        if not found:
            return None
        marking, parts = found
        placed = {(t.name, t.version, bool(t.load_failure)) for t in marking.teams if not t.held}
        played = (bot for part in parts for bot in part.plan.bots)
        bots = {
            bot.name: bot for bot in played if (bot.name, bot.version, bool(bot.fault)) in placed
        }
        plan = parts[-1].plan.model_copy(update={"bots": [bots[name] for name in sorted(bots)]})
        return marking, parts[-1].id, plan

    @cached_property
    def _marked(self) -> dict[tuple[str, str | None], int]:
        rows = self._store.markings.listed(self._competition)
        numbers = (row.number for row in reversed(rows) if row.milestone == self._milestone)
        return {
            sign: team.feedback_before
            for marking in filter(None, map(self._find, numbers))
            for team in marking.teams
            for sign in _signs_of(team)
        }

    def _find(self, number: int) -> Marking | None:
        return find_marking(self._store, self._competition, number)

    def _parts_of_final(self, marking: Marking) -> Iterator[StoredTournament]:
        titles = [mark["title"] for mark in marking.rubric if mark.get("kind") == "final"]
        awards = (team.awards[title] for team in marking.teams for title in titles)
        for number in sorted({each for award in awards for each in award.tournaments}):
            stored = StoredTournament(self._store, number)
            if stored.plan.kind == MARKING_FINAL and stored.plan.rules.format != "gauntlet":
                yield stored


def _signs_of(team: MarkedTeam) -> list[tuple[str, str | None]]:
    """Return what finds the same hand-in again, also once staff have settled whose it is."""
    return [(each, team.version) for each in (*team.known_as, team.source) if each]
