"""The FastAPI application: its routes, and errors as JSON for the API and as pages for people."""

from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from arena.common.errors import ArenaError, ArenaFault, StoreError
from arena.common.validation import in_words
from arena.execution.worker import WorkerBusy, WorkerFailed
from arena.protocol.refusal import Refusal
from arena.server.background import log
from arena.web.api import (
    campus,
    drafts,
    lti,
    marks,
    milestones,
    organiser,
    people,
    public,
    releases,
    roster,
    team,
)
from arena.web.http.guard import refusal
from arena.web.pages import campus as campus_pages
from arena.web.pages import routes as pages
from arena.web.site import as_response


class Problem(BaseModel):
    code: str
    message: str


_API = public, team, drafts, organiser, people, roster, marks, releases, campus, milestones, lti
_ROUTERS = *(module.router for module in (pages, *_API, campus_pages)), organiser.outside


def create_app() -> FastAPI:
    # The interactive pages of the description are off: they load their scripts from the internet.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_route("/openapi.json", _description)
    # `include_router` would make each route again, in the first request and with games waiting.
    app.router.routes += [route for router in _ROUTERS for route in router.routes]
    for kind in (ArenaError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    return app


@cache
def describe_api(_store: object = None) -> dict[str, Any]:
    """Return the OpenAPI description. That takes most of a second, so a server has a worker ask."""
    app = FastAPI(
        title="Dots Arena",
        version=version("dots-arena"),
        responses={"4XX": {"model": Problem}},
        generate_unique_id_function=lambda route: route.name,
    )
    for router in _ROUTERS:
        app.include_router(router)
    return app.openapi()


async def _description(request: Request) -> Response:
    return as_response(orjson.dumps(await request.scope["site"].hosted.query("api", describe_api)))


async def _explain(request: Request, error: Exception) -> Response:
    refused = _as_refusal(error)
    if (
        request.scope["path"].startswith(("/api/", "/metrics"))
        or refused.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    ):
        return refusal(refused)
    return await pages.problem(request.scope["site"], refused)


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case WorkerBusy():
            return Refusal("busy", f"{error} Try again soon.")
        case WorkerFailed():
            return Refusal("server_error", str(error), HTTPStatus.INTERNAL_SERVER_ERROR)
        case StoreError() | ArenaFault():
            log.error("A request failed: %s", error)
            message = "The server has a fault. Its organiser can see which."
            return Refusal("server_error", message)
        case HTTPException(status_code=HTTPStatus.NOT_FOUND):
            return Refusal("not_found", "There is nothing at this address.")
        case HTTPException():
            return Refusal("bad_request", f"{error.detail}.", HTTPStatus(error.status_code))
        case RequestValidationError():
            return Refusal("bad_request", in_words(error.errors()[0]))
    return Refusal("bad_request", str(error))
