"""Playing plans as stored tournaments, so that a job run again plays only what is missing."""

import asyncio
import hashlib
import json
from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any, NamedTuple

from arena.execution.queue import JobQueue
from arena.packages.source import BotSource
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.running import Needed, Observer, TournamentRun
from arena.tournament.stages import Stage
from arena.tournament.stored import Role, StoredTournament


class Earlier(NamedTuple):
    """A tournament that was played by a plan, or begun."""

    id: int
    is_finished: bool


class PlayedPlans:
    """Plays plans, but never again one that the store has. All but `play` blocks on the disk.

    A plan is stored with keys, which are hashes. If a release changes how they are made, its
    migration gives every plan the empty key instead, and they are made anew here.
    """

    role: Role | None = None

    def __init__(self, store: Store, observer: Observer, again: Collection[str] = ()) -> None:
        """Open a store's plans, passing over the matches so far of the bots named in `again`."""
        self.store = store
        self.ticket_terms: dict[str, Any] = {}
        """Fields of the Ticket of each of its jobs."""
        self._observer = observer
        store.tournaments.add_missing_keys(lambda plan: _keys(Plan.model_validate_json(plan)))
        latest = store.tournaments.find(None)
        self._passed_over_until = dict.fromkeys(again, latest.id if latest else 0)

    def earlier(self, plan: Plan) -> Earlier | None:
        """Return the latest tournament that was played by this very plan, if there is one."""
        found = self._with_key(_plan_key(plan), plan.names[0] if plan.kind.is_match else None)
        return found[-1] if found else None

    def finished_alike(self, plan: Plan) -> list[int]:
        """Return the finished tournaments that differ from a plan only in their bots, in order."""
        return [each.id for each in self._with_key(_conditions_key(plan)) if each.is_finished]

    def has_loaded(self, bot: BotSource, start_ms: int) -> bool:
        """Whether a bot is known to load within this time, from games that count for marks."""
        return bool(self._with_key(_loading_key(bot, start_ms), bot.name))

    async def play(
        self, plan: Plan, queue: JobQueue, only: Stage | None = None, needed: Needed | None = None
    ) -> int:
        """Play what the store lacks of a plan, and return its tournament.

        That may be `only` one stage, or as much of a match as is `needed`.
        """

        def is_complete(number: int) -> bool:
            return not (needed and needed(StoredTournament(self.store, number)))

        earlier = await asyncio.to_thread(self.earlier, plan)
        if earlier and earlier.is_finished and await asyncio.to_thread(is_complete, earlier.id):
            return earlier.id
        claim = ExitStack()

        def begin() -> tuple[StoredTournament, TournamentRun]:
            if earlier:
                stored = StoredTournament(self.store, earlier.id)
            else:
                stored = StoredTournament.create(self.store, plan, None, self.role, _keys(plan))
            claim.enter_context(stored.claimed())
            if only and not stored.stages():
                stored.add_stage(0, only)
            return stored, TournamentRun(stored, self._observer, **self.ticket_terms)

        try:
            stored, running = await asyncio.to_thread(begin)
            await running.run(queue, plan, needed)
        finally:
            await asyncio.to_thread(claim.close)
        return stored.id

    def _with_key(self, key: str, name: str | None = None) -> list[Earlier]:
        after = self._passed_over_until.get(name, 0) if name else 0
        return [Earlier(*row) for row in self.store.tournaments.with_key(key) if row.id > after]


def identity(bot: BotSource) -> str:
    """Return all about a bot that decides its games. Where its files lie is no part of that."""
    limits = bot.sandbox and asdict(bot.sandbox)
    return json.dumps([bot.name, bot.version or bot.target, limits, bot.install, bool(bot.fault)])


def _keys(plan: Plan) -> set[str]:
    loaded = [bot for bot in plan.bots if plan.kind.counts_for_marks and not bot.fault]
    return {_plan_key(plan), _conditions_key(plan)} | {
        _loading_key(bot, plan.start_ms) for bot in loaded
    }


def _plan_key(plan: Plan) -> str:
    return _hash(_conditions_key(plan), *map(identity, plan.bots))


def _conditions_key(plan: Plan) -> str:
    openings = plan.opening, [(each.board, each.moves) for each in plan.openings]
    clocks = plan.start_ms, plan.clocks
    return _hash(plan.kind.name, plan.game, plan.all_boards, asdict(plan.rules), clocks, openings)


def _loading_key(bot: BotSource, start_ms: int) -> str:
    return _hash(identity(bot), start_ms)


def _hash(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
