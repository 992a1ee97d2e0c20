"""A tuning: rounds of trials, a play-off among the best, and the winner's test on fresh games.

Each round is a stored tournament, and the search is seeded. So the same tuning, begun again, asks
for the same rounds and finds them in the store: that is all there is to resuming.
"""

import asyncio
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from arena.authoring.tuning.results import Difference, FinalTest, Pair, Trial, share
from arena.authoring.tuning.space import Parameter
from arena.common.errors import ArenaError
from arena.common.seeds import derive_seed
from arena.execution.queue import JobQueue
from arena.packages.source import BotSource
from arena.packages.versions import with_version
from arena.storage.store import Store
from arena.tournament.kinds import TRIAL_NAME
from arena.tournament.plan import Plan
from arena.tournament.played_plans import PlayedPlans
from arena.tournament.running import Observer, check_loading
from arena.tournament.stages import Pairing, Stage
from arena.tournament.stored import games_of

TRIALS_A_ROUND = 8
FINALISTS = 4
PLAY_OFF_LENGTH = 3
"""As a multiple of a trial's games."""
MAX_TRIALS = 10_000
MAX_GAMES = 100_000
DEFAULTS = "defaults"

_Meeting = tuple[BotSource, BotSource]


@dataclass(frozen=True)
class Budget:
    """How much is played."""

    trials: int = 48
    games: int = 32
    """For each trial against each opponent."""
    test_games: int = 400

    def check(self) -> None:
        if not 2 <= self.trials <= MAX_TRIALS:
            raise ArenaError(f"--trials must be between 2 and {MAX_TRIALS:,}.")
        for option, games in (("--games", self.games), ("--test-games", self.test_games)):
            if games % 2 or not 2 <= games <= MAX_GAMES:
                raise ArenaError(f"{option} must be even, and between 2 and {MAX_GAMES:,}.")


class TuningObserver(Observer):
    """Told how a tuning goes, on the event loop."""

    def on_round(self, title: str, games: int, best: Trial | None, is_stored: bool) -> None:
        """A round has ended. It `is_stored` if an earlier run had played all of it."""


