"""Playing a league. Each round is a stored tournament, so a run goes on from any other."""

import asyncio
import math
import random
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Annotated

from arena.authoring.comparison import usual_opening
from arena.authoring.league.pairing import Pair, next_round, unsure_pairs
from arena.authoring.league.results import Results
from arena.common.errors import ArenaError, StoreError
from arena.common.seeds import derive_seed
from arena.common.settings import Settings
from arena.execution.queue import JobQueue
from arena.games import find_game
from arena.packages.discovery import find_bots
from arena.packages.source import BotSource
from arena.runner.sandbox import with_snapshots
from arena.storage.store import Store
from arena.tournament.history import History, by_version, path_of
from arena.tournament.kinds import LEAGUE_ROUND
from arena.tournament.options import OPENING_HELP, SEED_HELP, Help, choose_seed
from arena.tournament.plan import Plan
from arena.tournament.played_plans import PlayedPlans
from arena.tournament.running import Observer, check_loading
from arena.tournament.stages import Pairing, Rules, Stage
from arena.tournament.starting import PlayOptions, make_plan
from arena.tournament.stored import StoredTournament
from arena.tournament.stored_versions import keep, recalled


class _Length(Settings):
    games: Annotated[
        int, Help("N", "Stop after this many new games; 0 only rates. Default: 2000.")
    ] = 2000
    elo: Annotated[
        float, Help("GAP", "Stop once close gaps are known to within this. Default: 50.")
    ] = 50
    opening: Annotated[int | None, Help("N", f"{OPENING_HELP.text} Default: 4.")] = None
    seed: Annotated[int | None, SEED_HELP] = None


class LeagueOptions(PlayOptions, _Length):
    """Every option of a league."""

    def plan(self, bots: Sequence[str]) -> Plan:
        """Return the plan that each round varies. Its bots are those that were named."""
        self.check()
        if self.games < 0 or self.games == 1:
            raise ArenaError("--games must be 0, or at least 2, since games are played in pairs.")
        if not 0 < self.elo < math.inf:
            raise ArenaError("--elo must be above 0.")
        game, opening = self.chosen_game(), self.opening
        found = find_bots(bots, game, versions=self.versions)
        found.bots = self.apply(found.bots, game)
        if agent := next((bot for bot in found.bots if bot.version is None), None):
            raise ArenaError(f"{agent.name} has no version, so a league cannot tell its games.")
        if opening is None and self.openings is None:
            opening = usual_opening(game, self.boards())
        rules = Rules(games=2 * len(self.boards()), seed=choose_seed(self.seed, game.name))
        return make_plan(LEAGUE_ROUND, found, rules, opening, self, self, self.log)


@dataclass
class Member:
    """One version in a league."""

    bot: BotSource
    is_present: bool = False
    """Whether it is what its bot's files are now."""
    since: str | None = None
    """When the store first saw it."""
    fault: str | None = None
    """Why it cannot play. Its stored games still count."""


