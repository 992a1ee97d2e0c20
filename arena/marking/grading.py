"""Marking a class: playing what the rubric needs, and recording each team's marks."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import asdict
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from arena.common.text import count
from arena.competition.milestones import Milestone
from arena.competition.rubric import FinalMark, OpponentMark, PuzzleMark
from arena.competition.settings import CompetitionSettings
from arena.execution.lanes import for_each
from arena.execution.queue import JobQueue
from arena.marking.basis import basis_of, marked_people
from arena.marking.entrants import Entrant
from arena.marking.final import FinalMarker
from arena.marking.games import MarkingGames
from arena.marking.marker import Award, Marker
from arena.marking.opponent import OpponentMarker
from arena.marking.puzzles import PuzzleMarker
from arena.marking.record import MarkedAward, MarkedTeam, Marking, add_marking
from arena.marking.totals import directory_of
from arena.packages.source import BotSource
from arena.records.record import timestamp
from arena.storage.store import Store
from arena.tournament.running import Observer
from arena.tournament.stored import ForfeitKind

_USUAL_MOVES = 30
"""Of one bot in a game, for a bot that has not played yet."""
_LEAST_SECONDS = 0.02
"""What a seat costs in a game, however little its bot thinks."""


class Estimate(NamedTuple):
    """The most that a marking has yet to play."""

    games: int
    core_seconds: float
    is_by_clock: bool
    """Whether no team's bot has played yet, so that each is taken to use all its time."""

    def describe(self, at_once: int) -> str:
        if not self.games:
            return "The store has every game already."
        minutes = round(self.core_seconds / max(1, at_once) / 60)
        time = count(minutes, "minute") if minutes < 120 else count(round(minutes / 60), "hour")
        how_long = f"up to {time}" if minutes else "under a minute"
        if minutes and self.is_by_clock:
            how_long += " if the bots use all their time"
        games = count(self.games, "game")
        return f"It plays up to {games}, {at_once} at a time, which should take {how_long}."


class GradingObserver(Observer):
    """Hears how marking goes."""

    def on_making_puzzles(self) -> None:
        pass

    def on_team_done(self) -> None:
        pass


