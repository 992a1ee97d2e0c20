"""A game as the browser's viewer takes it: with what the rules make of each move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from arena.analysis import require_analysis
from arena.common.errors import ArenaError
from arena.games import find_game
from arena.games.base import Settings, State
from arena.records import narration
from arena.records.record import Forfeit, GameRecord, MoveRecord, Printed, states

BOTH_SEATS = (0, 1)


@dataclass(frozen=True)
class Step:
    """A game after one of its moves, or before the first."""

    scores: list[int]
    mover: int | None
    said: str | None
    """The move, in words to follow its player's name."""
    change: dict[str, Any] | None
    """What it did to a board that the browser draws."""
    sheets: list[dict[str, Any]]
    """What goes beside a picture of the board."""


def step_of(state: State, move: Any = None) -> Step:
    """Describe a game as it stands. `move` is the one that has just been played, if any has."""
    return Step(
        scores=list(state.scores),
        mover=state.mover,
        said=None if move is None else state.tell(move),
        change=state.last_change(),
        sheets=[sheet._asdict() for sheet in state.sheets()],
    )


class LiveSteps:
    """The steps of a game in play that has no secrets. They are made only once it is watched."""

    def __init__(self, game: str, settings: Settings) -> None:
        self._state = find_game(game).new_state(settings, 0)
        self.steps = [step_of(self._state)]

    @property
    def move_count(self) -> int:
        return len(self.steps) - 1

    def add(self, moves: Sequence[dict[str, Any]]) -> None:
        for entry in moves:
            self.steps.append(step_of(self._state, self._state.play(entry["move"]).move))


class Frame(BaseModel):
    scores: list[int]
    mover: int | None
    picture: str
    """SVG."""


class Replay(BaseModel):
    """A finished game, with all that the browser's viewer needs to show it."""

    id: int
    game: str
    about: str
    settings: dict[str, Any]
    players: list[str]
    moves: list[MoveRecord]
    frames: list[Frame] | None
    """One before the first move and one after each; null where the browser draws the board."""
    steps: list[Step]
    """Likewise one before the first move and one after each."""
    winner: int | None
    outcome: str
    forfeits: list[Forfeit]
    output: list[list[Printed]]
    """By seat."""
    no_analysis: str | None
    """Why the game cannot be judged against perfect play, if it cannot."""


def replay_of(record: GameRecord) -> Replay:
    game = find_game(record.game)
    settings = game.check_settings(record.settings)
    return Replay(
        id=record.id,
        game=record.game,
        about=game.describe(settings),
        settings=record.settings | settings,
        players=[player.name for player in record.players],
        moves=record.moves,
        frames=None if game.is_drawn_by_browser else _frames(record),
        steps=_steps(record),
        winner=record.result.winner,
        outcome=narration.outcome(record),
        forfeits=list(filter(None, map(record.result.forfeit_of, BOTH_SEATS))),
        output=[player.output for player in record.players],
        no_analysis=why_no_analysis(record),
    )


def why_no_analysis(record: GameRecord) -> str | None:
    try:
        require_analysis(record)
    except ArenaError as error:
        return str(error)
    return None


def _steps(record: GameRecord) -> list[Step]:
    moves = [None, *(each.move for each in record.moves)]
    return list(map(step_of, states(record, reveal=True), moves))


def _frames(record: GameRecord) -> list[Frame]:
    return [
        Frame(scores=list(state.scores), mover=state.mover, picture=state.svg())
        for state in states(record, reveal=True)
    ]
