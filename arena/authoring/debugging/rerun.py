"""A game played again up to one turn, with the bot called at each of its turns as it was then."""

import sys
import time
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from arena.authoring.debugging.held_prints import HeldPrints
from arena.authoring.debugging.moments import Moment
from arena.authoring.in_process import referee_here
from arena.common.errors import InvalidMove, LogError
from arena.games import find_game
from arena.records.record import DEFAULT_MOVE_MS, MODEL_MOVE_MS, GameRecord, state_at
from arena.referee.player import GameSpec
from arena.runner.adapters import seeding
from arena.runner.adapters.base import BotAdapter
from arena.runner.adapters.sendable import Unsendable, as_json


class Reply(NamedTuple):
    """What one call of the bot gave."""

    at: int
    move: Any
    """As the log would have it, if it is valid."""
    refusal: str | None
    ms: float


@dataclass
class Rerun:
    """How far a rerun has got. It can be read after the bot has raised an exception, too."""

    at: int | None = None
    """How many moves had been played at the latest call. None while the bot loads."""
    earlier_calls: int = 0
    differences: list[Reply] = field(default_factory=list)
    """The earlier turns at which it now plays otherwise. The game's own moves were kept."""
    skipped_breakpoints: int = 0
    has_printed: bool = False
    """Whether it printed on the way to the chosen turn, which is not shown."""
    reply: Reply | None = None
    """At the chosen turn."""


class _Done(Exception):
    """The chosen turn is over."""


def play_again(
    record: GameRecord,
    moment: Moment,
    bot: BotAdapter,
    rerun: Rerun,
    on_arrival: Callable[[], None],
    move_ms: int | None = None,
) -> None:
    """Play a game again with no deadline, and fill in `rerun`. The bot's exceptions come through.

    `on_arrival` is called just before the chosen turn. Until then, prints are dropped and
    `breakpoint()` does nothing, unless the bot forfeited before it was ever asked for a move.
    """
    game = find_game(record.game)
    settings = {
        "move_ms": DEFAULT_MOVE_MS,
        **record.settings,
        **game.check_settings(record.settings),
    }
    game.prepare(settings)
    players = tuple(player.model_copy() for player in record.players)
    if bot.is_paid:
        move_ms = move_ms or MODEL_MOVE_MS
    elif players[moment.seat].model:  # another bot must not get a model's minutes
        move_ms = move_ms or settings["move_ms"]
    if move_ms:
        players[moment.seat].move_ms = move_ms
    opening = takewhile(lambda move: move.opening, record.moves[: moment.at])
    spec = GameSpec(
        id=record.id,
        game=record.game,
        settings=settings,
        seed=record.seed,
        players=(players[0], players[1]),
        opening_moves=[move.move for move in opening],
    )
    seats: list[BotAdapter] = [_Recorded(record), _Recorded(record)]
    prints = HeldPrints()
    seats[moment.seat] = _Revisited(record, moment, bot, rerun, on_arrival, prints)
    stop = sys.breakpointhook
    try:
        with seeding.borrowed(spec.start_for(moment.seat).seed), closing(prints), suppress(_Done):
            referee_here(spec, seats, enforce=False)
    finally:
        sys.breakpointhook = stop


class _Recorded(BotAdapter):
    """Plays one seat's moves from the record."""

    def __init__(self, record: GameRecord) -> None:
        self._record = record
        self._at = 0

    def answer(self, state: dict[str, Any]) -> Any:
        if state["gamestate"]["InvalidMove"]:
            raise LogError(
                f"Move {self._at + 1} of the game is refused by the rules as they are here."
            )
        self._at += len(state["moves"])
        if self._at >= len(self._record.moves):
            raise _Done  # the bot forfeited while it was not its turn
        return self._record.moves[self._at].move


@dataclass
class _Revisited(BotAdapter):
    """Asks the bot at each turn, but plays the move of the record."""

    record: GameRecord
    moment: Moment
    bot: BotAdapter
    rerun: Rerun
    on_arrival: Callable[[], None]
    prints: HeldPrints

    def __post_init__(self) -> None:
        self.ponder = self.bot.ponder
        self._at = self._tries = 0
        self._stop = sys.breakpointhook
        self._crashed = self.moment.is_crash_in(self.record)

    def begin(self, start: dict[str, Any]) -> None:
        moves = self.record.moves
        has_moved = any(move.seat == self.moment.seat and not move.opening for move in moves)
        is_on_the_way = has_moved or not self._crashed
        if is_on_the_way:
            sys.breakpointhook = self._skip_breakpoint
        with self.prints.dropping() if is_on_the_way else nullcontext():
            self.bot.begin(start)

    def observe(self, state: dict[str, Any]) -> None:
        self._at += len(state["moves"])
        with self.prints.dropping():
            self.bot.observe(state)

    def answer(self, state: dict[str, Any]) -> Any:
        rerun = self.rerun
        rerun.at = self._at = self._at + len(state["moves"])
        self._tries = self._tries + 1 if state["gamestate"]["InvalidMove"] else 0
        if self._at == self.moment.at:
            return self._answer_chosen_turn(state)
        if self.bot.is_paid:
            self.bot.observe(state)
            return self.record.moves[self._at].move
        with self.prints.dropping():
            reply, recorded = self._ask(state), self.record.moves[self._at]
        rerun.earlier_calls += 1
        if reply.refusal and self._tries < recorded.invalid:
            return self._resent(reply)
        if reply.move != recorded.move or reply.refusal:
            rerun.differences.append(reply)
        return recorded.move

    def _answer_chosen_turn(self, state: dict[str, Any]) -> Any:
        if not self._tries:
            sys.breakpointhook = self._stop
            self.rerun.has_printed = self.prints.has_dropped
            began = time.time()
            self.on_arrival()
            state["gamestate"]["ResponseDeadline"] += int((time.time() - began) * 1000)
        reply = self.rerun.reply = self._ask(state)
        if reply.refusal and self._crashed:  # the crash may have come when it was asked again
            return self._resent(reply)
        raise _Done

    def _resent(self, reply: Reply) -> Any:
        """An invalid move, for the referee to refuse as it did then."""
        if isinstance(reply.move, Unsendable):
            raise reply.move
        return reply.move

    def _ask(self, state: dict[str, Any]) -> Reply:
        began = time.perf_counter()
        try:
            move = as_json(self.bot.answer(state))
        except Unsendable as error:
            return Reply(
                self._at, error, f"You sent {error}.", (time.perf_counter() - began) * 1000
            )
        ms = (time.perf_counter() - began) * 1000
        if self._at < self.moment.at and move == self.record.moves[self._at].move:
            return Reply(self._at, move, None, ms)
        try:
            return Reply(self._at, state_at(self.record, self._at).play(move).move, None, ms)
        except InvalidMove as refusal:
            return Reply(self._at, move, str(refusal), ms)

    def _skip_breakpoint(self, *_: object, **__: object) -> None:
        self.rerun.skipped_breakpoints += 1
