"""A game of `arena check`: it gathers hints at a bot's slips, and hurries a bot that thinks long.

To hurry a bot is to tell it of an earlier deadline. The referee still holds the true one, so
hurrying causes no timeout.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from arena.execution.executor import Watcher
from arena.execution.job import Job
from arena.protocol.messages import State
from arena.records.record import GameRecord
from arena.referee.player import Player, Seat
from arena.referee.referee import Referee

_LEAST_TOLD_MS = 50
_QUICK_SHARE = 0.1
"""A bot that never takes more of its time than this is left alone."""


class Hurry(NamedTuple):
    """How a bot is hurried in one game."""

    share: float
    """The share of its time for which it should think."""
    spared_turn: int
    """From this one of its turns on, it has the whole time until it has thought long once more."""


class Observed(NamedTuple):
    """What a game of `arena check` showed."""

    record: GameRecord
    hints: list[str | None]
    """For each move of the bot's that was refused, the game's guess at the slip behind it."""
    told_ms: dict[int, int]
    """The time that it was told in each hurried turn, by the number of moves before that."""


@dataclass(frozen=True)
class CheckJob(Job[Observed]):
    """A game in which the bot in `seat` is checked."""

    seat: int = 0
    hurry: Hurry | None = None


class Pace:
    """The time to tell a bot, turn by turn, so that it thinks for its share of `move_ms`.

    Only time that the bot was seen to use is taken off. So it keeps whatever margin it leaves
    before a deadline, and a quick bot is never hurried.
    """

    def __init__(self, move_ms: int, hurry: Hurry) -> None:
        self._move_ms = move_ms
        self._until_spared: float = hurry.spared_turn
        self._wanted_ms = move_ms * hurry.share
        self._least_ms = max(_LEAST_TOLD_MS, 2 * self._wanted_ms)
        self._next_ms: float = move_ms

    @property
    def told_ms(self) -> int:
        """The time for its next turn."""
        if self._until_spared <= 0:
            return self._move_ms
        return round(min(self._move_ms, max(self._least_ms, self._next_ms)))

    def note(self, ms: float, starved_ms: float = 0) -> None:
        """Learn from the time that this turn took, and the part of it that other programs took."""
        told_ms, used_ms = self.told_ms, ms - starved_ms
        is_quick = self._next_ms == self._move_ms and ms <= _QUICK_SHARE * self._move_ms
        if used_ms > told_ms:  # it cannot be this quick, or does not read its deadline
            self._least_ms = 2 * used_ms
        elif used_ms > self._wanted_ms and not is_quick:
            self._next_ms = min(self._next_ms, told_ms - ms + self._wanted_ms)
        is_spent = self._until_spared <= 0 and used_ms > self._wanted_ms
        self._until_spared = math.inf if is_spent else self._until_spared - 1


class CheckWatcher(Watcher):
    """Follows a game of `arena check`, and hurries its bot."""

    def __init__(self, job: CheckJob) -> None:
        self._job = job
        self.hints: list[str | None] = []
        self.told_ms: dict[int, int] = {}

    def on_referee(self, referee: Referee) -> None:
        referee.on_refusal = lambda move: self.hints.append(referee.state.hint(move))
        if hurry := self._job.hurry:
            seat = referee.seats[self._job.seat]
            pace = Pace(seat.move_ms, hurry)
            seat.player = _HurriedPlayer(seat.player, pace, referee.moves, self.told_ms)


class _HurriedPlayer:
    """Passes each state on to a player, with the deadline that its pace gives."""

    def __init__(
        self, player: Player, pace: Pace, moves: list[dict[str, Any]], told_ms: dict[int, int]
    ) -> None:
        self.ponder = player.ponder
        self._player, self._pace, self._moves, self._told_ms = player, pace, moves, told_ms
        self._asked_at: int | None = None

    def join(self, seat: Seat) -> None:
        self._player.join(seat)

    def show(self, state: State) -> None:
        at = len(self._moves)
        # After an invalid move it is asked again, and then learns how long it truly has.
        if state.time_left_ms is not None and at != self._asked_at:
            if self._asked_at is not None:
                last = self._moves[self._asked_at]
                self._pace.note(last["ms"], last.get("starved_ms", 0))
            self._asked_at = at
            if (cut_ms := state.time_left_ms - self._pace.told_ms) > 0:
                state.time_left_ms = self._told_ms[at] = self._pace.told_ms
                state.gamestate["ResponseDeadline"] -= cut_ms
        self._player.show(state)
