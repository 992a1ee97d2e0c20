"""The mark for solving puzzles."""

from collections.abc import Callable

from arena.authoring.puzzles.puzzle import THEMES, Puzzle
from arena.authoring.puzzles.report import Answer, PuzzleReport
from arena.authoring.puzzles.sets import chosen, read_puzzles
from arena.authoring.puzzles.taking import puzzle_plan
from arena.common.errors import ArenaError
from arena.common.extras import require_extra
from arena.common.score import Score
from arena.common.seeds import derive_secret
from arena.common.spreadsheets import number_text
from arena.common.text import count, quote
from arena.competition.rubric import PuzzleMark
from arena.execution.queue import JobQueue
from arena.marking.games import MarkingGames
from arena.marking.marker import Award, Evidence, Marker, reaches
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.tournament.kinds import MARKING_PUZZLES


class PuzzleMarker(Marker):
    """Puts the set to each team. Every answer is a stored game of one move."""

    def __init__(
        self, mark: PuzzleMark, games: MarkingGames, on_making: Callable[[], None]
    ) -> None:
        """Read or make the set, which blocks. `on_making` is called before the solver begins."""
        self._mark = mark
        self._games = games
        self._tests: dict[str, int] = {}
        try:
            chosen([], mark.themes, mark.depths)  # a slip is found before the solver's work
            every = read_puzzles(mark.file) if mark.file else _fresh_puzzles(games, on_making)
            self._puzzles = chosen(every, mark.themes, mark.depths)
        except ArenaError as error:
            raise ArenaError(f"The puzzles of the mark {quote(mark.title)}: {error}") from None

    async def play_team(self, bot: BotSource, queue: JobQueue) -> None:
        settings = self._games.settings
        clock = {key: ms for key, ms in settings.game_settings.items() if key.endswith("_ms")}
        plan = puzzle_plan(bot, self._puzzles, clock, settings.start_ms, MARKING_PUZZLES)
        self._tests[bot.name] = await self._games.play(plan, queue)

    def award(self, team: str) -> Award:
        mark, evidence, answers = self._mark, Evidence([self._tests[team]]), []
        lines = self._games.store.games.log_lines(self._tests[team])
        for puzzle, line in zip(self._puzzles, lines, strict=True):
            record = GameRecord.model_validate_json(line)
            answers.append(answer := Answer.of(puzzle, record))
            if answer.forfeit:
                evidence.forfeits.setdefault(answer.forfeit.reason, []).append(record.id)
        report = PuzzleReport(team, answers)
        parts = [(theme, report.part(theme)) for theme in THEMES]
        themes = ", ".join(f"{name} {p.solved} of {p.total}" for name, p in parts if p.total)
        reason = f"Solved {report.solved} of {count(report.total, 'puzzle')} ({themes})"
        if mark.score is None:
            return Award(round(mark.points * report.score, 2), f"{reason}.", evidence)
        is_enough = reaches(Score(wins=report.solved, losses=len(report.misses)), mark.score)
        needed = number_text(mark.score * report.total)
        return Award(mark.points if is_enough else 0, f"{reason}, and needed {needed}.", evidence)


def _fresh_puzzles(games: MarkingGames, on_making: Callable[[], None]) -> list[Puzzle]:
    """Return the set of the competition's seed. It is made once, and then kept in the store."""
    seed = derive_secret(games.seed, "puzzles")

    def make() -> str:
        require_extra("engine", "A fresh set")
        on_making()
        from arena.analysis.puzzle_making import PuzzleMaker  # which needs that extra

        return "\n".join(each.model_dump_json() for each in PuzzleMaker().make_set(seed))

    lines = games.secret(f"puzzles {seed}", make).splitlines()
    return [Puzzle.model_validate_json(line).tidied(at) for at, line in enumerate(lines, 1)]
