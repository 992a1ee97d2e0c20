"""`leuven:ws://HOST:PORT`: an agent for KU Leuven's Dots-and-Boxes protocol, which listens."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from arena.common.errors import BotFailure
from arena.common.text import quote
from arena.games.dots.board import board_of
from arena.games.dots.state import DotsState
from arena.runner.adapters.base import BotAdapter
from arena.runner.adapters.sendable import Unsendable

_CONNECT_SECONDS = 20
_CLOSE_SECONDS = 0.5
_SPARE_MS = 25
_SPARE_SHARE = 0.1


class LeuvenAdapter(BotAdapter):
    """A running KU Leuven agent, to which this plays the part of their referee."""

    ponder = True  # the agent hears of each move as it is played, off its own clock

    def __init__(self, address: str) -> None:
        self._address = address
        self._socket: ClientConnection | None = None

    def begin(self, start: dict[str, Any]) -> None:
        self.close()
        with self._explained("Cannot connect to the agent"):
            # No pings: an agent that is thinking does not answer them.
            self._socket = connect(
                self._address,
                proxy=None,
                ping_interval=None,
                open_timeout=_CONNECT_SECONDS,
                close_timeout=_CLOSE_SECONDS,
            ).__enter__()
        self._seat: int = start["seat"]
        self._move_ms: int = start["settings"]["move_ms"]
        self._game = DotsState(board_of(*start["settings"]["dots"]))
        self._id = str(uuid.uuid4())
        self._number: int | None = None

    def answer(self, state: dict[str, Any]) -> Any:
        # The protocol cannot ask again, so a refused move stands until it has lost the game.
        if state["gamestate"]["InvalidMove"] is None:
            with self._explained("Lost the connection to the agent"):
                assert self._socket is not None
                self._tell(state)
                self._reply = self._socket.recv()
        return _move_in(self._reply)

    def observe(self, state: dict[str, Any]) -> None:
        if state["gamestate"]["GameStatus"] == "RUNNING":
            with self._explained("Lost the connection to the agent"):
                self._tell(state)
        elif self._socket:
            with suppress(OSError, WebSocketException):
                if state["moves"] and self._number is not None:
                    self._tell(state)
            self.close()

    def close(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            socket.close()

    def _tell(self, state: dict[str, Any]) -> None:
        moves = state["moves"]
        if self._number is None:
            # Player 1 answers the start at once, so an agent that must hear moves first is 2.
            self._number = 1 if self._seat == 0 and not moves else 2
            self._send_start()
        for count, entry in enumerate(moves, 1):
            self._send_move(entry, may_answer=count == len(moves))

    def _send_start(self) -> None:
        # Real agents overrun their limit by a few milliseconds.
        spare_ms = min(max(_SPARE_MS, self._move_ms * _SPARE_SHARE), self._move_ms / 2)
        seconds = round((self._move_ms - spare_ms) / 1000, 4)
        self._send(
            type="start",
            player=self._number,
            # As their browser's referee writes it: 9, not 9.0, which a typed agent may refuse.
            timelimit=int(seconds) if seconds.is_integer() else seconds,
            grid=[self._game.board.rows - 1, self._game.board.columns - 1],
        )

    def _send_move(self, entry: dict[str, Any], may_answer: bool) -> None:
        game = self._game
        (x, y), (_, end_y) = game.play(entry["move"]).move
        next_seat = game.mover if may_answer or game.mover is None else 1 - self._seat
        ending = {"winner": self._number_of(game.winner())} if game.mover is None else {}
        self._send(
            type="end" if ending else "action",
            player=self._number_of(entry["seat"]),
            nextplayer=self._number_of(next_seat),
            score=[game.scores[seat] for seat in sorted((0, 1), key=self._number_of)],
            location=[y, x],
            orientation="h" if y == end_y else "v",
            **ending,
        )

    def _number_of(self, seat: int | None) -> int:
        assert self._number is not None
        return 0 if seat is None else self._number if seat == self._seat else 3 - self._number

    def _send(self, **message: Any) -> None:
        if self._socket:
            self._socket.send(json.dumps({**message, "game": self._id}))

    @contextmanager
    def _explained(self, what: str) -> Iterator[None]:
        try:
            yield
        except (OSError, WebSocketException) as error:
            cause = getattr(error, "strerror", None) or error
            raise BotFailure(f"{what} at {self._address}: {cause}. Is it running?") from None


def _move_in(reply: str | bytes) -> list[list[int]]:
    with suppress(ValueError, RecursionError):
        match json.loads(reply):
            case {"location": [int(row), int(column)], "orientation": "h"}:
                return [[column, row], [column + 1, row]]
            case {"location": [int(row), int(column)], "orientation": "v"}:
                return [[column, row], [column, row + 1]]
    raise Unsendable(f"{quote(reply)}, which is no action with a location and an orientation")
