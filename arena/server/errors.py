"""Why a request to the site or its API is turned down."""

from http import HTTPStatus

from arena.common.errors import ArenaError


class Denied(ArenaError):
    """A request that is turned down, with the status and the code of its answer."""

    def __init__(self, status: HTTPStatus, code: str, message: str) -> None:
        super().__init__(status, code, message)  # all three, so that it can be pickled
        self.status = status
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def not_found(message: str) -> Denied:
    return Denied(HTTPStatus.NOT_FOUND, "not_found", message)
