"""The Host of a hosted server's connections: who they are, and what they ask for."""

import asyncio
from time import monotonic
from typing import cast

from arena.common.errors import ArenaError
from arena.competition.people.change import Change
from arena.competition.people.keys import same_secret
from arena.competition.people.teams import GUEST
from arena.games.base import full_gamestate
from arena.protocol.messages import Challenge, Hello, Queue, State
from arena.protocol.refusal import Refusal
from arena.records.record import GameRecord, states
from arena.referee.player import GameSpec, voided_state
from arena.referee.referee import final_status
from arena.server import limits
from arena.server.background import Tasks, log
from arena.server.live_games import LiveGames
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.server.sessions.session import ClientSession, GameRequest, RemotePlayer
from arena.server.sources.challenges import Challenges
from arena.storage.store import Store
from arena.transport.connection import Connection


class Admission:
    """Signs connections in, and passes their requests to the ladder or the challenges."""

    def __init__(
        self,
        resources: ServerResources,
        participants: Participants,
        live_games: LiveGames,
        challenges: Challenges,
    ) -> None:
        self._game = participants.competition.settings.game.name
        self._entries = participants.entries
        self._enrolment = participants.teams
        self._lobby = participants.lobby
        self._live_games = live_games
        self._challenges = challenges
        self._worker = resources.workers.resumes
        self._wake = resources.queue.wake
        self._cool_at: dict[str, float] = {}
        self.tasks = Tasks()
        self._enrolment.listeners.append(self._turn_out)

    def on_hello(self, connection: Connection, hello: Hello) -> None:
        session = cast(ClientSession, connection)
        if session.bot.is_person:
            self._admit_person(session, hello)
            return
        session.hold_messages()
        self.tasks.start(self._admit_or_refuse(session, hello))

    def on_request(self, connection: Connection, request: Challenge | Queue) -> None:
        session = cast(ClientSession, connection)
        if isinstance(request, Challenge):
            self._challenges.add(session, request)
        elif session.bot.is_person or request.game not in (None, self._game):
            raise Refusal("not_offered", f"The ladder here is for bots that play {self._game}.")
        elif self._entries.takes_claim(session.bot.name, session.bot.version or ""):
            if not (session.request and session.request.is_for_the_ladder):
                session.request = GameRequest()
            self.tasks.start(self._entries.claim(session.bot.name, session.bot.version or ""))
        else:
            self._challenges.add_practice(session)
        self._wake()

    def on_gone(self, connection: Connection) -> None:
        session = cast(ClientSession, connection)
        session.request = None
        if session.name and session.socket.is_cut_off:
            self._cool_at[session.name.lower()] = monotonic() + limits.COOL_OFF_SECONDS
        self._lobby.leave(session)
        if session.player:
            session.player.drop()

    def _turn_out(self, change: Change) -> None:
        """Close each connection whose token no longer opens the team that it plays for."""
        if change.only_adds:
            return
        for name, sessions in list(self._lobby.by_name.items()):
            for session in list(sessions):
                try:
                    if (now := self._checked_name(name, session.token)) != name:
                        raise Refusal("server_error", f"{name} is now {now}. Connect again.")
                except Refusal as refusal:
                    if refusal.code == "bad_token":
                        refusal = Refusal("bad_token", f"This token no longer opens {name}.")
                    self._dismiss(session, refusal)

    def _admit_person(self, session: ClientSession, hello: Hello) -> None:
        """All people are one guest, so a game is resumed by the token that it was begun with."""
        session.key = hello.token
        session.welcome(GUEST)
        self._lobby.enter(session, GUEST)
        if hello.resume is None:
            return
        player = self._seat_to_resume(GUEST, hello)
        if not (player and player.key and same_secret(hello.token or "", player.key)):
            raise Refusal("not_your_game", f"You are not playing game {hello.resume}.")
        self._displace(player)
        player.hand_to(session)

    def _displace(self, player: RemotePlayer | None) -> None:
        if player and player.session:
            message = "Another connection has resumed this game."
            self._dismiss(player.session, Refusal("displaced", message))

    async def _admit_or_refuse(self, session: ClientSession, hello: Hello) -> None:
        if (wait := self._cool_at.get(hello.name.lower(), 0) - monotonic()) > 0:
            await asyncio.sleep(wait)
        try:
            await self._admit(session, hello)
        except Refusal as refusal:
            self._dismiss(session, refusal)
        except ArenaError as error:
            log.error("A bot was turned away: %s", error)
            self._dismiss(session, Refusal("server_error", "The server has a fault. Try again."))
        else:
            session.release_messages()
            self._wake()

    async def _admit(self, session: ClientSession, hello: Hello) -> None:
        new_token = None
        if not session.socket.is_open:
            return
        if self._enrolment.team_named(hello.name) is None:
            new_token = await self._register(hello, session.address)
        session.token = new_token or hello.token
        name = self._checked_name(hello.name, session.token)
        news: list[bytes] = []
        if hello.resume is not None and hello.resume not in self._live_games.by_id:
            news = await self._worker.call(_last_messages, hello.resume, name)
            self._checked_name(name, session.token)  # it may have been reset meanwhile
        if not session.socket.is_open:
            return
        player = None if news else self._seat_to_resume(name, hello)
        self._displace(player)
        if len(self._lobby.by_name.get(name, ())) >= limits.MAX_CONNECTIONS_PER_NAME:
            message = f"A name may hold {limits.MAX_CONNECTIONS_PER_NAME} connections at most."
            raise Refusal("too_many_connections", message)
        session.welcome(name, new_token)
        self._lobby.enter(session, name, hello.version)
        if player:
            player.hand_to(session)
        elif news:
            session.recall(hello.resume, news)
        elif hello.resume is not None:
            message = f"Game {hello.resume} is not one of {name}, or not of this version."
            session.refuse(Refusal("not_your_game", message))

    async def _register(self, hello: Hello, address: str) -> str | None:
        """Return a new name's token, or None if another connection has taken it meanwhile."""
        try:
            return await self._enrolment.register(hello.name, hello.join_code, address)
        except Refusal as refusal:
            if refusal.code != "name_taken":
                raise
            return None

    def _checked_name(self, name: str, token: str | None) -> str:
        team, key = self._enrolment.team_named(name), self._enrolment.key_of(token)
        assert team is not None
        if not key or self._enrolment.access_of(key).team != team:
            raise Refusal(
                "bad_token",
                f"The name {team.name} is taken, and {'this is not' if token else 'it needs'} "
                "its token. Choose another name, or ask the organiser to reset yours.",
            )
        self._enrolment.sign_in(token)
        return team.name

    def _seat_to_resume(self, name: str, hello: Hello) -> RemotePlayer | None:
        """Without `resume`, any seat that this version left: it may never have seen `start`."""
        if hello.resume is None:
            players = self._live_games.players_named(name)
            return next((p for p in players if not p.session and p.version == hello.version), None)
        game = self._live_games.by_id.get(hello.resume)
        own = (p for p in game.remote_players if p.name == name) if game else ()
        return next((p for p in own if p.version == hello.version), None)

    def _dismiss(self, session: ClientSession, refusal: Refusal) -> None:
        refusal.fatal = True
        session.refuse(refusal)
        self.on_gone(session)


def _last_messages(store: Store, game_id: int, name: str) -> list[bytes]:
    """Return what a bot is told of a game that is over: nothing if it is somebody else's."""
    if not (game := store.games.summary(game_id)):
        return [voided_state(game_id).encode()]
    names = (game.name0, game.name1) if game.hosted else ()
    return _start_and_end(store.games.record(game_id), names.index(name)) if name in names else []


def _start_and_end(record: GameRecord, seat: int) -> list[bytes]:
    *_, state = states(record)
    opponent = record.players[1 - seat].name
    spec = GameSpec(
        id=record.id,
        game=record.game,
        settings=record.settings,
        seed=record.seed,
        players=record.players,
    )
    moves = [
        {"seat": each.seat, "move": state.move_seen_by(seat, each.seat, each.move)}
        for each in record.moves
    ]
    status = final_status(record, seat)
    gamestate = full_gamestate(
        state, seat, game_id=record.id, opponent=opponent, deadline=0, status=status
    )
    turn = sum(1 + move.invalid for move in record.moves if not move.opening)
    last = State(game_id=record.id, turn=turn, time_left_ms=None, moves=moves, gamestate=gamestate)
    return [spec.start_for(seat).encode(), last.encode()]
