"""Analysing a game within a time, and keeping the result in the store."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from arena.analysis.judgement import Analysis, Appraisal
from arena.analysis.verdict import with_verdict
from arena.common.errors import ArenaError, StoreError
from arena.common.extras import has_extra, require_extra
from arena.games.base import State
from arena.games.dots import Dots
from arena.games.dots.state import DotsState
from arena.records.record import GameRecord
from arena.storage.store import Store

DEFAULT_SECONDS = 10.0
_SHARE_FOR_ESTIMATES = 0.15
_VARIATION_SECONDS = 0.6

Progress = Callable[[int], object]
"""Is told how many moves are solved so far."""


def can_analyze(record: GameRecord) -> bool:
    return record.game == Dots.name and has_extra("engine")


def require_analysis(record: GameRecord) -> None:
    """Raise ArenaError with the reason, unless `can_analyze`."""
    if record.game != Dots.name:
        raise ArenaError(
            f"Game {record.id} is one of {record.game}. Only {Dots.title} can be analyzed."
        )
    require_extra("engine", "Analysis")


def prepare(record: GameRecord) -> None:
    """Do the loading that `analyze` would do before its time starts."""
    require_analysis(record)
    from arena.solver.engine import Engine
    from arena.solver.estimator import Estimator

    Estimator(Engine(1))


def analyze(
    record: GameRecord,
    seconds: float = DEFAULT_SECONDS,
    progress: Progress | None = None,
    earlier: Analysis | None = None,
) -> Analysis:
    """Judge moves from the last one backwards, for `seconds` once the solver is loaded.

    It holds a core for that long. What an `earlier` analysis of the game proved is kept.
    """
    prepare(record)
    from arena.analysis.backwards import BackwardSearch

    work = BackwardSearch(record, earlier, seconds)
    for solved in work.solve((1 - _SHARE_FOR_ESTIMATES) * seconds):
        if progress:
            progress(solved)
    analysis = Analysis(
        id=record.id,
        players=(record.players[0].name, record.players[1].name),
        seconds=seconds,
        moves=work.moves,
        margins=work.margins,
        chances=work.chances(_SHARE_FOR_ESTIMATES * seconds),
        losing_move=None,
        verdict="",
    )
    return with_verdict(record, analysis)


def appraise_variation(record: GameRecord, state: State) -> Appraisal:
    """Value a position on this game's board, between its players, in about half a second."""
    prepare(record)
    from arena.analysis.appraisal import appraise

    assert isinstance(state, DotsState)
    return appraise(state, [player.name for player in record.players], _VARIATION_SECONDS)


def stored_analysis(store: Store, game_id: int) -> Analysis | None:
    """What the store holds for a game. This needs no numba, and does not search."""
    try:
        return Analysis.model_validate_json(store.games.analysis(game_id) or "")
    except ValidationError:
        return None


def analyze_stored(
    store: Store, game_id: int, seconds: float = DEFAULT_SECONDS, progress: Progress | None = None
) -> Analysis:
    """Like `analyze`, but answers from the store unless `seconds` is more than was allowed then."""
    earlier = stored_analysis(store, game_id)
    if earlier and (earlier.seconds >= seconds or None not in earlier.margins):
        return earlier
    analysis = analyze(store.games.record(game_id), seconds, progress, earlier)
    with suppress(StoreError):  # a store that is read-only can still be analysed
        store.games.save_analysis(game_id, analysis.model_dump_json())
    return analysis
