"""The mark for a team's place in the final."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import NamedTuple

from arena.common.errors import warn
from arena.common.seeds import derive_secret
from arena.common.text import count
from arena.competition.rubric import ROUNDING, FinalMark, part_of
from arena.execution.lanes import for_each
from arena.execution.queue import JobQueue
from arena.marking.games import MarkingGames, spoilt_pairs
from arena.marking.given_away import seed_after
from arena.marking.marker import Award, Evidence, Marker, Pace, Work
from arena.marking.places import FinalPlace, place_of_latecomer, places_in
from arena.marking.public_final import FrozenFinal, frozen_final, public_final, public_finals
from arena.packages.source import BotSource
from arena.tournament import formats
from arena.tournament.kinds import MARKING_FINAL
from arena.tournament.plan import Plan
from arena.tournament.played_plans import identity
from arena.tournament.stages import Outcome, Rules, Stage
from arena.tournament.standings import standings
from arena.tournament.stored import StoredTournament, games_of

Pair = frozenset[str]


class _Results(NamedTuple):
    stages: list[Stage]
    outcomes: list[Outcome]
    sources: dict[Pair, int]
    """The tournament that has the games of each two teams."""


class FinalMarker(Marker):
    """Places the teams by the server's final if there is one, and else by a final of its own."""

    def __init__(self, mark: FinalMark, games: MarkingGames) -> None:
        self._mark = mark
        self._games = games
        self._milestone = games.store, games.settings.name, games.milestone.name
        self._places: dict[str, FinalPlace] = {}
        self._evidence: dict[str, Evidence] = defaultdict(Evidence)
        self._latecomers: set[str] = set()

    def work(self, bots: Sequence[BotSource], pace: Pace) -> list[Work]:
        games = 0
        if frozen := self._frozen(bots):
            if late := [bot for bot in bots if bot.name not in frozen.unchanged]:
                field = self._field(frozen)
                plans = (self._plan_for(bot, frozen, field) for bot in late)
                games = sum(map(self._games_left, plans))
        elif len(bots) > 1:
            games = self._games_left(plan := self._plan(bots))
            if plan.rules.format == "round-robin":
                games -= len(self._still_valid(plan).sources) * plan.rules.games
        return [Work(games, 2 * games * fmean(map(pace, bots)))] if games > 0 else []

    async def play_all(self, bots: Sequence[BotSource], queue: JobQueue) -> None:
        if frozen := await asyncio.to_thread(self._frozen, bots):
            await self._join(frozen, bots, queue)
            return
        why = "No final on the server has been played to its end"
        for final in (await asyncio.to_thread(public_finals, *self._milestone))[:1]:
            why = f"Most teams had other bots in the server's final, t{final.id}"
        store, name, _ = self._milestone
        if await asyncio.to_thread(store.competitions.find, name):
            warn(f"{why}, so the marks rest on a final of their own.")
        if len(bots) > 1:
            results = await self._play(plan := self._plan(bots), queue)
            self._places, self._evidence = await asyncio.to_thread(self._placed, plan, results)

    def award(self, team: str) -> Award:
        if not self._places:
            return Award(self._mark.points, "It is the only team with a bot.")
        place, evidence = self._places[team], self._evidence[team]
        better, alike, worse = place.tally
        where = f"Place {place.rank} of {1 + better + alike + worse} in the final"
        if team in self._latecomers:
            where = "It played the teams of the final afterwards"
        reason = (
            f"{where} ({evidence.in_words()}). The games show it to be better than "
            f"{count(worse, 'team')} and worse than {better}"
        )
        reason += f", and cannot tell it from {alike}." if alike else "."
        if abs(place.share - place.tally.share) > ROUNDING:
            reason += " It shares its points with its neighbours in the table."
        return Award(part_of(self._mark.points, place.share), reason, evidence)

    # A final that students have seen

    def _frozen(self, bots: Sequence[BotSource]) -> FrozenFinal | None:
        """Return the server's final, or else one of a marking's own that feedback has shown."""
        store, competition, _ = self._milestone
        games, versions = self._games, {bot.name: bot.version for bot in bots}
        if public := public_final(*self._milestone, versions):
            return public
        if not (shown := games.given_away.final()):
            return None
        marking, number, plan = shown
        times = range(games.given_away.times + 1)
        if len(plan.bots) < 2 or not any(
            number in games.finished_alike(self._plan(plan.bots, n)) for n in times
        ):
            return None  # the format or the conditions have changed
        if not (frozen := frozen_final(store, competition, number, plan, versions)):
            return None
        # One that loads only now, as once a library is installed, has yet to play.
        failed = {bot.name for bot in plan.bots if bot.fault}
        played = {team for team in frozen.unchanged if frozen.names[team] not in failed}
        return frozen._replace(unchanged=played, of_uploads=marking.of_uploads)

    async def _join(self, frozen: FrozenFinal, bots: Sequence[BotSource], queue: JobQueue) -> None:
        """Take the places from a frozen final, and have each latecomer play its field."""
        results = await asyncio.to_thread(self._results_in, frozen)
        places, evidence = await asyncio.to_thread(self._placed, frozen.plan, results)
        for team in frozen.unchanged:
            self._places[team] = places[frozen.names[team]]
            self._evidence[team] = evidence[frozen.names[team]]
        if not (late := [b for b in bots if b.name not in frozen.unchanged and not b.fault]):
            return
        field = await asyncio.to_thread(self._field, frozen)
        field = await for_each(queue, partial(self._games.loaded, queue=queue), field)
        for bot in late:
            number = await self._games.play(self._plan_for(bot, frozen, field), queue)
            await asyncio.to_thread(self._place_late, bot.name, number, frozen, results)

    def _field(self, frozen: FrozenFinal) -> list[BotSource]:
        if frozen.of_uploads:
            return list(map(self._games.as_entry, frozen.uploads(*self._milestone[:2])))
        kept = (bot for bot in frozen.plan.bots if not bot.snapshot or bot.snapshot.digest)
        return self._games.as_before([bot for bot in kept if not bot.fault])

    def _results_in(self, frozen: FrozenFinal) -> _Results:
        plan = frozen.plan
        if plan.kind.is_hosted or plan.rules.format != "round-robin":
            return self._results_of(frozen.id)
        return self._still_valid(plan)._replace(
            stages=list(filter(None, [plan.next_stage([], [])]))
        )

    def _plan_for(self, bot: BotSource, frozen: FrozenFinal, field: list[BotSource]) -> Plan:
        """Return the plan by which a latecomer meets the field, on the final's boards and clock."""
        final, own = frozen.plan, frozen.names.get(bot.name)
        others = [each for each in field if each.name != own and not each.fault]
        seed = derive_secret(self._games.seed_for(bot), "latecomers")  # the final's is known
        rules = Rules(format="gauntlet", games=final.rules.games, seed=seed)
        changes = {"kind": MARKING_FINAL, "rules": rules, "bots": [bot, *others], "log": None}
        return final.model_copy(update=changes)

    def _place_late(self, team: str, number: int, frozen: FrozenFinal, final: _Results) -> None:
        # An earlier version of it may be in the field, under the same name.
        late, outcomes = f"{team} (late)", list(final.outcomes)
        for outcome in self._results_of(number).outcomes:
            first, second = (late if name == team else name for name in outcome.names)
            outcomes.append(replace(outcome, names=(first, second)))
        field = set(frozen.plan.names) - {frozen.names.get(team, "")}
        self._places[team] = place_of_latecomer(late, field, outcomes)
        self._latecomers.add(team)
        for game in games_of(self._games.store, number):
            self._evidence[team].add(game, int(game.name0 != team))

    # A final of its own

    def _plan(self, bots: Sequence[BotSource], feedback: int | None = None) -> Plan:
        """Return the plan of a final after so much feedback; by default, all before its bots."""
        form = self._games.milestone.final
        if feedback is None:
            feedback = max(self._games.teams[bot.name].feedback_before for bot in bots)
        seed = seed_after(self._games.seed if form.seed is None else form.seed, feedback)
        in_order = sorted(bots, key=lambda bot: bot.name)
        rules = replace(form.rules(self._games.settings.game.name), seed=seed)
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

    # Either

    def _games_left(self, plan: Plan) -> int:
        earlier = self._games.earlier(plan)
        if earlier and earlier.is_finished:
            return 0
        played = self._games.store.tournaments.progress(earlier.id)[0] if earlier else 0
        return formats.planned_games(plan.rules, plan.names) - played

    def _results_of(self, number: int) -> _Results:
        stored = StoredTournament(self._games.store, number)
        outcomes = stored.outcomes()
        sources = {frozenset(outcome.names): number for outcome in outcomes}
        return _Results([each.stage for each in stored.stages()], outcomes, sources)

    def _placed(
        self, plan: Plan, results: _Results
    ) -> tuple[dict[str, FinalPlace], dict[str, Evidence]]:
        table = standings(plan.rules, plan.names, results.stages, results.outcomes)
        evidence: dict[str, Evidence] = defaultdict(Evidence)
        for number in sorted(set(results.sources.values())):
            for game in games_of(self._games.store, number):
                if results.sources.get(frozenset((game.name0, game.name1))) == number:
                    evidence[game.name0].add(game, 0)
                    evidence[game.name1].add(game, 1)
        return places_in(table.rows, results.outcomes), evidence
