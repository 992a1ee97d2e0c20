"""The referee: a state machine that players and a clock drive. It does no I/O of its own."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from arena.common.errors import ArenaFault, InvalidMove
from arena.common.text import count, shorten
from arena.common.units import MAX_MS, format_ms
from arena.games import find_game
from arena.games.base import Played, full_gamestate
from arena.protocol.limits import MAX_DETAIL_LENGTH
from arena.protocol.messages import State
from arena.protocol.reports import Report, ReportRoom, has_tokens, joined
from arena.records.record import FORMAT, Forfeit, GameRecord, Reason, Result, timestamp
from arena.referee.clock import RefereeClock
from arena.referee.countdown import Countdown, Meter
from arena.referee.player import GameSpec, Player

MAX_INVALID_MOVES = 100
MAX_INVALID_PAID_MOVES = 4
"""For a bot that reports tokens: its first answer, and three more."""
_ANSWERED = "A puzzle ends after one move, right or wrong."


class GameVoided(ArenaFault):
    """The arena itself was at fault, so the game counts against nobody."""


class Referee:
    """Runs one game: asks for moves, holds the deadlines, and writes the record."""

    def __init__(
        self,
        spec: GameSpec,
        players: Sequence[Player],
        clock: RefereeClock,
        *,
        loads_in_turn: bool = False,
    ) -> None:
        """With `loads_in_turn`, the second player is told of the game once the first has loaded."""
        self.spec = spec
        game = find_game(spec.game)
        self.state = game.new_state(spec.settings, spec.seed)
        self.moves: list[dict[str, Any]] = []
        """The moves so far, as a match log has them."""
        self.seats = [_Seat(self, number, player, clock) for number, player in enumerate(players)]
        self.is_over = False
        self.record: GameRecord | None = None
        """Stays None if the game is voided."""
        self.on_move: Callable[[], None] | None = None
        self.on_refusal: Callable[[Any], None] | None = None
        self._on_end: Callable[[], None] | None = None
        self._clock = clock
        self._yet_to_join = self.seats[1:] if loads_in_turn else []
        self._forfeits: list[Forfeit] = []
        self._turn = 0
        self._asked: _Seat | None = None
        self._refusals: list[str] = []
        self._report: Report | None = None
        """Of this turn's answers so far."""
        opening = spec.opening_moves or game.opening(spec.settings, spec.seed, spec.opening)
        begun = [{"move": move, "ms": 0.0, "opening": True} for move in opening]
        for entry in spec.earlier_moves or begun:
            self._log(self.state.mover, self.state.play(entry["move"]), entry)

    async def play(self) -> GameRecord:
        """Play the game to its end. Cancelling this voids it."""
        ended = asyncio.Event()
        try:
            self.begin(ended.set)
            await ended.wait()
        finally:
            self.abort()
        if self.record is None:
            raise GameVoided(f"Game {self.spec.id} was interrupted, and counts against nobody.")
        return self.record

    def begin(self, on_end: Callable[[], None] | None = None) -> None:
        self._on_end = on_end
        self._started_at = timestamp()
        self._suspensions = self._clock.suspensions
        for seat in self._loading():
            self._start_loading(seat)
            seat.player.join(seat)

    def abort(self) -> None:
        if not self.is_over:
            self._end(None)

    def hand_over(self, number: int, player: Player) -> None:
        """Give a seat to a player who has come back, with the game so far. The clock ran on."""
        seat = self.seats[number]
        seat.player = player
        seat.is_away = False
        seat.moves_told = 0
        player.join(seat)
        if self.is_over or self._asked is not None:
            self._tell(seat)

    def _on_ready(self, seat: "_Seat") -> None:
        if not seat.is_starting or self.is_over:
            return
        seat.is_starting = False
        seat.countdown.stop()
        self._go_on_if_loaded()

    def _on_load(self, seat: "_Seat", meter: Meter | None) -> None:
        if seat.is_starting and not self.is_over:
            seat.countdown.meter = meter
            seconds = self.spec.loading_ms(seat.number) / 1000
            seat.countdown.start(seconds, partial(self._on_late_start, seat))

    def _start_loading(self, seat: "_Seat") -> None:
        seat.countdown.start(self.spec.start_ms / 1000, partial(self._on_late_start, seat))

    def _loading(self) -> list["_Seat"]:
        return [seat for seat in self.seats if seat.is_starting and seat not in self._yet_to_join]

    def _go_on_if_loaded(self) -> None:
        if self._loading():
            return
        if self._yet_to_join:
            seat = self._yet_to_join.pop()
            self._start_loading(seat)
            seat.player.join(seat)
        else:
            self._go_on()

    def _on_forfeit(self, seat: "_Seat", reason: Reason, detail: str | None) -> None:
        if self.is_over or any(forfeit.seat == seat.number for forfeit in self._forfeits):
            return
        detail = detail and shorten(detail, MAX_DETAIL_LENGTH)
        spent = seat.countdown.spent() if reason == "timeout" else {}
        forfeit: dict[str, Any] = {"seat": seat.number, "reason": reason, "detail": detail, **spent}
        if reason == "crash" and seat.is_starting:
            forfeit["loading"] = True
        if seat is self._asked and self._refusals:
            forfeit["invalid"] = len(self._refusals)
        if seat is self._asked and self._report:
            forfeit["report"] = seat.report_room.take(self._report)
        self._forfeits.append(Forfeit.model_validate(forfeit))
        seat.is_starting = False
        seat.countdown.stop()
        # An opponent that is still starting may fail too, which makes it a double forfeit.
        self._go_on_if_loaded()

    def _on_move(
        self, seat: "_Seat", turn: int, move: Any, unsendable: str | None, report: Report | None
    ) -> None:
        if seat is not self._asked or turn != self._turn:
            return
        # Only the timer declares a timeout: a reply read before it fires was already waiting.
        spent = seat.countdown.spent()
        self._report = joined(self._report, report, *self._refusals[-1:])
        try:
            if unsendable is not None:
                raise InvalidMove(f"You sent {shorten(unsendable, 300)}.")
            played = self.state.play(move)
        except InvalidMove as refusal:
            if self.on_refusal:
                self.on_refusal(move)
            self._refuse(seat, str(refusal))
            return
        seat.countdown.stop()
        entry = self._log(seat.number, played, spent)
        if self._refusals:
            entry.update(invalid=len(self._refusals), refusal=self._refusals[0])
        if self._report:
            entry["report"] = seat.report_room.take(self._report)
        self._refusals, self._report = [], None
        if self.spec.puzzle_seat is not None and self.state.mover is not None:
            self._forfeits.append(Forfeit(seat=1 - seat.number, reason="resign", detail=_ANSWERED))
        if self.on_move:
            self.on_move()
        if not self.is_over:  # whoever heard of the move may have resigned
            self._go_on()

    def _log(self, seat: int | None, played: Played, fields: dict[str, Any]) -> dict[str, Any]:
        entry = {**fields, "seat": seat, "move": played.move}
        if played.notes is not None:
            entry["notes"] = played.notes
        self.moves.append(entry)
        return entry

    def _refuse(self, seat: "_Seat", refusal: str) -> None:
        self._refusals.append(refusal)
        most = MAX_INVALID_PAID_MOVES if has_tokens(self._report) else MAX_INVALID_MOVES
        if len(self._refusals) < most:
            self._turn += 1
            self._tell(seat)
        else:
            detail = f"{len(self._refusals)} invalid moves in one turn. The last: {refusal}"
            self._on_forfeit(seat, "invalid_move", detail)

    def _go_on(self) -> None:
        if self._clock.suspensions != self._suspensions:
            self._end(None)
        elif self._forfeits or self.state.mover is None:
            record = None
            try:
                record = self._record()
            finally:  # a fault of ours must void the game, not leave it waiting for ever
                self._end(record)
        else:
            self._ask(self.seats[self.state.mover])

    def _ask(self, seat: "_Seat") -> None:
        self._turn += 1
        self._asked = seat
        other = self.seats[1 - seat.number]
        if other.player.ponder:
            self._tell(other)
        state = self._state_for(seat, seat.move_ms)
        seat.countdown.start(seat.allowed_seconds, self._on_late_move)
        seat.player.show(state)
        if meter := seat.countdown.meter:
            meter.note_sent()

    def _on_late_move(self) -> None:
        assert self._asked is not None
        detail = f"No valid move within {format_ms(self._asked.move_ms)}."
        if self._refusals:
            tries = count(len(self._refusals), "invalid move")
            detail += f" It sent {tries}. The last: {self._refusals[-1]}"
        self._on_forfeit(self._asked, "disconnect" if self._asked.is_away else "timeout", detail)

    def _on_late_start(self, seat: "_Seat") -> None:
        self._on_forfeit(seat, "disconnect" if seat.is_away else "crash", self.spec.late_start)

    def _end(self, record: GameRecord | None) -> None:
        self.is_over = True
        self.record = record
        self._asked = None
        for seat in self.seats:
            seat.countdown.cancel()
            seat.referee = None  # without cycles, the game's memory is freed at once
            self._tell(seat)
        if self._on_end:
            self._on_end()

    def _tell(self, seat: "_Seat") -> None:
        time_left_ms = None
        if seat is self._asked:
            spent = seat.countdown.spent()
            time_left_ms = max(0, int(seat.move_ms - spent["ms"] + spent.get("starved_ms", 0)))
        seat.player.show(self._state_for(seat, time_left_ms))

    def _state_for(self, seat: "_Seat", time_left_ms: int | None) -> State:
        seen_by, number = self.state.move_seen_by, seat.number
        news = [
            {"seat": entry["seat"], "move": seen_by(number, entry["seat"], entry["move"])}
            for entry in self.moves[seat.moves_told :]
        ]
        seat.moves_told = len(self.moves)
        gamestate = full_gamestate(
            self.state,
            number,
            game_id=self.spec.id,
            opponent=seat.start.opponent,
            deadline=int(time.time() * 1000) + (time_left_ms or 0),
            status=final_status(self.record, number) if self.is_over else "RUNNING",
            invalid_move=self._refusals[-1] if self._refusals and seat is self._asked else None,
        )
        return State(
            game_id=self.spec.id,
            turn=self._turn,
            time_left_ms=time_left_ms,
            moves=news,
            gamestate=gamestate,
        )

    def _record(self) -> GameRecord:
        spec, forfeits = self.spec, sorted(self._forfeits, key=lambda forfeit: forfeit.seat)
        result: dict[str, Any] = {"winner": self.state.winner(), "reason": "completed"}
        if forfeits:
            winner = 1 - forfeits[0].seat if len(forfeits) == 1 else None
            result = {"winner": winner, "reason": forfeits[0].reason, "forfeits": forfeits}
        placing = {"tournament": spec.tournament, "round": spec.round}
        return GameRecord.model_validate(
            {
                "format": FORMAT,
                "id": spec.id,
                "game": spec.game,
                "settings": spec.settings,
                "seed": spec.seed,
                "players": [player.model_copy() for player in spec.players],
                "moves": self.moves,
                "result": Result.model_validate({"scores": self.state.scores, **result}),
                "started_at": self._started_at,
                **{key: value for key, value in placing.items() if value is not None},
            }
        )


