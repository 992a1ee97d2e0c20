"""Playing plans as stored tournaments, so that a job run again plays only what is missing."""

import asyncio
import hashlib
import json
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict, replace
from typing import NamedTuple

from arena.execution.executor import Executor
from arena.packages.source import BotSource
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.running import Observer, TournamentRun
from arena.tournament.stages import Stage
from arena.tournament.stored import StoredTournament


class Earlier(NamedTuple):
    """A tournament that was played by a plan, or begun."""

    id: int
    is_finished: bool


class PlayedPlans:
    """Plays plans, but never again one that the store has."""

    def __init__(self, store: Store, observer: Observer, counts: Callable[[Plan], bool]) -> None:
        """Blocks on the disk. It goes by those of the store's plans that `counts` accepts."""
        self.store = store
        self._observer = observer
        self._by_plan: dict[str, Earlier] = {}
        for number in reversed(store.tournaments.numbers(2**31, None)):
            stored = StoredTournament(store, number)
            if counts(stored.plan):
                self.remember(stored)

    def earlier(self, plan: Plan) -> Earlier | None:
        return self._by_plan.get(_key(plan))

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
        self.remember(stored)
        return stored.id

    def remember(self, stored: StoredTournament) -> None:
        self._by_plan[_key(stored.plan)] = Earlier(stored.id, stored.is_finished)


def identity(bot: BotSource) -> str:
    """All about a bot that decides its games. Where its files lie is no part of that."""
    limits = bot.sandbox and asdict(bot.sandbox)
    return json.dumps([bot.name, bot.version or bot.target, limits, bot.install, bool(bot.fault)])


def conditions(plan: Plan) -> str:
    """Equal for plans that differ only in their bots."""
    parts = [plan.kind, plan.game, plan.all_boards, asdict(plan.rules), plan.start_ms, plan.clocks]
    parts += [plan.opening, [(each.board, each.moves) for each in plan.openings]]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _key(plan: Plan) -> str:
    return conditions(plan) + "".join(map(identity, plan.bots))
