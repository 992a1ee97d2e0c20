"""The wire messages as pydantic models. Unknown fields are ignored."""

from typing import Annotated, Any, Literal, get_args

import orjson
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from arena.common.seeds import SEED_LIMIT
from arena.common.validation import first_problem
from arena.protocol.limits import MAX_NESTING
from arena.protocol.refusal import ErrorCode, Refusal

Id = Annotated[int, Field(ge=0, lt=SEED_LIMIT)]
Label = Annotated[str, Field(max_length=200)]


class Message(BaseModel):
    """One JSON message between a bot and the server."""

    model_config = ConfigDict(strict=True)

    def encode(self) -> bytes:
        return self.model_dump_json(exclude_none=True).encode()


class Hello(Message):
    """A bot's first message, which signs it in."""

    type: Literal["hello"] = "hello"
    protocol: int
    name: Label
    token: Label | None = None
    join_code: Label | None = None
    version: Label | None = None
    ponder: bool = False
    resume: Id | None = None


class Challenge(Message):
    """A bot's request for one unrated game against a named opponent."""

    type: Literal["challenge"] = "challenge"
    opponent: Label
    game: Label | None = None
    settings: dict[str, Any] | None = None


class Queue(Message):
    """A bot's request for one rated game on the ladder."""

    type: Literal["queue"] = "queue"
    game: Label | None = None


class Ready(Message):
    """A bot's answer to `start`: its clock may now run."""

    type: Literal["ready"] = "ready"
    game_id: Id


class Move(Message):
    """A bot's answer to the `state` of the same turn."""

    type: Literal["move"] = "move"
    game_id: Id
    turn: Id
    move: Any
    unsendable: str | None = None
    """In place of a move that JSON cannot hold: what it was, and why."""
    returned_at: Label | None = None
    """Where in its code the move came from. Only a bot that the arena started is heard on it."""
    report: dict[str, Any] | None = None
    """What the bot tells of its thinking. It is cut to fit, and kept with the move."""


class Resign(Message):
    """A bot's notice that it gives the game up, or has crashed."""

    type: Literal["resign"] = "resign"
    game_id: Id
    reason: Literal["resign", "crash"] = "resign"
    detail: str | None = None


class Welcome(Message):
    """The server's answer to an accepted `hello`."""

    type: Literal["welcome"] = "welcome"
    protocol: int
    name: str
    token: str | None = None


class Start(Message):
    """The server's notice that a game begins, or is taken up again."""

    type: Literal["start"] = "start"
    game_id: Id
    game: str
    settings: dict[str, Any]
    seat: int
    opponent: str
    seed: Id


class State(Message):
    """The game as one seat sees it. With `time_left_ms`, it asks for a move."""

    type: Literal["state"] = "state"
    game_id: Id
    turn: Id
    time_left_ms: int | None
    moves: list[dict[str, Any]]
    gamestate: dict[str, Any]

    def encode(self) -> bytes:
        # Several times faster than pydantic on a gamestate's nested lists, and keeps the nulls.
        return orjson.dumps(vars(self))


class Error(Message):
    """The server's notice that it refuses a message."""

    type: Literal["error"] = "error"
    code: str
    message: str
    fatal: bool

    @classmethod
    def of(cls, refusal: Refusal) -> "Error":
        """The message for a refusal. A code that only the API has becomes `server_error`."""
        code: Any = refusal.code if refusal.code in get_args(ErrorCode) else "server_error"
        return cls(code=code, message=str(refusal), fatal=refusal.fatal)


BotMessage = Hello | Challenge | Queue | Ready | Move | Resign
_BOT_MESSAGES: TypeAdapter[BotMessage] = TypeAdapter(
    Annotated[BotMessage, Field(discriminator="type")]
)


def parse_bot_message(frame: bytes) -> BotMessage:
    try:
        document = orjson.loads(frame)
    except orjson.JSONDecodeError as error:
        raise Refusal("bad_message", f"The message is not JSON: {error.msg}.") from None
    if frame.count(b"[") + frame.count(b"{") > MAX_NESTING and _is_too_deep(document):
        raise Refusal("too_large", f"A message may be nested {MAX_NESTING} levels deep at most.")
    try:
        return _BOT_MESSAGES.validate_python(document)
    except ValidationError as error:
        unknown = error.errors()[0]["type"] == "union_tag_invalid"
        raise Refusal(
            "unknown_type" if unknown else "bad_message",
            f"The message is not understood: {first_problem(error)}.",
        ) from None


def _is_too_deep(document: Any) -> bool:
    level = [document]
    for _ in range(MAX_NESTING + 1):
        containers = [value for value in level if isinstance(value, list | dict)]
        if not containers:
            return False
        level = [
            item
            for container in containers
            for item in (container.values() if isinstance(container, dict) else container)
        ]
    return True
