"""What the routes share: a competition, found by its address, and the way to the worker."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Annotated, Concatenate, Literal, ParamSpec

from fastapi import Depends, Path, Query, Request, Response
from pydantic import BaseModel

from arena.common.text import quote, suggestion
from arena.competition.people.teams import GUEST, team_of
from arena.server.errors import Denied, not_found
from arena.server.house import house_name
from arena.server.server import Server
from arena.server.service import Service
from arena.storage.games import Ending
from arena.storage.store import Store
from arena.web.about import About, describe
from arena.web.pages.page_cache import SharedAnswers
from arena.web.queries.bots import BotQuery, ladder_row
from arena.web.queries.encoding import dump
from arena.web.queries.games import GameFilter
from arena.web.spectators import Spectators

Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Site:
    """A running competition as its routes see it."""

    server: Server
    service: Service
    about: About
    spectators: Spectators
    shared: SharedAnswers = field(default_factory=SharedAnswers)

    async def json(
        self,
        read: Callable[Concatenate[Store, Arguments], BaseModel],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Response:
        return as_response(
            await self.service.shared.workers.pages.call(dump, read, *arguments, **options)
        )

    def name_of(self, asked: str) -> str | None:
        """The team or house bot that is meant, whatever the case."""
        team = self.service.enrolment.find(asked)
        return team.name if team else house_name(self.service.competition.settings.game, asked)

    def names(self) -> list[str]:
        """Everyone who may have played here."""
        return [*(team.name for team in self.service.enrolment), *self.about.house_bots, GUEST]

    def waits(self, tournament: int) -> list[str]:
        """The entrants that a tournament waits for. A paused one waits for nobody."""
        return self.service.tournaments.awaited(tournament)

    def bot(self, asked: str) -> BotQuery:
        service, competition = self.service, self.service.competition
        if (name := self.name_of(team_of(asked))) is None:
            raise not_found(f"There is no bot called {quote(asked)} here.")
        ranked = enumerate(service.listings(), 1)
        row = next((ladder_row(rank, each) for rank, each in ranked if each[0].name == name), None)
        presence = row.presence if row else service.participants.presence(name)
        return BotQuery(competition.id, competition.scope, competition.ladder, name, presence, row)


class Sites:
    """The sites of a server's competitions."""

    def __init__(self, server: Server, origin: str) -> None:
        self.all = []
        for service in server.services:
            service.live_games.listener = spectators = Spectators()
            about = describe(service, origin, server.services)
            self.all.append(Site(server, service, about, spectators))
        self._by_name = {site.about.name.lower(): site for site in self.all}

    def find(self, path: str) -> tuple[Site, str]:
        """The site of an address, and the path within it. Without /c/NAME, it is the first."""
        if not path.startswith("/c/"):
            return self.all[0], path
        name, _, rest = path.removeprefix("/c/").partition("/")
        if site := self._by_name.get(name.lower()):
            return site, f"/{rest}"
        if not rest.startswith(("api/", "ws/")):  # a person gets a page that lists them
            return self.all[0], f"/competitions/{name}".removesuffix("/")
        raise no_competition(name, self._by_name)


def no_competition(name: str, known: Iterable[str]) -> Denied:
    hint = suggestion(name, known)
    return not_found(f"There is no competition called {quote(name)} here. {hint}")


def csv_file(text: str, name: str) -> Response:
    """An answer that a browser saves under this name."""
    content = text.encode("utf-8" if text.isascii() else "utf-8-sig")  # or Excel garbles accents
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="text/csv", headers=saved_as)


def as_response(json: str | bytes, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json, status, media_type="application/json")


async def _site(request: Request) -> Site:
    site: Site = request.scope["site"]
    return site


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
    """A form sends its empty fields too."""
    site: Site = request.scope["site"]
    number = int(tournament.lstrip("tT")) if tournament else None
    names = [name for name in (bot.strip(), opponent.strip()) if name]
    if number is None:  # a tournament from the command line has names of its own
        names = [GUEST if name.lower() == GUEST else site.name_of(name) or name for name in names]
    first, second, *_ = [*names, None, None]
    return GameFilter(first, second, outcome or None, number, before)


ThisSite = Annotated[Site, Depends(_site)]
TournamentNumber = Annotated[int, Depends(_tournament_number)]
ChosenGames = Annotated[GameFilter, Depends(_game_filter)]
