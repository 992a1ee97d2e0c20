"""What the routes share: the service, and the way to its worker."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Concatenate, ParamSpec

from fastapi import Depends, Path, Query, Request, Response
from pydantic import BaseModel

from arena.server.errors import not_found
from arena.server.house import house_name
from arena.server.service import Service
from arena.storage.store import Store
from arena.text import quote
from arena.web.about import About
from arena.web.reading.bots import BotQuery, ladder_row
from arena.web.reading.encoding import dump
from arena.web.sharing import SharedAnswers

Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Site:
    """A running server as its routes see it."""

    service: Service
    about: About
    shared: SharedAnswers = field(default_factory=SharedAnswers)

    async def json(
        self,
        read: Callable[Concatenate[Store, Arguments], BaseModel],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Response:
        return as_response(await self.service.workers.pages.call(dump, read, *arguments, **options))

    def bot(self, asked: str) -> BotQuery:
        service, competition = self.service, self.service.competition
        team = service.teams.find(asked)
        name = team.name if team else house_name(competition.settings.game, asked)
        if name is None:
            raise not_found(f"There is no bot called {quote(asked)} here.")
        ranked = enumerate(service.listings(), 1)
        row = next((ladder_row(rank, each) for rank, each in ranked if each[0].name == name), None)
        presence = row.presence if row else service.participants.presence(name)
        return BotQuery(competition.id, competition.ladder, name, presence, row)


def as_response(json: str | bytes) -> Response:
    return Response(json, media_type="application/json")


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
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