class _Seat:
    """One player's place in a game, which passes that player's calls on to the referee."""

    def __init__(self, referee: Referee, number: int, player: Player, clock: RefereeClock) -> None:
        spec = referee.spec
        self.referee: Referee | None = referee
        self.number = number
        self.player = player
        self.is_starting = True
        self.is_away = False
        """Whether its player's connection is down, which is then the reason if time runs out."""
        self.moves_told = 0
        self.report_room = ReportRoom(spec.report_bytes[number])
        entrant = spec.players[number]
        is_timed = not (entrant.is_untimed or entrant.model)
        timed_ms = entrant.move_ms or spec.settings["move_ms"] if is_timed else None
        self.move_ms: int = timed_ms or MAX_MS
        self.allowed_seconds: float = (self.move_ms + spec.settings.get("grace_ms", 0)) / 1000
        self.countdown = Countdown(clock)
        self.start = spec.start_for(number)

    def ready(self) -> None:
        if self.referee:
            self.referee._on_ready(self)

    def load(self, meter: Meter | None) -> None:
        if self.referee:
            self.referee._on_load(self, meter)

    def move(
        self, turn: int, move: Any, unsendable: str | None = None, report: Report | None = None
    ) -> None:
        if self.referee:
            self.referee._on_move(self, turn, move, unsendable, report)

    def forfeit(self, reason: Reason, detail: str | None) -> None:
        if self.referee:
            self.referee._on_forfeit(self, reason, detail)


def final_status(record: GameRecord | None, seat: int) -> str:
    if record is None:
        return "ABORTED"
    result = record.result
    if result.reason == "completed" and result.winner is None:
        return "DRAWN"
    manner = {"completed": "", "timeout": "_BY_TIMEOUT"}.get(result.reason, "_BY_FORFEIT")
    return ("WON" if result.winner == seat else "LOST") + manner
