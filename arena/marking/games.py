"""The games behind the marks: found in the store where they were played before, else played."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from arena.common.seeds import derive_seed
from arena.competition.settings import CompetitionSettings
from arena.execution.executor import Executor
from arena.execution.job import LoadCheck
from arena.packages.source import BotSource
from arena.storage.store import Store
from arena.tournament.plan import MARKING_FINAL, MARKING_MATCH, PUZZLES, Plan
from arena.tournament.played_plans import PlayedPlans, conditions, identity
from arena.tournament.running import Observer
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament


class MarkingGames(PlayedPlans):
    """The plans that a competition's marks need, and the bots that are known to load."""

    def __init__(
        self,
        store: Store,
        settings: CompetitionSettings,
        observer: Observer,
        again: Collection[str],
    ) -> None:
        """Blocks on the disk. The matches of the teams in `again` are played anew."""

        def counts(plan: Plan) -> bool:
            is_one_teams = plan.kind in (MARKING_MATCH, PUZZLES)
            return plan.kind == MARKING_FINAL or (is_one_teams and plan.names[0] not in again)

        self.settings = settings
        self.seed = derive_seed("marks", settings.name) if settings.seed is None else settings.seed
        self._by_conditions: dict[str, list[int]] = defaultdict(list)
        self._loaded: set[tuple[str, int]] = set()
        super().__init__(store, observer, counts)

    def plan(self, kind: str, bots: Sequence[BotSource], rules: Rules, opening: int) -> Plan:
        settings = self.settings
        return Plan(
            kind=kind,
            game=settings.game.name,
            settings=settings.game_settings,
            boards=list(settings.boards),
            rules=rules,
            opening=opening,
            start_ms=settings.start_ms,
            bots=list(bots),
        )

    def finished_alike(self, plan: Plan) -> list[int]:
        """The finished tournaments that differ from a plan only in their bots, the oldest first."""
        return self._by_conditions[conditions(plan)]

    async def loaded(self, bot: BotSource, executor: Executor) -> BotSource:
        """The bot, with its `fault` if it does not load. One that has loaded before is not tried.

        A failure is never remembered, since its cause may be the machine's, like a missing package.
        """
        cause = None
        if (identity(bot), self.settings.start_ms) not in self._loaded:
            plan = self.plan(MARKING_MATCH, [bot], Rules(), 0)
            cause = await executor.run(plan.job(LoadCheck, [bot]))
        return replace(bot, is_proven=not cause, fault=cause)

    def remember(self, stored: StoredTournament) -> None:
        super().remember(stored)
        plan = stored.plan
        self._loaded |= {(identity(bot), plan.start_ms) for bot in plan.bots if not bot.fault}
        if stored.is_finished:
            self._by_conditions[conditions(plan)].append(stored.id)
