"""Reading a competition's TOML file into its settings."""

import re
from datetime import date, time
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from arena.common.errors import ArenaError
from arena.common.settings import FilePath, Table, Text, number_as_text, read_toml
from arena.common.text import quote
from arena.common.units import parse_bytes, parse_moment, parse_ms
from arena.competition.people.teams import checked_join_code
from arena.competition.rubric import Mark, OpponentMark, read_mark
from arena.competition.settings import (
    DEFAULT_ABSENT_MS,
    DEFAULT_MAX_UPLOAD_BYTES,
    CompetitionSettings,
)
from arena.games.base import Game
from arena.tournament import formats
from arena.tournament.options import FormatOptions, GameOptions, SandboxOptions, choose_seed

MAX_MARKS = 100
MAX_UPLOAD_BYTES = 2**29
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
_ELSEWHERE = {
    **dict.fromkeys(("format", "rounds", "games"), "It belongs under [final]."),
    **{
        key: f"It belongs on the command line, as --{key}."
        for key in (
            "db",
            "concurrency",
            "cluster",
            "host",
            "port",
            "public-url",
            "tls-cert",
            "tls-key",
        )
    },
    "bots": "A competition's bots are what its teams hand in. List the teams in a roster.",
}


class CompetitionFile(GameOptions, SandboxOptions):
    """The keys at the top of a competition's file, as they are typed."""

    name: Annotated[str, BeforeValidator(number_as_text), Field(examples=['"ai-2027"'])]
    title: Text = None
    roster: FilePath = None
    deadline: str | None = None
    entries: Text = None
    max_upload: Text = None
    join_code: Text = None
    absent: Text = None
    absent_time: Text = None
    """The same as `absent`, under the name of the option of `arena serve`."""
    opening: int | None = None
    seed: int | None = None
    final: Any = None
    marks: Any = None

    @field_validator("name")
    @classmethod
    def _fit_for_an_address(cls, name: str) -> str:
        if not _NAME.fullmatch(name):
            raise ArenaError(
                f"name {quote(name)} cannot be part of an address. Use up to 64 of the "
                "letters A to Z, digits and _ . -, like ai-2027, and put other text in title."
            )
        return name

    @field_validator("deadline", mode="before")
    @classmethod
    def _as_text(cls, deadline: Any) -> str:
        if not isinstance(deadline, str | date | time):
            raise ValueError("a date and time")
        return str(deadline)

    @field_validator("entries")
    @classmethod
    def _any_or_uploads(cls, entries: str) -> str:
        if entries.strip().lower() not in ("any", "uploads"):
            raise ValueError('"any" or "uploads"')
        return entries.strip().lower()

    def absent_ms(self) -> int:
        if self.absent is not None and self.absent_time is not None:
            raise ArenaError("absent and absent-time are the same key. Keep one.")
        if self.absent_time is not None:
            return parse_ms(self.absent_time, "absent-time")
        return DEFAULT_ABSENT_MS if self.absent is None else parse_ms(self.absent, "absent")

    def max_upload_bytes(self) -> int:
        if (typed := self.max_upload) is None:
            return DEFAULT_MAX_UPLOAD_BYTES
        if (size := parse_bytes(typed, "max-upload")) > MAX_UPLOAD_BYTES:
            raise ArenaError(f"max-upload must be {MAX_UPLOAD_BYTES >> 20}MB at most, not {typed}.")
        return size


# In TOML, a key that is added at the end of the file falls into the last table.
_ABOVE = dict.fromkeys(
    CompetitionFile.fields_by_key(), "Move it to the top of the file, above the first [table]."
)
_Boards = tuple[dict[str, Any], ...]


def read_competition(path: Path) -> CompetitionSettings:
    """Read a competition's file, but not its roster. A mistake is named with the file and key."""
    top = read_toml(path, "competition")
    file = top.read(CompetitionFile, _ELSEWHERE)
    if file.sandbox is False or file.no_sandbox:
        raise ArenaError(
            f"{path}: sandbox cannot be turned off here. Only `arena grade --no-sandbox` does so."
        )
    with top.naming("game"):
        game = file.chosen_game()
    with top.naming(*file.own, "move-time", "grace"):
        boards = tuple(file.boards())
    if file.withhold is None:
        file = file.model_copy(update={"withhold": list(game.strongest_bots)})
    shared = FormatOptions(opening=file.opening, seed=file.seed)
    _check_format(top, shared, game, boards)
    final, marks = _final(top, shared, game, boards), _marks(top, file.opening or 0, game, boards)
    deadline = None if file.deadline is None else parse_moment(file.deadline, f"{path}: deadline")
    # A connected bot says itself which version it is, so no deadline can freeze its code.
    entries = file.entries or ("uploads" if deadline else "any")
    with top.naming():
        return CompetitionSettings(
            name=file.name,
            game=game,
            boards=boards,
            start_ms=file.start_ms(),
            absent_ms=file.absent_ms(),
            title=" ".join((file.title or "").split()) or None,
            sandbox=file.sandbox_for(game),
            install=bool(file.install),
            roster=file.roster and file.roster.absolute(),
            deadline=deadline,
            entries="uploads" if entries == "uploads" else "any",
            max_upload_bytes=file.max_upload_bytes(),
            join_code=checked_join_code(file.join_code),
            final=final,
            marks=marks,
            seed=file.seed,
        )


def _final(top: Table, shared: FormatOptions, game: Game, boards: _Boards) -> FormatOptions:
    if not (tables := top.tables("final")):
        return shared
    if len(tables) > 1:
        raise ArenaError(f"{top.place} has more than one [[final]]. Keep one, as [final].")
    own = tables[0].read(FormatOptions, _ABOVE)
    own = own.model_copy(update={"format": own.format and own.format.strip().lower()})
    _check_format(tables[0], own, game, boards)
    return shared.model_copy(update=own.model_dump(exclude_none=True))


def _marks(top: Table, opening: int, game: Game, boards: _Boards) -> tuple[Mark, ...]:
    tables = top.tables("marks")
    if len(tables) > MAX_MARKS:
        raise ArenaError(f"{tables[MAX_MARKS].place}: a rubric has {MAX_MARKS} marks at most.")
    marks: dict[str, Mark] = {}
    for table in tables:
        mark = read_mark(table, game, _ABOVE)
        if isinstance(mark, OpponentMark):
            if "opening" not in mark.model_fields_set:
                mark = mark.model_copy(update={"opening": opening})
            _check_opening(table, mark.opening, game, boards)
        if marks.setdefault(mark.title.casefold(), mark) is not mark:
            raise ArenaError(f"{table.place}: title {quote(mark.title)} is that of another mark.")
    return tuple(marks.values())


def _check_format(table: Table, form: FormatOptions, game: Game, boards: _Boards) -> None:
    with table.naming("seed"):
        choose_seed(form.seed, game.name)
    with table.naming("format", "games", "rounds"):
        formats.check(form.rules(game.name), ["one", "another"])
    _check_opening(table, form.opening or 0, game, boards)


def _check_opening(table: Table, length: int, game: Game, boards: _Boards) -> None:
    with table.naming("opening"):
        if length < 0:
            raise ArenaError("opening must be 0 or more.")
        for board in boards:
            game.opening(board, 0, length)
