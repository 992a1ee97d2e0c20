"""The games behind the marks: found in the store where they were played before, else played."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from typing import NamedTuple

from arena.competition.settings import CompetitionSettings
from arena.execution.executor import Executor
from arena.execution.job import LoadCheck
from arena.runner.source import BotSource
from arena.seeds import derive_seed
from arena.storage.store import Store
from arena.tournament.plan import MARKING_FINAL, MARKING_MATCH, Plan
from arena.tournament.running import Observer, TournamentRun
from arena.tournament.stages import Rules, Stage
from arena.tournament.stored import StoredTournament


class Earlier(NamedTuple):
    """A tournament that was played for marks, or begun."""

    id: int
    is_finished: bool


class MarkingGames:
    """Plays plans as stored tournaments, but never again one that the store has."""

    def __init__(
        self,
        store: Store,
        settings: CompetitionSettings,
        observer: Observer,
        again: Collection[str],
    ) -> None:
        """Blocks on the disk. The matches of the teams in `again` are played anew."""
        self.store = store
        self.settings = settings
        self.seed = derive_seed("marks", settings.name) if settings.seed is None else settings.seed
        self._observer = observer
        self._by_plan: dict[str, Earlier] = {}
        self._by_conditions: dict[str, list[int]] = defaultdict(list)
        self._loaded: set[tuple[str, int]] = set()
        for number in reversed(store.tournaments.numbers(2**31, None)):
            stored = StoredTournament(store, number)
            plan = stored.plan
            is_wanted = plan.kind == MARKING_MATCH and plan.names[0] not in again
            if is_wanted or plan.kind == MARKING_FINAL:
                self._remember(stored)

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

    def earlier(self, plan: Plan) -> Earlier | None:
        return self._by_plan.get(_key(plan))

    def finished_alike(self, plan: Plan) -> list[int]:
        """The finished tournaments that differ from a plan only in their bots, the oldest first."""
        return self._by_conditions[_conditions(plan)]

    async def loaded(self, bot: BotSource, executor: Executor) -> BotSource:
        """The bot, with its `fault` if it does not load. One that has loaded before is not tried.

        A failure is never remembered, since its cause may be the machine's, like a missing package.
        """
        cause = None
        if (identity(bot), self.settings.start_ms) not in self._loaded:
            plan = self.plan(MARKING_MATCH, [bot], Rules(), 0)
            cause = await executor.run(plan.job(LoadCheck, [bot]))
        return replace(bot, is_proven=not cause, fault=cause)

    async def play(
        self, plan: Plan, executor: Executor, lanes: int | None = None, only: Stage | None = None
    ) -> int:
        """Play what the store lacks of a plan, or of `only` this stage. Returns its tournament."""
        earlier = self.earlier(plan)
        if earlier and earlier.is_finished:
            return earlier.id
        claim = ExitStack()

        def begin() -> tuple[StoredTournament, TournamentRun]:
            if earlier:
                stored = StoredTournament(self.store, earlier.id)
            else:  # with every bot's list of the others, a class's plans would grow as its square
                bots = [replace(bot, foreign=()) for bot in plan.bots]
                stored = StoredTournament.create(self.store, plan.model_copy(update={"bots": bots}))
            claim.enter_context(stored.claimed())
            if only and not stored.stages():
                stored.add_stage(0, only)
            return stored, TournamentRun(stored, self._observer)

        try:
            stored, running = await asyncio.to_thread(begin)
            await running.run(executor, plan, lanes=lanes)
        finally:
            await asyncio.to_thread(claim.close)
        self._remember(stored)
        return stored.id

    def _remember(self, stored: StoredTournament) -> None:
        plan = stored.plan
        self._by_plan[_key(plan)] = Earlier(stored.id, stored.is_finished)
        self._loaded |= {(identity(bot), plan.start_ms) for bot in plan.bots if not bot.fault}
        if stored.is_finished:
            self._by_conditions[_conditions(plan)].append(stored.id)


def identity(bot: BotSource) -> str:
    """All about a bot that decides its games. Where its files lie is no part of that."""
    limits = bot.sandbox and asdict(bot.sandbox)
    return json.dumps([bot.name, bot.version or bot.target, limits, bot.install, bool(bot.fault)])


def _conditions(plan: Plan) -> str:
    parts = [plan.kind, plan.game, plan.all_boards, asdict(plan.rules), plan.opening, plan.start_ms]
    return json.dumps(parts, sort_keys=True)


def _key(plan: Plan) -> str:
    return _conditions(plan) + "".join(map(identity, plan.bots))
