"""The options of a tournament, as typed on the command line or in a file, and what they mean.

An option that was not given is None.
"""

import dataclasses
import secrets
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, ValidationInfo, create_model

from arena.common.errors import ArenaError
from arena.common.seeds import SEED_LIMIT
from arena.common.settings import Settings, Text, listed, number_as_text, path_from_file, texts
from arena.common.text import quote, suggestion
from arena.common.units import parse_bytes, parse_count, parse_ms
from arena.games import DEFAULT_GAME, GAMES, find_game
from arena.games.base import Game, Option
from arena.games.levels import levels_of
from arena.packages.source import BotSource, Sandbox
from arena.records.record import DEFAULT_MOVE_MS, DEFAULT_START_MS, MODEL_MOVE_MS
from arena.runner.sandbox import sandboxed, why_unavailable
from arena.tournament import formats
from arena.tournament.stages import Rules

MAX_BOARDS = 100
MAX_CONCURRENCY = 1024
_LEAST_MEMORY, _MOST_MEMORY = 64 * 2**20, 2**40


class Help(NamedTuple):
    """What `--help` says of an option."""

    metavar: str
    text: str
    panel: str | None = None


FORMAT_HELP = Help("NAME", f"One of {', '.join(formats.FORMATS)}. Default: round-robin.")
ROUNDS_HELP = Help("N", "Rounds of a Swiss. Default: by the bots.")
GAMES_HELP = Help(
    "N", "Games for each pairing, sides alternating. Default: 20; 2 in a Swiss or knockout."
)
GAME_HELP = Help("NAME", f"One of {', '.join(GAMES)}. Default: {DEFAULT_GAME}.")
SEED_HELP = Help("N", "The same seed gives the same games. Default: random.")
TOKEN_LIMIT_HELP = Help("N", "Stop once language models have used N tokens, like 500k.")
OPENING_HELP = Help("N", "Start each pair of games from N random safe lines.")


class FormatOptions(Settings):
    """Who plays whom, how often, and from which positions."""

    format: Annotated[Text, FORMAT_HELP] = None
    rounds: Annotated[int | None, ROUNDS_HELP] = None
    games: Annotated[int | None, GAMES_HELP] = None
    opening: Annotated[int | None, OPENING_HELP] = None
    seed: Annotated[int | None, SEED_HELP] = None

    def rules(self, game: str) -> Rules:
        name = self.format or Rules.format
        games = formats.default_games(name) if self.games is None else self.games
        return Rules(name, games, self.rounds, choose_seed(self.seed, game))


class ConditionOptions(Settings):
    """Chosen positions, unequal clocks and a limit on tokens, for the games of one command."""

    openings: Annotated[
        Text, Help("FILE", "Start each pair of games from the next in a file, or balanced.")
    ] = None
    move_time_of: Annotated[
        list[str] | None,
        texts('["mybot=100ms"]'),
        Help("NAME=T", "One bot's own time for a move. Repeatable."),
    ] = None
    token_limit: Annotated[Text, TOKEN_LIMIT_HELP] = None

    def clocks(self, names: Sequence[str]) -> dict[str, int]:
        """The bots' own times for a move, by name."""
        known, clocks = {name.casefold(): name for name in names}, {}
        for each in self.move_time_of or ():
            typed, _, time = (part.strip() for part in each.rpartition("="))
            if not typed:
                raise ArenaError(
                    f"--move-time-of {quote(each)} names no bot. Write it like {names[0]}=100ms."
                )
            path = PurePath(typed)  # mybot.py@52e88b31 is mybot@52e88b31, and never mybot
            name = known.get(typed.casefold()) or known.get(
                (path.stem + "".join(path.suffix.partition("@")[1:])).casefold()
            )
            if name is None:
                hint = suggestion(typed, names)
                raise ArenaError(f"--move-time-of: no bot here is called {quote(typed)}. {hint}")
            if name in clocks:
                raise ArenaError(f"--move-time-of names {name} twice. Keep one.")
            clocks[name] = parse_ms(time, "--move-time-of")
        return clocks