class Tuner:
    """One tuning of a plan's first bot, against the other bots or else against its defaults."""

    def __init__(
        self,
        store: Store,
        plan: Plan,
        space: Sequence[Parameter],
        budget: Budget,
        observer: TuningObserver,
    ) -> None:
        """Look up the store's earlier rounds. This blocks on the disk."""
        self.space = space
        self.trials: list[Trial] = []
        """Those with different values, in the order of their first try."""
        self.winner: Trial | None = None
        self.test: FinalTest | None = None
        """Stays None if the winner has the values that the bot began with."""
        self._plan = plan
        self._budget = budget
        self._observer = observer
        self._played = PlayedPlans(store, observer)
        self._bot, *others = plan.bots
        self._defaults = replace(self._bot, name=DEFAULTS)
        self._others = [replace(bot, name=f"{bot.name} (opponent)") for bot in others]
        self._openings_used = 0

    @property
    def planned_games(self) -> int:
        """The most games that it can take. Values that come up twice in a round are played once."""
        budget, others = self._budget, len(self._others)
        search = (budget.trials + FINALISTS * PLAY_OFF_LENGTH) * budget.games * (others or 1)
        return search + budget.test_games * (1 + 2 * others)

    def params_of(self, trial: Trial) -> dict[str, Any]:
        return self._bot.params | trial.values

    async def run(self, queue: JobQueue) -> None:
        """Search, play off and test. It can be stopped at any moment."""
        from arena.authoring.tuning.search import Search  # Optuna is slow, and optional

        await check_loading(self._plan, queue, self._observer)
        budget = self._budget
        search = Search(
            self.space, int(self._plan.rules.seed), min(2 * TRIALS_A_ROUND, budget.trials // 2)
        )
        rounds = math.ceil(budget.trials / TRIALS_A_ROUND)
        for number in range(rounds):
            size = min(TRIALS_A_ROUND, budget.trials - number * TRIALS_A_ROUND)
            trials = list(map(self._trial_with, await asyncio.to_thread(search.ask, size)))
            title = f"Round {number + 1} of {rounds}"
            scores = await self._try(trials, budget.games, title, f"round {number}", queue)
            search.tell([scores[trial.number] for trial in trials])
        finalists = sorted(self.trials, key=lambda trial: -trial.score)[:FINALISTS]
        games, label = PLAY_OFF_LENGTH * budget.games, f"play-off {budget.trials}"
        scores = await self._try(finalists, games, "Play-off", label, queue)
        # By the play-off alone, since their earlier scores owe something to luck.
        winner = max(finalists, key=lambda trial: scores[trial.number])
        if any(winner.values[each.name] != each.start for each in self.space):
            self.test = await self._test(winner, queue)
        self.winner = winner

    def _trial_with(self, values: dict[str, Any]) -> Trial:
        trial = next((each for each in self.trials if each.values == values), None)
        if trial is None:
            self.trials.append(trial := Trial(len(self.trials) + 1, values))
        return trial

    def _bot_for(self, trial: Trial, name: str) -> BotSource:
        return with_version(replace(self._bot, name=name, params=self.params_of(trial)))

    async def _try(
        self, trials: Sequence[Trial], games: int, title: str, label: str, queue: JobQueue
    ) -> dict[int, float]:
        """Each trial's score in one round, by its number. All play the same seeds and openings."""
        distinct = {trial.number: trial for trial in trials}
        bots = {
            number: self._bot_for(trial, f"{TRIAL_NAME}{number}")
            for number, trial in distinct.items()
        }
        meetings = [
            (bot, other) for bot in bots.values() for other in self._others or [self._defaults]
        ]
        _, pairs, is_stored = await self._play(meetings, games, label, queue)
        scores = {}
        for number, bot in bots.items():
            own = [pair for names, each in pairs.items() if names[0] == bot.name for pair in each]
            distinct[number].pairs += own
            scores[number] = share(own)
        best = distinct[max(scores, key=scores.__getitem__)]
        self._observer.on_round(title, games * len(meetings), best, is_stored)
        return scores

    async def _test(self, winner: Trial, queue: JobQueue) -> FinalTest:
        budget, tuned, defaults = self._budget, self._bot_for(winner, "tuned"), self._defaults
        meetings = [(tuned, defaults), *((b, o) for b in (tuned, defaults) for o in self._others)]
        label = f"test {budget.trials}"
        tournament, pairs, is_stored = await self._play(meetings, budget.test_games, label, queue)
        self._observer.on_round("Test", budget.test_games * len(meetings), None, is_stored)
        own, usual = (
            [p for o in self._others for p in pairs[b.name, o.name]] for b in (tuned, defaults)
        )
        seen = {pair.course for pair in winner.pairs}
        others = Difference.of(own, usual, seen)
        return FinalTest(tournament, pairs[tuned.name, DEFAULTS], others, seen)

    async def _play(
        self, meetings: Sequence[_Meeting], games: int, label: str, queue: JobQueue
    ) -> tuple[int, dict[tuple[str, str], list[Pair]], bool]:
        """The tournament, each meeting's pairs for its first bot, and whether all were stored."""
        rules = replace(
            self._plan.rules, games=games, seed=derive_seed(self._plan.rules.seed, label)
        )
        bots = {bot.name: bot for meeting in meetings for bot in meeting}
        # Each round goes on through a file's openings from where the last one ended.
        openings, start = self._plan.openings, self._openings_used % (len(self._plan.openings) or 1)
        self._openings_used += games // 2
        update = {
            "rules": rules,
            "bots": [*bots.values()],
            "openings": openings[start:] + openings[:start],
        }
        plan = self._plan.model_copy(update=update)
        earlier = await asyncio.to_thread(self._played.earlier, plan)
        stage = Stage(
            tuple(Pairing(first.name, second.name, games, 1) for first, second in meetings)
        )
        tournament = await self._played.play(plan, queue, only=stage)
        pairs = await asyncio.to_thread(_pairs_in, self._played.store, tournament)
        return tournament, pairs, bool(earlier and earlier.is_finished)


def _pairs_in(store: Store, tournament: int) -> dict[tuple[str, str], list[Pair]]:
    # A pairing's games have ids in a row, and its first bot has the first seat in every other.
    games = sorted(games_of(store, tournament), key=lambda game: game.id)
    pairs = defaultdict(list)
    for first, second in zip(games[::2], games[1::2], strict=True):
        half_points = _half_points(first, 0) + _half_points(second, 1)
        forfeits = bool(first.forfeit0) + bool(second.forfeit1)
        course = first.fingerprint, second.fingerprint
        pairs[first.name0, first.name1].append(Pair(half_points, course, forfeits))
    return pairs


def _half_points(game: Any, seat: int) -> int:
    return 1 if game.winner is None else 2 * (game.winner == seat)
