"""All that the rest of the arena knows about a game."""

import json
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from arena.common.errors import ArenaError, InvalidMove
from arena.common.text import quote, shorten, without_accents

Settings = Mapping[str, Any]

Ink = Literal["plain", "faint", "seat0", "seat1", "highlight"]
Drawing = list[list[tuple[str, Ink]]]
"""Rows of text for a terminal. It must read correctly with the inks left out."""

SEAT_MARKS = "AB"
SEAT_INKS: tuple[Ink, Ink] = ("seat0", "seat1")
SEAT_COLOURS = ("#0b6fc2", "#c8500a")
# A dash is a minus sign, unless it joins two things as in `0,0-1,0` or `(0,0)-(1,0)`.
_NUMBER = re.compile(r"(?:(?<![\w)\]-])-)?[0-9]{1,18}")
_WORD = re.compile(r"(?:[^\W\d_]|\?)+")


class Option(NamedTuple):
    """A game's own option: `--name VALUE` on the command line, `name` in a config file."""

    name: str
    metavar: str
    help: str
    is_path: bool = False
    """Whether the value names a file, which a config file gives relative to itself."""
    instead_of: str | None = None
    """Another option for the same setting, which this one overrides in a config file."""
    is_board: bool = False
    """Whether it may be given several times, for boards that are played in turn."""


class HouseBot(NamedTuple):
    """A bot that comes with a game, and whatever is special about it."""

    module: str
    rating: float
    """Its fixed rating on every ladder. These anchors make ratings mean the same everywhere."""
    aliases: tuple[str, ...] = ()
    """Other names, in lower case, by which a connected bot may challenge it."""
    is_heavy: bool = False
    """Whether it keeps a core busy for all its time."""
    extra: str | None = None
    """The extra of this package that it cannot play without."""
    own_modules: tuple[str, ...] = ()
    """The modules and packages that hold the rest of its play, and are withheld with it."""
    earlier_ratings: tuple[tuple[str, float], ...] = ()
    """The versions of it that had another strength, each with the rating that its games keep."""
    compiler: str | None = None
    """A module to run before its first game, for work that may outlast the time to start."""
    level_ratings: tuple[float, ...] = ()
    """The measured ratings of its levels, from level 1. `games.levels` makes a bot of each."""
    level: int | None = None


class Played(NamedTuple):
    """An accepted move, as the log keeps it."""

    move: Any
    notes: dict[str, Any] | None = None
    """Rulings that a replay could not work out again from the move alone."""


class Sheet(NamedTuple):
    """A list that the site shows beside a picture of the board, such as one seat's words."""

    title: str
    entries: Sequence[tuple[str, str]] = ()
    """Each is a text and a short remark on it, such as its points."""
    seat: int | None = None
    is_faint: bool = False


class State(ABC):
    """One game in progress, for two seats. Seat 0 moves first."""

    mover: int | None
    """The seat whose turn it is; None once the game is over."""
    scores: list[int]

    @abstractmethod
    def gamestate(self, seat: int) -> dict[str, Any]:
        """The game's own keys of a seat's gamestate. Shared with the state: encode or copy it."""

    @abstractmethod
    def view(self) -> dict[str, Any]:
        """What a spectator may see, as JSON."""

    @abstractmethod
    def play(self, move: Any) -> Played:
        """Apply any JSON value as the mover's move, or raise InvalidMove and change nothing."""

    @abstractmethod
    def draw(self) -> Drawing:
        """The spectator's view as text."""

    @abstractmethod
    def svg(self) -> str:
        """The spectator's view as a picture."""

    def gamestate_to_encode(self, seat: int) -> dict[str, Any]:
        """The same keys as `gamestate`, but for speed a value may be an `orjson.Fragment`."""
        return self.gamestate(seat)

    def draw_for(self, seat: int) -> Drawing:
        """What the person in a seat may see, as text."""
        return self.draw()

    def tell(self, move: Any) -> str:
        """The move just played, as far as a spectator may know it, in words to follow a name."""
        return f"plays {shorten(json.dumps(move), 160)}"

    def sheets(self) -> list[Sheet]:
        """What `svg` shows beside the board, for a page that lays it out to fit the screen."""
        return []

    def last_change(self) -> dict[str, Any] | None:
        """What the last move did to the board, for a game that the browser draws."""
        return None

    def hint(self, move: Any) -> str | None:
        """A sentence on the likely slip behind a move that `play` refuses, if one stands out."""
        return None

    def reveal(self, moves: Sequence[Played] = ()) -> None:
        """Show spectators the secrets from now on: for replaying a game that is over.

        Its moves are not applied here, but their notes may hold something to show before them.
        """
        return

    def replay(self, played: Played) -> None:
        """Apply a move from a log, without the game's assets, or raise InvalidMove."""
        self.play(played.move)

    def move_seen_by(self, seat: int | None, mover: int, move: Any) -> Any:
        """A past move as far as a seat, or with None a spectator, may know it by now."""
        return move

    def winner(self) -> int | None:
        """The winning seat of a finished game; None for a draw."""
        first, second = self.scores
        return None if first == second else int(second > first)


