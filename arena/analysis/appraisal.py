"""One position: its value, proven or estimated, its chains, and who has control."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from arena.analysis.judgement import Appraisal, for_seat, share_of, side_of
from arena.analysis.verdict import outcome, percent
from arena.common.text import count
from arena.games.dots.state import DotsState
from arena.solver.engine import Engine, OutOfReach
from arena.solver.estimator import Estimator
from arena.solver.kernel.links import FIELD, LONGEST_SHORT, LOOP, ends_of
from arena.solver.nimstring import Nimstring
from arena.solver.position import Position

_PROOF_SHARE = 0.6
_ESTIMATE_SHARE = 0.25
_CONTROL_SHARE = 0.15
SUREST = 0.99
"""An estimate goes no nearer than this to a sure win or loss, which only a proof may claim."""


class ChanceEstimator:
    """The search's opinion of any position, whether or not boxes are on offer."""

    def __init__(self, engine: Engine) -> None:
        self._clock = engine.clock
        self._estimator = Estimator(engine)
        self._estimator.forget()

    def estimate(self, position: Position, lead: int, seconds: float) -> tuple[float, int]:
        """The expected share of the point for a mover `lead` boxes ahead, and its likely line."""
        offer, rest = position.offer, position.settled
        seconds /= 2 if offer.price else 1
        chance, line = self._settled(rest, lead + offer.boxes, seconds)
        if offer.boxes:
            line = position.candidates[0]
        if offer.price:
            declined = 1 - self._settled(rest, 2 * offer.price - offer.boxes - lead, seconds)[0]
            if declined > chance:
                chance, line = declined, position.candidates[-1]
        assert line is not None
        return as_estimate(chance), line

    def _settled(self, position: Position, lead: int, seconds: float) -> tuple[float, int | None]:
        cheapest = next(iter(position.candidates), None)
        if cheapest is None or abs(lead) > position.boxes:
            return share_of(lead), cheapest
        found = self._estimator.estimate(position, lead, self._clock() + seconds)
        return found.chance, next(iter(found.lines), cheapest)


def as_estimate(chance: float) -> float:
    return round(min(max(chance, 1 - SUREST), SUREST), 3)


def appraise(state: DotsState, names: Sequence[str], seconds: float) -> Appraisal:
    """Value a position and say why. It holds a core for at most about `seconds`."""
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
    has_control = mover_has_control(position, time.perf_counter() + _CONTROL_SHARE * seconds)
    chains = chains_of(position)
    return Appraisal(
        margin=margin,
        chance=chance,
        best=position.layout.as_move(line),
        long_chains=chains.long,
        loops=chains.loops,
        control=None if has_control is None else mover if has_control else 1 - mover,
        value=words,
        explanation=f"{chains_in_words(position)} "
        + control_in_words(position, has_control, [names[mover], names[1 - mover]]),
    )


def _result(margin: int, names: Sequence[str]) -> str:
    return f"{outcome(abs(margin))} for {names[margin < 0]}" if margin else outcome(0)


class Chains(NamedTuple):
    """The boxes in each long chain and each loop, once all that is on offer has been taken."""

    long: list[int]
    loops: list[int]


def chains_of(position: Position) -> Chains:
    chains = Chains([], [])
    for link, _ in sorted(position.settled.links, key=lambda each: each[0] & FIELD):
        if link & FIELD > LONGEST_SHORT:
            (chains.loops if LOOP in ends_of(link) else chains.long).append(link & FIELD)
    return chains


def chains_in_words(position: Position) -> str:
    chains = chains_of(position)
    counted = f"{_sized(chains.long, 'long chain')} and {_sized(chains.loops, 'loop')}"
    safe = count(len(position.settled.safe_lines), "safe line")
    if position.offer.boxes:
        offered = count(position.offer.boxes, "box", "boxes")
        return f"After the {offered} on offer, the board has {counted}, with {safe} left."
    return f"The board has {counted}, with {safe} left."


def mover_has_control(position: Position, stop_at: float) -> bool | None:
    """Whether the mover can make the other open the long chains. None if that is out of reach."""
    if position.offer.price:
        return True
    try:
        return Nimstring().mover_gets_control(position.settled, stop_at)
    except OutOfReach:
        return None


def control_in_words(position: Position, has_control: bool | None, names: Sequence[str]) -> str:
    """Say who has control. `names` has the mover's first, and `has_control` is the mover's."""
    rest = position.settled
    if not rest.boxes:
        return f"{names[0]} takes all that is left."
    if position.offer.price:
        return (
            f"{names[0]} has control: it can take all the boxes on offer, or hand the last "
            f"{position.offer.price} back so that {names[1]} must move next."
        )
    if has_control is None:
        # Every long chain but the last ends in a double-deal, which passes the move once more.
        own, other = ("even", "odd") if (len(rest.open_lines) - rest.boxes) % 2 else ("odd", "even")
        return (
            f"Control is still open: {names[0]} gets it if the board ends with an {own} "
            f"number of long chains, and {names[1]} if that number is {other}."
        )
    holder, other = names if has_control else reversed(names)
    if any(chains_of(position)):
        return f"{holder} has control: it can make {other} open the first long chain or loop."
    if rest.safe_lines:
        return f"{holder} has control: if a long chain or loop forms, it can make {other} open it."
    return "Control does not matter here, since only short chains are on the board."


def _sized(lengths: list[int], noun: str) -> str:
    if not lengths:
        return f"no {noun}"
    *others, last = map(str, lengths)
    boxes = f"{', '.join(others)} and {last}" if others else last
    return f"{count(len(lengths), noun)} ({boxes} boxes)"
