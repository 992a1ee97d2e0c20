"""Unrated games that a bot asks for: against a house bot, an upload, or a bot that asks back."""

import asyncio
from collections import Counter
from functools import partial
from time import monotonic
from typing import Any

from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.common.token_bucket import HourlyLimit
from arena.competition.people.teams import GUEST
from arena.competition.settings import CompetitionSettings
from arena.execution.ticket import Attempt, JobCancelled, Priority, Ticket
from arena.games import GAMES, find_game
from arena.games.base import Game
from arena.games.levels import house_hint
from arena.packages.source import BotSource
from arena.protocol.messages import Challenge
from arena.protocol.refusal import Refusal
from arena.records.record import GameRecord
from arena.server import limits
from arena.server.live_games import LiveGames
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.server.sessions.session import ClientSession, GameRequest
from arena.server.sources.tournaments import Tournaments

_PRACTICE_GAMES_PER_REST_SECOND = 50
_LONGEST_REST_SECONDS = 30


class Challenges:
    """Makes a job of each challenge, which starts once the opponent is there too."""

    def __init__(
        self,
        resources: ServerResources,
        participants: Participants,
        live_games: LiveGames,
        tournaments: Tournaments,
    ) -> None:
        self._queue = resources.queue
        self._is_booked = tournaments.have_booked
        self._hosted = participants.competition.settings
        self._participants = participants
        self._live_games = live_games
        self._guests = HourlyLimit(limits.GUEST_GAMES_PER_HOUR)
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
        self._ask(session, GameRequest(opponent, game.name, settings, bool(challenge.settings)))

    def add_practice(self, session: ClientSession) -> None:
        """Give a bot that queues but is no entry the house bots in turn, from either seat."""
        game, played = self._hosted.game, self._practised[session.bot.name]
        opponent = game.default_bots[played // 2 % len(game.default_bots)]
        settings = self._hosted.boards[played // 2 % len(self._hosted.boards)]
        # Without a rest, one quick bot left running would fill the disk.
        rest = min(played / _PRACTICE_GAMES_PER_REST_SECOND, _LONGEST_REST_SECONDS)
        self._ask(
            session, GameRequest(opponent, game.name, settings, not_before=monotonic() + rest)
        )
        self._practised[session.bot.name] += 1

    def _ask(self, session: ClientSession, request: GameRequest) -> None:
        def on_end(outcome: asyncio.Future[GameRecord]) -> None:
            if session.request is request and (error := outcome.exception()):
                session.request = None
                session.refuse(Refusal("not_accepted", str(error)))

        session.request = request
        ticket = Ticket(
            f"Challenge: {session.name} against {request.opponent}",
            partial(self._offer, session, request),
            priority=Priority.CHALLENGE,
            turn=session.bot.name,
            competition=self._participants.competition.id,
            is_kept=True,
        )
        self._queue.add(ticket).outcome.add_done_callback(on_end)

    def _offer(self, session: ClientSession, request: GameRequest) -> Attempt[GameRecord] | None:
        if session.request is not request:
            raise JobCancelled("It was granted, replaced or left.")
        if not session.is_idle or self._is_booked(session.bot.name):
            request.since = monotonic()
            return None
        if monotonic() < request.not_before:
            return None
        if (opponent := self._find(session, request)) is None:
            if monotonic() - request.since > (seconds := limits.CHALLENGE_SECONDS):
                wait = f"{request.opponent} did not challenge back within {seconds} s"
                raise JobCancelled(f"{wait} with the same game and settings.")
            return None
        slots = self._live_games.slots_for([session.bot, opponent])
        if session.bot.is_person and not self._queue.has_room(slots):
            self._free_a_slot(opponent)
        return Attempt(partial(self._start, session, request, opponent), slots)

    def _start(
        self, session: ClientSession, request: GameRequest, opponent: BotSource
    ) -> asyncio.Future[GameRecord]:
        if opponent.is_connected:
            other = self._participants.lobby.session_of(opponent)
            theirs = other.request or request
            if theirs.number < request.number:  # whoever asked first chooses
                return self._start(other, theirs, session.bot)
            other.next_seat = session.next_seat
            request = request if request.has_own_settings else theirs
        bots = [session.bot, opponent][:: -1 if session.next_seat else 1]
        session.next_seat = 1 - session.next_seat
        live = self._live_games
        return live.start(live.new_game(bots, request.game, request.settings))

    def _free_a_slot(self, house_bot: BotSource) -> None:
        """Void the game of a person who has left, now that somebody else waits for its slot."""
        # A house bot shares its slots with its levels.
        house = self._participants.house.values()
        names = {bot.name for bot in house if bot.target == house_bot.target}
        left = [
            (player.left_at, player.referee)
            for player in self._live_games.players_named(GUEST)
            if player.referee and not player.session
            if player.referee.spec.players[1 - player.number].name in names
        ]
        if left:
            left_at, referee = min(left, key=lambda each: each[0])
            if monotonic() - left_at > limits.RETURN_SECONDS:
                referee.abort()

    def _find(self, session: ClientSession, request: GameRequest) -> BotSource | None:
        name = request.opponent or ""
        if house_bot := self._participants.house.get((request.game, name)):
            return house_bot
        sessions = () if self._is_booked(name) else self._participants.lobby.by_name.get(name, ())
        for other in sessions:
            theirs = other.request if other.is_idle else None
            if theirs and theirs.opponent == session.name and _agree(request, theirs):
                return other.bot
        return self._participants.upload(name) if request.game == self._hosted.game.name else None

    def _opponent(self, session: ClientSession, game: Game, name: str) -> str:
        if house_bot := self._participants.house_bot(name, game):
            return house_bot.name
        team = None if session.bot.is_person else self._participants.teams.find(name)
        if team is None or team.banned:
            hint = house_hint(name, game)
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
