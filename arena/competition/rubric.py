"""The kinds of mark in a rubric, each read from one `[[marks]]` table of a competition's file.

A new kind is a class here, and a marker in `arena.marking` that gathers its evidence.
"""

import os
import re
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from arena.common.errors import ArenaError
from arena.common.settings import Settings, Table, between, number_as_text, path_from_file, texts
from arena.common.text import quote
from arena.games.base import Game
from arena.games.dots import Dots
from arena.games.levels import house_hint, house_opponents
from arena.packages.models import why_no_model

MAX_GAMES = 10_000
MAX_POINTS = 1_000_000
DECIMALS = 3
"""Points are shown with so many at most, and so they have no more."""
ROUNDING = 1e-9


def _as_shown(points: float) -> float:
    if round(points, DECIMALS) != points:
        raise ValueError(f"a number with {DECIMALS} decimals at most")
    return points


def _needed(value: Any) -> Any:
    def is_share(each: Any) -> bool:
        return type(each) in (int, float) and 0 <= each <= 1

    if value is None or is_share(value):
        return value
    if not (isinstance(value, list | tuple) and len(value) == 2 and all(map(is_share, value))):
        raise ValueError("a share from 0 to 1, like 0.75, or a scale of two, like [0.5, 0.9]")
    if value[0] >= value[1]:
        raise ValueError("a scale from a lower share to a higher one, like [0.5, 0.9]")
    return tuple(value)


def _only_true(value: bool, info: ValidationInfo) -> bool:
    if not value:
        raise ArenaError(f"{info.field_name} can only be true. Leave it out otherwise.")
    return value


_OnlyTrue = Annotated[bool, AfterValidator(_only_true), Field(exclude=True)]
Needed = float | tuple[float, float]
"""The share that gives all the points and below which none, or the two ends of a scale."""


def earned(points: float, needed: Needed, share: float) -> float:
    """Return what a share of the games, or of the puzzles, earns of a mark's points."""
    low, high = needed if isinstance(needed, tuple) else (needed, needed)
    if share >= high - ROUNDING:
        return points
    return part_of(points, (share - low) / (high - low)) if share > low else 0


def part_of(points: float, share: float) -> float:
    """Return a share of some points, to a hundredth."""
    return points if share >= 1 - ROUNDING else min(points, round(points * share, 2))


class _Mark(Settings):
    """What every kind of mark has."""

    DERIVED = ("kind", "folder")
    KEY: ClassVar[str]
    """The key that makes a table a mark of this kind."""

    title: Annotated[str, BeforeValidator(number_as_text), Field(examples=['"Beats greedy"'])]
    points: Annotated[
        float | int, between(0, MAX_POINTS), AfterValidator(_as_shown), Field(examples=["10"])
    ]

    @field_validator("title")
    @classmethod
    def _on_one_line(cls, title: str) -> str:
        if not title.split():
            raise ArenaError("title is empty. It heads the mark's column.")
        return " ".join(title.split())

    def fitted_to(self, game: Game, folder: Path) -> Self:
        """Check the mark against the game, and give it what it needs of its file's folder."""
        return self


class OpponentMark(_Mark):
    """Points for the score against one opponent."""

    KEY = "opponent"

    opponent: Annotated[str, BeforeValidator(number_as_text)]
    """A house bot, or a bot of the organiser's as on a command line, but from `folder`."""
    games: Annotated[int, between(1, MAX_GAMES)] = 40
    score: Annotated[Needed, BeforeValidator(_needed)] = 0.5
    """In shares of the games' points, of which a draw gives half."""
    opening: int = 0
    folder: str = ""
    kind: Literal["opponent"] = "opponent"

    def fitted_to(self, game: Game, folder: Path) -> Self:
        if re.match(r"(.*=)?llm:", self.opponent):  # students' trials would spend the key
            raise ArenaError(why_no_model(self.opponent))
        # Only against slips: whether it is a bot is found out when it is to play.
        is_word = re.fullmatch(r"[\w -]*", self.opponent)
        has_params = self.opponent.partition(":")[0].strip().lower() in game.house_bots
        is_folder = self.opponent and os.path.isdir(folder / self.opponent)  # noqa: PTH112
        if (is_word or has_params) and not is_folder and self.opponent not in house_opponents(game):
            hint = house_hint(self.opponent, game)
            raise ArenaError(f"opponent {quote(self.opponent)} is no house bot or folder. {hint}")
        return self.model_copy(update={"folder": str(folder.absolute())})


class FinalMark(_Mark):
    """Points in proportion to the place in the final: none for the last, all for the first."""

    KEY = "final"

    final: _OnlyTrue = True
    kind: Literal["final"] = "final"


def _puzzle_file(value: Any, info: ValidationInfo) -> Any:
    if info.context is None:
        return value
    return None if value is True else path_from_file(value, info).absolute()


class PuzzleMark(_Mark):
    """Points for the puzzles solved: in proportion, unless it has a `score`."""

    KEY = "puzzles"

    file: Annotated[Path | None, BeforeValidator(_puzzle_file), Field(validation_alias=KEY)] = None
    """The absolute path of the organiser's own set. None is a fresh one, from the seed."""
    themes: Annotated[list[str], texts('["capture"]')] = Field(default=[], validation_alias="theme")
    depths: Annotated[list[str], texts('["shallow"]')] = Field(default=[], validation_alias="depth")
    score: Annotated[Needed | None, BeforeValidator(_needed)] = None
    kind: Literal["puzzles"] = "puzzles"

    def fitted_to(self, game: Game, folder: Path) -> Self:
        if game.name != Dots.name:
            raise ArenaError(f"there are puzzles only for {Dots.title}.")
        return self


class ManualMark(_Mark):
    """Points that staff enter, as for a report. No game is played for it."""

    KEY = "manual"

    manual: _OnlyTrue = True
    kind: Literal["manual"] = "manual"


Mark = OpponentMark | FinalMark | PuzzleMark | ManualMark


def read_mark(table: Table, game: Game, hints: dict[str, str]) -> Mark:
    """Read a mark of the kind whose key the table has, such as `opponent`."""
    kinds = [kind for kind in get_args(Mark) if kind.KEY in table.values]
    if len(kinds) != 1:
        keys = " or ".join(kind.KEY for kind in get_args(Mark))
        raise ArenaError(f"{table.place} must have one key that says what is marked: {keys}.")
    mark: Mark = table.read(kinds[0], hints)
    with table.naming():
        return mark.fitted_to(game, table.folder)
