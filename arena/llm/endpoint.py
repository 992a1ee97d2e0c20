"""Requests to an OpenAI-compatible endpoint, and which of its failures are worth waiting out."""

import asyncio
import functools
import json
import logging
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel

from arena.common.clock import rest_after
from arena.common.errors import ArenaError, ArenaFault, warn
from arena.common.extras import require_extra
from arena.common.text import shorten
from arena.common.units import format_ms
from arena.llm.keys import HIDDEN, Access, access_to
from arena.packages.models import request_settings
from arena.packages.source import BotSource
from arena.protocol.reports import Report

PATIENCE_SECONDS = 60
"""How long a turn waits for an endpoint that fails, before its game is void."""
_NOTABLE_SECONDS = 1
_LONGEST_CAUSE = 300
_CHARACTERS_A_TOKEN = 3
_PASSING = (408, 409, 429)
_THINKING = re.compile(r"(?:<think>)?(.*)</think>|<think>(.*)", re.DOTALL)
_STARRED_KEY = re.compile(r"[\w-]{0,40}\*{3,}[\w-]*")

Messages = list[dict[str, str]]


class Answer(BaseModel):
    """What a model said, and the tokens that it was paid for that."""

    text: str
    reasoning: str = ""
    is_cut_off: bool = False
    input_tokens: int
    output_tokens: int
    reasoning_tokens: int = 0
    """The part of `output_tokens` that the endpoint counts as thinking."""
    is_estimated: bool = False
    """Whether the endpoint gave no count, so that the tokens are reckoned from the text."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    @property
    def report(self) -> Report:
        report: Report = {"input_tokens": self.input_tokens, "output_tokens": self.output_tokens}
        known: Report = {
            "reasoning_tokens": self.reasoning_tokens,
            "tokens_estimated": self.is_estimated,
            "reasoning": self.reasoning,
        }
        return report | {name: fact for name, fact in known.items() if fact} | {"answer": self.text}


class _Busy(Exception):
    """A failure that may pass. Its message follows the words "The endpoint"."""


class Endpoint:
    """One address with its key. All games share it, so that they all heed its Retry-After."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._name = f"The endpoint {access.host}"
        self._has_answered = False
        self._not_before = 0.0
        logging.getLogger("httpx2").addFilter(self._hide_in_log)  # it logs each request's URL

    async def ask(self, bot: BotSource, messages: Messages, seconds: float) -> Answer:
        """Return a model's answer, for which a request may take `seconds`.

        Raises ArenaFault if the game must be void, and ArenaError if asking again is no use.
        """

        async def request(client: Any) -> Answer:
            response = await client.chat.completions.with_raw_response.create(
                model=bot.target, messages=messages, extra_body=request_settings(bot)
            )
            return self._answer_in(response.text, messages, bot)

        answer: Answer = await self._patiently(request, bot, seconds)
        return answer

    async def lists(self, bot: BotSource, seconds: float) -> bool:
        """Whether it takes the key and names the model, which costs nothing to ask."""

        async def request(client: Any) -> str:
            return str((await client.models.with_raw_response.list()).text)

        with suppress(ArenaError, _Busy):
            return json.dumps(bot.target) in await self._once(request, bot, seconds)
        return False

    async def _patiently(
        self, request: Callable[[Any], Awaitable[Any]], bot: BotSource, seconds: float
    ) -> Any:
        failures, gives_up_at = 0, None
        while True:
            while (wait := self._not_before - time.monotonic()) > 0:
                if wait > max(seconds, PATIENCE_SECONDS):
                    raise ArenaError(f"{self._name} takes no request for {wait / 60:,.0f} min.")
                await asyncio.sleep(wait)
            try:
                return await self._once(request, bot, seconds)
            except _Busy as busy:
                cause, now = f"{self._name} {busy}", time.monotonic()
            gives_up_at = gives_up_at or now + min(seconds, PATIENCE_SECONDS)
            # An address that has never answered is more often mistyped than down.
            if now >= gives_up_at or not self._has_answered:
                raise ArenaFault(cause)
            rest = min(rest_after(failures := failures + 1), gives_up_at - now)
            if max(rest, self._not_before - now) >= _NOTABLE_SECONDS:
                warn(f"{self._name} is busy or down. Waiting, which costs no game.")
            await asyncio.sleep(rest)

    async def _once(
        self, request: Callable[[Any], Awaitable[Any]], bot: BotSource, seconds: float
    ) -> Any:
        openai, client = await asyncio.to_thread(self._open)
        # No error of the library's is chained to ours, since it may quote the key.
        try:
            async with client, asyncio.timeout(seconds):
                return await request(client)
        except TimeoutError:
            failure: Exception = ArenaFault(
                f"{self._name} gave {bot.name} no answer within {format_ms(seconds * 1000)}. "
                "Allow more with --move-time-of, or lower its max_tokens."
            )
        except openai.APIStatusError as error:
            self._has_answered = True
            wait = _retry_after(error.response.headers)
            self._not_before = max(self._not_before, time.monotonic() + wait)
            failure = self._failure(error.status_code, error.response.text, bot)
        except openai.APIConnectionError as error:
            failure = _Busy(f"cannot be reached{self._cause(str(error.__cause__ or ''))}")
        raise failure

    def _open(self) -> tuple[Any, Any]:
        """Return the library and a client. This is slow the first time, as it imports much."""
        openai, url = import_module("openai"), urlsplit(self._access.url)
        path = url.path.rstrip("/").removesuffix("/chat/completions")
        client = openai.AsyncOpenAI(
            base_url=url._replace(path=path, query="", fragment="").geturl(),
            default_query=dict(parse_qsl(url.query)),
            api_key=self._access.key or "none",
            timeout=openai.Timeout(None, connect=10),
            max_retries=0,
        )
        _ = client.chat.completions
        return openai, client

    def _failure(self, status: int, body: str, bot: BotSource) -> Exception:
        url, key = (f"OPENAI_{name}{self._access.suffix}" for name in ("BASE_URL", "API_KEY"))
        said = f"({status}){self._cause(_message_in(body))}"
        if status == 402 or "insufficient_quota" in body:
            return ArenaError(f"{self._name} has no credit left for this key {said}")
        if status in _PASSING or status >= 500:
            return _Busy(f"is busy or down {said}")
        if status == 401:
            return ArenaError(f"{self._name} refuses the key (401). Check {key}.")
        hint = {
            403: f" Check {key} and the model's name.",
            404: f" Check the model's name, and that {url} ends as it should, mostly in /v1.",
        }
        return ArenaError(f"{self._name} refuses {bot.name} {said}{hint.get(status, '')}")

    def _cause(self, text: str) -> str:
        """Return the endpoint's own words as the end of a sentence."""
        text = " ".join(self._access.without_secrets(text).split())
        text = _STARRED_KEY.sub(HIDDEN, shorten(text, _LONGEST_CAUSE))
        return f": {text.removesuffix('.')}." if text else "."

    def _answer_in(self, body: str, messages: Messages, bot: BotSource) -> Answer:
        self._has_answered, document = True, _json_in(body)
        match document:
            case {"choices": [{"message": dict(message)} as choice, *_]}:
                if choice.get("finish_reason") == "error":
                    raise _Busy("failed in the middle of an answer.")
            case {"error": {"code": int(status)}}:  # a gateway that had already sent its 200
                raise self._failure(status, body, bot)
            case {"error": _} | {"choices": _}:
                raise _Busy(f"sent no answer{self._cause(_message_in(body))}")
            case _:
                raise ArenaError(
                    f"{self._name} does not answer as a model's endpoint does. Check that "
                    f"OPENAI_BASE_URL{self._access.suffix} ends as it should, mostly in /v1."
                )
        text, reasoning = map(self._access.without_secrets, _texts_of(message))
        return Answer(
            text=text,
            reasoning=reasoning,
            is_cut_off=choice.get("finish_reason") == "length",
            **_tokens_of(document.get("usage"), messages, text + reasoning),
        )

    def _hide_in_log(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._access.without_secrets(record.getMessage()), None
        return True


def endpoint_of(bot: BotSource) -> Endpoint:
    """Return where a model is asked. Raises ArenaError if something is missing for that."""
    require_extra("llm", bot.name)
    return _endpoint_at(access_to(bot.params.get("endpoint", "")))


_endpoint_at = functools.cache(Endpoint)


def _json_in(body: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(body)  # unlike orjson, it reads half a surrogate pair
    return None


def _message_in(body: str) -> str:
    match _json_in(body):
        case {"error": {"message": str(said)} | str(said)} | {"detail": str(said)}:
            return said
    return "" if body.lstrip().startswith("<") else body


def _texts_of(message: dict[str, Any]) -> tuple[str, str]:
    """Return a message's answer and its reasoning, which each kind of server puts elsewhere."""
    content = message.get("content") or message.get("refusal")
    text, reasoning = _text_in(content, "text").lstrip(), _text_in(content, "thinking")
    reasoning += _text_in(message.get("reasoning_content") or message.get("reasoning"), "text")
    if thought := _THINKING.match(text):
        text, reasoning = text[thought.end() :], reasoning + (thought[1] or thought[2] or "")
    text, reasoning = (each.strip().encode(errors="replace").decode() for each in (text, reasoning))
    return text, reasoning


def _text_in(content: Any, kind: str) -> str:
    """Return a content's text of one kind. It is a string, or a list of parts."""
    if isinstance(content, list):
        parts = (part.get(kind) for part in content if isinstance(part, dict))
        return "".join(_text_in(part, "text") for part in parts)
    return content if isinstance(content, str) and kind == "text" else ""


def _tokens_of(usage: Any, messages: Messages, said: str) -> dict[str, Any]:
    match usage:
        case {"prompt_tokens": int(asked), "completion_tokens": int(answered)} if asked > 0:
            tokens = {"input_tokens": asked, "output_tokens": max(answered, 0)}
        case _:  # a limit on tokens must hold all the same
            asked = sum(len(message["content"]) for message in messages)
            return {
                "input_tokens": -(-asked // _CHARACTERS_A_TOKEN),
                "output_tokens": -(-len(said) // _CHARACTERS_A_TOKEN),
                "is_estimated": True,
            }
    match usage:
        case {"total_tokens": int(total)} if total > asked + answered:
            tokens["output_tokens"] = total - asked  # some count the thinking only there
    match usage:
        case {"completion_tokens_details": {"reasoning_tokens": int(thought)}}:
            tokens["reasoning_tokens"] = thought
    return tokens


def _retry_after(headers: Mapping[str, str]) -> float:
    """Return the seconds that an endpoint asks to be left alone for: a number, or until a date."""
    written = headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0, float(written))
    with suppress(ValueError):
        return parsedate_to_datetime(written).timestamp() - time.time()
    return 0
