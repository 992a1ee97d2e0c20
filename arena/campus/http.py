"""Requests to a campus's servers. Each has a limit on its time and on the size of its answer."""

import asyncio
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit

import orjson
from pydantic import BaseModel, ValidationError

from arena.common.addresses import checked_url, is_loopback, system_trust
from arena.common.errors import ArenaError
from arena.common.validation import first_problem

PATIENCE_SECONDS: float = 10
MAX_ANSWER_BYTES = 20 * 2**20
USER_AGENT = "dots-arena"
"""Canvas refuses a request that has none."""

Model = TypeVar("Model", bound=BaseModel)


class CampusFault(ArenaError):
    """A campus's server is down, or has given an answer that is of no use."""


@dataclass(frozen=True)
class Answer:
    """What a server has answered, whatever the status."""

    url: str
    status: int
    content: bytes
    next_page: str | None = None

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def described(self) -> str:
        """The status, and what the server gave as the cause unless that is a whole page."""
        said = " ".join(self.content[:300].decode(errors="replace").split())
        has_words = any(map(str.isalpha, said)) and not said.startswith("<")
        return f"answered {self.status}: {said}" if has_words else f"answered {self.status}"

    def require_success(self) -> None:
        if not self.is_success:
            raise CampusFault(f"{self.url.partition('?')[0]} {self.described}.")

    def json(self) -> Any:
        self.require_success()
        try:
            return orjson.loads(self.content)
        except orjson.JSONDecodeError:
            raise CampusFault(f"The answer of {self.url} is not JSON.") from None

    def read(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self.json())
        except ValidationError as error:
            cause = first_problem(error)
            raise CampusFault(f"The answer of {self.url} cannot be used: {cause}.") from None


def with_query(url: str, **more: str) -> str:
    """Add to the query that an address may have already."""
    parts = urlsplit(url)
    query = urlencode([*parse_qsl(parts.query, keep_blank_values=True), *more.items()])
    return parts._replace(query=query).geturl()


async def ask(
    method: str, url: str, headers: dict[str, str] | None = None, **options: Any
) -> Answer:
    """Make one request, with httpx's `options`. A redirect is not followed."""
    import httpx  # slow to import, and most servers have no campus

    host = urlsplit(checked_url(url)).hostname or ""
    headers = {"User-Agent": USER_AGENT, "Accept": "application/json", **(headers or {})}
    trust, content = await asyncio.to_thread(system_trust), bytearray()
    try:
        async with (
            asyncio.timeout(PATIENCE_SECONDS),  # httpx's own begins anew with every byte
            httpx.AsyncClient(verify=trust, timeout=None, trust_env=not is_loopback(host)) as http,
            http.stream(method, url, headers=headers, **options) as answer,
        ):
            async for chunk in answer.aiter_bytes():
                content += chunk
                if len(content) > MAX_ANSWER_BYTES:
                    raise CampusFault(f"The answer of {host} is over {MAX_ANSWER_BYTES >> 20} MB.")
    except TimeoutError:
        raise CampusFault(f"{host} did not answer in {PATIENCE_SECONDS:g} seconds.") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise CampusFault(f"{host} cannot be reached: {cause}.") from None
    following = answer.links.get("next", {}).get("url")
    return Answer(url, answer.status_code, bytes(content), following)
