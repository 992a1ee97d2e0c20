"""Bots in the caller's own process, and a game between them that needs no event loop."""

import os
import secrets
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import partial
from typing import Any

import orjson

from arena.common.errors import ArenaError
from arena.common.locations import DEFAULT_STORE, StoreLocation, parse_location
from arena.common.text import quote
from arena.execution.job import player_record
from arena.games.base import Game
from arena.packages.discovery import find_each
from arena.packages.parameters import format_params
from arena.packages.source import BotSource
from arena.protocol.messages import State
from arena.protocol.reports import MAX_OWN_TEXT_BYTES_A_GAME, Report, fitted, joined
from arena.records.record import GameRecord, PlayerRecord
from arena.referee.clock import Stopwatch
from arena.referee.player import GameSpec, Seat, StandIn
from arena.referee.referee import Referee
from arena.runner.adapters.base import BotAdapter, adapter_for, take_python_report
from arena.runner.adapters.sendable import Unsendable, as_json
from arena.runner.meter import ProcessMeter
from arena.runner.preparation import prepare
from arena.runner.preparation.commands import CommandRunner
from arena.runner.spawning import without_model_keys
from arena.tournament.stored_versions import StoredVersions

Bot = Callable[[dict[str, Any]], Any] | str | os.PathLike[str]


def load(
    bot: Bot, game: Game, stack: ExitStack, db: StoreLocation | str = DEFAULT_STORE
) -> tuple[PlayerRecord, BotAdapter]:
    """Load a function, or any BOT of the command line. It is closed with the stack."""
    if callable(bot):
        return PlayerRecord(name=name_of(bot)), FunctionAdapter(bot)
    if not isinstance(bot, str | os.PathLike):
        raise ArenaError(f"{quote(bot)} is no bot. Give its calculate_move function, or its path.")
    [source] = find_each([os.fspath(bot)], game, versions=StoredVersions(parse_location(db)))
    return player_record(source), adapter_of(source, stack)


def adapter_of(source: BotSource, stack: ExitStack) -> BotAdapter:
    """Make a bot ready to play here, building it if need be. Its code runs once a game begins."""
    if source.is_model:
        from arena.llm.players import ModelAdapter  # few callers need its libraries

        return ModelAdapter(source)
    launch = prepare(source, CommandRunner(f"{secrets.token_hex(8)}:")).launch
    return stack.enter_context(closing(adapter_for(launch, has_own_process=False)))


def referee_here(
    spec: GameSpec, adapters: Sequence[BotAdapter | None], *, enforce: bool
) -> GameRecord:
    """Play a game, and let the bots' exceptions through. None is a puzzle's empty seat."""
    clock = Stopwatch(enforce=enforce)
    calls: deque[Callable[[], None]] = deque()
    meter = ProcessMeter.of(os.getpid()) if enforce else None
    players = [
        InProcessPlayer(each, calls.append, clock, meter) if each else StandIn()
        for each in adapters
    ]
    has_model = any(player.model for player in spec.players)
    with closing(meter) if meter else nullcontext(), _hiding_keys() if has_model else nullcontext():
        referee = Referee(spec, players, clock)
        referee.begin()
        while calls:
            calls.popleft()()
    assert referee.record is not None  # a stopwatch voids no game
    for forfeit in referee.record.result.forfeits:
        player = players[forfeit.seat]
        if forfeit.reason == "timeout" and isinstance(player, InProcessPlayer) and player.report:
            forfeit.report = joined(forfeit.report, player.report)
    return referee.record


@contextmanager
def _hiding_keys() -> Iterator[None]:
    """Take the models' variables out of the environment, which their opponents share."""
    names = os.environ.keys() - without_model_keys(os.environ)
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        yield
    finally:
        os.environ.update(hidden)


def name_of(function: Callable[..., Any]) -> str:
    """Return the name under which a function plays, like `search` or `search:depth=3`."""
    if isinstance(function, partial):
        plain = {k: v for k, v in function.keywords.items() if type(v) in (bool, int, float, str)}
        return name_of(function.func) + (f":{format_params(plain)}" if plain else "")
    name: str = getattr(function, "__name__", type(function).__name__)
    module = getattr(function, "__module__", None) or "__main__"
    if name in ("calculate_move", "calculateMove") and module != "__main__":
        return module.rpartition(".")[2]
    return name.strip("<>")


class FunctionAdapter(BotAdapter):
    """A `calculate_move` function of the caller's own, as `arena.play` takes it."""

    def __init__(self, calculate_move: Callable[[dict[str, Any]], Any]) -> None:
        self._calculate_move = calculate_move

    def answer(self, state: dict[str, Any]) -> Any:
        take_python_report()  # from before this turn
        move = self._calculate_move(state["gamestate"])
        self.report = take_python_report()
        return move


class InProcessPlayer:
    """A player that calls its bot from the loop of `referee_here`, once `show` has returned."""

    def __init__(
        self,
        adapter: BotAdapter,
        later: Callable[[Callable[[], None]], None],
        clock: Stopwatch,
        meter: ProcessMeter | None = None,
    ) -> None:
        self.ponder = adapter.ponder
        self.report: Report | None = None
        """Of its last answer, even if that came too late."""
        self._adapter = adapter
        self._later = later
        self._clock = clock
        self._meter = meter

    def join(self, seat: Seat) -> None:
        self._seat = seat
        seat.load(self._meter)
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
        self.report = fitted(self._adapter.report or {}, MAX_OWN_TEXT_BYTES_A_GAME) or None
        self._clock.ring_if_due()
        self._seat.move(state["turn"], move, unsendable, self.report)
