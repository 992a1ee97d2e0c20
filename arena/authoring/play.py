"""`arena.play`: one game in the caller's own process, where a debugger can follow it."""

import os
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

import orjson

from arena.errors import ArenaError
from arena.games import DEFAULT_GAME, find_game
from arena.games.base import Game
from arena.protocol.messages import State
from arena.records.record import DEFAULT_MOVE_MS, GameRecord, PlayerRecord
from arena.referee.clock import Stopwatch
from arena.referee.player import GameSpec, Seat
from arena.referee.referee import Referee
from arena.runner.adapters import seeding
from arena.runner.adapters.base import BotAdapter, adapter_for
from arena.runner.adapters.function import FunctionAdapter
from arena.runner.adapters.sendable import Unsendable, as_json
from arena.runner.packages.discovery import find_each
from arena.runner.preparation import prepare
from arena.runner.preparation.commands import CommandRunner
from arena.text import quote, suggestion
from arena.tournament.options import choose_seed
from arena.units import parse_ms

Bot = Callable[[dict[str, Any]], Any] | str | os.PathLike[str]


def play(
    a: Bot,
    b: Bot,
    *,
    game: str = DEFAULT_GAME,
    seed: int | None = None,
    opening: int = 0,
    move_time: float | str | None = None,
    **options: object,
) -> GameRecord:
    """Play one game in this process, `a` moving first, and return its record.

    A bot is a `calculate_move` function, or any BOT of the command line. Its exceptions come
    through. No deadline is enforced unless `move_time` is given, in seconds or like "250ms".
    The other options are the game's own, such as `boxes="3x3"`.

    >>> play("random", "greedy", boxes=(3, 3), seed=1).result.reason
    'completed'
    """
    rules = find_game(game)
    move_ms = DEFAULT_MOVE_MS if move_time is None else parse_ms(str(move_time), "move_time")
    settings = {**_own_settings(rules, options), "move_ms": move_ms}
    rules.prepare(settings)
    if opening < 0:
        raise ArenaError("opening must be 0 or more.")
    seed = choose_seed(seed, game)
    with ExitStack() as stack:
        stack.enter_context(seeding.borrowed(seed))
        (first, adapter0), (second, adapter1) = (_load(bot, rules, stack) for bot in (a, b))
        if first.name == second.name:
            second.name += "-2"
        spec = GameSpec(
            id=1, game=game, settings=settings, seed=seed, players=(first, second), opening=opening
        )
        return _referee(spec, (adapter0, adapter1), enforce=move_time is not None)


def _own_settings(game: Game, options: dict[str, object]) -> dict[str, Any]:
    known = [option.name.replace("-", "_") for option in game.options]
    typed = {}
    for name, value in options.items():
        if name not in known:
            hint = suggestion(name, [*known, "game", "seed", "opening", "move_time"])
            raise ArenaError(f"{game.title} has no option {name}. {hint}")
        text = "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
        if value is not None:
            typed[name.replace("_", "-")] = text
    return game.settings_from_options(typed)


def _load(bot: Bot, game: Game, stack: ExitStack) -> tuple[PlayerRecord, BotAdapter]:
    if callable(bot):
        return PlayerRecord(name=_name_of(bot)), FunctionAdapter(bot)
    if not isinstance(bot, str | os.PathLike):
        raise ArenaError(f"{quote(bot)} is no bot. Give its calculate_move function, or its path.")
    [source] = find_each([os.fspath(bot)], game)
    launch = prepare(source, CommandRunner(f"{secrets.token_hex(8)}:")).launch
    adapter = adapter_for(launch, has_own_process=False)
    stack.enter_context(closing(adapter))
    return PlayerRecord(name=source.name, version=source.version), adapter


def _name_of(function: Callable[..., Any]) -> str:
    name: str = getattr(function, "__name__", type(function).__name__)
    module = getattr(function, "__module__", None) or "__main__"
    if name in ("calculate_move", "calculateMove") and module != "__main__":
        return module.rpartition(".")[2]
    return name.strip("<>")


def _referee(
    spec: GameSpec, adapters: tuple[BotAdapter, BotAdapter], *, enforce: bool
) -> GameRecord:
    clock = Stopwatch(enforce=enforce)
    calls: deque[Callable[[], None]] = deque()
    referee = Referee(
        spec, [_InProcess(adapter, calls.append, clock) for adapter in adapters], clock
    )
    referee.begin()
    while calls:
        calls.popleft()()
    assert referee.record is not None  # a stopwatch voids no game
    return referee.record


class _InProcess:
    """A Player. It answers later, from the loop above, since `show` must return first."""

    def __init__(
        self, adapter: BotAdapter, later: Callable[[Callable[[], None]], None], clock: Stopwatch
    ) -> None:
        self.ponder = adapter.ponder
        self._adapter = adapter
        self._later = later
        self._clock = clock

    def join(self, seat: Seat) -> None:
        self._seat = seat
        self._later(self._begin)

    def show(self, state: State) -> None:
        # Decoded later, into the memory that the last gamestate has freed by then.
        self._later(partial(self._answer, state.encode()))

    def _begin(self) -> None:
        self._adapter.begin(self._seat.start.model_dump())
        self._seat.ready()

    def _answer(self, encoded: bytes) -> None:
        state = orjson.loads(encoded)
        if state["time_left_ms"] is None:
            self._adapter.observe(state)
            return
        move = unsendable = None
        try:
            move = as_json(self._adapter.answer(state))
        except Unsendable as error:
            unsendable = str(error)
        self._clock.ring_if_due()
        self._seat.move(state["turn"], move, unsendable)
