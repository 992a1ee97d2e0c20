"""The options that several commands share, so that each means the same everywhere.

They come in groups: a command takes a group as one parameter, and `with_groups` spreads it out for
typer. An option that was not given is None, which lets a config file fill it in.
"""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import typer

from arena.cli.terminal import DEFAULT_STORE
from arena.errors import ArenaError
from arena.games import DEFAULT_GAME, GAMES, find_game
from arena.games.base import Game, Option
from arena.records.record import DEFAULT_MOVE_MS
from arena.referee.player import DEFAULT_START_MS
from arena.runner.sandbox import sandboxed
from arena.runner.source import BotSource, Sandbox
from arena.tournament import formats
from arena.units import parse_bytes, parse_ms

MAX_CONCURRENCY = 1024
_LEAST_MEMORY, _MOST_MEMORY = 64 * 2**20, 2**40
_GAME, _RUNNING = "The game", "Running"


def option(metavar: str, text: str, panel: str | None = None) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False, rich_help_panel=panel)


def flag(name: str, text: str, panel: str | None = None) -> Any:
    return typer.Option(name, help=text, rich_help_panel=panel)


BotArgument = Annotated[
    str,
    typer.Argument(
        metavar="BOT",
        help="A house bot, a .py file, a folder, exec:COMMAND or leuven:ws://HOST:PORT.",
    ),
]
Db = Annotated[Path, typer.Option(metavar="FILE", help="The store.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Format = Annotated[
    str | None, option("NAME", f"One of {', '.join(formats.FORMATS)}. Default: round-robin.")
]
Rounds = Annotated[int | None, option("N", "Rounds of a Swiss. Default: by the bots.")]
Games = Annotated[
    int | None,
    option(
        "N", "Games for each pairing, sides alternating. Default: 20; 2 in a Swiss or knockout."
    ),
]
Seed = Annotated[int | None, option("N", "The same seed gives the same games. Default: random.")]
Opening = Annotated[int | None, option("N", "Start each pair of games from N random safe lines.")]
Index = Annotated[int | None, option("N", "Which game of a log or tournament: 1 is the first.")]


def own_options() -> dict[str, Option]:
    """Every game's own options by name. Games that use the same name share it."""
    return {each.name: each for game in reversed(GAMES.values()) for each in game.options}


@dataclass
class GameOptions:
    game: Annotated[
        str | None, option("NAME", f"One of {', '.join(GAMES)}. Default: {DEFAULT_GAME}.", _GAME)
    ] = None
    move_time: Annotated[
        str | None, option("T", "Time for a move: 250ms, 0.5s or seconds. Default: 1s.", _GAME)
    ] = None
    start_time: Annotated[
        str | None, option("T", "Time for loading a bot, off the move clock. Default: 30s.", _GAME)
    ] = None
    grace: Annotated[
        str | None, option("T", "Time accepted past the deadline. Default: 0.", _GAME)
    ] = None
    own: dict[str, str] = field(default_factory=dict)
    """The games' own options, such as `boxes`."""

    def chosen_game(self) -> Game:
        return find_game(self.game or DEFAULT_GAME)

    def settings(self) -> dict[str, Any]:
        game = self.chosen_game()
        if foreign := self.own.keys() - {each.name for each in game.options}:
            raise ArenaError(f"--{min(foreign)} is no option of {game.title}. Check --game.")
        settings = game.settings_from_options(self.own)
        settings["move_ms"] = (
            DEFAULT_MOVE_MS if self.move_time is None else parse_ms(self.move_time, "--move-time")
        )
        if self.grace is not None and (grace_ms := parse_ms(self.grace, "--grace", least=0)):
            settings["grace_ms"] = grace_ms
        return settings

    def start_ms(self) -> int:
        if self.start_time is None:
            return DEFAULT_START_MS
        return parse_ms(self.start_time, "--start-time")


@dataclass
class RunOptions:
    concurrency: Annotated[
        int | None, option("N", "Games at once. Default: by the cores.", _RUNNING)
    ] = None
    cluster: Annotated[
        str | None, option("ADDRESS", "Play on the Dask cluster with this scheduler.", _RUNNING)
    ] = None
    db: Annotated[Path | None, option("FILE", "The store. Default: arena.db.", _RUNNING)] = None
    log: Annotated[
        Path | None, option("FILE", "Also append each game to this .jsonl file.", _RUNNING)
    ] = None
    show_output: Annotated[
        bool | None, flag("--show-output", "Show what the bots print.", _RUNNING)
    ] = None

    @property
    def store_path(self) -> Path:
        return self.db or DEFAULT_STORE

    def check(self) -> None:
        if self.concurrency is not None and not 1 <= self.concurrency <= MAX_CONCURRENCY:
            raise ArenaError(f"--concurrency must be between 1 and {MAX_CONCURRENCY}.")
        if self.log and self.log.resolve() == self.store_path.resolve():
            raise ArenaError("--log and --db name the same file. Give each its own.")


@dataclass
class SandboxOptions:
    sandbox: Annotated[
        bool | None, flag("--sandbox", "Keep bots from your files and the network.", _RUNNING)
    ] = None
    memory: Annotated[
        str | None, option("SIZE", "Memory for each sandboxed bot. Default: 1GB.", _RUNNING)
    ] = None
    cores: Annotated[
        int | None, option("N", "Cores for a sandboxed bot on its clock. Default: 1.", _RUNNING)
    ] = None
    ponder: Annotated[
        bool | None, flag("--ponder", "Let sandboxed bots run off their clock too.", _RUNNING)
    ] = None
    install: Annotated[
        bool | None, flag("--install", "Download what a bot's requirements.txt lists.", _RUNNING)
    ] = None

    def limits(self) -> Sandbox:
        memory = (
            Sandbox.memory_bytes if self.memory is None else parse_bytes(self.memory, "--memory")
        )
        if not _LEAST_MEMORY <= memory <= _MOST_MEMORY:
            raise ArenaError("--memory must be between 64MB and 1024GB.")
        if self.cores is not None and not 1 <= self.cores <= MAX_CONCURRENCY:
            raise ArenaError(f"--cores must be between 1 and {MAX_CONCURRENCY}.")
        return Sandbox(memory, self.cores or Sandbox.cores, bool(self.ponder))

    def apply(self, bots: Iterable[BotSource]) -> list[BotSource]:
        bots = [dataclasses.replace(bot, install=bool(self.install)) for bot in bots]
        if self.sandbox:
            return [sandboxed(bot, self.limits()) for bot in bots]
        for name in ("memory", "cores", "ponder"):
            if getattr(self, name) is not None:
                raise ArenaError(f"--{name} holds only in the sandbox. Add --sandbox.")
        return bots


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
            annotations[each.name] = each.type
            continue
        for game in GAMES.values():
            for own in game.options:
                panel = _GAME if game.name == DEFAULT_GAME else "Word games"
                annotations.setdefault(
                    own.name.replace("-", "_"),
                    Annotated[str | None, option(own.metavar, own.help, panel)],
                )
    return [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in annotations.items()
    ]


def _gather(group: Any, values: dict[str, Any]) -> Any:
    names = [each.name for each in dataclasses.fields(group)]
    if "own" in names:
        given = {name: values.pop(name.replace("-", "_")) for name in own_options()}
        values["own"] = {name: value for name, value in given.items() if value is not None}
    return group(**{name: values.pop(name) for name in names})
