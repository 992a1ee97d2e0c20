"""The mark for solving puzzles."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from arena.authoring.puzzles.puzzle import THEMES, Puzzle
from arena.authoring.puzzles.report import Answer, PuzzleReport
from arena.authoring.puzzles.sets import chosen, read_puzzles
from arena.authoring.puzzles.taking import puzzle_plan
from arena.common.errors import ArenaError
from arena.common.extras import require_extra
from arena.common.seeds import Seed, derive_secret
from arena.common.text import count, quote
from arena.competition.rubric import PuzzleMark, earned
from arena.execution.queue import JobQueue
from arena.marking.games import MarkingGames
from arena.marking.given_away import seed_after
from arena.marking.marker import Award, Evidence, Marker, Pace, Work
from arena.marking.opponent import needed_in_words
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.tournament.kinds import MARKING_PUZZLES
from arena.tournament.plan import Plan

_FRESH = 120
"""How many puzzles a fresh set has."""


class PuzzleMarker(Marker):
    """Puts the set to each team. Every answer is a stored game of one move."""

    def __init__(
        self, mark: PuzzleMark, games: MarkingGames, on_making: Callable[[], None]
    ) -> None:
        """Read the set, if there is one yet. `on_making` is called before the solver begins."""
        self._mark = mark
        self._games = games
        self._on_making = on_making
        self._tests: dict[str, tuple[int, list[Puzzle]]] = {}
        self._seeds = {seed_after(games.seed, t.feedback_before) for t in games.teams.values()}
        self._sets: dict[Seed, list[Puzzle]] = {}
        """By the seed of the teams that get each."""
        with self._naming_the_mark():
            chosen([], mark.themes, mark.depths)  # a slip is found before the solver's work
        for seed in self._seeds or [games.seed]:
            if mark.file or games.has_secret(f"puzzles {_own(seed)}"):
                self._read(seed)

    def work(self, bots: Sequence[BotSource], pace: Pace) -> list[Work]:
        games = sum(map(self._left, bots))
        return [Work(games, games * self._games.settings.game_settings["move_ms"] / 1000)]

    def get_ready(self) -> None:
        for seed in self._seeds - self._sets.keys():
            self._read(seed)

    async def play_team(self, bot: BotSource, queue: JobQueue) -> None:
        plan = await asyncio.to_thread(self._games.own_plan, bot, self._plan)
        number = await self._games.play(plan, queue)
        self._tests[bot.name] = number, self._sets[self._games.seed_for(bot)]

    def award(self, team: str) -> Award:
        number, puzzles = self._tests[team]
        mark, evidence, answers = self._mark, Evidence([number]), []
        lines = self._games.store.games.log_lines(number)
        for puzzle, line in zip(puzzles, lines, strict=True):
            record = GameRecord.model_validate_json(line)
            answers.append(answer := Answer.of(puzzle, record))
            evidence.games.append(record.id)
            if answer.forfeit:
                evidence.forfeits.setdefault(answer.forfeit.reason, []).append(record.id)
        report = PuzzleReport(team, answers)
        parts = [(theme, report.part(theme)) for theme in THEMES]
        themes = ", ".join(f"{name} {p.solved} of {p.total}" for name, p in parts if p.total)
        reason = f"Solved {report.solved} of {count(report.total, 'puzzle')} ({themes})"
        if mark.score is not None:
            reason += f", and {needed_in_words(mark.score, report.total)}"
        needed = (0, 1) if mark.score is None else mark.score
        return Award(earned(mark.points, needed, report.score), f"{reason}.", evidence)

    def _read(self, seed: Seed) -> None:
        mark = self._mark
        with self._naming_the_mark():
            every = read_puzzles(mark.file) if mark.file else self._fresh_puzzles(_own(seed))
            self._sets[seed] = chosen(every, mark.themes, mark.depths)

    def _left(self, bot: BotSource) -> int:
        if not (puzzles := self._sets.get(self._games.seed_for(bot))):
            return _FRESH
        earlier = self._games.earlier(self._games.own_plan(bot, self._plan))
        return 0 if earlier and earlier.is_finished else len(puzzles)

    def _plan(self, bot: BotSource) -> Plan:
        settings = self._games.settings
        clock = {key: ms for key, ms in settings.game_settings.items() if key.endswith("_ms")}
        puzzles = self._sets[self._games.seed_for(bot)]
        return puzzle_plan(bot, puzzles, clock, settings.start_ms, MARKING_PUZZLES)

    def _fresh_puzzles(self, seed: str) -> list[Puzzle]:
        """Return the set of a seed. It is made once, and then kept in the store."""

        def make() -> str:
            require_extra("engine", "A fresh set")
            self._on_making()
            from arena.analysis.puzzle_making import PuzzleMaker  # which needs that extra

            return "\n".join(each.model_dump_json() for each in PuzzleMaker().make_set(seed))

        lines = self._games.secret(f"puzzles {seed}", make).splitlines()
        return [Puzzle.model_validate_json(line).tidied(at) for at, line in enumerate(lines, 1)]

    @contextmanager
    def _naming_the_mark(self) -> Iterator[None]:
        try:
            yield
        except ArenaError as error:
            title = quote(self._mark.title)
            raise ArenaError(f"The puzzles of the mark {title}: {error}") from None


def _own(seed: Seed) -> str:
    """Return the seed of the fresh set that goes with a seed of games."""
    return derive_secret(seed, "puzzles")
