"""The games behind the marks: found in the store where they were played before, else played."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import compress

from arena.common.seeds import Seed, secret_seed
from arena.competition.milestones import Milestone
from arena.competition.settings import CompetitionSettings
from arena.execution.job import LoadCheck
from arena.execution.queue import JobQueue
from arena.marking.given_away import GivenAway, seed_after
from arena.marking.record import MarkedTeam
from arena.packages.source import BotSource
from arena.runner.sandbox import sandboxed, with_snapshots
from arena.storage.store import Store
from arena.tournament.kinds import MARKING_FINAL, MARKING_MATCH, PlanKind
from arena.tournament.plan import Plan
from arena.tournament.played_plans import Earlier, PlayedPlans
from arena.tournament.running import Observer
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament


class MarkingGames(PlayedPlans):
    """Makes and plays the plans that a competition's marks need, from its seed."""

    role = "marking"

    def __init__(
        self,
        store: Store,
        settings: CompetitionSettings,
        milestone: Milestone,
        observer: Observer,
        again: Collection[str],
        is_sandboxed: bool,
    ) -> None:
        """Read or make the seed, during `turn_to_mark`. The teams in `again` get new matches."""
        super().__init__(store, observer, again)
        self._again = again
        self.settings = settings
        self.milestone = milestone
        self.seed = self.secret("seed", secret_seed) if milestone.seed is None else milestone.seed
        self.given_away = GivenAway(store, settings.name, milestone.name)
        self.teams: dict[str, MarkedTeam] = {}
        """Those with a bot, by each name that they have had."""
        self._is_sandboxed = is_sandboxed
        """Whether the teams' bots are."""
        self.snapshots = ExitStack()
        """Those of the opponents, which last until this is closed."""

    def seed_for(self, bot: BotSource) -> Seed:
        """Return the seed of a team's games, which no feedback before its bot has shown."""
        team = self.teams.get(bot.name)
        return seed_after(self.seed, team.feedback_before if team else 0)

    def own_plan(self, bot: BotSource, plan_for: Callable[[BotSource], Plan]) -> Plan:
        """Return a team's plan, under a former name if it has played it so. It blocks.

        New games could give other points, and a name must not decide those.
        """
        former = () if bot.name in self._again else self.teams[bot.name].former_names
        plans = [plan_for(replace(bot, name=name)) for name in (bot.name, *former)]
        return next(filter(self.earlier, plans), plans[0]) if former else plans[0]

    def secret(self, name: str, make: Callable[[], str]) -> str:
        """Return one of the milestone's secrets, which is made and stored the first time."""
        queries, competition = self.store.competitions, self.settings.name
        name = self.milestone.secret_name(name)
        if (value := queries.secret(competition, name)) is None:
            queries.add_secret(competition, name, value := make())
        return value

    def has_secret(self, name: str) -> bool:
        name = self.milestone.secret_name(name)
        return self.store.competitions.secret(self.settings.name, name) is not None

    def earlier(self, plan: Plan) -> Earlier | None:
        """Return the tournament that has a plan's games, unless one of them does not count."""
        if (earlier := super().earlier(plan)) is None:
            return None
        # A round-robin final is played in parts, and a finished part has no more to give.
        is_in_parts = plan.kind == MARKING_FINAL and plan.rules.format == "round-robin"
        is_spent = is_in_parts and earlier.is_finished
        return (
            None if is_spent or spoilt_pairs(StoredTournament(self.store, earlier.id)) else earlier
        )

    def as_opponent(self, bot: BotSource) -> BotSource:
        """Return a rubric's opponent with a snapshot, and sandboxed if it is a zip."""
        bot = replace(bot, install=self.settings.install)
        if self._is_sandboxed and bot.provenance.is_untrusted:
            bot = sandboxed(bot, replace(self.settings.sandbox, withhold=()))
        taking = with_snapshots([bot], self.store.snapshots, returns_writes=False)
        return self.snapshots.enter_context(taking)[0]

    def as_entry(self, bot: BotSource) -> BotSource:
        """Return a stored upload as it plays for a team."""
        bot = replace(bot, install=self.settings.install)
        bot = sandboxed(bot, self.settings.sandbox) if self._is_sandboxed else bot
        return self.snapshots.enter_context(with_snapshots([bot], returns_writes=False))[0]

    def as_before(self, bots: Sequence[BotSource]) -> list[BotSource]:
        """Return a stored plan's bots, with the files that the store has kept of them."""
        taking = with_snapshots(bots, self.store.snapshots, returns_writes=False)
        return self.snapshots.enter_context(taking)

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
        """Return the bot, with its `fault` if it does not load. One that has is not tried again.

        A failure is never remembered, since its cause may be the machine's, like a missing package.
        """
        cause = None
        if not await asyncio.to_thread(self.has_loaded, bot, self.settings.start_ms):
            plan = self.plan(MARKING_MATCH, [bot], Rules(), 0)
            cause = await queue.run(plan.job(LoadCheck, [bot]), **self.ticket_terms)
        return replace(bot, is_proven=not cause, fault=cause)


def spoilt_pairs(stored: StoredTournament) -> set[frozenset[str]]:
    """Return the pairs of bots with a game that was starved, or that a house bot forfeited.

    The queue stores no such game for a mark, but an earlier release did.
    """
    # The other seat of a puzzle is a house bot's, which resigns once the move is made.
    bots = stored.plan.bots[:1] if stored.plan.kind.is_puzzles else stored.plan.bots
    house = {bot.name for bot in bots if bot.is_house}
    return {
        frozenset(outcome.names)
        for outcome in stored.outcomes()
        if outcome.starved or not house.isdisjoint(compress(outcome.names, outcome.forfeits))
    }
