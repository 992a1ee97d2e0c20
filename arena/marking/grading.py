"""Marking a class: playing what the rubric needs, and adding up each team's marks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from arena.competition.milestones import Milestone
from arena.competition.rubric import FinalMark, Mark, OpponentMark, PuzzleMark
from arena.competition.settings import CompetitionSettings
from arena.execution.lanes import for_each
from arena.execution.queue import JobQueue
from arena.marking.entrants import Entrant
from arena.marking.final import FinalMarker
from arena.marking.games import MarkingGames
from arena.marking.marker import Award, Marker
from arena.marking.opponent import OpponentMarker
from arena.marking.puzzles import PuzzleMarker
from arena.packages.source import BotSource
from arena.storage.store import Store
from arena.tournament.running import Observer
from arena.tournament.stored import ForfeitKind


@dataclass(frozen=True)
class TeamMarks:
    """All that marking found for one team."""

    entrant: Entrant
    awards: dict[str, Award]
    """By the mark's title, in the rubric's order."""
    forfeits: list[ForfeitKind]
    load_failure: str | None
    """The cause in one line, then any traceback."""

    @property
    def version(self) -> str | None:
        return self.entrant.version

    @property
    def total(self) -> float:
        return round(sum(award.points for award in self.awards.values()), 2)

    @property
    def luck(self) -> dict[str, str]:
        return {title: award.luck for title, award in self.awards.items() if award.luck}

    @property
    def problem(self) -> str | None:
        """All that the organiser should know of, in one line."""
        cause = (self.load_failure or "").partition("\n")[0].removesuffix(".")
        sentences = [
            *self.entrant.problems,
            *([f"It does not load: {cause}."] if cause else []),
            *(each.sentence for each in self.forfeits),
            *self.entrant.remarks,
            *(f"{title}: {award.remark}" for title, award in self.awards.items() if award.remark),
        ]
        return " ".join(sentences) or None


class GradingObserver(Observer):
    """Hears how marking goes."""

    def on_making_puzzles(self) -> None:
        pass

    def on_team_done(self) -> None:
        pass


class Grading:
    """One marking of some entrants by a competition's rubric."""

    def __init__(
        self,
        store: Store,
        settings: CompetitionSettings,
        milestone: Milestone,
        entrants: Sequence[Entrant],
        observer: GradingObserver,
        again: Collection[str] = (),
    ) -> None:
        """Get the marks ready, which blocks. The matches of those in `again` are played anew."""
        is_sandboxed = any(each.bot and each.bot.sandbox for each in entrants)
        self._games = MarkingGames(store, settings, milestone, observer, again, is_sandboxed)
        self._entrants = entrants
        self._observer = observer
        self._markers = {mark.title: self._marker_for(mark) for mark in milestone.marks}
        self._bots = {each.name: each.bot for each in entrants if each.bot and not each.is_held}

    async def play(self, queue: JobQueue) -> None:
        """Play whatever the store lacks. It can be stopped at any moment, and begun again."""
        with self._games.snapshots:
            for marker in self._markers.values():
                await marker.prepare(queue)
            # Team by team, so that a bot's process serves all its marks, and few run at once.
            await for_each(queue, partial(self._play_team, queue), list(self._bots.values()))
            for marker in self._markers.values():
                await marker.play_all(list(self._bots.values()), queue)

    def marks(self) -> list[TeamMarks]:
        """Return each team's marks. Call it after `play`, off the event loop."""
        return list(map(self._marks_of, self._entrants))

    def _marker_for(self, mark: Mark) -> Marker:
        match mark:
            case OpponentMark():
                return OpponentMarker(mark, self._games)
            case FinalMark():
                return FinalMarker(mark, self._games)
            case PuzzleMark():
                return PuzzleMarker(mark, self._games, self._observer.on_making_puzzles)

    async def _play_team(self, queue: JobQueue, bot: BotSource) -> None:
        bot = self._bots[bot.name] = await self._games.loaded(bot, queue)
        for marker in () if bot.fault else self._markers.values():
            await marker.play_team(bot, queue)
        self._observer.on_team_done()

    def _marks_of(self, entrant: Entrant) -> TeamMarks:
        bot = self._bots.get(entrant.name)
        if bot is None or bot.fault:
            award = Award(reason="It has a withheld bot's code.") if entrant.is_held else Award()
            nothing = dict.fromkeys(self._markers, award)
            return TeamMarks(entrant, nothing, [], bot.fault if bot else None)
        awards = {title: marker.award(bot.name) for title, marker in self._markers.items()}
        forfeited: dict[str, set[int]] = {}
        for award in awards.values():
            for reason, games in award.evidence.forfeits.items():
                forfeited.setdefault(reason, set()).update(games)
        forfeits = [
            ForfeitKind.read(self._games.store, bot.name, reason, len(games), min(games))
            for reason, games in sorted(forfeited.items())
        ]
        return TeamMarks(entrant, awards, forfeits, None)