class Reply(NamedTuple):
    """What comes of a line that a person typed."""

    move: Any = None
    """The move that ends the turn; None if the turn goes on."""
    shown: Drawing | None = None


AnyState = TypeVar("AnyState", bound=State)


class Guide(Generic[AnyState]):
    """Turns what the person in one seat types into moves. This base class takes them as JSON."""

    opponent: ClassVar[str] = "random"
    """The house bot that gives a person a good game."""
    gathers: ClassVar[bool] = False
    """Whether a move is gathered over many lines, and may be handed in at any moment."""
    seconds: ClassVar[int | None] = None
    """The usual time for gathering it."""
    help: Sequence[str] = ("Type your move as JSON.",)

    def __init__(self, state: AnyState, seat: int) -> None:
        self.state = state
        self.seat = seat

    def draw(self) -> Drawing:
        """What the person looks at during a turn."""
        return self.state.draw_for(self.seat)

    def read(self, line: str) -> Reply:
        """Take a typed line, or raise InvalidMove. The state is the referee's to change."""
        try:
            return Reply(json.loads(line))
        except (ValueError, RecursionError):
            raise InvalidMove(f"{quote(line)} is not JSON.") from None

    def claims(self, word: str) -> bool:
        """Whether a word that is also a command, such as `quit`, is an answer in this game."""
        return False

    def gathered(self) -> Any:
        """The move so far."""
        return None

    def tell(self, move: Any) -> str:
        """The move just played, by either seat, in words to follow a name. Both may read them."""
        return "has answered" if self.gathers else self.state.tell(move)

    def debrief(self) -> Drawing:
        """What there is to learn once the game is over."""
        return []


