"""The stored games that count in a league, whichever command played them."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache
from itertools import accumulate
from typing import Any

from arena.common.score import Score
from arena.packages.source import BotSource
from arena.ratings.bradley_terry import Meeting, Ratings, fit_ratings
from arena.storage.store import Store
from arena.tournament.history import History
from arena.tournament.plan import Plan
from arena.tournament.stages import Pairing
from arena.tournament.stored import StoredTournament

_Ending = tuple[str, str, float]
"""The versions in their seats, and the points of the first."""


class Results:
    """The games of some versions that have a plan's settings, added up. It reads the store."""

    def __init__(self, store: Store, history: History, plan: Plan, versions: Collection[str]):
        self.scores: dict[str, Score] = defaultdict(Score)
        self.opponents: dict[str, BotSource] = {}
        """Whoever else these versions have met, by version."""
        self.games = self.starved = 0
        self.unlike = 0
        """How many of their games had other settings."""
        self._last_unlike: int | None = None
        self.unable = 0
        """How many of their games a bot could not play, for a reason that may be the machine's."""
        self._store, self._plans, self._plan, self._versions = store, history.plans, plan, versions
        self._trials = {each.version for each in history.entries if each.is_trial} - {*versions}
        self._seen: set[tuple[_Ending, int, int]] = set()
        self._counts: Counter[_Ending] = Counter()
        self._courses: dict[_Ending, set[int]] = defaultdict(set)
        self._boards_alike = cache(self._boards_alike_in)
        self._pairings = cache(self._pairings_in)
        self.read()

    def read(self, tournament: int | None = None) -> dict[str, str]:
        """Count the games of a tournament that the history has, or else of all.

        Returns the versions that could not play one of them, each with the cause.
        """
        causes: dict[str, str] = {}
        for game in self._store.games.of_versions(self._versions, tournament):
            number, _, first, second, *_ = game
            if first == second or first in self._trials or second in self._trials:
                continue
            if not (number in self._plans and self._is_alike(number, game.id)):
                self.unlike += 1
                self._last_unlike = number
            elif unable := self._unable_in(game):
                self.unable += 1
                causes |= unable
            else:
                self._count(game)
        return causes

    def other_settings(self) -> str | None:
        """Name the latest tournament with a game that was left out for its settings, and those."""
        plan = self._plans.get(self._last_unlike or 0)
        return f"t{self._last_unlike} ({plan.describe()})" if plan else None

    def ratings(self) -> Ratings:
        """Rate every version that has a game, and those that it has met."""
        counts = self._counts.items()
        return fit_ratings(Meeting(*each, n, len(self._courses[each])) for each, n in counts)

    def distinct_games(self, one: str, other: str) -> int:
        """Return how many games of two versions differ move for move."""
        endings = (
            (*pair, points) for pair in ((one, other), (other, one)) for points in (0, 0.5, 1)
        )
        return sum(len(self._courses.get(each, ())) for each in endings)

    def _unable_in(self, game: Any) -> dict[str, str]:
        """Return who did not load or lacked a library, and why.

        The same files may play well with `--install`, a compiler or a longer `--start-time`.
        """
        if "crash" not in (game.forfeit0, game.forfeit1):
            return {}
        return {
            (game.version0, game.version1)[each.seat]: each.detail or ""
            for each in self._store.games.record(game.id).result.forfeits
            if each.loading or (each.detail or "").startswith(ModuleNotFoundError.__name__)
        }

    def _count(self, game: Any) -> None:
        number, _, first, second, winner, forfeit0, forfeit1, seed, course, starved = game
        ending = first, second, 0.5 if winner is None else 1 - winner
        # A command that is typed twice with one seed stores the same games twice.
        if (forfeit0 and forfeit1) or (ending, seed, course) in self._seen:
            return
        if not (self._is_known(first, number) and self._is_known(second, number)):
            return
        self._seen.add((ending, seed, course))
        self._counts[ending] += 1
        self._courses[ending].add(course)
        self.games += 1
        self.starved += starved
        for version, points, forfeit in (
            (first, ending[2], forfeit0),
            (second, 1 - ending[2], forfeit1),
        ):
            self.scores[version].add(points)
            self.scores[version].forfeits += bool(forfeit)

    def _is_known(self, version: str, tournament: int) -> bool:
        """Whether it is the hash of a bot of that plan, and no label that a connected bot gave."""
        if version in self._versions or version in self.opponents:
            return True
        bots = self._plans[tournament].bots
        if bot := next((b for b in bots if b.version == version and not b.is_connected), None):
            self.opponents[version] = bot
        return bot is not None

    def _is_alike(self, tournament: int, game: int) -> bool:
        alike = self._boards_alike(tournament)
        if all(alike) or not any(alike):
            return alike[0]
        starts, pairings = self._pairings(tournament)
        at = bisect_right(starts, game) - 1
        return alike[self._plans[tournament].board_of(pairings[at], game - starts[at])]

    def _boards_alike_in(self, tournament: int) -> list[bool]:
        """Return whether the games on each of a tournament's boards count."""
        plan, own = self._plans[tournament], self._plan
        is_fair = not (plan.clocks or plan.kind.is_puzzles) and _extras(plan) == _extras(own)
        return [is_fair and plan.game == own.game and b in own.all_boards for b in plan.all_boards]

    def _pairings_in(self, tournament: int) -> tuple[list[int], list[Pairing]]:
        """Return the id of the first game of each of a tournament's pairings, and the pairings."""
        starts: list[int] = []
        pairings: list[Pairing] = []
        for stage, first in StoredTournament(self._store, tournament).stages():
            starts += [*accumulate((each.games for each in stage.pairings), initial=first)][:-1]
            pairings += stage.pairings
        return starts, pairings


def _extras(plan: Plan) -> set[tuple[int, bool]]:
    """Return what a plan's sandboxes give beyond one core on the clock."""
    return {(bot.sandbox.cores, bot.sandbox.ponder) for bot in plan.bots if bot.sandbox} - {
        (1, False)
    }
