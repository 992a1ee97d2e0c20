"""Getting a game's analysis for a command: from the store, or by a search with a progress bar."""

import time
from collections.abc import Iterator

from arena.analysis import (
    DEFAULT_SECONDS,
    Analysis,
    analyze,
    analyze_stored,
    prepare,
    stored_analysis,
)
from arena.analysis.running import Progress
from arena.cli.choosing import Games
from arena.cli.terminal import progress_bar
from arena.records.record import GameRecord

SECONDS_FOR_EACH_OF_MANY = 0.25


def known_analysis(games: Games, record: GameRecord) -> Analysis | None:
    return stored_analysis(games.store, record.id) if games.store else None


def judge(
    games: Games, record: GameRecord, seconds: float, progress: Progress | None = None
) -> Analysis:
    if games.store:
        return analyze_stored(games.store, record.id, seconds, progress)
    return analyze(record, seconds, progress)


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


def usual_seconds(games: Games) -> float:
    return max(DEFAULT_SECONDS, SECONDS_FOR_EACH_OF_MANY * games.size)


def each_analysis(games: Games, seconds: float) -> Iterator[Analysis]:
    """Analyse the games, each in an equal share of the time, or of what is left if that is less."""
    with progress_bar() as bar:
        task = bar.add_task("Analyzing", total=games.size)
        stop_at = None
        for done, record in enumerate(games):
            share = seconds / games.size
            analysis = known_analysis(games, record)
            # Shares shrink a little as a run goes on, which must not make the next run search anew.
            if not analysis or analysis.seconds < share / 2:
                prepare(record)
                stop_at = stop_at or time.perf_counter() + seconds
                left = max(stop_at - time.perf_counter(), 0)
                analysis = judge(games, record, min(share, left / (games.size - done)))
            yield analysis
            bar.advance(task)