class Game(ABC):
    """A kind of game: its name, its settings, its house bots, and how one of it starts."""

    name: ClassVar[str]
    title: ClassVar[str]
    options: ClassVar[Sequence[Option]]
    house_bots: ClassVar[Mapping[str, HouseBot]]
    """By name, weakest first."""
    default_bots: ClassVar[Sequence[str]]
    """Who plays when nobody is named."""
    starter: ClassVar[str]
    """The module of a short bot for a new author to start from."""
    other_starters: ClassVar[Mapping[str, str]] = {}
    """The modules of those that search, by the names that `arena new --from` takes."""
    guide: ClassVar[type[Guide[Any]]] = Guide
    has_secrets: ClassVar[bool] = False
    """Whether the seed decides something that a player must not know, so none is used twice."""
    is_drawn_by_browser: ClassVar[bool] = False
    """Whether the site's scripts draw it from its views and changes. Else they show `State.svg`."""
    in_brief: ClassVar[str] = ""
    """How to play, in a sentence or two, for a person on the site."""
    opening_sets: ClassVar[Mapping[str, Path]] = {}
    """The files of openings that come with it, by the names that `--openings` takes."""

    @abstractmethod
    def settings_from_options(self, options: Mapping[str, str]) -> dict[str, Any]:
        """Settings from the options that a user typed; defaults for the rest."""

    @abstractmethod
    def check_settings(self, settings: Settings) -> dict[str, Any]:
        """This game's settings out of a log's or a client's, complete; or raise ArenaError."""

    @abstractmethod
    def describe(self, settings: Settings) -> str:
        """The settings in a few words, such as `5x5 boxes`."""

    @property
    def strongest_bots(self) -> tuple[str, ...]:
        """The two house bots that a competition withholds, unless its file says otherwise."""
        return tuple(sorted(self.house_bots, key=lambda name: -self.house_bots[name].rating)[:2])

    def settings_to_try(self, settings: Settings) -> list[dict[str, Any]]:
        """The settings to try a bot in: those given, then others that bring out common bugs."""
        return [dict(settings)]

    def browser_boards(self, settings: Settings) -> list[dict[str, Any]]:
        """The settings to offer a person on the site; none if its scripts cannot play the game."""
        return []

    def prepare(self, settings: Settings) -> None:
        """Do the slow work that `new_state` and `play` must not do, or raise ArenaError.

        Call it off the event loop, before a game is played and before its assets are sent anywhere.
        It is quick the second time. A replay does not need it.
        """
        return

    @abstractmethod
    def new_state(self, settings: Settings, seed: int) -> State: ...

    def opening(self, settings: Settings, seed: int, length: int) -> list[Any]:
        """Random moves to start from. Whether it raises ArenaError does not depend on the seed."""
        if length:
            raise ArenaError(f"{self.title} has no openings. Leave out --opening.")
        return []

    def read_moves(self, text: str) -> list[Any]:
        """The moves in one line of a file of openings, legal or not; or raise ArenaError."""
        raise ArenaError(f"{self.title} has no openings.")

    def spelled_out(self, settings: Settings, move: Any) -> Any:
        """A move that Python code gives, such as a recorded one, as `State.play` takes it."""
        return getattr(move, "move", move)

    def write_moves(self, moves: Sequence[Any]) -> str:
        """Legal moves on one line, as `read_moves` takes them if the game has openings."""
        return " ".join(json.dumps(move, ensure_ascii=False) for move in moves)

    def state_after(self, settings: Settings, seed: int, moves: Sequence[Any]) -> State:
        """The game after an opening. Raises ArenaError unless that is legal and leaves a move."""
        state = self.new_state(settings, seed)
        for number, move in enumerate(moves, 1):
            try:
                state.play(move)
            except InvalidMove as error:
                why = str(error).replace("You sent", "It is", 1)
                board = self.describe(settings)
                raise ArenaError(f"move {number} is not legal on {board}. {why}") from None
            if state.mover is None:
                raise ArenaError(f"move {number} ends the game. Leave the bots a move to play.")
        return state

    def assets(self, settings: Settings) -> Sequence[str]:
        """The hashes of the files (see `common.assets`) that the referee and the bots need."""
        return ()


def full_gamestate(
    state: State,
    seat: int,
    *,
    game_id: int,
    opponent: str,
    deadline: int,
    status: str = "RUNNING",
    invalid_move: str | None = None,
) -> dict[str, Any]:
    """A seat's whole gamestate. The game's own keys are fit only for orjson, and only now."""
    return {
        **state.gamestate_to_encode(seat),
        "IsMover": state.mover == seat and status == "RUNNING",
        "ResponseDeadline": deadline,
        "GameStatus": status,
        "MyScore": state.scores[seat],
        "OppScore": state.scores[1 - seat],
        "InvalidMove": invalid_move,
        "OpponentId": opponent,
        "GameId": game_id,
    }


class Typed(NamedTuple):
    numbers: list[int]
    words: list[str]
    """In the case that they were typed in, without accents."""


def split_typed(line: str) -> Typed:
    plain = without_accents(unicodedata.normalize("NFKD", line))
    return Typed([int(number) for number in _NUMBER.findall(plain)], _WORD.findall(plain))
