"""Which move threw a game away, and the words for an analysis."""

from collections.abc import Sequence

from arena.analysis.judgement import Analysis, Kind, MoveAnalysis
from arena.common.text import count
from arena.games.dots import Dots
from arena.records.record import GameRecord

KIND_NAMES: dict[Kind, str] = {
    "missed_box": "missed box",
    "missed_double_deal": "missed double-deal",
    "wrong_sacrifice": "wrong sacrifice",
    "wrong_safe_line": "wrong safe line",
    "lost_control": "lost control",
}
KIND_MEANINGS: dict[Kind, str] = {
    "missed_box": "It took no box, when taking one was best.",
    "missed_double_deal": "It did not hand back the last boxes on offer, when that was best.",
    "wrong_sacrifice": "It gave boxes away: needlessly, in the wrong chain or by the wrong line.",
    "wrong_safe_line": "It gave nothing away, but another line would have won more boxes.",
    "lost_control": "It drew a safe line that left it, not the opponent, to open the long chains.",
}
_DEEDS: dict[Kind | None, str] = {
    "missed_box": "missed a box",
    "missed_double_deal": "missed a double-deal",
    "wrong_sacrifice": "was the wrong sacrifice",
    "wrong_safe_line": "was the wrong safe line",
    "lost_control": "lost control",
}
_LEAST_FALL = 0.1
"""A smaller fall of the estimate may be its noise."""


def with_verdict(record: GameRecord, analysis: Analysis) -> Analysis:
    """Add the move that threw the game away, or likely did, and the record's names of the bots."""
    names = record.players[0].name, record.players[1].name
    losing_move, verdict = _find_verdict(record, analysis.moves, analysis.margins)
    likely = None
    if losing_move is None and record.result.reason == "completed":
        likely = _likely_turning_point(analysis.moves, record.result.winner)
    if likely:
        verdict += (
            f" The likely turning point is move {likely.number}, where the estimated chance of "
            f"{names[likely.seat]} fell from {percent(likely.chance_before or 0)} to "
            f"{percent(likely.chance_after or 0)}."
        )
    found = {"losing_move": losing_move, "turning_point": likely and likely.number}
    return analysis.model_copy(update={"players": names, "verdict": verdict, **found})


def _likely_turning_point(moves: Sequence[MoveAnalysis], winner: int | None) -> MoveAnalysis | None:
    """The steepest fall of a loser's estimate, since it last had the better chance."""
    likely, steepest = None, _LEAST_FALL
    for move in reversed(moves):
        if move.exact or move.seat == winner:
            continue
        if move.chance_before is None or move.chance_after is None:
            break
        if likely and move.chance_after > 0.5:
            break
        if (fall := move.chance_before - move.chance_after) >= steepest:
            likely, steepest = move, fall
    return likely


def _find_verdict(
    record: GameRecord, moves: Sequence[MoveAnalysis], margins: Sequence[int | None]
) -> tuple[int | None, str]:
    """The number of the last move that changed the result under perfect play, and a sentence."""
    names = [player.name for player in record.players]
    final = margins[-1]
    if record.result.reason != "completed" or final is None:
        return None, _forfeit(names, len(moves), final)
    for move in reversed(moves):
        if move.before is None or move.after is None:
            return None, _decided_earlier(names, move.number, final)
        if _sign(move.before) != _sign(move.after):
            thrown = "the win" if final == 0 else "the game"
            return move.number, (
                f"{names[move.seat]} threw {thrown} away at move {move.number}: "
                f"{written(move.move)} {_DEEDS[move.kind]}, turning {outcome(move.before)} "
                f"into {outcome(move.after)}; {written(move.best)} was best."
            )
    result = f"lost for {names[final > 0]}" if final else "a draw"
    return None, f"No move threw the game away: under perfect play it was {result} from the start."


def outcome(margin: int) -> str:
    return f"a {'win' if margin > 0 else 'loss'} by {abs(margin)}" if margin else "a draw"


def written(line: list[list[int]] | None) -> str:
    return Dots().write_moves([line] if line else [])


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def _decided_earlier(names: Sequence[str], unsolved: int, final: int) -> str:
    state = f"{names[final > 0]} was already lost" if final else "The game was already drawn"
    return f"{state} after move {unsolved}, and the moves up to there are unsolved."


def _forfeit(names: Sequence[str], played: int, margin: int | None) -> str:
    ending = f"A forfeit ended the game after {count(played, 'move')}"
    if margin is None:
        return f"{ending}, in a position that is unsolved."
    leader = f" for {names[margin < 0]}" if margin else ""
    return f"{ending}, when perfect play would have given {outcome(abs(margin))}{leader}."


def _sign(margin: int) -> int:
    return (margin > 0) - (margin < 0)
