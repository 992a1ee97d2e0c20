"""The FastAPI application: its routes, and errors as JSON for the API and as pages for people."""

from http import HTTPStatus
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from arena.common.errors import ArenaError, ArenaFault, StoreError
from arena.common.validation import in_words
from arena.competition.entries.entries import Closed
from arena.execution.worker import WorkerBusy, WorkerFailed
from arena.protocol.messages import Refusal
from arena.server.background import log
from arena.server.errors import Denied
from arena.web.api import admin, course, editor, entrants, operating, public, uploads
from arena.web.http.guard import refusal
from arena.web.pages import routes as pages

_STATUSES = {
    "bad_join_code": HTTPStatus.FORBIDDEN,
    "not_offered": HTTPStatus.FORBIDDEN,
    "rate_limit": HTTPStatus.TOO_MANY_REQUESTS,
    "too_many_names": HTTPStatus.TOO_MANY_REQUESTS,
}


class Problem(BaseModel):
    code: str
    message: str


def create_app() -> FastAPI:
    # The interactive pages of the description are off: they load their scripts from the internet.
    app = FastAPI(
        title="Dots Arena",
        version=version("dots-arena"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": Problem}},
        generate_unique_id_function=lambda route: route.name,
    )
    for module in (pages, public, entrants, editor, uploads, admin, course, operating):
        app.include_router(module.router)
    for kind in (ArenaError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    app.openapi()  # now, since it would stall the games later
    return app


async def _explain(request: Request, error: Exception) -> Response:
    denied = _as_denied(error)
    if (
        request.scope["path"].startswith(("/api/", "/metrics"))
        or denied.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    ):
        return refusal(denied)
    return await pages.problem(request.scope["site"], denied)


def _as_denied(error: Exception) -> Denied:
    match error:
        case Denied():
            return error
        case Refusal():
            return Denied(_STATUSES.get(error.code, HTTPStatus.BAD_REQUEST), error.code, str(error))
        case Closed():
            return Denied(HTTPStatus.FORBIDDEN, "closed", str(error))
        case WorkerBusy():
            return Denied(HTTPStatus.SERVICE_UNAVAILABLE, "busy", f"{error} Try again soon.")
        case WorkerFailed():
            return Denied(HTTPStatus.INTERNAL_SERVER_ERROR, "server_error", str(error))
        case StoreError() | ArenaFault():
            log.error("A request failed: %s", error)
            message = "The server has a fault. Its organiser can see which."
            return Denied(HTTPStatus.SERVICE_UNAVAILABLE, "server_error", message)
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return Denied(HTTPStatus.NOT_FOUND, "not_found", "There is nothing at this address.")
        case HTTPException():
            return Denied(HTTPStatus(error.status_code), "bad_request", f"{error.detail}.")
        case RequestValidationError():
            return Denied(HTTPStatus.BAD_REQUEST, "bad_request", in_words(error.errors()[0]))
    return Denied(HTTPStatus.BAD_REQUEST, "bad_request", str(error))
