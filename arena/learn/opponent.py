"""Games against one bot, refereed in this process, in which the caller makes the other moves."""

from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from arena.authoring.in_process import Bot, InProcessPlayer, load
from arena.common.errors import ArenaError
from arena.common.seeds import derive_seed
from arena.games.dots import Dots
from arena.protocol.messages import State
from arena.records.record import PlayerRecord
from arena.referee.clock import Stopwatch
from arena.referee.player import GameSpec, Seat
from arena.referee.referee import Referee
from arena.runner.adapters import seeding


class Opponent:
    """A loaded bot, and the game that it is in.

    It draws its random numbers from the game's seed, and leaves the process's generators as they
    were. So a learner's own draws and other environments neither change its moves nor feel them.
    """

    referee: Referee

    def __init__(self, bot: Bot, settings: dict[str, Any], opening: int) -> None:
        self._settings = settings
        self._opening = opening
        self._stack = ExitStack()
        self._player, self._adapter = load(bot, Dots(), self._stack)
        self._calls: deque[Callable[[], None]] = deque()
        self._caller = _Caller()
        self._games = 0

    def begin(self, callers_seat: int, seed: int) -> None:
        """Start a game, and play on to the caller's first turn."""
        self._abandon()
        self._games += 1
        own = PlayerRecord(name="agent-2" if self._player.name == "agent" else "agent")
        spec = GameSpec(
            id=self._games,
            game=Dots.name,
            settings=self._settings,
            seed=seed,
            players=(self._player, own) if callers_seat else (own, self._player),
            opening=self._opening,
        )
        clock = Stopwatch(enforce=False)
        bot = InProcessPlayer(self._adapter, self._calls.append, clock)
        self.referee = Referee(
            spec, (bot, self._caller) if callers_seat else (self._caller, bot), clock
        )
        self.referee.begin()
        self._play_on()

    def answer(self, move: Any) -> None:
        """Make a legal move for the caller, and play on to their next turn."""
        self._caller.seat.move(self._caller.turn, move)
        self._play_on()

    def forfeit(self, detail: str) -> None:
        """End the game, which the caller has lost by an invalid move."""
        self._caller.seat.forfeit("invalid_move", detail)
        self._play_on()

    def close(self) -> None:
        self._abandon()
        self._stack.close()

    def _abandon(self) -> None:
        self._calls.clear()
        if self._games and not self.referee.is_over:
            self.referee.abort()
            self._play_on()

    def _play_on(self) -> None:
        referee = self.referee
        if not self._calls:
            return
        try:
            with seeding.borrowed(derive_seed(referee.spec.seed, len(referee.moves))):
                while self._calls:
                    self._calls.popleft()()
        except BaseException:
            referee.abort()  # it would wait for the bot's move for ever
            raise
        seat = 1 - self._caller.seat.start.seat
        if referee.record and (forfeit := referee.record.result.forfeit_of(seat)):
            # As a win, it would be a reward for nothing that the agent did.
            raise ArenaError(f"The opponent {self._player.name} forfeited: {forfeit.detail}")


class _Caller:
    """A Player that only notes which turn it is asked for."""

    ponder = False

    def join(self, seat: Seat) -> None:
        self.seat = seat
        seat.ready()

    def show(self, state: State) -> None:
        self.turn = state.turn
