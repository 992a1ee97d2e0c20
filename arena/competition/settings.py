"""A competition's settings, and finding or making the competition that has them."""

from dataclasses import dataclass
from typing import Any

from arena.games.base import Game
from arena.storage.store import Store
from arena.units import format_ms


@dataclass(frozen=True)
class CompetitionSettings:
    """What the organiser decided about a competition. The store keeps the latest."""

    game: Game
    game_settings: dict[str, Any]
    """Of every rated game: the board, say, and the clock."""
    start_ms: int
    absent_ms: int
    """How long a tournament waits for an entrant that is not connected."""


@dataclass(frozen=True)
class Competition:
    """A competition in the store, and the ladder that its settings have."""

    id: int
    ladder: int
    settings: CompetitionSettings
    notice: str | None
    """What its organiser should know, if the settings are not those of the last time."""


def open_competition(store: Store, settings: CompetitionSettings) -> Competition:
    """The competition that is named after the game, with these settings. Blocks on the disk.

    Other game settings have a ladder of their own, so their ratings neither mix in nor are lost.
    """
    game, now = settings.game, settings.game_settings
    before = store.competitions.settings(game.name).get("game_settings")
    ids = store.competitions.save(game.name, vars(settings) | {"game": game.name}, now)
    notice = (
        f"The settings have changed from ({describe(game, before)}) to ({describe(game, now)}). "
        "The ladder rates only the games of the new settings. The old ratings are kept, and "
        "return with the old settings."
        if before and before != now
        else None
    )
    return Competition(*ids, settings, notice)


def describe(game: Game, settings: dict[str, Any]) -> str:
    grace = f", {format_ms(settings['grace_ms'])} of grace" if "grace_ms" in settings else ""
    return f"{game.describe(settings)}, {format_ms(settings['move_ms'])} a move{grace}"
