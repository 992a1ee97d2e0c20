"""What passes between the referee and whoever plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from arena.common.seeds import derive_seed
from arena.common.units import MAX_MS, format_ms
from arena.protocol.messages import Start, State
from arena.protocol.reports import MAX_OWN_TEXT_BYTES_A_GAME, Report
from arena.records.record import DEFAULT_START_MS, PlayerRecord, Reason
from arena.referee.countdown import Meter


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """A game that is yet to be played."""

    game: str
    settings: dict[str, Any]
    """The game's own settings, with `move_ms` and perhaps `grace_ms`."""
    players: tuple[PlayerRecord, PlayerRecord]
    id: int = 0
    """0 until the store has given it one."""
    seed: int = 0
    opening: int = 0
    """How many random moves it starts from, unless it has `opening_moves`."""
    opening_moves: Sequence[Any] = ()
    earlier_moves: Sequence[dict[str, Any]] = ()
    """For a game that goes on after a stop, all its moves so far, as a match log has them."""
    report_bytes: tuple[int, int] = (MAX_OWN_TEXT_BYTES_A_GAME, MAX_OWN_TEXT_BYTES_A_GAME)
    """The text that each seat may report."""
    puzzle_seat: int | None = None
    """For a puzzle, the seat that makes its one move. The other is empty, and then resigns."""
    start_ms: int = DEFAULT_START_MS
    tournament: int | None = None
    round: int | None = None

    @property
    def late_start(self) -> str:
        """What is said of a bot that has not loaded in time."""
        return f"Not ready within {format_ms(self.start_ms)}."

    def loading_ms(self, seat: int) -> int:
        """The time that a seat's process has to load. A clock must not decide a level's game."""
        return MAX_MS if self.players[seat].is_untimed else self.start_ms

    def start_for(self, seat: int) -> Start:
        """The message that tells a seat of this game."""
        own_ms = self.players[seat].move_ms
        return Start(
            game_id=self.id,
            game=self.game,
            settings=self.settings | {"move_ms": own_ms} if own_ms else self.settings,
            seat=seat,
            opponent=self.players[1 - seat].name,
            seed=derive_seed(self.seed, "seat", seat),
        )


def voided_state(game_id: int) -> State:
    """The last state of a game of which nothing is kept. It has only the keys of every game."""
    gamestate = {
        "IsMover": False,
        "ResponseDeadline": 0,
        "GameStatus": "ABORTED",
        "MyScore": 0,
        "OppScore": 0,
        "InvalidMove": None,
        "OpponentId": "",
        "GameId": game_id,
    }
    return State(game_id=game_id, turn=0, time_left_ms=None, moves=[], gamestate=gamestate)


class Seat(Protocol):
    """A player's handle on its game. Calls that come too late or out of turn are dropped."""

    start: Start

    def ready(self) -> None: ...

    def load(self, meter: Meter | None) -> None:
        """The bot is being loaded, so its time for that starts anew. `meter` is its process's."""

    def move(
        self, turn: int, move: Any, unsendable: str | None = None, report: Report | None = None
    ) -> None: ...

    def forfeit(self, reason: Reason, detail: str | None) -> None: ...


class Player(Protocol):
    """Whoever takes a seat, as the referee sees them.

    Neither method may block or raise, and `show` must not answer before it has returned.
    """

    ponder: bool
    """Whether it also wants the states in which it is not the mover."""

    def join(self, seat: Seat) -> None: ...

    def show(self, state: State) -> None:
        """Pass a state on. Read only the gamestate's common keys, or encode it first."""


class StandIn:
    """Takes the seat of a bot that need not be started, since the game is forfeited anyway."""

    ponder = False

    def __init__(self, reason: Reason | None = None, detail: str | None = None) -> None:
        self._reason = reason
        self._detail = detail

    def join(self, seat: Seat) -> None:
        if self._reason:
            seat.forfeit(self._reason, self._detail)
        else:
            seat.ready()

    def show(self, state: State) -> None:
        pass
