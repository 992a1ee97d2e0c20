"""What the routes share: the service, and the way to its worker."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Concatenate, ParamSpec

from fastapi import Depends, Path, Query, Request, Response
from pydantic import BaseModel

from arena.records.store import Store
from arena.server.errors import not_found
from arena.server.house import house_name
from arena.server.rating import Standing
from arena.server.service import Service
from arena.text import quote
from arena.web.about import About
from arena.web.reading.bots import Listing
from arena.web.reading.encoding import dump
from arena.web.sharing import SharedAnswers

Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Site:
    service: Service
    about: About
    shared: SharedAnswers = field(default_factory=SharedAnswers)

    async def json(
        self,
        read: Callable[Concatenate[Store, Arguments], BaseModel],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Response:
        return as_response(await self.service.reader.call(dump, read, *arguments, **options))

    def listings(self) -> list[Listing]:
        standings = self.service.leaderboard.standings.values()
        listings = (Listing(each, self._presence(each.name)) for each in standings)
        return [each for each in listings if each.presence != "banned"]

    def bot(self, asked: str) -> tuple[str, str, str, int, Standing | None]:
        """The arguments of `reading.bots.bot`."""
        game, account = self.service.terms.game, self.service.roster.accounts.find(asked)
        name = account.name if account else house_name(game, asked)
        if name is None:
            raise not_found(f"There is no bot called {quote(asked)} here.")
        order = sorted((-each.rating, each.name) for each, _ in self.listings())
        rank = next((at for at, (_, each) in enumerate(order, 1) if each == name), 0)
        standing = self.service.leaderboard.standings[name] if rank else None
        return game.name, name, self._presence(name), rank, standing

    def _presence(self, name: str) -> str:
        roster = self.service.roster
        if account := roster.accounts.find(name):
            return "banned" if account.banned else roster.presence(name)
        return "house"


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
