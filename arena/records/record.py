"""The one record of a finished game: match log format 1."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib import import_module
from itertools import islice
from typing import Annotated, Any, Literal

import orjson
from pydantic import BaseModel, Field

from arena.common.errors import ArenaError, InvalidMove, LogError
from arena.common.seeds import SEED_LIMIT
from arena.common.text import count, quote
from arena.common.units import MAX_MS
from arena.games import DEFAULT_GAME, find_game
from arena.games.base import Played, State, full_gamestate
from arena.protocol.reports import Report
from arena.records.gamestate import Gamestate

FORMAT = 1
DEFAULT_MOVE_MS = 1000
MODEL_MOVE_MS = 600_000
"""How long a language model's answer is waited for, unless it is given another time."""
DEFAULT_START_MS = 30_000

Reason = Literal["completed", "timeout", "invalid_move", "crash", "disconnect", "absent", "resign"]
SeatNumber = Annotated[int, Field(ge=0, le=1)]
Milliseconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]

_STARVED_SHARE = 1 / 10
_QUICK_SHARE = 1 / 50


class Printed(BaseModel):
    """What a bot printed when `at` moves had been played."""

    at: int
    text: str


class PlayerRecord(BaseModel):
    """Who sat in one seat of a game, and what they printed."""

    name: str
    version: str | None = None
    move_ms: int | None = None
    """This player's own time for a move. Null is untimed; left out, the settings' time holds."""
    model: str | None = None
    """The name of a language model. It never loses on time: a late answer voids the game."""
    output: list[Printed] = []

    @property
    def is_untimed(self) -> bool:
        """Whether it has no clock, as a person and a level have none."""
        return self.move_ms is None and "move_ms" in self.model_fields_set


class MoveRecord(BaseModel):
    """An accepted move, with the time that it took."""

    seat: SeatNumber
    move: Any
    ms: Milliseconds = 0
    cpu_ms: Milliseconds | None = None
    """The processor time of a local bot, with its threads and children, if the system tells it."""
    starved_ms: Milliseconds | None = None
    """The part of `ms` in which it was ready to run while others had its cores."""
    opening: bool = False
    invalid: int = 0
    refusal: str | None = None
    """What was wrong with the first of the `invalid` tries."""
    notes: dict[str, Any] | None = None
    report: Report | None = None
    """What the bot told of its thinking, such as `depth`, `nodes` and `value`."""

    @property
    def own_ms(self) -> float:
        """The time that counted against its limit."""
        return max(0.0, round(self.ms - self.starved_ms, 2)) if self.starved_ms else self.ms


class Forfeit(BaseModel):
    """A seat's loss of a game by anything but the score."""

    seat: SeatNumber
    reason: Reason
    detail: str | None = None
    """The cause in one line, then any traceback."""
    loading: bool = False
    """Whether it is a `crash` of a bot that did not load, or not in time."""
    ms: Milliseconds | None = None
    cpu_ms: Milliseconds | None = None
    starved_ms: Milliseconds | None = None
    """These three are as for a move, of the turn that ended in a timeout."""
    invalid: int = 0
    report: Report | None = None
    """These two are as for a move, of the turn in which it forfeited."""


class Result(BaseModel):
    """How a game ended."""

    scores: tuple[int, int]
    winner: SeatNumber | None
    reason: Reason
    forfeits: list[Forfeit] = []

    def forfeit_of(self, seat: int) -> Forfeit | None:
        """A seat's forfeit, also where the log leaves out the optional list."""
        if self.reason == "completed" or self.winner == seat:
            return None
        listed = (forfeit for forfeit in self.forfeits if forfeit.seat == seat)
        return next(listed, None) or Forfeit(seat=seat, reason=self.reason)


