"""The one place where the staff's actions are logged, so that no route can leave one out."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

import orjson
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.common.errors import StoreError
from arena.common.text import shorten
from arena.protocol.refusal import Refusal
from arena.server.background import log
from arena.server.hosted.organiser import Organiser
from arena.storage.rows import Action
from arena.web.http.guard import refusal
from arena.web.site import Site

_HIDDEN = "***"
_SECRET_KEY = re.compile("token|secret|password|code|key|^answer$", re.IGNORECASE)
"""An answer to a regrade is kept with the regrade alone, where erasing a person finds it."""
_TOKEN = re.compile("[0-9a-f]{32,}", re.IGNORECASE)
_LONGEST = 2000
_NOT_LOGGED = Refusal(
    "server_error",
    "That was not done, because the store cannot be written. The server's own output says why.",
)

_IN_WORDS = {
    "adjustments": "Enter points",
    "deadlines": "Change a deadline",
    "download": "Download the entries",
    "entrants/*/ban": "Ban {}",
    "entrants/*/clear": "Change the clearance of {}",
    "entrants/*/extend": "Change the deadline of {}",
    "entrants/*/recheck": "Check the upload of {} again",
    "entrants/*/rename": "Rename {}",
    "entrants/*/reset": "Reset the token of {}",
    "entrants/*/source": "Hand in for {}",
    "entrants/*/unban": "Lift the ban of {}",
    "erase": "Erase a person",
    "final": "Start the final",
    "gradebook": "Fill in a gradebook",
    "invites": "Show the invitations",
    "invites.csv": "Download the invitations",
    "jobs/*/cancel": "Cancel job {}",
    "lti/link": "Make a link that registers a course system",
    "lti/platforms": "Register a course system",
    "lti/platforms/remove": "Remove a course system",
    "lti/roster": "Fetch the course's roster",
    "lti/send": "Send the marks to the course again",
    "lti/tie": "Tie a course",
    "lti/untie": "Untie the course",
    "marking": "Start a marking",
    "marking/stop": "Stop the marking",
    "marks.*": "Download the marks",
    "move": "Move a person",
    "people/*/ban": "Ban {}",
    "people/*/invite": "Show the invitation of {}",
    "people/*/reset": "Replace the keys of {}",
    "people/*/unban": "Lift the ban of {}",
    "regrades/*/answer": "Answer regrade {}",
    "releases": "Release marks",
    "roster": "Load a roster",
    "similar": "Look for shared code",
    "staff": "Change the staff",
    "totals.*": "Download the weighted totals",
    "tournaments": "Start a tournament",
    "tournaments/*/pause": "Pause {}",
    "tournaments/*/resume": "Resume {}",
    "tournaments/*/stop": "Stop {}",
    "unlink": "Forget a person's campus accounts",
    "uploads/*": "Download upload {}",
    "withdraw": "Withdraw a person, or take them back",
}
"""What a request asks for, by its path under /api/admin."""


def action_in_words(path: str) -> str:
    """Say what a logged request asked for. One that is no route of the staff's keeps its path."""
    for pattern, words in _IN_WORDS.items():
        if found := re.fullmatch(f"/api/admin/{pattern.replace('*', '([^/]+)')}", path):
            return words.format(*found.groups())
    return path


class ActionLog:
    """ASGI middleware that logs each request of the staff or the organiser that is not a mere look.

    A change is logged before it is made, and its status afterwards. A GET is logged if its answer
    is a file to save. No answer is kept, since some hold tokens.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        site: Site = scope["site"]
        secret = Headers(scope=scope).get("authorization", "").partition(" ")[2].strip()
        organiser, number = None, None
        with suppress(Refusal):
            organiser = site.hosted.organiser(secret)
        if not organiser:
            return await self._app(scope, receive, send)
        path, details = (_without(secret, text) for text in (scope["path"], _details(scope)))
        method = scope["method"]
        action = Action(0, "", site.about.name, scope["address"], method, path, details, None)
        if method != "GET":
            try:
                number = await organiser.log(action)
            except StoreError as error:
                log.error("An organiser's action could not be logged: %s", error)
                return await refusal(_NOT_LOGGED)(scope, receive, send)

        async def log_and_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                await _log_answer(organiser, action, number, message)
            await send(message)

        return await self._app(scope, receive, log_and_send)


async def _log_answer(
    organiser: Organiser, action: Action, number: int | None, answer: Message
) -> None:
    try:
        if number is not None:
            await organiser.log_status(number, answer["status"])
        elif "content-disposition" in Headers(raw=answer["headers"]):
            await organiser.log(replace(action, status=answer["status"]))
    except StoreError as error:
        log.error("The outcome of an organiser's action could not be logged: %s", error)


def _without(secret: str, text: str) -> str:
    """Hide the secret and any token, also one that was pasted where a name belongs."""
    return shorten(_TOKEN.sub(_HIDDEN, text.replace(secret, _HIDDEN)), _LONGEST)


def _details(scope: Scope) -> str:
    """Put into words what the query and a JSON body ask for, leaving out any file."""
    asked: dict[str, Any] = dict(parse_qsl(scope["query_string"].decode(errors="replace")))
    with suppress(orjson.JSONDecodeError):
        if isinstance(body := orjson.loads(scope["body"]), dict):
            asked |= body
    return ", ".join(
        f"{key}: {_in_words(key, value)}" for key, value in asked.items() if value not in (None, [])
    )


def _in_words(key: str, value: Any) -> str:
    values = value if isinstance(value, list) else [value]
    if _SECRET_KEY.search(key) or any(isinstance(each, dict | list) for each in values):
        return _HIDDEN
    return " ".join(map(str, values))
