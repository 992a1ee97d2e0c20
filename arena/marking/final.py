"""The mark for a team's place in the final."""

import asyncio
import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from arena.common.errors import ArenaWarning
from arena.competition.rubric import FinalMark
from arena.execution.queue import JobQueue
from arena.marking.games import MarkingGames, spoilt_pairs
from arena.marking.marker import Award, Evidence, Marker
from arena.packages.source import BotSource
from arena.tournament.kinds import MARKING_FINAL
from arena.tournament.plan import Plan
from arena.tournament.played_plans import identity
from arena.tournament.stages import Outcome, Stage
from arena.tournament.standings import Row, standings
from arena.tournament.stored import StoredTournament, games_of

_WIDE = 0.25
"""A place is flagged if luck could have moved it across more than this share of the table."""

Pair = frozenset[str]


class _Results(NamedTuple):
    stages: list[Stage]
    outcomes: list[Outcome]
    sources: dict[Pair, int]
    """The tournament that has the games of each two teams."""


class FinalMarker(Marker):
    """Ranks the teams by the server's final if that had the same bots, and else by a new one."""

    def __init__(self, mark: FinalMark, games: MarkingGames) -> None:
        self._mark = mark
        self._games = games
        self._rows: dict[str, Row] = {}
        self._ranks: Counter[int] = Counter()
        self._evidence: dict[str, Evidence] = defaultdict(Evidence)

    async def play_all(self, bots: Sequence[BotSource], queue: JobQueue) -> None:
        if hosted := await asyncio.to_thread(self._hosted_final, bots):
            plan, results = hosted.plan, await asyncio.to_thread(self._results_of, hosted.id)
        elif len(bots) > 1:
            plan = self._plan(bots)
            results = await self._play(plan, queue)
        else:
            return
        await asyncio.to_thread(self._rank, plan, results)

    def award(self, team: str) -> Award:
        if not self._rows:
            return Award(self._mark.points, "It is the only team with a bot.")
        rank, teams = self._rows[team].rank, len(self._rows)
        above, level = rank - 1, self._ranks[rank]
        share = 1 - (above + (level - 1) / 2) / (teams - 1)
        evidence = self._evidence[team]
        place = f"{'Shared place' if level > 1 else 'Place'} {rank} of {teams}"
        return Award(
            points=round(self._mark.points * share, 2),
            reason=f"{place} in the final ({evidence.in_words()}).",
            evidence=evidence,
            luck=self._luck(self._rows[team]),
        )

    def _luck(self, row: Row) -> str | None:
        if row.rating_low is None or row.rating_high is None:
            return None
        others = [r.rating for r in self._rows.values() if r is not row and r.rating is not None]
        best, worst = likely_places(row.rating_low, row.rating_high, others)
        best, worst = min(best, row.rank), max(worst, row.rank)
        is_wide = worst - best > _WIDE * (len(self._rows) - 1)
        return f"New games could put it anywhere from place {best} to {worst}." if is_wide else None

    def _hosted_final(self, bots: Sequence[BotSource]) -> StoredTournament | None:
        store = self._games.store
        competition = store.competitions.find(self._games.settings.name)
        if not competition or not (number := store.tournaments.final(competition.id)):
            return None
        final = StoredTournament(store, number)
        # A connected bot may claim an upload's version, and run other code.
        played = {(bot.name, None if bot.is_connected else bot.version) for bot in final.plan.bots}
        if not final.is_finished or final.is_stopped():
            why = "is not finished"
        elif played != {(bot.name, bot.version) for bot in bots}:
            why = "had other teams or versions"
        elif spoilt_pairs(final):
            why = "has games in which a bot was starved of time"
        else:
            return final
        said = f"The server's final, t{final.id}, {why}, so the marks rest on a final of their own."
        warnings.warn(said, ArenaWarning, stacklevel=2)
        return None

    def _plan(self, bots: Sequence[BotSource]) -> Plan:
        settings = self._games.settings
        form = self._games.milestone.final
        seed = self._games.seed if form.seed is None else form.seed
        in_order = sorted(bots, key=lambda bot: bot.name)
        rules = replace(form.rules(settings.game.name), seed=seed)
        plan = self._games.plan(MARKING_FINAL, in_order, rules, form.opening or 0)
        plan.check()
        return plan

    async def _play(self, plan: Plan, queue: JobQueue) -> _Results:
        """Play the final. In a round-robin, two teams that have not changed keep their games."""
        if plan.rules.format != "round-robin":
            return await asyncio.to_thread(self._results_of, await self._games.play(plan, queue))
        whole = plan.next_stage([], [])
        assert whole is not None
        while True:  # twice if a part that was stopped has to be finished first
            kept = await asyncio.to_thread(self._still_valid, plan)
            missing = [
                p for p in whole.pairings if frozenset((p.first, p.second)) not in kept.sources
            ]
            if not missing:
                return kept._replace(stages=[whole])
            await self._games.play(plan, queue, only=Stage(tuple(missing)))

    def _still_valid(self, plan: Plan) -> _Results:
        """Return each pairing's first games, so that no team gets new ones by changing back."""
        now, kept = set(map(identity, plan.bots)), _Results([], [], {})
        for number in self._games.finished_alike(plan):
            stored = StoredTournament(self._games.store, number)
            same = {bot.name for bot in stored.plan.bots if identity(bot) in now}
            spoilt = spoilt_pairs(stored)
            for outcome in stored.outcomes():
                pair = frozenset(outcome.names)
                is_valid = pair <= same and pair not in spoilt
                if is_valid and kept.sources.setdefault(pair, number) == number:
                    kept.outcomes.append(outcome)
        return kept

    def _results_of(self, number: int) -> _Results:
        stored = StoredTournament(self._games.store, number)
        outcomes = stored.outcomes()
        sources = {frozenset(outcome.names): number for outcome in outcomes}
        return _Results([each.stage for each in stored.stages()], outcomes, sources)

    def _rank(self, plan: Plan, results: _Results) -> None:
        table = standings(plan.rules, plan.names, results.stages, results.outcomes)
        self._rows = {row.name: row for row in table.rows}
        self._ranks = Counter(row.rank for row in self._rows.values())
        for number in sorted(set(results.sources.values())):
            for game in games_of(self._games.store, number):
                if results.sources.get(frozenset((game.name0, game.name1))) == number:
                    self._evidence[game.name0].add(game, 0)
                    self._evidence[game.name1].add(game, 1)


def likely_places(low: float, high: float, others: Sequence[float]) -> tuple[int, int]:
    """Return the best and worst place of a rating between `low` and `high` among the others."""
    return 1 + sum(each > high for each in others), 1 + sum(each >= low for each in others)