class GameRecord(BaseModel):
    """A finished game, with all that is needed to replay it."""

    format: int
    id: Annotated[int, Field(ge=0, lt=SEED_LIMIT)] = 0
    game: str = DEFAULT_GAME
    settings: dict[str, Any]
    seed: int = 0
    players: tuple[PlayerRecord, PlayerRecord]
    moves: list[MoveRecord]
    result: Result
    started_at: str | None = None
    tournament: int | None = None
    round: int | None = None

    @property
    def was_starved(self) -> bool:
        """Whether other programs took over a tenth of the time that either bot's clock allowed.

        A quick bot, which used under a fiftieth of that time and had half of it left, lost nothing.
        """
        return any(self._was_starved(seat) for seat in (0, 1) if not self.players[seat].is_untimed)

    def to_json(self) -> str:
        """The game as one line of a match log."""
        return self.model_dump_json(exclude_unset=True)

    def gamestate(self, at: int) -> dict[str, Any]:
        """What the mover saw after `at` moves, with a fresh deadline, for `calculate_move`."""
        state = state_at(self, at)
        if state.mover is None:
            raise ArenaError(f"The game was over after {count(at, 'move')}. Choose an earlier one.")
        gamestate = full_gamestate(
            state,
            state.mover,
            game_id=self.id,
            opponent=self.players[1 - state.mover].name,
            deadline=int(time.time() * 1000) + self._move_ms(state.mover),
        )
        copy = Gamestate(orjson.loads(orjson.dumps(gamestate)))
        copy.draw = state.svg
        return copy

    def rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each move, for a data frame."""
        game = find_game(self.game)
        reported = dict.fromkeys(name for move in self.moves for name in move.report or ())
        after = islice(states(self), 1, None)
        return [
            {"game_id": self.id, "number": number, "seat": move.seat}
            | {"player": self.players[move.seat].name, "move": game.write_moves([move.move])}
            | {"score0": state.scores[0], "score1": state.scores[1]}
            | move.model_dump(include={"ms", "cpu_ms", "starved_ms", "opening", "invalid"})
            | {f"report_{name}": (move.report or {}).get(name) for name in reported}
            for number, (move, state) in enumerate(zip(self.moves, after, strict=True), 1)
        ]

    def _repr_html_(self) -> str:
        """A replay to step through, for Jupyter."""
        # By name, since the viewer is built on packages far above this one.
        html: str = import_module("arena.reports.cells").replay_html(self)
        return html

    def _repr_svg_(self) -> str:
        """The final position, for Jupyter."""
        return state_at(self, len(self.moves), reveal=True).svg()

    def __repr__(self) -> str:
        names = " against ".join(repr(player.name) for player in self.players)
        first, second = self.result.scores
        return f"<GameRecord {self.id}: {names}, {first}-{second}, {self.result.reason}>"

    __str__ = __repr__

    def _was_starved(self, seat: int) -> bool:
        every: list[MoveRecord | Forfeit] = [*self.moves, *self.result.forfeits]
        turns = [turn for turn in every if turn.seat == seat and turn.starved_ms is not None]
        allowed = len(turns) * self._move_ms(seat)
        starved = sum(turn.starved_ms or 0 for turn in turns)
        if starved <= allowed * _STARVED_SHARE:
            return False
        used = sum(turn.cpu_ms or 0 for turn in turns)
        return used > allowed * _QUICK_SHARE or starved > allowed / 2

    def _move_ms(self, seat: int) -> int:
        move_ms = self.players[seat].move_ms or self.settings.get("move_ms")
        if isinstance(move_ms, int | float) and 0 < move_ms <= MAX_MS:
            return int(move_ms)
        return DEFAULT_MOVE_MS


def timestamp() -> str:
    """Now, as logs and the store write it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


def states(record: GameRecord, *, reveal: bool = False) -> Iterator[State]:
    """The game before its first move and after each one. It is one state, changed in place."""
    game = find_game(record.game)
    state = game.new_state(game.check_settings(record.settings), record.seed)
    if reveal:
        state.reveal([Played(entry.move, entry.notes) for entry in record.moves])
    yield state
    for number, entry in enumerate(record.moves, 1):
        where = f"move {number} ({quote(entry.move)})"
        if state.mover is None:
            raise LogError(f"{where} comes after the end of the game.")
        if entry.seat != state.mover:
            raise LogError(f"{where} is by seat {entry.seat}, but seat {state.mover} was to move.")
        try:
            state.replay(Played(entry.move, entry.notes))
        except InvalidMove as error:
            raise LogError(f"move {number} is not legal. {error}") from None
        yield state


def state_at(record: GameRecord, at: int, *, reveal: bool = False) -> State:
    for played, state in enumerate(states(record, reveal=reveal)):
        if played == at:
            return state
    raise ArenaError(
        f"This game has {count(len(record.moves), 'move')}, so there is no position {at}. "
        f"Choose from 0 to {len(record.moves)}."
    )


def verify(record: GameRecord) -> None:
    """Re-apply every move; raise ArenaError if one of them or the result is wrong."""
    *_, state = states(record)
    result, last = record.result, f"after move {len(record.moves)}"
    if list(result.scores) != state.scores:
        raise LogError(
            f"the result gives the scores {list(result.scores)}, but {last} they are "
            f"{state.scores}."
        )
    if (state.mover is None) != (result.reason == "completed"):
        status = "over" if state.mover is None else "not over"
        raise LogError(f"the result says {result.reason}, but {last} the game is {status}.")
    winner = _rightful_winner(result, state)
    if result.winner != winner:
        raise LogError(f"the result gives the winner {result.winner}, but {last} it is {winner}.")


def _rightful_winner(result: Result, state: State) -> int | None:
    if result.reason == "completed":
        return state.winner()
    if not result.forfeits:
        return result.winner
    still_in = {0, 1} - {forfeit.seat for forfeit in result.forfeits}
    return min(still_in, default=None)
