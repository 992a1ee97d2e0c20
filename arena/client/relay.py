"""One game between a server and a local bot. To the bot's process, the relay is its Seat."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from arena.common.units import format_ms
from arena.execution.local_bot import LocalBot
from arena.protocol.messages import Message, Move, Ready, Resign, Start, State
from arena.protocol.reports import Report, ReportRoom
from arena.records.record import Forfeit, Reason
from arena.referee.countdown import Meter

_NOTABLE_MS = 5
_MOST_SPARE_MS = 100
"""A busy machine seldom keeps a program waiting for longer at a time."""


@dataclass(frozen=True)
class GameOutcome:
    """How a game on a server ended, as the local bot saw it."""

    start: Start
    gamestate: dict[str, Any]
    """The game's last gamestate."""
    failure: str | None
    """Why the bot crashed, or where it was when its time ran out."""
    output: str


class GameRelay:
    """Passes one game's states from the server to a local bot, and its replies back."""

    def __init__(self, start: Start, send: Callable[[Message], None]) -> None:
        self.start = start
        self._send = send
        self._states: asyncio.Queue[State] = asyncio.Queue()
        self._last_reply: Message | None = None
        self._forfeit: Forfeit | None = None
        self._turn_asked = -1
        self._moves_told = 0
        self._report_room = ReportRoom()
        self._moves_heard = 0
        self._meter: Meter | None = None
        self._spare_ms = 0.0
        """Kept back from the bot once this machine has held it up: no server gives time back."""

    async def play(self, bot: LocalBot) -> GameOutcome:
        bot.join(self)
        refusal = None
        while True:
            state = await self._states.get()
            if self._meter and state.time_left_ms is not None:
                self._meter.start()
            bot.show(state)
            if state.gamestate["GameStatus"] != "RUNNING":
                break
            refusal = state.gamestate.get("InvalidMove")
        if self._forfeit is None and state.gamestate["GameStatus"].startswith("LOST_BY"):
            cause = f"Its last move was invalid. {refusal}" if refusal else "It did not answer."
            if bot.is_hanging and (starved_ms := self._starved_ms()) >= _NOTABLE_MS:
                cause += f" Other programs here took {format_ms(starved_ms)} of its turn."
            self._forfeit = Forfeit(seat=self.start.seat, reason="timeout", detail=cause)
        if self._forfeit:
            await bot.explain(self._forfeit)
        output = "".join(text for _, text in bot.process.output.by_move())
        failure = self._forfeit.detail if self._forfeit else None
        return GameOutcome(self.start, state.gamestate, failure, output)

    def resume(self) -> None:
        """Take up the game on a new connection, and send the last reply again.

        The server begins again from the first move, and may have missed the last reply.
        """
        self._moves_heard = 0
        if self._last_reply:
            self._send(self._last_reply)

    def take(self, state: State, round_trip_ms: float) -> None:
        """Pass a state on to the local bot, with a deadline on this machine's clock."""
        left = state.time_left_ms or 0
        left -= round(min(round_trip_ms + self._spare_ms, left / 2))
        state.gamestate["ResponseDeadline"] = int(time.time() * 1000) + left
        heard, self._moves_heard = self._moves_heard, self._moves_heard + len(state.moves)
        if state.time_left_ms is not None:
            if state.turn == self._turn_asked:
                return
            self._turn_asked, state.time_left_ms = state.turn, left
        state.moves = state.moves[max(0, self._moves_told - heard) :]
        self._moves_told += len(state.moves)
        self._states.put_nowait(state)

    def ready(self) -> None:
        self._note_starvation()
        self._reply(Ready(game_id=self.start.game_id))

    def load(self, meter: Meter | None) -> None:
        self._meter = meter
        if meter:
            meter.start()

    def move(
        self, turn: int, move: Any, unsendable: str | None = None, report: Report | None = None
    ) -> None:
        self._note_starvation()
        game_id = self.start.game_id
        report = report and self._report_room.take(report)  # a server cuts off whoever floods it
        self._reply(
            Move(game_id=game_id, turn=turn, move=move, unsendable=unsendable, report=report)
        )

    def forfeit(self, reason: Reason, detail: str | None) -> None:
        if self._forfeit is None:
            self._forfeit = Forfeit(seat=self.start.seat, reason=reason, detail=detail)
            said = detail or "Its process ended."
            kind = "resign" if reason == "resign" else "crash"
            resign = {"game_id": self.start.game_id, "reason": kind, "detail": said}
            self._reply(Resign.model_validate(resign))

    def _note_starvation(self) -> None:
        self._spare_ms = max(self._spare_ms, min(self._starved_ms(), _MOST_SPARE_MS))

    def _starved_ms(self) -> float:
        return self._meter.read().starved_ms if self._meter else 0

    def _reply(self, message: Message) -> None:
        if not isinstance(self._last_reply, Resign):
            self._last_reply = message
            self._send(message)
