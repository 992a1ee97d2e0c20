"""Analysing games with a progress bar."""

from collections.abc import Iterator

from arena.analysis import Analysis
from arena.analysis.of_games import each_analysis, judge
from arena.cli.terminal import progress_bar
from arena.records.record import GameRecord
from arena.tournament.chosen_games import Games


def judge_with_bar(games: Games, record: GameRecord, seconds: float) -> Analysis:
    """Analyse a game, with a progress bar.

    The bar counts solved moves. It seldom fills: each move takes longer than all after it.
    """
    with progress_bar(counts=False) as bar:
        task = bar.add_task("Loading the solver", total=None)
        total = len(record.moves)

        def show(solved: int) -> None:
            text = f"Solved the last {solved} of {total} moves; stopping within {seconds:g} s"
            bar.update(task, description=text, completed=solved, total=total)

        return judge(games, record, seconds, show)


def each_with_bar(games: Games, seconds: float) -> Iterator[Analysis]:
    with progress_bar() as bar:
        yield from bar.track(each_analysis(games, seconds), games.size, description="Analyzing")
