"""From a stage's pairings to jobs."""

from collections import deque
from collections.abc import Container, Iterator
from itertools import islice

from arena.execution.job import GameJob
from arena.tournament.plan import Plan
from arena.tournament.stages import Pairing, Stage

_LOOK_AHEAD = 64


class Schedule:
    """A stage's missing games. A lane keeps to the same bots while it can, to reuse processes."""

    def __init__(
        self,
        plan: Plan,
        tournament: int,
        number: int,
        stage: Stage,
        first_game: int,
        finished: Container[int],
    ) -> None:
        self.games = range(first_game, first_game + sum(each.games for each in stage.pairings))
        """The ids of all the stage's games."""
        self._plan = plan
        self._tournament = tournament
        self._number = number
        self._finished = finished
        self._bots = {bot.name: bot for bot in plan.bots}
        self._waiting: deque[tuple[Pairing, int]] = deque()
        self._begun: dict[int, tuple[Pairing, Iterator[GameJob]]] = {}  # by lane
        for pairing in stage.pairings:
            self._waiting.append((pairing, first_game))
            first_game += pairing.games

    def take(self, lane: int, most: int) -> list[GameJob]:
        """Up to `most` games of one pairing; none when all have been handed out."""
        while True:
            last, jobs = self._begun.get(lane, (None, iter(())))
            if batch := list(islice(jobs, most)):
                return batch
            self._begun.pop(lane, None)
            if self._waiting:
                self._begun[lane] = self._begin_next(last)
            elif self._begun:
                # Nothing is left to begin, so share the pairing of the longest-serving lane.
                other = next(iter(self._begun))
                self._begun[lane] = self._begun[other]
                if batch := list(islice(self._begun[lane][1], most)):
                    self._begun[other] = self._begun.pop(other)
                    return batch
                del self._begun[other]
            else:
                return []

    def _begin_next(self, last: Pairing | None) -> tuple[Pairing, Iterator[GameJob]]:
        warm = {last.first, last.second} if last else set()
        nearby = enumerate(islice(self._waiting, _LOOK_AHEAD))
        index = next((at for at, (each, _) in nearby if warm & {each.first, each.second}), 0)
        pairing, first_game = self._waiting[index]
        del self._waiting[index]
        return pairing, self._jobs(pairing, first_game)

    def _jobs(self, pairing: Pairing, first_game: int) -> Iterator[GameJob]:
        plan = self._plan
        for index, game in enumerate(range(first_game, first_game + pairing.games)):
            if game in self._finished:
                continue
            place = {"id": game, "tournament": self._tournament, "round": pairing.round}
            if plan.kind.is_puzzles:
                yield plan.puzzle_job(index, **place)
                continue
            yield plan.job(
                GameJob,
                [self._bots[name] for name in pairing.seating(index)],
                **plan.start_of(pairing, index, self._number),
                **place,
            )
