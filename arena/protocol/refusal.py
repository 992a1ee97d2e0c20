"""Why a server turns something down, be it a bot's message, a handshake or a request."""

from http import HTTPStatus
from typing import Any, Literal

from arena.common.errors import ArenaError

ErrorCode = Literal[
    "bad_message",
    "unknown_type",
    "bad_protocol",
    "hello_first",
    "hello_timeout",
    "too_large",
    "bad_token",
    "not_your_game",
    "not_offered",
    "bad_name",
    "bad_join_code",
    "banned",
    "displaced",
    "unknown_opponent",
    "not_accepted",
    "bad_settings",
    "rate_limit",
    "too_many_connections",
    "too_many_names",
    "server_error",
]
"""The codes of the wire protocol. The API uses some of them too."""
ApiCode = Literal[
    "bad_host",
    "bad_origin",
    "bad_request",
    "bad_secret",
    "busy",
    "closed",
    "does_not_load",
    "name_taken",
    "no_sandbox",
    "not_allowed",
    "not_found",
    "too_many_runs",
    "too_slow",
    "unconfirmed",
    "under_way",
]

_CODES: dict[HTTPStatus, tuple[ErrorCode | ApiCode, ...]] = {
    HTTPStatus.UNAUTHORIZED: ("bad_secret", "bad_token"),
    HTTPStatus.FORBIDDEN: (
        "bad_host",
        "bad_join_code",
        "bad_origin",
        "banned",
        "closed",
        "not_allowed",
        "not_offered",
    ),
    HTTPStatus.NOT_FOUND: ("not_found",),
    HTTPStatus.REQUEST_TIMEOUT: ("too_slow",),
    HTTPStatus.CONFLICT: ("name_taken", "unconfirmed", "under_way"),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: ("too_large",),
    HTTPStatus.TOO_MANY_REQUESTS: ("rate_limit", "too_many_names", "too_many_runs"),
    HTTPStatus.SERVICE_UNAVAILABLE: ("busy", "no_sandbox", "server_error"),
}
_STATUSES = {code: status for status, codes in _CODES.items() for code in codes}


class Refusal(ArenaError):
    """Something that a server turns down, with a code for programs and a message for people."""

    def __init__(
        self,
        code: ErrorCode | ApiCode,
        message: str,
        status: HTTPStatus | None = None,
        *,
        fatal: bool = False,
        answer: Any = None,
    ) -> None:
        super().__init__(code, message)  # both, so that it can be pickled
        self.code = code
        self.status = status or _STATUSES.get(code, HTTPStatus.BAD_REQUEST)
        self.fatal = fatal
        """Whether it ends a bot's connection."""
        self.answer = answer
        """All of the server's JSON, where a client was refused."""

    def __str__(self) -> str:
        return str(self.args[1])


def not_found(message: str) -> Refusal:
    return Refusal("not_found", message)
