"""The bot that an agent plays against in this process, and the game that they are in."""

import os
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from typing import Any

from arena.authoring.in_process import Bot, InProcessPlayer, adapter_of, load
from arena.common.errors import ArenaError
from arena.common.locations import DEFAULT_STORE
from arena.common.seeds import derive_seed
from arena.execution.job import player_record
from arena.games.dots import Dots
from arena.learn.numbering import Numbering
from arena.learn.position import Position
from arena.learn.quick_bots import QUICK_BOTS
from arena.packages.discovery import find_each
from arena.packages.source import BotSource
from arena.packages.versions import current_version
from arena.protocol.messages import State
from arena.records.record import GameRecord, PlayerRecord
from arena.referee.clock import Stopwatch
from arena.referee.player import GameSpec, Player, Seat
from arena.referee.referee import Referee
from arena.runner.adapters import seeding
from arena.runner.adapters.base import BotAdapter
from arena.tournament.stored_versions import StoredVersions


class Opponent:
    """A bot, and the game that it is in.

    It draws its random numbers from the game's seed, and leaves the process's generators as they
    were. So a learner's own draws and other environments neither change its moves nor feel them.

    `position` is the whole game. A referee is made from it when one is needed, and a copy has none
    until then.
    """

    position: Position
    _adapter: BotAdapter | None
    _record: GameRecord | None

    def __init__(self, bot: Bot, numbering: Numbering, move_ms: int, opening: int) -> None:
        self._numbering = numbering
        self._settings = {**numbering.settings, "move_ms": move_ms}
        self._opening = opening
        self._games = 0
        self._let_go()
        self._source: BotSource | None = None
        if isinstance(bot, str | os.PathLike):
            [source] = find_each([os.fspath(bot)], Dots(), versions=StoredVersions(DEFAULT_STORE))
            self._source, self._player = source, player_record(source)
            self._adapter = adapter_of(source, self._stack)
        else:
            self._player, self._adapter = load(bot, Dots(), self._stack)
        is_plain = self._source and self._source.is_house and not self._source.params
        self._quick = QUICK_BOTS.get(self._source.target) if self._source and is_plain else None
        self.is_over = True

    def __getstate__(self) -> dict[str, Any]:
        left_behind = ["_stack", "_calls", "_referee", "_caller", "_generator"]
        left_behind += ["_adapter"] if self._source else []
        return {name: value for name, value in vars(self).items() if name not in left_behind}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._let_go()
        vars(self).update(state)

    @property
    def record(self) -> GameRecord | None:
        """The game, if it has ended."""
        if self._record is None and self._is_finished:
            self._record = self._catch_up(None).record
        return self._record

    def begin(self, callers_seat: int, seed: int) -> None:
        """Start a game, and play on to the caller's first turn."""
        self._abandon()
        if self._source and self._adapter is None and not self._source.is_house:
            self._source = replace(self._source, version=current_version(self._source))
            self._player = player_record(self._source)
        self._games += 1
        self._callers_seat, self._seed = callers_seat, seed
        self.position = Position(self._numbering)
        for move in Dots().opening(self._settings, seed, self._opening):
            self.position.play(self._numbering.action_of(move))
        self.is_over = self._is_finished = False
        self._record = None
        self._forfeit: str | None = None
        if self._quick:
            is_open = self.position.open_lines.__getitem__
            self._lines = list(filter(is_open, self._numbering.in_grid_order))
            self._play_quickly()
        else:
            self._refereed(lambda: None)

    def answer(self, action: int) -> None:
        """Make a legal move for the caller, and play on to their next turn."""
        if self._quick:
            self.position.play(action)
            self._lines.remove(action)
            self._play_quickly()
        else:
            self._refereed(lambda: self._caller.play(self._numbering.move_of(action)))

    def forfeit(self, detail: str) -> None:
        """End the game, which the caller has lost by an invalid move."""
        self._forfeit = detail
        if self._referee:
            self._refereed(lambda: self._caller.seat.forfeit("invalid_move", detail))
        self.is_over = self._is_finished = True

    def close(self) -> None:
        self._abandon()
        self._stack.close()

    def _let_go(self) -> None:
        """Have none of the things that a copy cannot take along."""
        self._stack = ExitStack()
        self._calls: deque[Callable[[], None]] = deque()
        self._caller = _Caller()
        self._generator = Random(0)
        self._referee: Referee | None = None
        self._adapter = None

    def _loaded(self) -> BotAdapter:
        if self._adapter is None:
            assert self._source is not None
            if not self._source.is_house and current_version(self._source) != self._source.version:
                raise ArenaError(
                    f"The opponent {self._source.name} has changed since this game began. "
                    "Call reset() to play it as it is now."
                )
            self._adapter = adapter_of(self._source, self._stack)
        return self._adapter

    def _play_quickly(self) -> None:
        position, lines, seat = self.position, self._lines, 1 - self._callers_seat
        if position.mover == seat:
            assert self._quick is not None
            self._generator.seed(derive_seed(self._seed, len(position.actions)))
            while position.mover == seat:
                action = self._quick(position, lines, self._generator)
                position.play(action)
                lines.remove(action)
        self.is_over = self._is_finished = position.mover is None

    def _refereed(self, act: Callable[[], None]) -> None:
        """Do something in the referee's game, and let the bot answer it."""
        adapter = self._loaded()
        self.is_over = True  # if the bot fails, it stays so
        referee = self._referee = self._referee or self._catch_up(adapter)
        act()
        self._play_on(referee)
        for entry in referee.moves[len(self.position.actions) :]:
            self.position.play(self._numbering.action_of(entry["move"]))
        record = self._record = referee.record
        if record and (forfeit := record.result.forfeit_of(1 - self._callers_seat)):
            # As a win, it would be a reward for nothing that the agent did.
            raise ArenaError(f"The opponent {self._player.name} forfeited: {forfeit.detail}")
        self.is_over = self._is_finished = referee.is_over

    def _catch_up(self, adapter: BotAdapter | None) -> Referee:
        """Return a referee that has been through the moves so far, with the bot if it is given."""
        own = PlayerRecord(name="agent-2" if self._player.name == "agent" else "agent")
        seat = self._callers_seat
        spec = GameSpec(
            id=self._games,
            game=Dots.name,
            settings=self._settings,
            seed=self._seed,
            players=(self._player, own) if seat else (own, self._player),
            opening=self._opening,
        )
        moves = deque(map(self._numbering.move_of, self.position.actions[self._opening :]))
        has_memory = bool(adapter and self._source and not self._source.is_house)
        clock = Stopwatch(enforce=False)
        bot = InProcessPlayer(_Repeating(adapter, moves, has_memory), self._calls.append, clock)
        players: tuple[Player, Player] = (bot, self._caller) if seat else (self._caller, bot)
        referee = Referee(spec, players, clock)
        referee.begin()
        self._play_on(referee)
        while moves:
            self._caller.play(moves.popleft())
            self._play_on(referee)
        if self._forfeit:
            self._caller.seat.forfeit("invalid_move", self._forfeit)
            self._play_on(referee)
        return referee

    def _abandon(self) -> None:
        self._calls.clear()
        referee, self._referee = self._referee, None
        if referee and not referee.is_over:
            referee.abort()
            self._play_on(referee)

    def _play_on(self, referee: Referee) -> None:
        if not self._calls:
            return
        try:
            with seeding.borrowed(derive_seed(self._seed, len(referee.moves))):
                while self._calls:
                    self._calls.popleft()()
        except BaseException:
            referee.abort()  # it would wait for the bot's move for ever
            raise


class _Repeating(BotAdapter):
    """Makes the moves that were made already, and then lets a bot play on."""

    def __init__(self, bot: BotAdapter | None, moves: deque[Any], has_memory: bool) -> None:
        """A bot that `has_memory` is asked for those moves too, so that it remembers the game."""
        self._bot = bot
        self._moves = moves
        self._has_memory = has_memory
        self.ponder = bool(bot and bot.ponder)

    def begin(self, start: dict[str, Any]) -> None:
        if self._bot:
            self._bot.begin(start)

    def answer(self, state: dict[str, Any]) -> Any:
        asks = self._bot and (self._has_memory or not self._moves)
        move = self._bot.answer(state) if self._bot and asks else None
        self.report = self._bot.report if self._bot and asks else None
        return self._moves.popleft() if self._moves else move

    def observe(self, state: dict[str, Any]) -> None:
        if self._bot:
            self._bot.observe(state)


class _Caller:
    """A Player that only notes which turn it is asked for."""

    ponder = False

    def join(self, seat: Seat) -> None:
        self.seat = seat
        seat.ready()

    def show(self, state: State) -> None:
        self._turn = state.turn

    def play(self, move: Any) -> None:
        self.seat.move(self._turn, move)