class League:
    """Every stored version of a plan's bots, and their games."""

    def __init__(self, store: Store, plan: Plan, options: LeagueOptions) -> None:
        """Keep the bots' present files, and read the store. This blocks on the disk."""
        self.plan = plan
        self.rounds: list[int] = []
        """The tournaments that this run has played."""
        self.played = 0
        self._store, self._options, self._history = store, options, History(store)
        self.members = self._gather()
        """By version. Each bot's are in the order that they were written."""
        self.results = Results(store, self._history, plan, self.members.keys())
        self.ratings = self.results.ratings()
        self._ready: dict[str, BotSource] = {}
        self._repeating: set[frozenset[str]] = set()

    def unsure(self) -> list[Pair]:
        """Return the neighbours whose order more games could make surer, the least sure first."""
        playable = [version for version, each in self.members.items() if not each.fault]
        return unsure_pairs(playable, self.ratings, self._options.elo)

    @property
    def only_rates(self) -> bool:
        """Whether it was told to play no games."""
        return not self._options.games

    def due(self) -> list[Pair]:
        """Return those of them that this run is still to play."""
        if self._options.games - self.played < 2:
            return []
        return [pair for pair in self.unsure() if frozenset(pair) not in self._repeating]

    def is_repeating(self) -> bool:
        """Whether all who are unsure have played a round in which no game was a new one."""
        return self._repeating.issuperset(map(frozenset, self.unsure()))

    async def run(self, observer: Observer, queue: JobQueue) -> None:
        """Play until nothing is due. It can be stopped at any moment."""
        plans = await asyncio.to_thread(PlayedPlans, self._store, observer)
        with ExitStack() as snapshots:
            while due := self.due():
                left, boards = self._options.games - self.played, len(self.plan.all_boards)
                pairs, games = next_round(due, self.played, left, boards)
                versions = list(dict.fromkeys(version for pair in pairs for version in pair))
                await self._make_ready(versions, snapshots, queue)
                if self._ready.keys() >= {*versions}:  # or else pair the others again
                    plan = self._plan_of_round(versions, games)
                    names = ([self._ready[version].name for version in pair] for pair in pairs)
                    stage = Stage(tuple(Pairing(one, other, games, 1) for one, other in names))
                    self.rounds.append(await plans.play(plan, queue, only=stage))
                    self.played += games * len(pairs)
                    await asyncio.to_thread(self._take_in, self.rounds[-1], pairs)

    def _gather(self) -> dict[str, Member]:
        game, members = find_game(self.plan.game), dict[str, Member]()
        present = {bot.name: bot for bot in keep(self._store, self.plan.bots, game, self._history)}
        for bot in self.plan.bots:
            if bot.name not in present:  # a house bot, or one version that was named
                name = f"{bot.plain_name.partition(':')[0]}@{bot.version}"
                named = replace(bot, name=name) if bot.recalled else bot
                members.setdefault(str(bot.version), Member(named))
                continue
            path = path_of(bot)
            entries = [each for each in self._history.of(path) if not each.is_trial]
            since = {each.version: each.entered_at for each in reversed(entries)}
            for version, entry in by_version(entries).items():
                [own] = self._options.apply([recalled(entry, path, bot)], game)
                fault = None if entry.digest else "its files were not kept"
                members.setdefault(version, Member(own, since=since[version], fault=fault))
            members[str(present[bot.name].version)].is_present = True
        return members

    async def _make_ready(self, versions: list[str], snapshots: ExitStack, queue: JobQueue) -> None:
        """Restore and load those that have not played yet. A large league plays few of its own."""
        bots = []
        for member in (self.members[each] for each in versions if each not in self._ready):
            restoring = with_snapshots([member.bot], self._store.snapshots, returns_writes=False)
            try:
                bots += await asyncio.to_thread(snapshots.enter_context, restoring)
            except StoreError:
                member.fault = "one of its files has been deleted from the store"
        checked = await check_loading(
            self.plan.model_copy(update={"bots": bots}), queue, Observer()
        )
        for bot in checked.bots:
            if bot.fault:
                self._sit_out(str(bot.version), bot.fault)
            else:
                self._ready[str(bot.version)] = bot

    def _sit_out(self, version: str, detail: str) -> None:
        cause = detail.partition("\n")[0].removesuffix(".")
        self.members[version].fault = f"it does not load: {cause}"

    def _plan_of_round(self, versions: list[str], games: int) -> Plan:
        # No stored round came after the same tournament, so none has these games' seeds.
        seed = derive_seed(self.plan.rules.seed, "league", max(self._history.plans, default=0))
        update = {
            "rules": Rules(games=games, seed=seed),
            "bots": [self._ready[version] for version in versions],
            "openings": random.Random(seed).sample(self.plan.openings, len(self.plan.openings)),
        }
        return self.plan.model_copy(update=update)

    def _take_in(self, tournament: int, pairs: list[Pair]) -> None:
        stored = StoredTournament(self._store, tournament)
        self._history.add(stored.id, stored.created_at, stored.plan)
        before = {pair: self.results.distinct_games(*pair) for pair in pairs}
        for version, cause in self.results.read(tournament).items():
            self._sit_out(version, cause)
        for pair in pairs:
            if self.results.distinct_games(*pair) == before[pair]:
                self._repeating.add(frozenset(pair))
        self.ratings = self.results.ratings()
