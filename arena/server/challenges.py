"""Unrated games that a bot asks for: against a house bot, an upload, or a bot that asks back."""

from time import monotonic
from typing import Any

from arena.errors import ArenaError
from arena.games import GAMES, find_game
from arena.games.base import Game
from arena.protocol.messages import Challenge, Refusal
from arena.server import limits
from arena.server.house import house_name
from arena.server.live_games import LiveGames, Side
from arena.server.roster import Roster
from arena.server.sessions import ClientSession, GameRequest
from arena.server.settings import ServerSettings
from arena.text import quote, suggestion
from arena.token_bucket import HourlyLimit


class Challenges:
    def __init__(self, terms: ServerSettings, roster: Roster, live_games: LiveGames) -> None:
        self._terms = terms
        self._roster = roster
        self._live_games = live_games
        self._guests = HourlyLimit(limits.GUEST_GAMES_PER_HOUR)
        self._waiting: dict[ClientSession, GameRequest] = {}

    def add(self, session: ClientSession, challenge: Challenge) -> None:
        try:
            game = find_game(challenge.game or self._terms.game.name)
            settings = self._settings(game, challenge.settings or {})
        except ArenaError as error:
            raise Refusal("bad_settings", str(error)) from None
        opponent = self._opponent(session, game, challenge.opponent)
        if session.is_person and not self._guests.take(session.address):
            limit = limits.GUEST_GAMES_PER_HOUR
            raise Refusal("rate_limit", f"An address may start {limit} games an hour in a browser.")
        session.wish = GameRequest(opponent, game.name, settings, bool(challenge.settings))
        self._waiting[session] = session.wish

    def dispatch(self, booked: set[str]) -> None:
        """`booked` names the bots that a tournament is waiting for."""
        for session, wish in list(self._waiting.items()):
            if session.wish is not wish:
                del self._waiting[session]
            elif not session.is_idle or session.name in booked:
                wish.since = monotonic()
            elif self._live_games.starts_left > 0:
                self._try(session, wish, booked)

    def _try(self, session: ClientSession, wish: GameRequest, booked: set[str]) -> None:
        opponent = self._find(session, wish, booked)
        if opponent is None:
            if monotonic() - wish.since > limits.CHALLENGE_SECONDS:
                session.wish = None
                wait = f"{wish.opponent} did not challenge back within {limits.CHALLENGE_SECONDS} s"
                session.refuse(Refusal("not_accepted", f"{wait} with the same game and settings."))
            return
        sides = [session, opponent][:: -1 if session.next_seat else 1]
        if not self._live_games.has_room(wish.game, sides):
            return
        if isinstance(opponent, ClientSession) and opponent.wish and not wish.has_own_settings:
            wish = opponent.wish
        for seat, side in enumerate(sides):
            if isinstance(side, ClientSession):
                side.next_seat = 1 - seat
        self._live_games.open(self._live_games.new_game(sides, wish.game, wish.settings), sides)

    def _find(self, session: ClientSession, wish: GameRequest, booked: set[str]) -> Side | None:
        name = wish.opponent or ""
        if house_bot := self._roster.house.get((wish.game, name)):
            return house_bot
        for other in () if name in booked else self._roster.lobby.by_name.get(name, ()):
            theirs = other.wish
            if (
                other.is_idle
                and theirs
                and theirs.opponent == session.name
                and _agree(wish, theirs)
            ):
                return other
        return self._roster.upload(name) if wish.game == self._terms.game.name else None

    def _opponent(self, session: ClientSession, game: Game, name: str) -> str:
        if house_bot := house_name(game, name):
            return house_bot
        account = None if session.is_person else self._roster.accounts.find(name)
        if account is None or account.banned:
            hint = suggestion(name, game.house_bots)
            raise Refusal("unknown_opponent", f"There is no bot called {quote(name)} here. {hint}")
        if account.name == session.name:
            raise Refusal("unknown_opponent", "A bot cannot challenge itself. Name another.")
        return account.name

    def _settings(self, game: Game, asked: dict[str, Any]) -> dict[str, Any]:
        hosted = self._terms.settings
        usual = hosted if game is self._terms.game else game.check_settings({})
        settings = game.check_settings(usual | asked)
        if not set(game.assets(settings)) <= offered_assets(self._terms):
            raise ArenaError("This server does not offer that word list. Leave it out.")
        longest = max(hosted["move_ms"], limits.MAX_CHALLENGE_MOVE_MS)
        move_ms = asked.get("move_ms", hosted["move_ms"])
        if type(move_ms) is not int or not 1 <= move_ms <= longest:
            raise ArenaError(f"move_ms must be from 1 to {longest}, not {quote(move_ms)}.")
        grace = {"grace_ms": hosted["grace_ms"]} if "grace_ms" in hosted else {}
        return {**settings, "move_ms": move_ms, **grace}


def offered_assets(terms: ServerSettings) -> set[str]:
    """The server's own files and the games' defaults; not whatever else its cache holds."""
    defaults = (game.assets(game.check_settings({})) for game in GAMES.values())
    return set(terms.game.assets(terms.settings)).union(*defaults)


def _agree(one: GameRequest, other: GameRequest) -> bool:
    both_chose = one.has_own_settings and other.has_own_settings
    return one.game == other.game and (not both_chose or one.settings == other.settings)