class Grading:
    """The making of one marking. Its methods are called in their order; all but `play` block."""

    def __init__(
        self,
        store: Store,
        settings: CompetitionSettings,
        milestone: Milestone,
        entrants: Sequence[Entrant],
        observer: GradingObserver,
        again: Collection[str] = (),
    ) -> None:
        """Freeze what the marks rest on. The matches of the teams in `again` are played anew."""
        is_sandboxed = any(each.bot and each.bot.sandbox for each in entrants)
        self.games = MarkingGames(store, settings, milestone, observer, again, is_sandboxed)
        self.bots = {each.name: each.bot for each in entrants if each.bot and not each.is_held}
        """Those that play."""
        self._entrants = entrants
        self._observer = observer
        self._directory = directory_of(store, settings.name)
        self._marked_people = marked_people(self._directory)
        self._basis = basis_of(store, settings, milestone, list(map(self._team_of, entrants)))
        teams = (team for team in self._basis.teams if team.name in self.bots)
        self.games.teams = {name: t for t in teams for name in (t.name, *t.former_names)}
        self._markers: dict[str, Marker] = {}
        for mark in milestone.marks:
            match mark:
                case OpponentMark():
                    self._markers[mark.title] = OpponentMarker(mark, self.games)
                case FinalMark():
                    self._markers[mark.title] = FinalMarker(mark, self.games)
                case PuzzleMark():
                    on_making = observer.on_making_puzzles
                    self._markers[mark.title] = PuzzleMarker(mark, self.games, on_making)

    def estimate(self) -> Estimate:
        """Estimate from how long each bot has thought in its games, or else from the clock."""
        thinking, bots = self.games.store.markings.thinking_ms(), list(self.bots.values())
        known = [thinking[bot.version] for bot in bots if bot.version in thinking]
        usual = fmean(known or [_USUAL_MOVES * self.games.settings.game_settings["move_ms"]])

        def pace(bot: BotSource) -> float:
            ms = thinking.get(bot.version or "", 0 if bot.is_house else usual)
            return _LEAST_SECONDS + ms / 1000

        work = [each for marker in self._markers.values() for each in marker.work(bots, pace)]
        games, seconds = sum(each.games for each in work), sum(each.seconds for each in work)
        return Estimate(games, seconds, is_by_clock=not known)

    def get_ready(self) -> None:
        for marker in self._markers.values():
            marker.get_ready()

    async def play(self, queue: JobQueue) -> None:
        """Play whatever the store lacks. It can be stopped at any moment, and begun again."""
        try:
            for marker in self._markers.values():
                await marker.prepare(queue)
            # Team by team, so that a bot's process serves all its marks, and few run at once.
            await for_each(queue, partial(self._play_team, queue), list(self.bots.values()))
            for marker in self._markers.values():
                await marker.play_all(list(self.bots.values()), queue)
        finally:
            await asyncio.to_thread(self.games.snapshots.close)

    def record(self, **about: Any) -> Marking:
        """Store the marking, and return it. `about` are those of its fields that games leave."""
        games, basis = self.games, self._basis
        marking = Marking(
            competition=games.settings.name,
            milestone=games.milestone.name,
            marked_at=timestamp(),
            rubric=basis.rubric,
            conditions=basis.conditions,
            seed=games.seed,
            teams=list(map(self._marked, basis.teams, self._entrants)),
            **about,
        )
        return add_marking(games.store, marking)

    async def _play_team(self, queue: JobQueue, bot: BotSource) -> None:
        bot = self.bots[bot.name] = await self.games.loaded(bot, queue)
        for marker in () if bot.fault else self._markers.values():
            await marker.play_team(bot, queue)
        self._observer.on_team_done()

    def _team_of(self, entrant: Entrant) -> MarkedTeam:
        known = None if entrant.unmatched else self._directory.team_named(entrant.name)
        team = MarkedTeam(
            name=entrant.name,
            key=known.id if known else None,
            former_names=list(known.former_names) if known else [],
            members=self._marked_people(entrant.members),
            version=entrant.version,
            source=entrant.source,
            unmatched=entrant.unmatched,
            held=entrant.is_held,
            copies=list(map(asdict, entrant.copies)),
            penalty=entrant.penalty,
            lateness=entrant.lateness,
            problems=entrant.problems,
        )
        return team.model_copy(update={"feedback_before": self.games.given_away.times_before(team)})

    def _marked(self, team: MarkedTeam, entrant: Entrant) -> MarkedTeam:
        """Return a team with what its games have shown."""
        bot = self.bots.get(team.name)
        if bot and not bot.fault:
            awards = {title: marker.award(bot.name) for title, marker in self._markers.items()}
        else:
            award = Award(reason="It has a withheld bot's code.") if team.held else Award()
            awards = dict.fromkeys(self._markers, award)
        forfeits, failure = self._forfeits(team, awards.values()), bot.fault if bot else None
        cause = (failure or "").partition("\n")[0].removesuffix(".")
        sentences = [
            *entrant.problems,
            *([f"It does not load: {cause}."] if cause else []),
            *(each.sentence for each in forfeits),
            *entrant.remarks,
            *(f"{title}: {award.remark}" for title, award in awards.items() if award.remark),
        ]
        found = {
            "awards": {title: _as_stored(award) for title, award in awards.items()},
            "forfeits": forfeits,
            "load_failure": failure,
            "problem": " ".join(sentences) or None,
        }
        return team.model_copy(update=found)

    def _forfeits(self, team: MarkedTeam, awards: Collection[Award]) -> list[ForfeitKind]:
        forfeited: dict[str, set[int]] = {}
        for award in awards:
            for reason, games in award.evidence.forfeits.items():
                forfeited.setdefault(reason, set()).update(games)
        store, kinds = self.games.store, []
        for reason, ids in sorted(forfeited.items()):
            first = store.games.summary(min(ids))
            name = (first.name0, first.name1)[team.seat_in(first.name0)]
            kinds.append(ForfeitKind.read(store, name, reason, len(ids), first.id))
        return kinds


def _as_stored(award: Award) -> MarkedAward:
    return MarkedAward(
        points=award.points,
        reason=award.reason,
        luck=award.luck,
        tournaments=award.evidence.tournaments,
        games=sorted(award.evidence.games),
        losses=sorted(award.evidence.losses),
    )
