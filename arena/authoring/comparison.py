"""Following a match pair by pair until a sequential test can say which bot is stronger."""

import math
from collections.abc import Sequence
from typing import Annotated

import orjson

from arena.authoring.check import longest_opening, not_loading
from arena.common.errors import ArenaError
from arena.common.settings import Settings as Options
from arena.common.text import count
from arena.games.base import Game, Settings
from arena.packages.discovery import PREVIOUS, find_each, typed_params
from arena.packages.source import BotSource
from arena.packages.submissions import Found, as_typed
from arena.ratings.comparison import Comparison, compare
from arena.ratings.elo import expected_score
from arena.records.record import GameRecord
from arena.storage.store import Store
from arena.tournament.history import History, path_of
from arena.tournament.kinds import COMPARISON
from arena.tournament.notes import on_starvation
from arena.tournament.options import OPENING_HELP, SEED_HELP, Help, choose_seed
from arena.tournament.plan import Plan
from arena.tournament.running import Observer
from arena.tournament.stages import Rules
from arena.tournament.standings import Standings
from arena.tournament.starting import PlayOptions, make_plan
from arena.tournament.stored_versions import NoPreviousVersion, keep

_OPENING = 4


def usual_opening(game: Game, boards: Sequence[Settings]) -> int:
    """Enough random moves that two bots without chance in them still play different games."""
    return min(longest_opening(game, board, _OPENING) for board in boards)


class ComparisonTest:
    """The running sequential test of a new bot against an old one.

    Pairs count in the order of their ids, so that the verdict does not depend on timing.
    """

    def __init__(self, new: str, old: str, elo: float, alpha: float, beta: float) -> None:
        self.new, self.old = new, old
        self.elo, self.alpha, self.beta = elo, alpha, beta
        self.pairs = [0] * 5
        """How often the new bot scored 0, 0.5, 1, 1.5 and 2 in a pair."""
        self.repeats = 0
        self.standing: Comparison = compare(self.pairs, elo, alpha, beta)
        self.next_game = 0
        """The id of the first game that is yet to be counted."""
        self._early: dict[int, GameRecord] = {}
        self._seen: set[int] = set()

    def add(self, records: Sequence[GameRecord]) -> None:
        self._early.update((record.id, record) for record in records)
        while (
            not self.standing.verdict and {self.next_game, self.next_game + 1} <= self._early.keys()
        ):
            self._count([self._early.pop(self.next_game + offset) for offset in (0, 1)])
            self.next_game += 2

    @property
    def stronger(self) -> str | None:
        return {"stronger": self.new, "weaker": self.old}.get(self.standing.verdict or "")

    def so_far(self, games: int) -> str:
        estimate = self.standing.estimate
        gap = f"{estimate.elo:+.0f} \u00b1 {estimate.error:.0f} Elo"
        return f"{count(games, 'game')}, {gap}" if self.standing.pairs else "Playing"

    def remarks(self, table: Standings) -> list[str]:
        """Return what is to be said of the games, before the conclusion."""
        repeats = count(self.repeats, "pair")
        left_out = (
            f"Left out {repeats} that repeated others move for move. "
            "A longer --opening varies them."
        )
        starved = on_starvation(table.starved_games, table.games)
        return [each for each in (self.repeats > 0 and left_out, starved) if each]

    def conclusion(self) -> str:
        standing, estimate = self.standing, self.standing.estimate
        games = count(2 * standing.pairs, "game")
        if not standing.pairs:
            return "No pair of games could be counted."
        if standing.verdict in ("stronger", "weaker"):
            sign = 1 if standing.verdict == "stronger" else -1
            winner, loser = (self.new, self.old)[::sign]
            low, high = sorted((sign * estimate.low, sign * estimate.high))
            return (
                f"{winner} is stronger than {loser}, with {100 - 100 * self.alpha:g}% confidence: "
                f"by about {round(abs(estimate.elo))} Elo ({round(low)} to {round(high)}), or "
                f"an expected {expected_score(abs(estimate.elo)):.0%} of the points, over {games}."
            )
        gap = (
            f"{self.new} is at {round(estimate.elo):+} Elo "
            f"({math.floor(estimate.low):+} to {math.ceil(estimate.high):+})"
        )
        if standing.verdict:
            return (
                f"No difference found: with {100 - 100 * self.beta:g}% confidence, {self.new} and "
                f"{self.old} are less than {self.elo:g} Elo apart. Over {games}, {gap}."
            )
        return f"Undecided after {games}: {gap} against {self.old}. More games may settle it."

    def _count(self, pair: list[GameRecord]) -> None:
        if any(len(record.result.forfeits) == 2 for record in pair):
            return  # unrated
        course = hash(orjson.dumps([[move.move for move in record.moves] for record in pair]))
        if course in self._seen and all(record.result.reason == "completed" for record in pair):
            self.repeats += 1  # the same games again are no new evidence
            return
        self._seen.add(course)
        self.pairs[sum(map(self._half_points, pair))] += 1
        self.standing = compare(self.pairs, self.elo, self.alpha, self.beta)

    def _half_points(self, record: GameRecord) -> int:
        winner = record.result.winner
        return 1 if winner is None else 2 * (record.players[winner].name == self.new)


