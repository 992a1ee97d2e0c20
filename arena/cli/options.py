"""The options that several commands share, so that each means the same everywhere.

They come in groups: a command takes a group as one parameter, and `with_groups` spreads it out for
typer. An option that was not given is None.
"""

import asyncio
import functools
from collections.abc import Awaitable, Callable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar, get_args

import typer
from pydantic import PlainValidator, ValidationInfo
from pydantic.fields import FieldInfo
from typer.models import OptionInfo

from arena.cli.terminal import DEFAULT_STORE
from arena.common.errors import ArenaError
from arena.common.importing import long_lived
from arena.common.locations import StoreLocation, parse_location
from arena.common.settings import FilePath, Settings, path_from_file
from arena.packages.source import BotSource
from arena.tournament.options import (
    FORMAT_HELP,
    GAME_HELP,
    GAMES_HELP,
    MAX_CONCURRENCY,
    OPENING_HELP,
    ROUNDS_HELP,
    RUNNING_PANEL,
    SEED_HELP,
    Help,
)
from arena.tournament.options import ConditionOptions as ConditionOptions
from arena.tournament.options import FormatOptions as FormatOptions
from arena.tournament.options import GameOptions as GameOptions
from arena.tournament.options import SandboxOptions as SandboxOptions

if TYPE_CHECKING:
    from arena.execution.queue import JobQueue

_T = TypeVar("_T")


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text, show_default=False)


def option(metavar: str, text: str, panel: str | None = None, name: str | None = None) -> Any:
    """An option that takes a value. Without a `name`, it is called after its parameter."""
    names = [name] if name else []
    return typer.Option(
        *names, metavar=metavar, help=text, show_default=False, rich_help_panel=panel
    )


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
    argument(
        "BOT",
        "A house bot, a .py file, a notebook, a folder, a zip, exec:COMMAND or leuven:ws://HOST:PORT.",
    ),
]
Db = Annotated[StoreLocation, db_option("The store")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Format = Annotated[str | None, option(*FORMAT_HELP)]
Rounds = Annotated[int | None, option(*ROUNDS_HELP)]
GameCount = Annotated[int | None, option(*GAMES_HELP)]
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


def _store_from_file(value: Any, info: ValidationInfo) -> Any:
    is_url = isinstance(value, str) and not isinstance(parse_location(value), Path)
    return parse_location(value) if is_url else path_from_file(value, info)


class RunOptions(Settings):
    """Where games are played and stored, and how many at once."""

    concurrency: Annotated[
        int | None, option("N", "Games at once. Default: by the cores.", RUNNING_PANEL)
    ] = None
    cluster: Annotated[
        str | None,
        option("ADDRESS", "Play on the Dask cluster with this scheduler.", RUNNING_PANEL),
    ] = None
    db: Annotated[
        StoreLocation | None,
        PlainValidator(_store_from_file),
        db_option("The store", RUNNING_PANEL),
    ] = None
    show_output: Annotated[
        bool | None, flag("--show-output", "Show what the bots print.", RUNNING_PANEL)
    ] = None
    log: Annotated[
        FilePath, option("FILE", "Also append each game to this .jsonl file.", RUNNING_PANEL)
    ] = None

    @property
    def store_path(self) -> StoreLocation:
        return self.db or DEFAULT_STORE

    def check(self) -> None:
        if self.concurrency is not None and not 1 <= self.concurrency <= MAX_CONCURRENCY:
            raise ArenaError(f"--concurrency must be between 1 and {MAX_CONCURRENCY}.")
        if self.log and self.log.resolve() == self.store_path.resolve():
            raise ArenaError("--log and --db name the same file. Give each its own.")

    def on_queue(self, bots: list[BotSource], work: Callable[["JobQueue"], Awaitable[_T]]) -> _T:
        """Open a queue that can play these bots, and return what `work` makes with it."""
        with long_lived():  # slow to import, and many commands play nothing
            from arena.execution.command_queue import open_queue

        async def run() -> _T:
            sandboxes = [bot.sandbox for bot in bots]
            async with open_queue(sandboxes, self.concurrency, self.cluster) as queue:
                return await work(queue)

        return asyncio.run(run())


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
    if isinstance(said, Help):
        is_flag = bool in get_args(field.annotation)
        said = flag(f"--{key}", said.text, said.panel) if is_flag else option(*said)
    kind: Any = Annotated[field.annotation, said]
    return Parameter(key.replace("-", "_"), Parameter.KEYWORD_ONLY, default=None, annotation=kind)
