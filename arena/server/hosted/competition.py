"""What anyone may know of a running competition, and the ways of signing in to it."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Concatenate, Literal, ParamSpec, Protocol, TypeVar

from pydantic import BaseModel

from arena.common import assets
from arena.competition.ladder.ratings import Standing
from arena.competition.people.keys import same_secret
from arena.competition.people.teams import GUEST
from arena.execution.worker import Worker
from arena.games import GAMES
from arena.games.levels import house_opponents
from arena.protocol.refusal import Refusal, not_found
from arena.records.record import GameRecord
from arena.referee.feed import FrozenFeed, GameFeed
from arena.referee.player import GameSpec
from arena.server.hosted.bosses import Bosses, bosses_of
from arena.server.hosted.drafts import HostedDrafts
from arena.server.hosted.milestones import MilestoneTimes, times_of
from arena.server.hosted.organiser import Organiser
from arena.server.hosted.person import BrowserKey, HostedPerson
from arena.server.hosted.sign_in import CampusSignIn
from arena.server.hosted.team import HostedTeam
from arena.server.live_games import GameListener
from arena.server.parts import CompetitionParts
from arena.server.sessions.metered import MeteredSocket
from arena.server.sessions.session import ClientSession, Guest
from arena.server.sources.challenges import offered_assets
from arena.storage.store import Store

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Listing = tuple[Standing, str]
"""A row of the leaderboard, and its presence."""


class Health(BaseModel):
    """That the server is up, and how busy it is."""

    status: str
    bots: int
    """Names that are connected."""
    games: int
    """In play."""


class WatchedGame(Protocol):
    """A game in play, as far as spectators may know it."""

    spec: GameSpec
    rated: bool
    feed: GameFeed | FrozenFeed | None


class HostedCompetition:
    """One competition on a server."""

    def __init__(self, parts: CompetitionParts, organiser: Organiser) -> None:
        self.competition = parts.competition
        self.join_code = parts.enrolment.join_code
        self.no_sandbox = parts.resources.settings.no_sandbox
        self.campus = CampusSignIn(parts)
        self._parts = parts
        self._resources = parts.resources
        self._organiser = organiser

    # What anyone may read

    def health(self) -> Health:
        """Return how busy it is. Raises Refusal while its own trouble holds up some work."""
        if self._parts.trouble:
            message = "Some work has to wait for the server. Its organiser can see why."
            raise Refusal("server_error", message)
        bots = len(self._parts.lobby.by_name)
        return Health(status="ok", bots=bots, games=len(self.games_in_play()))

    def team_names(self) -> list[str]:
        return [team.name for team in self._parts.enrolment]

    def player_names(self) -> list[str]:
        """Return the names of everyone who may have played here."""
        return [*self.team_names(), *house_opponents(self.competition.settings.game), GUEST]

    def name_of(self, asked: str) -> str | None:
        """Return the team or house bot that is meant, whatever the case."""
        found = self._parts.enrolment.find(asked) or self._parts.participants.house_bot(asked)
        return found.name if found else None

    def presence(self, name: str, version: str | None = None) -> str:
        """Return `house`, `banned`, `connected`, `uploaded` or `away`."""
        return self._parts.participants.presence(name, version)

    def leaderboard(self) -> list[Listing]:
        """Return the leaderboard without the banned and the withdrawn, the best first."""
        rated = self._parts.leaderboard.standings.values()
        standings = (each for each in rated if self.name_of(each.name) == each.name)
        listed = ((each, self.presence(each.name, each.version)) for each in standings)
        return [each for each in listed if each[1] != "banned"]

    def bosses(self, name: str) -> Bosses | None:
        """Return how far a team has come against the bosses. None for a house bot."""
        return bosses_of(self._parts, name) if self._parts.enrolment.find(name) else None

    def running_tournaments(self) -> dict[int, list[str]]:
        """Return those that are on, but for practice matches, with whom each waits for."""
        return {number: self.awaited(number) for number in self._parts.tournaments.public}

    def awaited(self, tournament: int) -> list[str]:
        """Return the entrants that a tournament waits for. A paused one waits for nobody."""
        return self._parts.tournaments.awaited(tournament)

    def games_in_play(self) -> Mapping[int, WatchedGame]:
        return self._parts.live_games.by_id

    def watch(self, listener: GameListener) -> None:
        """Tell `listener` of every game's start, moves and end."""
        self._parts.live_games.listener = listener

    async def asset(self, digest: str) -> bytes:
        """Return a file that a game's settings name by its hash, such as the word list."""
        if digest not in offered_assets(self.competition.settings):
            raise not_found("This server offers no file with that hash.")
        return await asyncio.to_thread(_read_asset, digest)

    async def query(
        self,
        worker: Literal["pages", "analysis", "variations", "api"],
        read: Callable[Concatenate[Store, Arguments], Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        """Call `read` with the store in that worker's process, so that no game waits for it."""
        process: Worker[Store] = getattr(self._resources.workers, worker)
        return await process.call(read, *arguments, **options)

    # Taking part

    def open_session(
        self, socket: MeteredSocket, address: str, seat: int | None = None
    ) -> ClientSession:
        """Take on a bot's websocket, or that of a person who wants this `seat`."""
        if seat is None:
            return ClientSession(socket, self._parts.admission, address)
        return Guest(socket, self._parts.admission, address, seat)

    async def register(self, name: str, join_code: str | None, address: str) -> str:
        """Register a new team, and return its token."""
        return await self._parts.enrolment.register(name, join_code, address)

    async def run(self, author: str | None, source: str, opponent: str, seat: int) -> GameRecord:
        """Play the editor's code against a house bot, once. Cancelling the call stops it."""
        return await self._parts.editor.run(author, source, opponent, seat)

    def milestones(self, team: str | None = None) -> list[MilestoneTimes]:
        """Return the milestones' times as they are now, for a team or for everybody."""
        return times_of(self._parts.timetable.deadlines, team, self._resources.clock.utc())

    # Signing in

    def team(self, token: str | None, name: str | None = None) -> HostedTeam:
        """Return the team that a token opens. If a `name` is given, it must be that one."""
        access, team = self._parts.enrolment.sign_in_to(token, name)
        return HostedTeam(self._parts, team.name, access.person, token)

    def person(self, token: str | None) -> HostedPerson:
        """Return whoever holds a token, whether or not they have a team."""
        return HostedPerson(self._parts, token)

    def drafts(self, token: str | None) -> HostedDrafts:
        return HostedDrafts(self._parts, token)

    async def sign_browser_in(self, token: str | None) -> BrowserKey:
        shown = self._parts.enrolment.key_of(token)
        own = await self._parts.browsers.sign_in(token)
        who = dict(self.person(own).signed_in())
        return BrowserKey(**who, token=own, shown=shown.kind if shown else None)

    async def sign_browser_out(self, tokens: list[str]) -> None:
        await self._parts.browsers.sign_out(tokens)

    def organiser(self, token: str | None) -> Organiser:
        """Return the staff's side, for the server's secret or the key of one of the staff."""
        if token and same_secret(token, self._resources.settings.secret):
            return self._organiser
        enrolment = self._parts.enrolment
        key = enrolment.key_of(token)
        if (person := key and enrolment.access_of(key).person) and person.role != "student":
            return self._organiser.acting_as(enrolment.sign_in(token).person)
        raise Refusal(
            "bad_secret",
            "That needs the organiser's secret, or the key of one of this competition's staff. "
            "`arena admin secret` on the server shows the secret.",
        )


def _read_asset(digest: str) -> bytes:
    for game in GAMES.values():
        if digest in game.assets(defaults := game.check_settings({})) and not assets.has(digest):
            game.prepare(defaults)
    return assets.get(digest)
