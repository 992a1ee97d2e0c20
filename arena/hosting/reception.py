"""The Host of a hosted server's connections: who they are, and what they ask for."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import cast

from arena.errors import ArenaError
from arena.hosting import limits
from arena.hosting.background import Tasks, log
from arena.hosting.challenges import Challenges
from arena.hosting.hall import Hall
from arena.hosting.house import GUEST
from arena.hosting.ladder import Ladder
from arena.hosting.latecomers import last_messages
from arena.hosting.roster import Roster
from arena.hosting.visitor import RemotePlayer, Visitor
from arena.hosting.worker import Worker
from arena.protocol.messages import Challenge, Hello, Queue, Refusal
from arena.server.connection import Connection


class Reception:
    def __init__(
        self,
        game: str,
        roster: Roster,
        hall: Hall,
        ladder: Ladder,
        challenges: Challenges,
        reader: Worker,
        wake: Callable[[], None],
    ) -> None:
        self._game = game
        self._accounts = roster.accounts
        self._lobby = roster.lobby
        self._hall = hall
        self._ladder = ladder
        self._challenges = challenges
        self._reader = reader
        self._wake = wake
        self._cool_at: dict[str, float] = {}
        self.tasks = Tasks()

    def on_hello(self, connection: Connection, hello: Hello) -> None:
        visitor = cast(Visitor, connection)
        if visitor.is_person:
            visitor.welcome(GUEST)
            return
        visitor.version = hello.version
        visitor.hold_messages()
        self.tasks.start(self._admit_or_refuse(visitor, hello))

    def on_request(self, connection: Connection, request: Challenge | Queue) -> None:
        visitor = cast(Visitor, connection)
        if isinstance(request, Challenge):
            self._challenges.add(visitor, request)
        elif visitor.is_person or request.game not in (None, self._game):
            raise Refusal("not_offered", f"The ladder here is for bots that play {self._game}.")
        else:
            self._ladder.add(visitor)
            self.tasks.start(self._accounts.set_version(visitor.name or "", visitor.version or ""))
        self._wake()

    def on_gone(self, connection: Connection) -> None:
        visitor = cast(Visitor, connection)
        visitor.wish = None
        if visitor.name and visitor.socket.is_cut_off:
            self._cool_at[visitor.name.lower()] = monotonic() + limits.COOL_OFF_SECONDS
        self._lobby.leave(visitor)
        if visitor.player:
            visitor.player.drop()

    def turn_out(self, name: str, refusal: Refusal) -> None:
        for visitor in list(self._lobby.by_name.get(name, ())):
            self._dismiss(visitor, refusal)

    async def _admit_or_refuse(self, visitor: Visitor, hello: Hello) -> None:
        if (wait := self._cool_at.get(hello.name.lower(), 0) - monotonic()) > 0:
            await asyncio.sleep(wait)
        try:
            await self._admit(visitor, hello)
        except Refusal as refusal:
            self._dismiss(visitor, refusal)
        except ArenaError as error:
            log.error("A bot was turned away: %s", error)
            self._dismiss(visitor, Refusal("server_error", "The server has a fault. Try again."))
        else:
            visitor.release_messages()
            self._wake()

    async def _admit(self, visitor: Visitor, hello: Hello) -> None:
        new_token = None
        if not visitor.socket.is_open:
            return
        if self._accounts.find(hello.name) is None:
            new_token = await self._accounts.register(hello.name, hello.join_code, visitor.address)
        name = self._checked_name(hello.name, new_token or hello.token)
        news: list[bytes] = []
        if hello.resume is not None and hello.resume not in self._hall.tables:
            news = await self._reader.call(last_messages, hello.resume, name)
            self._checked_name(name, new_token or hello.token)  # it may have been reset meanwhile
        if not visitor.socket.is_open:
            return
        player = None if news else self._seat_to_resume(name, hello)
        if player and player.visitor:
            message = "Another connection has resumed this game."
            self._dismiss(player.visitor, Refusal("displaced", message))
        if len(self._lobby.by_name.get(name, ())) >= limits.MAX_CONNECTIONS_A_NAME:
            message = f"A name may hold {limits.MAX_CONNECTIONS_A_NAME} connections at most."
            raise Refusal("too_many_connections", message)
        visitor.welcome(name, new_token)
        self._lobby.enter(visitor, name)
        if player:
            player.hand_to(visitor)
        elif news:
            visitor.recall(hello.resume, news)
        elif hello.resume is not None:
            visitor.refuse(Refusal("not_your_game", f"Game {hello.resume} is not one of {name}."))

    def _checked_name(self, name: str, token: str | None) -> str:
        account = self._accounts.find(name)
        assert account is not None
        self._accounts.check(account, token)
        return account.name

    def _seat_to_resume(self, name: str, hello: Hello) -> RemotePlayer | None:
        """Without `resume`, any seat that this version left: it may never have seen `start`."""
        if hello.resume is None:
            players = self._hall.players_named(name)
            return next((p for p in players if not p.visitor and p.version == hello.version), None)
        table = self._hall.tables.get(hello.resume)
        return next((p for p in table.remote_players if p.name == name), None) if table else None

    def _dismiss(self, visitor: Visitor, refusal: Refusal) -> None:
        refusal.fatal = True
        visitor.refuse(refusal)
        self.on_gone(visitor)