def own_options() -> dict[str, Option]:
    """Every game's own options by name. Games that use the same name share it."""
    options: dict[str, Option] = {}
    for game in GAMES.values():
        options |= {each.name: each for each in game.options if each.name not in options}
    return options


def _own_field(option: Option) -> Any:
    """The field for a game's own option. It holds every value that the option was given."""

    def as_texts(value: Any, info: ValidationInfo) -> list[Any]:
        values = (option.is_board and listed(value)) or [value]
        if option.is_path:
            return [str(path_from_file(each, info)) for each in values]
        return [number_as_text(each) for each in values]

    is_default = option in GAMES[DEFAULT_GAME].options
    said = Help(option.metavar, option.help, None if is_default else "Word games")
    kind = Annotated[list[str] | None, BeforeValidator(as_texts), said]
    return kind, Field(None, validation_alias=option.name.replace("-", "_"))


if TYPE_CHECKING:
    _OwnOptions = Settings
else:  # the prefix keeps an option such as `rules` apart from a method of that name
    _fields = {f"own-{name}": _own_field(option) for name, option in own_options().items()}
    _OwnOptions = create_model("OwnOptions", __base__=Settings, **_fields)


class GameOptions(_OwnOptions):
    """The game, its boards and its clock."""

    game: Annotated[Text, GAME_HELP] = None
    move_time: Annotated[
        Text, Help("T", "Time for a move: 250ms, 0.5s or seconds. Default: 1s.")
    ] = None
    start_time: Annotated[
        Text,
        Help("T", "Time for loading a bot, off the move clock. Default: 30s."),
    ] = None
    grace: Annotated[Text, Help("T", "Time accepted past the deadline. Default: 0.")] = None

    @property
    def own(self) -> dict[str, list[str]]:
        """The games' own options that were given, such as `boxes`, each with all its values."""
        return {name: given for name in own_options() if (given := getattr(self, f"own-{name}"))}

    def chosen_game(self) -> Game:
        return find_game(self.game or DEFAULT_GAME)

    def settings(self) -> dict[str, Any]:
        """The game settings, for a command that plays on one board."""
        first, *others = self.boards()
        if others:
            raise ArenaError("This command plays on one board. Give its size once.")
        return first

    def boards(self) -> list[dict[str, Any]]:
        """The game settings of each board, in the order given."""
        game = self.chosen_game()
        if foreign := self.own.keys() - {each.name for each in game.options}:
            raise ArenaError(f"--{min(foreign)} is no option of {game.title}. Check --game.")
        last = {name: values[-1] for name, values in self.own.items()}
        lists = [o.name for o in game.options if o.is_board and len(self.own.get(o.name, ())) > 1]
        if not lists:
            return [self._settings(last)]
        name, *others = lists
        if others:
            raise ArenaError(f"--{name} and --{others[0]} both list boards. Give only one.")
        if len(self.own[name]) > MAX_BOARDS:
            raise ArenaError(f"--{name} takes {MAX_BOARDS} boards at most.")
        return [self._settings(last | {name: value}) for value in self.own[name]]

    def _settings(self, own: dict[str, str]) -> dict[str, Any]:
        settings = self.chosen_game().settings_from_options(own)
        settings["move_ms"] = (
            DEFAULT_MOVE_MS if self.move_time is None else parse_ms(self.move_time, "--move-time")
        )
        if self.grace is not None and (grace_ms := parse_ms(self.grace, "--grace", least=0)):
            settings["grace_ms"] = grace_ms
        return settings

    def model_clocks(self, bots: Sequence[BotSource]) -> dict[str, int]:
        """The time for each model's answers. `--move-time` is theirs only if all are models."""
        is_theirs = self.move_time is not None and all(bot.is_model for bot in bots)
        move_ms = self.boards()[0]["move_ms"] if is_theirs else MODEL_MOVE_MS
        return {bot.name: move_ms for bot in bots if bot.is_model}

    def start_ms(self) -> int:
        if self.start_time is None:
            return DEFAULT_START_MS
        return parse_ms(self.start_time, "--start-time")


