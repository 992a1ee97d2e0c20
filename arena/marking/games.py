"""The games behind the marks: found in the store where they were played before, else played."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import replace

from arena.common.seeds import derive_seed
from arena.competition.settings import CompetitionSettings
from arena.execution.job import LoadCheck
from arena.execution.queue import JobQueue
from arena.packages.source import BotSource
from arena.runner.sandbox import sandboxed, with_snapshots
from arena.storage.store import Store
from arena.tournament.kinds import MARKING_MATCH, PlanKind
from arena.tournament.plan import Plan
from arena.tournament.played_plans import PlayedPlans
from arena.tournament.running import Observer
from arena.tournament.stages import Rules


class MarkingGames(PlayedPlans):
    """The plans that a competition's marks need, and the bots that are known to load."""

    role = "marking"

    def __init__(
        self,
        store: Store,
        settings: CompetitionSettings,
        observer: Observer,
        again: Collection[str],
    ) -> None:
        """Blocks on the disk. The matches of the teams in `again` are played anew."""
        self.settings = settings
        self.seed = derive_seed("marks", settings.name) if settings.seed is None else settings.seed
        self.is_sandboxed = False
        """Whether the teams' bots are."""
        self.snapshots = ExitStack()
        """Those of the opponents, which last until this is closed."""
        super().__init__(store, observer, again)

    def as_opponent(self, bot: BotSource) -> BotSource:
        """Return a rubric's opponent with a snapshot, and sandboxed if it is a zip."""
        bot = replace(bot, install=self.settings.install)
        if self.is_sandboxed and bot.provenance.is_untrusted:
            bot = sandboxed(bot, replace(self.settings.sandbox, withhold=()))
        taking = with_snapshots([bot], self.store.snapshots, returns_writes=False)
        return self.snapshots.enter_context(taking)[0]

    def plan(self, kind: PlanKind, bots: Sequence[BotSource], rules: Rules, opening: int) -> Plan:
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

    async def loaded(self, bot: BotSource, queue: JobQueue) -> BotSource:
        """The bot, with its `fault` if it does not load. One that has loaded before is not tried.

        A failure is never remembered, since its cause may be the machine's, like a missing package.
        """
        cause = None
        if not await asyncio.to_thread(self.has_loaded, bot, self.settings.start_ms):
            plan = self.plan(MARKING_MATCH, [bot], Rules(), 0)
            cause = await queue.run(plan.job(LoadCheck, [bot]))
        return replace(bot, is_proven=not cause, fault=cause)
