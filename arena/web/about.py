"""What a server tells everyone about itself."""

from importlib.metadata import version
from typing import Any

from pydantic import BaseModel

from arena.protocol.limits import PROTOCOL
from arena.server.service import Service
from arena.units import format_ms


class About(BaseModel):
    """A server's game, settings and house bots, as it tells them to everyone."""

    version: str
    protocol: int
    url: str
    game: str
    title: str
    about: str
    settings: dict[str, Any]
    start_ms: int
    absent_ms: int
    house_bots: list[str]
    needs_join_code: bool
    no_sandbox: str | None
    """Why uploaded code cannot run here, if it cannot."""


def describe(service: Service, url: str) -> About:
    hosted = service.competition.settings
    game, settings = hosted.game, hosted.game_settings
    return About(
        version=version("dots-arena"),
        protocol=PROTOCOL,
        url=url,
        game=game.name,
        title=game.title,
        about=f"{game.describe(settings)}, {format_ms(settings['move_ms'])} a move",
        settings=settings,
        start_ms=hosted.start_ms,
        absent_ms=hosted.absent_ms,
        house_bots=list(game.house_bots),
        needs_join_code=service.settings.join_code is not None,
        no_sandbox=service.settings.no_sandbox,
    )
