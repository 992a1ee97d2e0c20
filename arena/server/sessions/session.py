"""The connections to a hosted server, and their seats in games, which may outlast them."""

import asyncio
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Any

from arena.packages.source import BotSource, Kind
from arena.protocol.messages import State
from arena.referee.player import Seat
from arena.referee.referee import Referee
from arena.server import limits
from arena.server.sessions.metered import MeteredSocket
from arena.transport.connection import Connection, Host

_ids = itertools.count()


@dataclass
class GameRequest:
    """A request for one game: on the ladder, unless it names an opponent."""

    opponent: str | None = None
    game: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    has_own_settings: bool = False
    since: float = field(default_factory=monotonic)
    not_before: float = 0
    number: int = field(default_factory=lambda: next(_ids))

    @property
    def is_for_the_ladder(self) -> bool:
        return self.opponent is None


class ClientSession(Connection):
    """A bot's connection to a hosted server, from its hello until it closes."""

    socket: MeteredSocket
    kind: Kind = "remote"

    def __init__(self, socket: MeteredSocket, host: Host, address: str) -> None:
        super().__init__(socket, host)
        self.address = address
        self.bot = BotSource("", self.kind, str(next(_ids)))
        """Who is on this connection, once it has been welcomed."""
        self.request: GameRequest | None = None
        self.player: RemotePlayer | None = None
        """Set from when a game is arranged for it until it has been told the result."""
        self.next_seat = 0
        """In a game that it challenges for."""
        self.key: str | None = None
        """A person's secret, by which a later connection may take over the game."""
        self.token: str | None = None
        """What a bot signed in with. It stays connected only while that opens its team."""
        self._early: list[bytes] | None = None

    @property
    def is_idle(self) -> bool:
        return self.player is None and self.socket.is_open

    def hold_messages(self) -> None:
        """Keep its messages back until `release_messages`, while its hello waits for the disk."""
        self._early = []

    def release_messages(self) -> None:
        early, self._early = self._early or [], None
        for data in early:
            if self.socket.is_open:
                self.on_message(data)

    def recall(self, game_id: int | None, messages: list[bytes]) -> None:
        """Tell it how a game ended while it was away."""
        self._last_game = game_id
        for message in messages:
            self.socket.send(message)

    def on_message(self, data: bytes) -> None:
        if self._early is None:
            super().on_message(data)
        else:
            self._early.append(data)

    def join(self, seat: Seat) -> None:
        self.socket.messages.give_back(2)  # for its `ready`, and its request for this game
        super().join(seat)

    def show(self, state: State) -> None:
        if state.time_left_ms is not None:
            self.socket.messages.give_back()
        super().show(state)


class Guest(ClientSession):
    """Somebody who plays in a browser: untimed, but not for ever, since a process waits."""

    kind = "person"

    def __init__(self, socket: MeteredSocket, host: Host, address: str, seat: int) -> None:
        super().__init__(socket, host, address)
        self.next_seat = seat
        self._wait()

    def on_message(self, data: bytes) -> None:
        self._idle_timer.cancel()
        self._wait()
        super().on_message(data)

    def on_closed(self) -> None:
        self._idle_timer.cancel()
        super().on_closed()

    def _wait(self) -> None:
        loop = asyncio.get_running_loop()
        self._idle_timer = loop.call_later(limits.PERSON_IDLE_SECONDS, self._give_up)

    def _give_up(self) -> None:
        if self.player and self.player.referee:
            self.player.referee.abort()
        self.socket.close()


class RemotePlayer:
    """A Player. It keeps the last state back until the game is safely in the store."""

    def __init__(self, session: ClientSession, number: int, is_requested: bool) -> None:
        self.session: ClientSession | None = session
        self.name = session.name
        self.version = session.bot.version
        self.is_person = session.bot.is_person
        self.ponder = session.ponder
        self.number = number
        self.key = session.key
        self.left_at = 0.0
        self.referee: Referee | None = None
        self._request = session.request if is_requested else None
        self._last_state: State | None = None
        self._return_timer: asyncio.TimerHandle | None = None
        session.player = self

    def join(self, seat: Seat) -> None:
        if self.session:
            # Only now is the request granted: the game might have fallen through before it began.
            if self.session.request is self._request:
                self.session.request = None
            self.session.join(seat)

    def show(self, state: State) -> None:
        if state.gamestate["GameStatus"] != "RUNNING":
            self._last_state = state
        elif self.session:
            self.session.show(state)

    def drop(self) -> None:
        """Its connection has gone. The clock runs on."""
        self._let_go()
        if self.referee is None:
            return
        seat = self.referee.seats[self.number]
        seat.is_away, self.left_at = True, monotonic()
        if self.is_person and self.key and not seat.is_starting:
            self._return_timer = asyncio.get_running_loop().call_later(
                limits.PERSON_IDLE_SECONDS, self.referee.abort
            )
        elif self.is_person:
            self.referee.abort()
        elif seat.is_starting:
            self._return_timer = asyncio.get_running_loop().call_later(
                limits.RETURN_SECONDS, seat.forfeit, "disconnect", "It left before it was ready."
            )

    def hand_to(self, session: ClientSession) -> None:
        self._let_go()
        self.session, self.ponder = session, session.ponder
        session.player = self
        if self.referee:
            self.referee.hand_over(self.number, self)

    def finish(self, counts: bool | None) -> None:
        """Tell it the result. With None, nobody knows whether the game was committed."""
        if self.session and self._last_state and counts is not None:
            if not counts:
                self._last_state.gamestate["GameStatus"] = "ABORTED"
            self.session.show(self._last_state)
        self._let_go()
        self.referee = self._last_state = None

    def _let_go(self) -> None:
        if self._return_timer:
            self._return_timer.cancel()
        if self.session:
            self.session.player = self.session.seat = None
        self.session = None


class Lobby:
    """The sessions that have been welcomed. People are here too, but not under their name."""

    def __init__(self) -> None:
        self.by_name: dict[str, list[ClientSession]] = {}
        self._by_id: dict[str, ClientSession] = {}

    def enter(self, session: ClientSession, name: str, version: str | None = None) -> None:
        session.bot = replace(session.bot, name=name, version=version)
        self._by_id[session.bot.target] = session
        if not session.bot.is_person:
            self.by_name.setdefault(name, []).append(session)

    def leave(self, session: ClientSession) -> None:
        name = session.bot.name
        if self._by_id.pop(session.bot.target, None) and name in self.by_name:
            self.by_name[name].remove(session)
            if not self.by_name[name]:
                del self.by_name[name]

    def on_the_ladder(self) -> Iterator[tuple[ClientSession, GameRequest]]:
        """Yield the connections that have asked for a ladder game, with their requests."""
        for session in self._by_id.values():
            if session.request and session.request.is_for_the_ladder:
                yield session, session.request

    def is_free(self, bot: BotSource) -> bool:
        """Return whether a connection is still here, and in no game."""
        return bot.target in self._by_id and self.session_of(bot).is_idle

    def session_of(self, bot: BotSource) -> ClientSession:
        return self._by_id[bot.target]