class ComparisonObserver(Observer):
    """Gives a run's games to its `contest`, and ends the run once that has a verdict."""

    contest: ComparisonTest

    def on_load_failure(self, name: str, cause: str) -> None:
        raise not_loading(name, cause)

    def on_stage(self, first_game: int) -> None:
        self.contest.next_game = first_game

    def on_saved(self, records: Sequence[GameRecord]) -> None:
        super().on_saved(records)
        self.contest.add(records)

    def has_seen_enough(self) -> bool:
        return self.contest.standing.verdict is not None


class _TestOptions(Options):
    games: Annotated[
        int, Help("N", "Stop after this many games, decided or not. Default: 2000.")
    ] = 2000
    elo: Annotated[float, Help("GAP", "The smallest gap in Elo that matters. Default: 50.")] = 50
    alpha: Annotated[
        float, Help("P", "The risk of naming one of two equal bots. Default: 0.05.")
    ] = 0.05
    beta: Annotated[float, Help("P", "The risk of missing a gap that matters. Default: 0.05.")] = (
        0.05
    )
    opening: Annotated[int | None, Help("N", f"{OPENING_HELP.text} Default: {_OPENING}.")] = None
    seed: Annotated[int | None, SEED_HELP] = None


class CompareOptions(PlayOptions, _TestOptions):
    """Every option of a comparison."""

    def plan(self, new: str, old: str | None = None) -> Plan:
        """Plan the games against `old`, or else against the previous version of `new`."""
        if self.games < 2:
            raise ArenaError("--games must be at least 2, since games are played in pairs.")
        game, opening = self.chosen_game(), self.opening
        found = Found(self.apply(self._both(new, old, game), game))
        if opening is None and self.openings is None:
            opening = usual_opening(game, self.boards())
        rules = Rules(games=self.games - self.games % 2, seed=choose_seed(self.seed, game.name))
        return make_plan(COMPARISON, found, rules, opening, self, self, self.log)

    def _both(self, new: str, old: str | None, game: Game) -> list[BotSource]:
        if old is not None:
            return find_each([new, old], game, versions=self.versions)
        [bot] = find_each([new], game, versions=self.versions)
        if bot.top is None or bot.recalled:
            raise ArenaError(
                "Only a bot of your own, as it is now, has a previous version. "
                f"Name the bot to compare {bot.name} with."
            )
        path = as_typed(path_of(bot))
        try:
            return self._both(new, f"{path}@{PREVIOUS}{typed_params(new, game)}", game)
        except NoPreviousVersion as error:
            bots = self.apply([bot], game)
            with Store(self.store_path, create=True) as store:
                keep(store, bots, game, History(store))
            raise ArenaError(
                f"{path} has no previous version in {self.store_path}. Its present one, "
                f"{bot.version}, is kept there: change the bot and compare again, or name another "
                "to compare it with. If it has played in another folder, name that store with --db."
            ) from error

    def test_of(self, plan: Plan) -> ComparisonTest:
        return ComparisonTest(plan.names[0], plan.names[1], self.elo, self.alpha, self.beta)
