"""One position, which a person has reached by trying lines of their own, valued in a moment."""

import time
from collections.abc import Sequence
from contextlib import suppress

from arena.analysis import control
from arena.analysis.chances import ChanceEstimator
from arena.analysis.judgement import Appraisal, for_seat, share_of, side_of
from arena.analysis.verdict import outcome, percent
from arena.games.dots.state import DotsState
from arena.solver.engine import Engine, OutOfReach
from arena.solver.position import Position

_PROOF_SHARE = 0.6
_ESTIMATE_SHARE = 0.25
_CONTROL_SHARE = 0.15


def appraise(state: DotsState, names: Sequence[str], seconds: float) -> Appraisal:
    """It holds a core for at most about `seconds`."""
    position = Position.empty(state.board.columns, state.board.rows).after(*state.drawn)
    lead, mover = state.scores[0] - state.scores[1], state.mover
    if mover is None:
        ending = f"The game is over: {_result(lead, names)}."
        return Appraisal(margin=lead, chance=share_of(lead), value=ending)
    side = side_of(mover)
    engine = Engine.sized_for(position, seconds)
    engine.stop_at = time.perf_counter() + _PROOF_SHARE * seconds
    margin = line = None
    with suppress(OutOfReach):
        value = engine.value(position)
        line, margin = engine.best_line(position, value), lead + side * value
    if margin is None or line is None:
        chance, line = ChanceEstimator(engine).estimate(
            position, side * lead, _ESTIMATE_SHARE * seconds
        )
        chance = for_seat(mover, chance)
        favourite = int(chance < 0.5)
        odds = percent(for_seat(favourite, chance))
        words = f"Unsolved. The estimate gives {names[favourite]} a chance of about {odds}."
    else:
        chance, words = share_of(margin), f"Perfect play gives {_result(margin, names)}."
    has_control = control.mover_has_control(
        position, time.perf_counter() + _CONTROL_SHARE * seconds
    )
    chains = control.chains_of(position)
    return Appraisal(
        margin=margin,
        chance=chance,
        best=position.layout.as_move(line),
        long_chains=chains.long,
        loops=chains.loops,
        control=None if has_control is None else mover if has_control else 1 - mover,
        value=words,
        explanation=f"{control.chains_in_words(position)} "
        + control.control_in_words(position, has_control, [names[mover], names[1 - mover]]),
    )


def _result(margin: int, names: Sequence[str]) -> str:
    return f"{outcome(abs(margin))} for {names[margin < 0]}" if margin else outcome(0)
