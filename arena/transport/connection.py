"""One bot's connection, which is a Player to the referee."""

import asyncio
from typing import Protocol

from arena.protocol.limits import HELLO_SECONDS, PROTOCOL
from arena.protocol.messages import (
    BotMessage,
    Challenge,
    Error,
    Hello,
    Message,
    Move,
    Queue,
    Ready,
    Resign,
    State,
    Welcome,
    parse_bot_message,
)
from arena.protocol.refusal import Refusal
from arena.referee.player import Seat


class Socket(Protocol):
    """What carries a connection's messages: a websocket, or a local bot's lines."""

    transport: asyncio.Transport

    def send(self, text: bytes) -> None: ...

    def close(self) -> None: ...


class Host(Protocol):
    """The server behind a connection, which signs bots in and takes their requests.

    The first two methods may raise Refusal.
    """

    def on_hello(self, connection: "Connection", hello: Hello) -> None:
        """Call `welcome` or `refuse` on the connection, now or later."""

    def on_request(self, connection: "Connection", request: Challenge | Queue) -> None: ...

    def on_gone(self, connection: "Connection") -> None:
        """The connection has closed. Its game, if any, goes on until the host forfeits it."""


class Connection:
    """One bot's connection, which speaks the protocol and plays one game at a time."""

    def __init__(self, socket: Socket, host: Host, hello_seconds: int = HELLO_SECONDS) -> None:
        self.socket = socket
        self.name: str | None = None
        self.ponder = False
        self.seat: Seat | None = None
        """Its place in the game that it is playing."""
        self.owes_reply = False
        self.returned_at: str | None = None
        """Where in the bot's code its last move came from, if it said."""
        self._host = host
        self._has_said_hello = False
        self._last_game: int | None = None
        late = Refusal("hello_timeout", f"Say hello within {hello_seconds} seconds.", fatal=True)
        self._hello_timer = asyncio.get_running_loop().call_later(hello_seconds, self.refuse, late)

    def welcome(self, name: str, token: str | None = None) -> None:
        self.name = name
        self.send(Welcome(protocol=PROTOCOL, name=name, token=token))

    def refuse(self, refusal: Refusal) -> None:
        self.send(Error.of(refusal))
        if refusal.fatal:
            self.socket.close()

    def send(self, message: Message) -> None:
        self.socket.send(message.encode())

    def join(self, seat: Seat) -> None:
        self.seat = seat
        self.owes_reply = True
        self.send(seat.start)

    def show(self, state: State) -> None:
        self.send(state)
        self.owes_reply |= state.time_left_ms is not None
        if state.gamestate["GameStatus"] != "RUNNING":
            self.seat = None
            self._last_game = state.game_id

    def on_message(self, data: bytes) -> None:
        try:
            self._handle(parse_bot_message(data))
        except Refusal as refusal:
            refusal.fatal |= self.name is None
            self.refuse(refusal)

    def on_closed(self) -> None:
        self._hello_timer.cancel()
        self._host.on_gone(self)

    def _handle(self, message: BotMessage) -> None:
        if isinstance(message, Hello):
            self._greet(message)
        elif self.name is None:
            raise Refusal("hello_first", "Say hello and wait for the welcome first.")
        elif isinstance(message, Challenge | Queue):
            self._host.on_request(self, message)
        else:
            self._play(message)

    def _greet(self, hello: Hello) -> None:
        if self._has_said_hello:
            raise Refusal("bad_message", "This connection has said hello already.")
        self._has_said_hello = True
        self._hello_timer.cancel()
        if hello.protocol != PROTOCOL:
            raise Refusal("bad_protocol", f"This server speaks protocol {PROTOCOL} only.")
        self.ponder = hello.ponder
        self._host.on_hello(self, hello)

    def _play(self, message: Ready | Move | Resign) -> None:
        seat = self.seat
        self.owes_reply = False
        if seat is None or message.game_id != seat.start.game_id:
            # A late reply to the game that has just ended is no mistake.
            if message.game_id != self._last_game:
                raise Refusal("not_your_game", f"You are not playing game {message.game_id}.")
        elif isinstance(message, Move):
            self.returned_at = message.returned_at
            seat.move(message.turn, message.move, message.unsendable, message.report)
        elif isinstance(message, Ready):
            seat.ready()
        else:
            seat.forfeit(message.reason, message.detail)
