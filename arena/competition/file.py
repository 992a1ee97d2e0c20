"""Reading a competition's TOML file into its settings."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from arena.common.errors import ArenaError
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
from arena.tournament.config import Config, read_config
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


def read_competition(path: Path) -> CompetitionSettings:
    """Raises ArenaError, naming the file and the key, for any mistake. The roster is not read."""
    top = read_config(path, "competition")
    options, limits = GameOptions(), SandboxOptions()
    top.fill_in(options, limits)
    with top.naming("game"):
        game = options.chosen_game()
    with top.naming(*options.own, "move-time", "grace"):
        boards = tuple(options.boards())
    with top.naming():
        start_ms, sandbox = options.start_ms(), limits.sandbox_for(game)
    if limits.sandbox is False:
        raise ArenaError(
            f"{path}: sandbox cannot be turned off here. Only `arena grade --no-sandbox` does so."
        )
    shared = FormatOptions(opening=top.value("opening", int), seed=top.value("seed", int))
    _check_format(top, shared, game, boards)
    roster = top.value("roster", Path)
    settings = CompetitionSettings(
        name="",
        game=game,
        boards=boards,
        start_ms=start_ms,
        absent_ms=_absent_ms(top),
        title=" ".join(top.value("title", str, "").split()) or None,
        sandbox=sandbox,
        install=bool(limits.install),
        roster=roster and roster.absolute(),
        deadline=_deadline(top),
        entries=_entries(top),
        max_upload_bytes=_max_upload_bytes(top),
        join_code=_join_code(top),
        seed=shared.seed,
    )
    finals, marks = top.tables("final"), top.tables("marks")
    top.known.add("name")
    top.refuse_unknown_keys(_ELSEWHERE)
    # In TOML, a key that is added at the end of the file falls into the last table.
    above = dict.fromkeys(top.known, "Move it to the top of the file, above the first [table].")
    if len(finals) > 1:
        raise ArenaError(f"{path} has more than one [[final]]. Keep one, as [final].")
    return replace(
        settings,
        final=_final(finals[0], shared, settings, above) if finals else shared,
        marks=_marks(marks, shared.opening or 0, settings, above),
        name=_name(top),
    )


def _name(top: Config) -> str:
    name: str = top.required("name", str, '"ai-2027"')
    if not _NAME.fullmatch(name):
        raise ArenaError(
            f"{top.place}: name {quote(name)} cannot be part of an address. Use up to 64 of the "
            "letters A to Z, digits and _ . -, like ai-2027, and put other text in title."
        )
    return name


def _absent_ms(top: Config) -> int:
    """It is also taken under the name of the option of `arena serve`."""
    if "absent" in top and "absent-time" in top:
        raise ArenaError(f"{top.place}: absent and absent-time are the same key. Keep one.")
    key = "absent-time" if "absent-time" in top else "absent"
    typed = top.value(key, str)
    return DEFAULT_ABSENT_MS if typed is None else parse_ms(typed, f"{top.place}: {key}")


def _deadline(top: Config) -> datetime | None:
    typed = top.value("deadline", datetime)
    return None if typed is None else parse_moment(typed, f"{top.place}: deadline")


def _entries(top: Config) -> Literal["any", "uploads"]:
    typed = top.value("entries", str, "any").strip().lower()
    if typed not in ("any", "uploads"):
        raise ArenaError(f'{top.place}: entries must be "any" or "uploads", not {quote(typed)}.')
    return "any" if typed == "any" else "uploads"


def _max_upload_bytes(top: Config) -> int:
    typed, key = top.value("max-upload", str), f"{top.place}: max-upload"
    size = DEFAULT_MAX_UPLOAD_BYTES if typed is None else parse_bytes(typed, key)
    if size > MAX_UPLOAD_BYTES:
        raise ArenaError(f"{key} must be {MAX_UPLOAD_BYTES // 2**20}MB at most, not {typed}.")
    return size


def _join_code(top: Config) -> str | None:
    code = top.value("join-code", str)
    with top.naming():
        return checked_join_code(code)


def _final(
    table: Config, shared: FormatOptions, settings: CompetitionSettings, above: dict[str, str]
) -> FormatOptions:
    own = FormatOptions()
    table.fill_in(own)
    table.refuse_unknown_keys(above)
    own.format = own.format and own.format.strip().lower()
    _check_format(table, own, settings.game, settings.boards)
    return replace(shared, **{key: value for key, value in vars(own).items() if value is not None})


def _marks(
    tables: list[Config], opening: int, settings: CompetitionSettings, above: dict[str, str]
) -> tuple[Mark, ...]:
    if len(tables) > MAX_MARKS:
        raise ArenaError(f"{tables[MAX_MARKS].place}: a rubric has {MAX_MARKS} marks at most.")
    marks: dict[str, Mark] = {}
    for table in tables:
        mark = read_mark(table, settings.game)
        table.refuse_unknown_keys(above)
        if isinstance(mark, OpponentMark):
            mark = mark if "opening" in table else replace(mark, opening=opening)
            _check_opening(table, mark.opening, settings.game, settings.boards)
        if marks.setdefault(mark.title.casefold(), mark) is not mark:
            raise ArenaError(f"{table.place}: title {quote(mark.title)} is that of another mark.")
    return tuple(marks.values())


def _check_format(
    table: Config, form: FormatOptions, game: Game, boards: tuple[dict[str, Any], ...]
) -> None:
    with table.naming("seed"):
        choose_seed(form.seed, game.name)
    with table.naming("format", "games", "rounds"):
        formats.check(form.rules(game.name), ["one", "another"])
    _check_opening(table, form.opening or 0, game, boards)


def _check_opening(
    table: Config, length: int, game: Game, boards: tuple[dict[str, Any], ...]
) -> None:
    with table.naming("opening"):
        if length < 0:
            raise ArenaError("opening must be 0 or more.")
        for board in boards:
            game.opening(board, 0, length)
