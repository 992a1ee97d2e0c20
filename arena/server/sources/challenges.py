"""Unrated games that a bot asks for: against a house bot, an upload, or a bot that asks back."""

from collections import Counter
from time import monotonic
from typing import Any

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.common.token_bucket import HourlyLimit
from arena.competition.people.teams import GUEST
from arena.competition.settings import CompetitionSettings
from arena.games import GAMES, find_game
from arena.games.base import Game
from arena.packages.source import BotSource
from arena.protocol.messages import Challenge, Refusal
from arena.server import limits
from arena.server.house import house_name
from arena.server.live_games import LiveGames
from arena.server.participants import Participants
from arena.server.sessions.session import ClientSession, GameRequest

_PRACTICE_GAMES_PER_REST_SECOND = 50
_LONGEST_REST_SECONDS = 30


class Challenges:
    """The challenges that are waiting for an opponent or for room."""

    def __init__(self, participants: Participants, live_games: LiveGames) -> None:
        self._hosted = participants.competition.settings
        self._participants = participants
        self._live_games = live_games
        self._guests = HourlyLimit(limits.GUEST_GAMES_PER_HOUR)
        self._waiting: dict[ClientSession, GameRequest] = {}
        self._practised: Counter[str] = Counter()

    def add(self, session: ClientSession, challenge: Challenge) -> None:
        try:
            game = find_game(challenge.game or self._hosted.game.name)
            settings = self._settings(game, challenge.settings or {})
        except ArenaError as error:
            raise Refusal("bad_settings", str(error)) from None
        opponent = self._opponent(session, game, challenge.opponent)
        if session.bot.is_person and not self._guests.take(session.address):
            limit = limits.GUEST_GAMES_PER_HOUR
            raise Refusal("rate_limit", f"An address may start {limit} games an hour in a browser.")
        session.request = GameRequest(opponent, game.name, settings, bool(challenge.settings))
        self._waiting[session] = session.request

    def add_practice(self, session: ClientSession) -> None:
        """For a bot that queues but is no entry: the house bots in turn, from either seat."""
        game, played = self._hosted.game, self._practised[session.bot.name]
        opponent = game.default_bots[played // 2 % len(game.default_bots)]
        settings = self._hosted.boards[played // 2 % len(self._hosted.boards)]
        # Without a rest, one quick bot left running would fill the disk.
        rest = min(played / _PRACTICE_GAMES_PER_REST_SECOND, _LONGEST_REST_SECONDS)
        session.request = GameRequest(opponent, game.name, settings, not_before=monotonic() + rest)
        self._waiting[session] = session.request
        self._practised[session.bot.name] += 1

    def dispatch(self, booked: set[str]) -> None:
        """`booked` names the bots that a tournament is waiting for."""
        for session, request in list(self._waiting.items()):
            if session.request is not request:
                del self._waiting[session]
            elif not session.is_idle or session.name in booked:
                request.since = monotonic()
            elif self._live_games.starts_left > 0 and request.not_before <= monotonic():
                self._try(session, request, booked)

    def _try(self, session: ClientSession, request: GameRequest, booked: set[str]) -> None:
        opponent = self._find(session, request, booked)
        if opponent is None:
            if monotonic() - request.since > limits.CHALLENGE_SECONDS:
                session.request = None
                wait = (
                    f"{request.opponent} did not challenge back within {limits.CHALLENGE_SECONDS} s"
                )
                session.refuse(Refusal("not_accepted", f"{wait} with the same game and settings."))
            return
        bots = [session.bot, opponent][:: -1 if session.next_seat else 1]
        if not self._live_games.has_room(bots):
            if session.bot.is_person:
                self._free_a_place(opponent.name)
            return
        if opponent.is_connected:
            other = self._participants.lobby.session_of(opponent)
            other.next_seat = session.next_seat
            request = request if request.has_own_settings else other.request or request
        session.next_seat = 1 - session.next_seat
        self._live_games.start(self._live_games.new_game(bots, request.game, request.settings))

    def _free_a_place(self, house_bot: str) -> None:
        """A game is kept for a person who has left only while nobody else waits for its place."""
        left = [
            (player.left_at, player.referee)
            for player in self._live_games.players_named(GUEST)
            if player.referee and not player.session
            if player.referee.spec.players[1 - player.number].name == house_bot
        ]
        if left:
            left_at, referee = min(left, key=lambda each: each[0])
            if monotonic() - left_at > limits.RETURN_SECONDS:
                referee.abort()

    def _find(
        self, session: ClientSession, request: GameRequest, booked: set[str]
    ) -> BotSource | None:
        name = request.opponent or ""
        if house_bot := self._participants.house.get((request.game, name)):
            return house_bot
        for other in () if name in booked else self._participants.lobby.by_name.get(name, ()):
            theirs = other.request
            if (
                other.is_idle
                and theirs
                and theirs.opponent == session.name
                and _agree(request, theirs)
            ):
                return other.bot
        return self._participants.upload(name) if request.game == self._hosted.game.name else None

    def _opponent(self, session: ClientSession, game: Game, name: str) -> str:
        if house_bot := house_name(game, name):
            return house_bot
        team = None if session.bot.is_person else self._participants.teams.find(name)
        if team is None or team.banned:
            hint = suggestion(name, game.house_bots)
            raise Refusal("unknown_opponent", f"There is no bot called {quote(name)} here. {hint}")
        if team.name == session.name:
            raise Refusal("unknown_opponent", "A bot cannot challenge itself. Name another.")
        return team.name

    def _settings(self, game: Game, asked: dict[str, Any]) -> dict[str, Any]:
        hosted = self._hosted.game_settings
        usual = hosted if game is self._hosted.game else game.check_settings({})
        settings = game.check_settings(usual | asked)
        if not set(game.assets(settings)) <= offered_assets(self._hosted):
            raise ArenaError("This server does not offer that word list. Leave it out.")
        longest = max(hosted["move_ms"], limits.MAX_CHALLENGE_MOVE_MS)
        move_ms = asked.get("move_ms", hosted["move_ms"])
        if type(move_ms) is not int or not 1 <= move_ms <= longest:
            raise ArenaError(f"move_ms must be from 1 to {longest}, not {quote(move_ms)}.")
        grace = {"grace_ms": hosted["grace_ms"]} if "grace_ms" in hosted else {}
        return {**settings, "move_ms": move_ms, **grace}


def offered_assets(hosted: CompetitionSettings) -> set[str]:
    """The server's own files and the games' defaults; not whatever else its cache holds."""
    defaults = (game.assets(game.check_settings({})) for game in GAMES.values())
    return set(hosted.game.assets(hosted.game_settings)).union(*defaults)


def _agree(one: GameRequest, other: GameRequest) -> bool:
    both_chose = one.has_own_settings and other.has_own_settings
    return one.game == other.game and (not both_chose or one.settings == other.settings)
