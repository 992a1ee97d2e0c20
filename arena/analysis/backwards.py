"""Solving a game from its end, so that each position fills the table for the one before."""

import time
from collections.abc import Iterator
from contextlib import suppress

from arena.analysis.appraisal import ChanceEstimator, as_estimate
from arena.analysis.judgement import Analysis, MoveAnalysis, for_seat, share_of, side_of
from arena.analysis.mistake_kinds import kind_of
from arena.games.dots.state import DotsState
from arena.records.record import GameRecord, states
from arena.solver.engine import Engine, OutOfReach
from arena.solver.position import Position

_LEAST_SECONDS_FOR_ESTIMATES = 1.0
"""Even a hurried analysis may take this long, to give each move of a usual board a chance."""
_MOST_SECONDS_AN_ESTIMATE = 0.1
"""More would hardly change it."""


class BackwardSearch:
    """The analysis of one game in progress, which solves its moves from the last to the first."""

    def __init__(self, record: GameRecord, earlier: Analysis | None, seconds: float) -> None:
        self._leads = []  # seat 0's, after each number of moves
        for state in states(record):
            self._leads.append(state.scores[0] - state.scores[1])
        assert isinstance(state, DotsState)
        self._lines = state.drawn
        self._last_mover = state.mover or 0
        self._empty = Position.empty(state.board.columns, state.board.rows)
        self._engine = Engine.sized_for(self._empty, seconds)
        self.moves = [
            MoveAnalysis(number=at + 1, seat=entry.seat, move=state.board.as_move(state.drawn[at]))
            for at, entry in enumerate(record.moves)
        ]
        self.margins: list[int | None] = [None] * len(self._leads)
        if earlier:
            self.moves = [move.model_copy() for move in earlier.moves]
            self.margins = earlier.margins.copy()

    def solve(self, seconds: float) -> Iterator[int]:
        """Fill in `moves` and `margins`, yielding the count of moves solved."""
        engine = self._engine
        engine.stop_at = time.perf_counter() + seconds
        with suppress(OutOfReach):
            margin = self.margins[-1] = self._last_margin(engine)
            for at in reversed(range(len(self.moves))):
                known = self.margins[at]
                if known is None and time.perf_counter() > engine.stop_at:
                    return
                margin = self._judge(engine, at, margin) if known is None else known
                self.margins[at] = margin
                yield len(self.moves) - at

    def chances(self, seconds: float) -> list[float | None]:
        """Seat 0's chance after each number of moves. The unsolved positions share the time."""
        chances = [None if margin is None else share_of(margin) for margin in self.margins]
        if not (unsolved := self.margins.count(None)):
            return chances
        estimator, began = ChanceEstimator(self._engine), time.perf_counter()
        movers = [*(move.seat for move in self.moves), self._last_mover]
        for at in reversed(range(unsolved)):
            spent = time.perf_counter() - began
            if spent > max(2 * seconds, _LEAST_SECONDS_FOR_ESTIMATES) and at < unsolved - 1:
                break
            mover, lead = movers[at], side_of(movers[at]) * self._leads[at]
            allowed = min((seconds - spent) / (at + 1), _MOST_SECONDS_AN_ESTIMATE)
            chance, _ = estimator.estimate(self._position(at), lead, allowed)
            if at < len(self.moves) and (margin := self.margins[at + 1]) is not None:
                # What the move is proven to keep, the mover had before it.
                chance = as_estimate(max(chance, share_of(side_of(mover) * margin)))
            chances[at] = for_seat(mover, chance)
        return chances

    def _position(self, at: int) -> Position:
        return self._empty.after(*self._lines[:at])

    def _last_margin(self, engine: Engine) -> int:
        """Seat 0's margin after the last move, which must be solved if the game was forfeited."""
        if self.margins[-1] is not None:
            return self.margins[-1]
        value = engine.value(self._position(len(self._lines)))
        return self._leads[-1] + side_of(self._last_mover) * value

    def _judge(self, engine: Engine, at: int, margin_after: int) -> int:
        """Judge the move made after `at` others. Both margins are seat 0's."""
        move, played = self.moves[at], self._lines[at]
        position, side = self._position(at), side_of(move.seat)
        lead, after = side * self._leads[at], side * margin_after
        value = engine.value(position, after - lead + 2, at_least=after - lead)
        before = lead + value
        best, kind = played, None
        if before > after:
            best = engine.best_line(position, value)
            kind = kind_of(engine, position, (played, after - lead), (best, value))
        findings = {
            "exact": True,
            "before": before,
            "after": after,
            "cost": before - after,
            "best": position.layout.as_move(best),
            "kind": kind,
        }
        self.moves[at] = move.model_copy(update=findings)
        return side * before
