"""The options that several commands share, so that each means the same everywhere.

They come in groups: a command takes a group as one parameter, and `with_groups` spreads it out for
typer. An option that was not given is None, which lets a config file fill it in.
"""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from arena.cli.terminal import DEFAULT_STORE
from arena.common.errors import ArenaError
from arena.common.locations import StoreLocation, parse_location
from arena.games import DEFAULT_GAME, GAMES
from arena.tournament.options import (
    FORMAT_HELP,
    GAME_PANEL,
    GAMES_HELP,
    MAX_CONCURRENCY,
    OPENING_HELP,
    ROUNDS_HELP,
    RUNNING_PANEL,
    SEED_HELP,
    Help,
    own_options,
)
from arena.tournament.options import ConditionOptions as ConditionOptions
from arena.tournament.options import FormatOptions as FormatOptions
from arena.tournament.options import GameOptions as GameOptions
from arena.tournament.options import SandboxOptions as SandboxOptions


def option(metavar: str, text: str, panel: str | None = None) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False, rich_help_panel=panel)


def db_option(what: str, panel: str | None = None) -> Any:
    return typer.Option(
        metavar="STORE",
        parser=parse_location,
        help=f"{what}: a file, or a postgresql:// URL. Default: {DEFAULT_STORE}.",
        show_default=False,
        rich_help_panel=panel,
    )


def flag(name: str, text: str, panel: str | None = None) -> Any:
    return typer.Option(name, help=text, rich_help_panel=panel)


BotArgument = Annotated[
    str,
    typer.Argument(
        metavar="BOT",
        help="A house bot, a .py file, a notebook, a folder, a zip, exec:COMMAND or leuven:ws://HOST:PORT.",
    ),
]
Db = Annotated[StoreLocation, db_option("The store")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Format = Annotated[str | None, option(*FORMAT_HELP)]
Rounds = Annotated[int | None, option(*ROUNDS_HELP)]
Games = Annotated[int | None, option(*GAMES_HELP)]
Seed = Annotated[int | None, option(*SEED_HELP)]
Opening = Annotated[int | None, option(*OPENING_HELP)]
PlayerName = Annotated[
    str | None,
    typer.Option("--as", metavar="NAME", help="The bot's name in the games, if that was another."),
]
PuzzleSet = Annotated[
    Path | None, typer.Option("--set", metavar="FILE", help="Puzzles other than the arena's own.")
]
Index = Annotated[int | None, option("N", "Which game of a log or tournament: 1 is the first.")]


def check_page_name(path: Path | None) -> None:
    """Keep a slip after `--html` from overwriting a bot or a log."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise ArenaError(f"{path} is no name for a web page. End it in .html.")


@dataclass
class ExecutionOptions:
    """Where games are played and stored."""

    concurrency: Annotated[
        int | None, option("N", "Games at once. Default: by the cores.", RUNNING_PANEL)
    ] = None
    cluster: Annotated[
        str | None,
        option("ADDRESS", "Play on the Dask cluster with this scheduler.", RUNNING_PANEL),
    ] = None
    db: Annotated[StoreLocation | None, db_option("The store", RUNNING_PANEL)] = None
    show_output: Annotated[
        bool | None, flag("--show-output", "Show what the bots print.", RUNNING_PANEL)
    ] = None

    @property
    def store_path(self) -> StoreLocation:
        return self.db or DEFAULT_STORE

    def check(self) -> None:
        if self.concurrency is not None and not 1 <= self.concurrency <= MAX_CONCURRENCY:
            raise ArenaError(f"--concurrency must be between 1 and {MAX_CONCURRENCY}.")


@dataclass
class RunOptions(ExecutionOptions):
    """With a match log, for a command that plays one tournament."""

    log: Annotated[
        Path | None, option("FILE", "Also append each game to this .jsonl file.", RUNNING_PANEL)
    ] = None

    def check(self) -> None:
        super().check()
        if self.log and self.log.resolve() == self.store_path.resolve():
            raise ArenaError("--log and --db name the same file. Give each its own.")


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Give typer one parameter for each field of the command's dataclass parameters."""
    parameters = inspect.signature(command).parameters.values()
    groups = {each.name: each.annotation for each in parameters if _is_group(each.annotation)}

    @functools.wraps(command)
    def gathered(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = _gather(group, values)
        command(**values)

    spread = [
        parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for each in parameters
        for parameter in (_spread(each.annotation) if each.name in groups else [each])
    ]
    gathered.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
    return gathered


def _is_group(annotation: Any) -> bool:
    return isinstance(annotation, type) and dataclasses.is_dataclass(annotation)


def _spread(group: Any) -> list[inspect.Parameter]:
    annotations = {}
    for each in dataclasses.fields(group):
        if each.name != "own":
            annotations[each.name] = _for_typer(each.name, each.type)
            continue
        for game in GAMES.values():
            for own in game.options:
                panel = GAME_PANEL if game.name == DEFAULT_GAME else "Word games"
                annotations.setdefault(
                    own.name.replace("-", "_"),
                    Annotated[list[str] | None, option(own.metavar, own.help, panel)],
                )
    return [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in annotations.items()
    ]


def _for_typer(name: str, annotation: Any) -> Any:
    kind, said = get_args(annotation)
    if not isinstance(said, Help):
        return annotation
    is_flag = bool in get_args(kind)
    return Annotated[kind, flag(f"--{name}", said.text, said.panel) if is_flag else option(*said)]


def _gather(group: Any, values: dict[str, Any]) -> Any:
    names = [each.name for each in dataclasses.fields(group)]
    if "own" in names:
        given = {name: values.pop(name.replace("-", "_")) for name in own_options()}
        values["own"] = {name: value for name, value in given.items() if value}
    return group(**{name: values.pop(name) for name in names})
