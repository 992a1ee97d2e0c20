"""What a server tells everyone about one of its competitions."""

from datetime import datetime
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel, Field

from arena.competition.settings import Competition
from arena.games.levels import levels_of
from arena.protocol.limits import PROTOCOL
from arena.server.hosted.competition import HostedCompetition
from arena.server.hosted.milestones import MilestoneTimes


class CompetitionLink(BaseModel):
    name: str
    title: str
    path: str


class Level(BaseModel):
    """One of a house bot's levels, which is played by its name as any house bot is."""

    name: str
    level: int
    rating: float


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
    levels: list[Level] = []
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
    """Everybody's, of the milestone that is current."""
    milestones: list[MilestoneTimes] = []
    entries: str
    has_roster: bool
    has_sign_in: bool = False
    """Whether people can sign in with their campus's account."""
    has_course: bool = False
    """Whether a link in a course system signs them in."""
    withhold: list[str]
    max_upload_bytes: int
    competitions: list[CompetitionLink]
    """All that this server hosts from files."""
    has_marks: bool = Field(False, exclude=True)
    """Whether it has a rubric, or a roster and so may get one."""
    id: int = Field(0, exclude=True)
    scope: int | None = Field(None, exclude=True)
    is_published: bool = Field(False, exclude=True)
    """Whether its pages are being written as files, and so offer nothing that needs a server."""
    has_earlier_games: bool = Field(True, exclude=True)
    """Whether lists of games go back beyond their first page. A tournament's always do."""


def describe(hosted: HostedCompetition, origin: str, everything: list[HostedCompetition]) -> About:
    competition = hosted.competition
    settings, base = competition.settings, _base(competition)
    return About(
        version=version("dots-arena"),
        protocol=PROTOCOL,
        url=origin + base,
        game=settings.game.name,
        title=settings.game.title,
        about=settings.describe(),
        settings=settings.game_settings,
        start_ms=settings.start_ms,
        absent_ms=settings.absent_ms,
        house_bots=list(settings.game.house_bots),
        levels=[
            Level(name=name, level=number, rating=bot.rating)
            for number, (name, bot) in enumerate(levels_of(settings.game).items(), 1)
        ],
        needs_join_code=hosted.join_code is not None,
        no_sandbox=hosted.no_sandbox,
        name=settings.name,
        heading=settings.title or (settings.name if base else None),
        base=base,
        boards=list(settings.boards),
        **times_now(hosted),
        entries=settings.entries,
        has_marks=bool(settings.roster) or any(each.marks for each in settings.milestones),
        has_roster=settings.has_roster,
        has_course=hosted.campus.has_course,
        has_sign_in=settings.sign_in is not None,
        withhold=list(settings.sandbox.withhold),
        max_upload_bytes=settings.max_upload_bytes,
        competitions=[link_to(each.competition) for each in everything if each.competition.file],
        id=competition.id,
        scope=competition.scope,
    )


def times_now(hosted: HostedCompetition) -> dict[str, Any]:
    """Return the fields of an About that change while the server runs."""
    milestones = hosted.milestones()
    current = next(each for each in milestones if each.is_current)
    return {"deadline": current.deadline, "milestones": milestones}


def link_to(competition: Competition) -> CompetitionLink:
    name, title = competition.settings.name, competition.settings.title
    return CompetitionLink(name=name, title=title or name, path=_base(competition))


def _base(competition: Competition) -> str:
    return f"/c/{competition.settings.name}" if competition.file else ""
