"""Getting a game's analysis for a command: from the store, or by a search with a progress bar."""

from arena.analysis import Analysis, analyze, analyze_stored, stored_analysis
from arena.analysis.running import Progress
from arena.cli.choosing import Games
from arena.cli.terminal import progress_bar
from arena.records.record import GameRecord


def known_analysis(games: Games, record: GameRecord) -> Analysis | None:
    return stored_analysis(games.store, record.id) if games.store else None


def judge(
    games: Games, record: GameRecord, seconds: float, progress: Progress | None = None
) -> Analysis:
    if games.store:
        return analyze_stored(games.store, record.id, seconds, progress)
    return analyze(record, seconds, progress)


def judge_with_bar(games: Games, record: GameRecord, seconds: float) -> Analysis:
    """The bar counts solved moves. It seldom fills: each move takes longer than all after it."""
    with progress_bar(counts=False) as bar:
        task = bar.add_task("Loading the solver", total=None)
        total = len(record.moves)

        def show(solved: int) -> None:
            text = f"Solved the last {solved} of {total} moves; stopping within {seconds:g} s"
            bar.update(task, description=text, completed=solved, total=total)

        return judge(games, record, seconds, show)
