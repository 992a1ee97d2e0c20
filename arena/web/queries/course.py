"""The marks that `arena grade` has stored, for the organiser."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from arena.common.spreadsheets import write_sheet
from arena.marking.sheet import kept_marks
from arena.protocol.refusal import not_found
from arena.storage.store import Store


class Marks(BaseModel):
    """What `arena grade` last made of the uploads."""

    marked_at: str | None = None
    """Null if it has not marked them yet."""
    points: dict[str, float] = {}
    """What each mark is worth, by its title."""
    teams: list[dict[str, Any]] = []
    """As `arena grade --json` prints them."""


def marks(store: Store, competition: int) -> Marks:
    return Marks(**kept_marks(store, competition) or {})


def write_marks(store: Store, competition: int, file: Path) -> None:
    if not (kept := kept_marks(store, competition)):
        raise not_found("There are no marks yet. Run `arena grade` where the server runs.")
    write_sheet(file, kept["rows"])
