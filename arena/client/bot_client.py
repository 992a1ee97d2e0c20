"""A local bot on a server: it signs in, asks for games and plays them."""

import asyncio
from dataclasses import dataclass
from typing import Any, Protocol

from pydantic import ValidationError

from arena.client.connection import ConnectionDropped, ServerConnection
from arena.client.relay import GameOutcome, GameRelay
from arena.client.remote import Remote
from arena.client.tokens import Tokens
from arena.common.errors import ArenaError
from arena.common.validation import first_problem
from arena.execution.job import LoadCheck
from arena.execution.local import LocalExecutor
from arena.games import find_game
from arena.packages.source import BotSource
from arena.protocol.limits import PROTOCOL
from arena.protocol.messages import Challenge, Error, Hello, Queue, Start, State, Welcome

_TEMPORARY_ERRORS = ("server_error", "too_many_connections", "hello_timeout")
_REMEDIES = {
    "bad_token": " Rename the bot with NAME=BOT, or give its token with --token.",
    "bad_join_code": " Give it with --join-code.",
    "bad_name": " Rename the bot with NAME=BOT.",
}


class ClientListener(Protocol):
    """Hears what happens to a connected bot, in order to show it."""

    def on_welcome(self, name: str, is_new: bool) -> None: ...

    def on_drop(self, cause: str) -> None: ...

    def on_end(self, ending: GameOutcome) -> None: ...


@dataclass(frozen=True)
class ConnectOptions:
    """Which bot plays on which server, and what it asks for there."""

    remote: Remote
    bot: BotSource
    request: Challenge | Queue
    games: int | None
    token: str | None
    join_code: str | None


class BotClient:
    """A local bot that is signed in to a server, and plays one game after another there."""

    def __init__(
        self, options: ConnectOptions, executor: LocalExecutor, listener: ClientListener
    ) -> None:
        self.relay: GameRelay | None = None
        """The relay of the game that it is playing, if any."""
        self.games_left = options.games
        self._options = options
        self._executor = executor
        self._listener = listener
        self._connection = ServerConnection(options.remote)
        self._tokens = Tokens(options.remote, options.bot.name)
        self._to_try = [options.token] if options.token else self._tokens.read()
        self._was_welcomed = False

    async def load(self, game: str, settings: dict[str, Any], start_ms: int) -> str | None:
        """Load the bot before any rated game, and return why it does not load, if it does not."""
        await self._fetch_assets(game, settings)
        check = LoadCheck.of([self._options.bot], game, settings, start_ms=start_ms)
        return (await self._executor.run([check]))[0]

    async def run(self) -> None:
        self._tokens.check_writable()
        try:
            await self._connection.run(self._session, self._listener.on_drop)
        except ValidationError as error:
            raise ArenaError(f"The server's message is wrong: {first_problem(error)}.") from None
        finally:
            if self.relay:
                self._game.cancel()
                await asyncio.wait([self._game])

    async def _session(self) -> None:
        await self._sign_in()
        if self.relay is None:
            self._connection.send(self._options.request)
        try:
            while self.relay or self.games_left != 0:
                await self._handle(await self._connection.receive())
        except asyncio.CancelledError:
            if self.relay:
                self.relay.forfeit("resign", "Its owner stopped it.")
                await self._connection.flush()
            raise

    async def _sign_in(self) -> None:
        options, token = self._options, next(iter(self._to_try), None)
        hello = Hello(
            protocol=PROTOCOL,
            name=options.bot.name,
            token=token,
            join_code=options.join_code,
            version=options.bot.version,
            ponder=options.bot.is_agent,  # it hears of each move as it is played
            resume=self.relay.start.game_id if self.relay else None,
        )
        self._connection.send(hello)
        while (message := await self._connection.receive()).get("type") != "welcome":
            if message.get("code") == "bad_token" and len(self._to_try) > 1:
                del self._to_try[0]
                raise ConnectionDropped
            await self._handle(message)
        welcome = Welcome.model_validate(message)
        if token := welcome.token or token:
            self._to_try = [token]
            self._tokens.keep(token)
        self._was_welcomed = True
        self._listener.on_welcome(welcome.name, welcome.token is not None)

    async def _handle(self, message: dict[str, Any]) -> None:
        match message.get("type"):
            case "start":
                await self._on_start(Start.model_validate(message))
            case "state":
                await self._on_state(State.model_validate(message))
            case "error":
                self._on_error(Error.model_validate(message))

    async def _on_start(self, start: Start) -> None:
        if self.relay and self.relay.start.game_id == start.game_id:
            self.relay.resume()
            return
        if self.relay:
            self._game.cancel()
        self.relay = GameRelay(start, self._connection.send)
        self._game: asyncio.Task[GameOutcome] = asyncio.create_task(self._play(self.relay))

    async def _play(self, relay: GameRelay) -> GameOutcome:
        try:
            await self._fetch_assets(relay.start.game, relay.start.settings)
            async with self._executor.borrow(self._options.bot) as bot:
                return await relay.play(bot)
        except ArenaError as error:
            relay.forfeit("crash", str(error))
            raise

    async def _on_state(self, state: State) -> None:
        if self.relay is None or state.game_id != self.relay.start.game_id:
            return
        self.relay.take(state, self._connection.round_trip_ms)
        if (status := state.gamestate["GameStatus"]) == "RUNNING":
            return
        self._listener.on_end(await self._game)
        self.relay = None
        if self.games_left and status != "ABORTED":
            self.games_left -= 1
        if self.games_left != 0:
            self._connection.send(self._options.request)

    def _on_error(self, error: Error) -> None:
        if error.code in _TEMPORARY_ERRORS and self._was_welcomed:
            raise ConnectionDropped(error.message)
        if error.code != "not_your_game":
            raise ArenaError(error.message + _REMEDIES.get(error.code, ""))
        if self.relay:  # the address now serves another store
            self._game.cancel()
            self.relay = None
            self._connection.send(self._options.request)

    async def _fetch_assets(self, name: str, settings: dict[str, Any]) -> None:
        game = find_game(name)
        for digest in game.assets(game.check_settings(settings)):
            await asyncio.to_thread(self._options.remote.fetch_asset, digest)
