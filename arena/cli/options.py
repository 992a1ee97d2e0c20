"""The options that several commands share, so that each means the same everywhere.

They come in groups: a command takes a group as one parameter, and `with_groups` spreads it out for
typer. An option that was not given is None.
"""

import functools
from collections.abc import Callable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args

import typer
from pydantic.fields import FieldInfo
from typer.models import OptionInfo

from arena.common.errors import ArenaError
from arena.common.locations import StoreLocation, parse_location
from arena.common.settings import Settings
from arena.tournament.options import (
    FORMAT_HELP,
    GAME_HELP,
    GAMES_HELP,
    OPENING_HELP,
    ROUNDS_HELP,
    SEED_HELP,
    TOKEN_LIMIT_HELP,
    Help,
)
from arena.tournament.options import ConditionOptions as ConditionOptions
from arena.tournament.options import GameOptions as GameOptions
from arena.tournament.options import SandboxOptions as SandboxOptions
from arena.tournament.run_options import STORE_HELP, store_help
from arena.tournament.run_options import RunOptions as RunOptions


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text, show_default=False)


def option(metavar: str, text: str, panel: str | None = None, name: str | None = None) -> Any:
    """An option that takes a value. Without a `name`, it is called after its parameter."""
    names = [name] if name else []
    return typer.Option(
        *names, metavar=metavar, help=text, show_default=False, rich_help_panel=panel
    )


def db_option(what: str) -> Any:
    said = store_help(what)
    return typer.Option(
        metavar=said.metavar, parser=parse_location, help=said.text, show_default=False
    )


def flag(name: str, text: str, panel: str | None = None) -> Any:
    return typer.Option(name, help=text, rich_help_panel=panel)


BotArgument = Annotated[
    str,
    argument(
        "BOT",
        "A .py file, a notebook, a folder or a zip; a stored version, like mybot.py@previous; a "
        "house bot, like greedy or master:level=1; exec:COMMAND, llm:MODEL or "
        "leuven:ws://HOST:PORT.",
    ),
]
Db = Annotated[StoreLocation, db_option("The store")]
VersionsDb = Annotated[StoreLocation, db_option("The store that has BOT@VERSION")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Format = Annotated[str | None, option(*FORMAT_HELP)]
Rounds = Annotated[int | None, option(*ROUNDS_HELP)]
GameCount = Annotated[int | None, option(*GAMES_HELP)]
TokenLimit = Annotated[str | None, option(*TOKEN_LIMIT_HELP)]
Seed = Annotated[int | None, option(*SEED_HELP)]
Opening = Annotated[int | None, option(*OPENING_HELP)]
UsualOpening = Annotated[int | None, option("N", f"{OPENING_HELP.text} Default: 4.")]
GameName = Annotated[str | None, option(*GAME_HELP)]
JoinCode = Annotated[str | None, option("CODE", "For a new name, if the server asks.")]
PlayerName = Annotated[
    str | None, option("NAME", "The bot's name in the games, if that was another.", name="--as")
]
PuzzleSet = Annotated[
    Path | None, option("FILE", "Puzzles other than the arena's own.", name="--set")
]
Index = Annotated[int | None, option("N", "Which game of a log or tournament: 1 is the first.")]


def check_page_name(path: Path | None) -> None:
    """Keep a slip after `--html` from overwriting a bot or a log."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise ArenaError(f"{path} is no name for a web page. End it in .html.")


class Without(NamedTuple):
    """An option that a command leaves out of a group: `Annotated[RunOptions, Without("log")]`."""

    key: str


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Give typer one parameter for each field of the command's `Settings` parameters."""
    groups: list[tuple[str, type[Settings], list[str]]] = []
    spread: list[Parameter] = []
    for each in signature(command).parameters.values():
        kind, *remarks = get_args(each.annotation) or [each.annotation]
        if isinstance(kind, type) and issubclass(kind, Settings):
            fields = kind.fields_by_key().items()
            own = [_parameter(key, field) for key, field in fields if Without(key) not in remarks]
            groups.append((each.name, kind, [parameter.name for parameter in own]))
            spread += own
        else:
            spread.append(each.replace(kind=Parameter.KEYWORD_ONLY))

    @functools.wraps(command)
    def gathered(**values: Any) -> None:
        for name, group, keys in groups:
            given = {key: value for key in keys if (value := values.pop(key)) not in (None, [])}
            values[name] = group.model_construct(**given)  # typer has checked the types
        command(**values)

    gathered.__signature__ = Signature(spread)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
    return gathered


def _parameter(key: str, field: FieldInfo) -> Parameter:
    said = next(each for each in field.metadata if isinstance(each, Help | OptionInfo))
    if said == STORE_HELP:
        said = db_option("The store")
    elif isinstance(said, Help):
        is_flag = bool in get_args(field.annotation)
        said = flag(f"--{key}", said.text, said.panel) if is_flag else option(*said)
    kind: Any = Annotated[field.annotation, said]
    return Parameter(key.replace("-", "_"), Parameter.KEYWORD_ONLY, default=None, annotation=kind)
