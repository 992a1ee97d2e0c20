"""Playing game after game over one connection."""

import socket
from typing import Any

import orjson

from arena.protocol.limits import MAX_DETAIL_LENGTH, PROTOCOL
from arena.protocol.reports import fitted
from arena.runner.adapters.base import BotAdapter
from arena.runner.adapters.sendable import Unsendable, as_json
from arena.runner.child.streams import Output
from arena.runner.launch import Limits
from arena.runner.tracebacks import describe_exception

_LONGEST_PLACE = 200
_READ_BYTES = 64 * 1024
_RETURN_MS = 3
"""For the bot to notice the time and return, and for its reply to reach the arena."""


class Session:
    """Passes the arena's messages to a bot's adapter, and its answers back."""

    def __init__(
        self, connection: socket.socket, adapter: BotAdapter, output: Output, limits: Limits | None
    ) -> None:
        self._connection = connection
        self._adapter = adapter
        self._output = output
        self._limits = limits

    def run(self, name: str) -> None:
        """Play until the arena goes, or a game leaves this process unfit for another."""
        hello = {"protocol": PROTOCOL, "name": name, "ponder": self._adapter.ponder}
        self._send({"type": "hello", **hello})
        for line in self._connection.makefile("rb", _READ_BYTES):
            if not line.endswith(b"\n"):
                return  # the arena went in mid-message
            is_over = self._handle(orjson.loads(line))
            if is_over and not self._clean_up():
                return

    def _send(self, message: dict[str, Any]) -> None:
        self._connection.sendall(orjson.dumps(message, option=orjson.OPT_APPEND_NEWLINE))

    def _clean_up(self) -> bool:
        """Whether the next game would find the process as good as new."""
        return self._adapter.clean_up() and not (
            self._limits and self._limits.is_running_out_of_room()
        )

    def _handle(self, message: dict[str, Any]) -> bool:
        """Answer a message if it wants that, and return whether its game is over."""
        if message["type"] in ("start", "state"):
            reply = self._reply_to(message)
            self._output.end_turn()
            if reply:
                self._send({**reply, "game_id": message["game_id"]})
        return bool(message["type"] == "state" and message["gamestate"]["GameStatus"] != "RUNNING")

    def _reply_to(self, message: dict[str, Any]) -> dict[str, Any] | None:
        try:
            if message["type"] == "start":
                return self._begin(message)
            if message["time_left_ms"] is not None:
                return self._move(message)
            self._adapter.observe(message)
        except BaseException as error:  # even exit() loses only this game
            detail = describe_exception(error, self._adapter.file)
            return {"type": "resign", "reason": "crash", "detail": _fitted(detail)}
        return None

    def _begin(self, start: dict[str, Any]) -> dict[str, Any]:
        self._output.attach()
        self._adapter.begin(start)
        return {"type": "ready"}

    def _move(self, state: dict[str, Any]) -> dict[str, Any]:
        # The server is on this machine, so its deadline is already on the bot's own clock.
        state["gamestate"]["ResponseDeadline"] -= _RETURN_MS
        reply = {"type": "move", "turn": state["turn"], "move": None}
        self._adapter.report = None
        try:
            reply["move"] = as_json(self._adapter.answer(state))
        except Unsendable as error:
            reply["unsendable"] = str(error)
        if self._adapter.report:
            reply["report"] = fitted(self._adapter.report)
        if self._adapter.returned_at:
            reply["returned_at"] = self._adapter.returned_at[-_LONGEST_PLACE:]
        return reply


def _fitted(detail: str) -> str:
    """A traceback that fits a message. Of a long one, both ends are kept."""
    half = MAX_DETAIL_LENGTH // 2 - 10
    if len(detail) > MAX_DETAIL_LENGTH:
        detail = f"{detail[:half]}\n[...]\n{detail[-half:]}"
    return detail.encode(errors="replace").decode()
