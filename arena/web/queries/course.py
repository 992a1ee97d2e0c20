"""The slow parts of the organiser's requests: reading a roster, and the marks."""

import warnings
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from arena.common.errors import ArenaWarning
from arena.common.spreadsheets import write_sheet
from arena.competition.people.roster import RosterTeam, parse_roster
from arena.marking.stored import kept_marks
from arena.server.errors import not_found
from arena.storage.store import Store


class Marks(BaseModel):
    """What `arena grade` last made of the uploads."""

    marked_at: str | None = None
    """Null if it has not marked them yet."""
    points: dict[str, float] = {}
    """What each mark is worth, by its title."""
    teams: list[dict[str, Any]] = []
    """As `arena grade --json` prints them."""


def roster(_: Store, content: bytes, file: str) -> tuple[list[RosterTeam], list[str]]:
    """Its teams, and what looked doubtful in it."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ArenaWarning)
        teams = list(parse_roster(content, file))
    return teams, [str(each.message) for each in caught if each.category is ArenaWarning]


def marks(store: Store, competition: int) -> Marks:
    return Marks(**kept_marks(store, competition) or {})


def write_marks(store: Store, competition: int, file: Path) -> None:
    if not (kept := kept_marks(store, competition)):
        raise not_found("There are no marks yet. Run `arena grade` where the server runs.")
    write_sheet(file, kept["rows"])
