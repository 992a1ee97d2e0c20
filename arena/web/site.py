"""What the routes share: a competition's site, found by its address, and the forms of answers."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from typing import Annotated, Any, Concatenate, Literal, ParamSpec, TypeVar

from fastapi import Depends, Path, Query, Request, Response
from pydantic import BaseModel

from arena.common.spreadsheets import csv_bytes
from arena.common.text import quote, suggestion
from arena.competition.people.teams import GUEST, team_of
from arena.execution.worker import as_json
from arena.protocol.refusal import Refusal, not_found
from arena.server.hosted.competition import HostedCompetition
from arena.storage.games import Ending
from arena.storage.store import Store
from arena.web.about import About, describe, times_now
from arena.web.queries.bots import BotQuery, ladder_row
from arena.web.queries.games import GameFilter
from arena.web.spectators import Spectators

_SHARED_SECONDS = 1.0
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class PageCache:
    """A cache that keeps each answer for a second, so that it is worked out only once."""

    def __init__(self) -> None:
        self._by_key: dict[str, asyncio.Task[str]] = {}

    async def get(self, key: str, work: Callable[[], Coroutine[Any, Any, str]]) -> str:
        """Return the answer that is on its way, or came within the last second, or a new one."""
        if key not in self._by_key:
            self._by_key[key] = asyncio.create_task(work())
            self._by_key[key].add_done_callback(partial(self._forget_later, key))
        return await asyncio.shield(self._by_key[key])

    def _forget_later(self, key: str, task: asyncio.Task[str]) -> None:
        if not task.cancelled():
            task.exception()  # all who asked may have left, and asyncio would then log it
        asyncio.get_running_loop().call_later(_SHARED_SECONDS, self._by_key.pop, key)


@dataclass(frozen=True)
class Site:
    """A running competition with what the web adds: its address, spectators and cached pages."""

    hosted: HostedCompetition
    about: About
    spectators: Spectators
    neighbours: list[HostedCompetition]
    """All of the server's competitions, this one included."""
    cache: PageCache = field(default_factory=PageCache)

    def about_now(self) -> About:
        """Return `about` with the deadlines and the tie to a course as they are now."""
        now = times_now(self.hosted) | {"has_course": self.hosted.campus.has_course}
        return self.about.model_copy(update=now)

    async def read(
        self,
        read: Callable[Concatenate[Store, Arguments], Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        """Return what `read` makes of the store, in the pages' worker."""
        return await self.hosted.query("pages", read, *arguments, **options)

    async def json(
        self,
        read: Callable[Concatenate[Store, Arguments], BaseModel],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Response:
        """Answer with the model that `read` makes of the store."""
        return as_response(await self.read(as_json, read, *arguments, **options))

    def bot(self, asked: str) -> BotQuery:
        """Return what is known of a bot without the store, or refuse an unknown name."""
        hosted, competition = self.hosted, self.hosted.competition
        if (name := hosted.name_of(team_of(asked))) is None:
            raise not_found(f"There is no bot called {quote(asked)} here.")
        ranked = enumerate(hosted.leaderboard(), 1)
        row = next((ladder_row(rank, each) for rank, each in ranked if each[0].name == name), None)
        presence = row.presence if row else hosted.presence(name)
        where = competition.id, competition.scope, competition.ladder
        return BotQuery(*where, name, presence, row, hosted.bosses(name))


class Sites:
    """The sites of a server's competitions."""

    def __init__(self, competitions: list[HostedCompetition], origin: str) -> None:
        self.all = []
        for hosted in competitions:
            hosted.watch(spectators := Spectators())
            about = describe(hosted, origin, competitions)
            self.all.append(Site(hosted, about, spectators, competitions))
        self._by_name = {site.about.name.lower(): site for site in self.all}

    def find(self, path: str) -> tuple[Site, str]:
        """Return an address's site, and the path within it. Without /c/NAME, it is the first."""
        if not path.startswith("/c/"):
            return self.all[0], path
        name, _, rest = path.removeprefix("/c/").partition("/")
        if site := self._by_name.get(name.lower()):
            return site, f"/{rest}"
        if not rest.startswith(("api/", "ws/")):  # a person gets a page that lists them
            return self.all[0], f"/competitions/{name}".removesuffix("/")
        raise no_competition(name, self._by_name)


def no_competition(name: str, known: Iterable[str]) -> Refusal:
    hint = suggestion(name, known)
    return not_found(f"There is no competition called {quote(name)} here. {hint}")


def csv_file(text: str, name: str) -> Response:
    """Return an answer that a browser saves under this name."""
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(csv_bytes(text), media_type="text/csv", headers=saved_as)


def as_response(json: str | bytes, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json, status, media_type="application/json")


async def _site(request: Request) -> Site:
    site: Site = request.scope["site"]
    return site


async def _hosted(request: Request) -> HostedCompetition:
    return (await _site(request)).hosted


async def _tournament_number(
    tournament: Annotated[str, Path(pattern=r"^t?[0-9]{1,18}$", examples=["t3"])],
) -> int:
    return int(tournament.removeprefix("t"))


async def _game_filter(
    request: Request,
    bot: Annotated[str, Query(max_length=200, description="In any case.")] = "",
    opponent: Annotated[str, Query(max_length=200)] = "",
    outcome: Annotated[Literal[Ending, ""], Query(description="For the bot.")] = "",
    tournament: Annotated[str, Query(pattern=r"^([tT]?[0-9]{1,18})?$")] = "",
    before: int | None = None,
) -> GameFilter:
    """Read which games are wanted. An empty field, which a form sends too, asks for any."""
    hosted = await _hosted(request)
    number = int(tournament.lstrip("tT")) if tournament else None
    names = [name for name in (bot.strip(), opponent.strip()) if name]
    if number is None:  # a tournament from the command line has names of its own
        names = [GUEST if name.lower() == GUEST else hosted.name_of(name) or name for name in names]
    first, second, *_ = [*names, None, None]
    return GameFilter(first, second, outcome or None, number, before)


ThisSite = Annotated[Site, Depends(_site)]
Hosted = Annotated[HostedCompetition, Depends(_hosted)]
TournamentNumber = Annotated[int, Depends(_tournament_number)]
ChosenGames = Annotated[GameFilter, Depends(_game_filter)]