class SandboxOptions(Settings):
    """What the bots may use."""

    sandbox: Annotated[bool | None, Help("", "Keep bots from your files and the network.")] = None
    no_sandbox: Annotated[
        bool | None,
        Help("", "Run even a zip or a folder of several bots with your rights."),
    ] = None
    memory: Annotated[Text, Help("SIZE", "Memory for each sandboxed bot. Default: 1GB.")] = None
    cores: Annotated[
        int | None, Help("N", "Cores for a sandboxed bot on its clock. Default: 1.")
    ] = None
    ponder: Annotated[bool | None, Help("", "Let sandboxed bots run off their clock too.")] = None
    withhold: Annotated[
        list[str] | None,
        texts('["master"]'),
        Help("NAME", "Keep this house bot's code from sandboxed bots. Repeatable."),
    ] = None
    install: Annotated[bool | None, Help("", "Download what a bot's requirements.txt lists.")] = (
        None
    )

    def limits(self) -> Sandbox:
        memory = (
            Sandbox.memory_bytes if self.memory is None else parse_bytes(self.memory, "--memory")
        )
        if not _LEAST_MEMORY <= memory <= _MOST_MEMORY:
            raise ArenaError("--memory must be between 64MB and 1024GB.")
        if self.cores is not None and not 1 <= self.cores <= MAX_CONCURRENCY:
            raise ArenaError(f"--cores must be between 1 and {MAX_CONCURRENCY}.")
        return Sandbox(memory, self.cores or Sandbox.cores, bool(self.ponder))

    def sandbox_for(self, game: Game) -> Sandbox:
        """The limits, and which of the game's house bots are withheld."""
        names = [name.strip().lower() for each in self.withhold or () for name in each.split(",")]
        for name in names:
            if name in levels_of(game):
                raise ArenaError(
                    f"--withhold: {name} has no code of its own. Withhold "
                    f"{name.partition(':')[0]}, which holds for all its levels."
                )
            if name not in game.house_bots:
                raise ArenaError(
                    f"--withhold: {game.title} has no house bot {quote(name)}. "
                    f"Choose from: {', '.join(game.house_bots)}."
                )
        return dataclasses.replace(self.limits(), withhold=tuple(dict.fromkeys(names)))

    def apply(self, bots: Iterable[BotSource], game: Game) -> list[BotSource]:
        """Return the bots as they are to be run. Unless told, only the untrusted are sandboxed."""
        if self.sandbox and self.no_sandbox:
            raise ArenaError("--sandbox and --no-sandbox contradict each other. Give only one.")
        choice = False if self.no_sandbox else self.sandbox
        bots = [dataclasses.replace(bot, install=bool(self.install)) for bot in bots]
        if not any(bot.is_model for bot in bots):
            bots = [
                dataclasses.replace(bot, sees_model_keys=not bot.provenance.is_untrusted)
                for bot in bots
            ]
        untrusted = [bot for bot in bots if bot.provenance.is_untrusted and choice is None]
        if untrusted and (reason := why_unavailable()):
            raise ArenaError(
                "An archive or a folder of several bots runs in the sandbox, unless you add "
                f"--no-sandbox, which runs that code with all your rights. {reason}"
            )
        if choice or untrusted:
            sandbox = self.sandbox_for(game)
            return [
                sandboxed(bot, sandbox) if choice or bot.provenance.is_untrusted else bot
                for bot in bots
            ]
        for name in ("memory", "cores", "ponder", "withhold"):
            if getattr(self, name) not in (None, []):
                raise ArenaError(f"--{name} holds only in the sandbox. Add --sandbox.")
        return bots


def parse_token_limit(text: str | None) -> int | None:
    return None if text is None else parse_count(text, "--token-limit")


def choose_seed(given: int | None, game: str) -> int:
    if given is None:
        # Short enough to type again, unless a bot could gain by guessing it.
        return secrets.randbelow(SEED_LIMIT if find_game(game).has_secrets else 10**6)
    if not 0 <= given < SEED_LIMIT:
        raise ArenaError(f"--seed must be between 0 and {SEED_LIMIT - 1}.")
    return given
