"""What the routes share: a competition, found by its address, and the way to the worker."""

from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Annotated, Concatenate, ParamSpec

from fastapi import Depends, Path, Query, Request, Response
from pydantic import BaseModel

from arena.competition.teams import team_of
from arena.server.errors import not_found
from arena.server.house import house_name
from arena.server.server import Server
from arena.server.service import Service
from arena.storage.store import Store
from arena.text import quote, suggestion
from arena.web.about import About, describe
from arena.web.reading.bots import BotQuery, ladder_row
from arena.web.reading.encoding import dump
from arena.web.sharing import SharedAnswers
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

    def bot(self, asked: str) -> BotQuery:
        service, competition = self.service, self.service.competition
        team = service.enrolment.find(team_of(asked))
        name = team.name if team else house_name(competition.settings.game, asked)
        if name is None:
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
        hint = suggestion(name, self._by_name)
        raise not_found(f"There is no competition called {quote(name)} here. {hint}")


def as_response(json: str | bytes, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json, status, media_type="application/json")


async def _site(request: Request) -> Site:
    site: Site = request.scope["site"]
    return site


async def _tournament_number(
    tournament: Annotated[str, Path(pattern=r"^t?[0-9]{1,18}$", examples=["t3"])],
) -> int:
    return int(tournament.removeprefix("t"))


async def _chosen_tournament(
    tournament: Annotated[str | None, Query(pattern=r"^t?[0-9]{1,18}$")] = None,
) -> int | None:
    return None if tournament is None else await _tournament_number(tournament)


ThisSite = Annotated[Site, Depends(_site)]
TournamentNumber = Annotated[int, Depends(_tournament_number)]
ChosenTournament = Annotated[int | None, Depends(_chosen_tournament)]
