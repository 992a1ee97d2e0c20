"""The kinds of mark in a rubric, each read from one `[[marks]]` table of a competition's file.

A new kind is a class here, and a marker in `arena.marking` that gathers its evidence.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal, Self, get_args

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.games.base import Game
from arena.games.dots import Dots
from arena.tournament.config import Config

MAX_GAMES = 10_000
MAX_POINTS = 1_000_000


@dataclass(frozen=True)
class OpponentMark:
    """All the points for scoring at least `score` against one opponent, and none below that."""

    KEY: ClassVar[str] = "opponent"

    title: str
    points: float
    opponent: str
    """A house bot, or a bot of the organiser's as on a command line, but from `folder`."""
    games: int = 40
    score: float = 0.5
    """A share of the games' points, of which a draw gives half."""
    opening: int = 0
    folder: str = ""
    kind: Literal["opponent"] = "opponent"

    @classmethod
    def read(cls, table: Config, title: str, points: float, game: Game) -> Self:
        opponent = table.value("opponent", str)
        games = table.value("games", int, cls.games)
        score = table.value("score", float, cls.score)
        opening = table.value("opening", int, cls.opening)
        with table.naming("opponent", "games", "score"):
            _check_opponent(opponent, table, game)
            if not 1 <= games <= MAX_GAMES:
                raise ArenaError(f"games must be between 1 and {MAX_GAMES:,}, not {games}.")
            _check_share(score)
        return cls(title, points, opponent, games, score, opening, str(table.folder.absolute()))


@dataclass(frozen=True)
class FinalMark:
    """Points in proportion to the place in the final: none for the last, all for the first."""

    KEY: ClassVar[str] = "final"

    title: str
    points: float
    kind: Literal["final"] = "final"

    @classmethod
    def read(cls, table: Config, title: str, points: float, game: Game) -> Self:
        if not table.value("final", bool):
            raise ArenaError(f"{table.place}: final can only be true. Leave it out otherwise.")
        return cls(title, points)


@dataclass(frozen=True)
class PuzzleMark:
    """Points in proportion to the puzzles solved; or with a `score`, all of them or none."""

    KEY: ClassVar[str] = "puzzles"

    title: str
    points: float
    file: Path | None = None
    """The absolute path of the organiser's own set. None is the one that comes with the arena."""
    themes: tuple[str, ...] = ()
    depths: tuple[str, ...] = ()
    score: float | None = None
    kind: Literal["puzzles"] = "puzzles"

    @classmethod
    def read(cls, table: Config, title: str, points: float, game: Game) -> Self:
        if game.name != Dots.name:
            raise ArenaError(f"{table.place}: there are puzzles only for {Dots.title}.")
        file = None if table.is_true("puzzles") else table.value("puzzles", Path).absolute()
        themes, depths = table.texts("theme", '["capture"]'), table.texts("depth", '["shallow"]')
        score = table.value("score", float)
        with table.naming("score"):
            _check_share(score or 0)
        return cls(title, points, file, tuple(themes), tuple(depths), score)


Mark = OpponentMark | FinalMark | PuzzleMark


def read_mark(table: Config, game: Game) -> Mark:
    """The key that a table has, such as `opponent`, decides its kind."""
    kinds = [kind for kind in get_args(Mark) if kind.KEY in table]
    if len(kinds) != 1:
        keys = " or ".join(kind.KEY for kind in get_args(Mark))
        raise ArenaError(f"{table.place} must have one key that says what is marked: {keys}.")
    title = " ".join(table.required("title", str, '"Beats greedy"').split())
    points = table.required("points", float, "10")
    if not title:
        raise ArenaError(f"{table.place}: title is empty. It heads the mark's column.")
    if not 0 <= points <= MAX_POINTS:
        raise ArenaError(f"{table.place}: points must be from 0 to {MAX_POINTS:,}, not {points}.")
    mark: Mark = kinds[0].read(table, title, points, game)
    return mark


def _check_share(score: float) -> None:
    if not 0 <= score <= 1:
        raise ArenaError(f"score is a share from 0 to 1, like 0.75, not {score}.")


def _check_opponent(opponent: str, table: Config, game: Game) -> None:
    """Only against slips: whether it is a bot is found out when it is to play."""
    is_word = re.fullmatch(r"[\w -]*", opponent)
    is_folder = opponent and os.path.isdir(table.folder / opponent)  # noqa: PTH112 - never raises
    if is_word and not is_folder and opponent not in game.house_bots:
        hint = suggestion(opponent, game.house_bots)
        raise ArenaError(f"opponent {quote(opponent)} is no house bot or folder. {hint}")
