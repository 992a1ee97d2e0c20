"""The analyses of chosen games: from their store if it has them, and else by a search."""

import time
from collections.abc import Iterator

from arena.analysis.judgement import Analysis
from arena.analysis.running import (
    DEFAULT_SECONDS,
    Progress,
    analyze,
    analyze_stored,
    prepare,
    stored_analysis,
)
from arena.common.errors import ArenaError
from arena.records.record import GameRecord
from arena.tournament.chosen_games import Games

SECONDS_FOR_EACH_OF_MANY = 0.25


def known_analysis(games: Games, record: GameRecord) -> Analysis | None:
    return stored_analysis(games.store, record.id) if games.store else None


def judge(
    games: Games, record: GameRecord, seconds: float, progress: Progress | None = None
) -> Analysis:
    """Analyse one of the games, and keep the analysis if they are in a store."""
    if games.store:
        return analyze_stored(games.store, record.id, seconds, progress)
    return analyze(record, seconds, progress)


def is_summed_up(games: Games, index: int | None, summary: bool) -> bool:
    """Whether an analysis is to cover all these games, and not just one."""
    if summary and index is not None:
        raise ArenaError("--summary covers every game, and --index picks one. Give only one.")
    return summary or (games.is_tournament and index is None)


def usual_seconds(games: Games) -> float:
    return max(DEFAULT_SECONDS, SECONDS_FOR_EACH_OF_MANY * games.size)


def each_analysis(games: Games, seconds: float) -> Iterator[Analysis]:
    """Analyse the games, each in an equal share of the time, or of what is left if that is less."""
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
