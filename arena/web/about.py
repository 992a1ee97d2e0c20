"""What a server tells everyone about one of its competitions."""

from datetime import datetime
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel, Field

from arena.competition.settings import Competition
from arena.protocol.limits import PROTOCOL
from arena.server.service import Service


class CompetitionLink(BaseModel):
    name: str
    title: str
    path: str


class About(BaseModel):
    """A competition's game, settings and rules."""

    version: str
    protocol: int
    url: str
    game: str
    title: str
    """The game's."""
    about: str
    settings: dict[str, Any]
    """Of the first board."""
    start_ms: int
    absent_ms: int
    house_bots: list[str]
    needs_join_code: bool
    no_sandbox: str | None
    """Why uploaded code cannot run here, if it cannot."""
    name: str
    heading: str | None
    """The competition's own title."""
    base: str
    """What the paths of its pages begin with."""
    boards: list[dict[str, Any]]
    deadline: datetime | None
    entries: str
    has_roster: bool
    withhold: list[str]
    max_upload_bytes: int
    competitions: list[CompetitionLink]
    """All that this server hosts from files."""
    id: int = Field(0, exclude=True)
    scope: int | None = Field(None, exclude=True)
    is_published: bool = Field(False, exclude=True)
    """Whether its pages are being written as files, and so offer nothing that needs a server."""


def describe(service: Service, origin: str, everything: list[Service]) -> About:
    hosted, base = service.competition.settings, _base(service.competition)
    return About(
        version=version("dots-arena"),
        protocol=PROTOCOL,
        url=origin + base,
        game=hosted.game.name,
        title=hosted.game.title,
        about=hosted.describe(),
        settings=hosted.game_settings,
        start_ms=hosted.start_ms,
        absent_ms=hosted.absent_ms,
        house_bots=list(hosted.game.house_bots),
        needs_join_code=service.enrolment.join_code is not None,
        no_sandbox=service.shared.settings.no_sandbox,
        name=hosted.name,
        heading=hosted.title or (hosted.name if base else None),
        base=base,
        boards=list(hosted.boards),
        deadline=hosted.deadline,
        entries=hosted.entries,
        has_roster=service.enrolment.has_roster,
        withhold=list(hosted.sandbox.withhold),
        max_upload_bytes=hosted.max_upload_bytes,
        competitions=[_link(each.competition) for each in everything if each.competition.file],
        id=service.competition.id,
        scope=service.competition.scope,
    )


def _link(competition: Competition) -> CompetitionLink:
    name, title = competition.settings.name, competition.settings.title
    return CompetitionLink(name=name, title=title or name, path=_base(competition))


def _base(competition: Competition) -> str:
    return f"/c/{competition.settings.name}" if competition.file else ""
