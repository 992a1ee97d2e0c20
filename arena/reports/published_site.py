"""The public site as static files. They are what a visitor with no token is served."""

import hashlib
import html
import re
import tempfile
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from starlette.types import Receive, Scope, Send

from arena.analysis import stored_analysis
from arena.competition.settings import Competition
from arena.reports.replay import replay_page, viewer_files
from arena.server.resources import ServerSettings
from arena.server.server import Server
from arena.storage.store import Store
from arena.web.app import create_app
from arena.web.queries.games import record_for
from arena.web.site import Site, Sites

MARK = ".dots-arena-site"
"""A file by which a folder is known to hold nothing but an earlier publication."""

_LINK = re.compile(r'\b(href|src)="(/[^"#]*)')
_GAME = re.compile(r"/games/([0-9]+)")
_NO_SERVER = ServerSettings(1, "It is published.", None, secret="", invitation_key="")


async def publish(
    store: Store, competition: Competition, folder: Path, on_file: Callable[[], None]
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(store, [competition], _NO_SERVER, Path(scratch, "unused"))
        [site] = Sites(server.competitions, "").all
        site = replace(site, about=site.about.model_copy(update={"is_published": True, "base": ""}))
        async with server.reading():
            await _write_pages(store, site, folder, on_file)
    for name, text in (viewer_files() | {MARK: ""}).items():
        (folder / name).write_text(text, encoding="utf-8")


async def _write_pages(store: Store, site: Site, folder: Path, on_file: Callable[[], None]) -> None:
    app, waiting, seen = create_app(), deque(["/"]), {"/"}

    async def as_this_site(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, "site": site}, receive, send)

    def relinked(link: re.Match[str]) -> str:
        if (address := html.unescape(link[2])) not in seen:
            seen.add(address)
            waiting.append(address)
        return f'{link[1]}="{_file_name(address)}'

    transport = httpx.ASGITransport(as_this_site)
    async with httpx.AsyncClient(transport=transport, base_url="http://site") as visitor:
        while waiting:
            address = waiting.popleft()
            if game := _GAME.fullmatch(urlsplit(address).path):
                record = record_for(store, site.about.scope, int(game[1]), None)
                text = replay_page(record, stored_analysis(store, record.id), is_alone=False)
            else:
                answer = await visitor.get(address)
                is_page = answer.headers["content-type"].startswith("text/html")
                text = _LINK.sub(relinked, answer.text) if is_page else answer.text
            (folder / _file_name(address)).write_text(text, encoding="utf-8")
            on_file()


def _file_name(address: str) -> str:
    """Name the file of an address. All are in one folder, and valid on any file system."""
    path, _, query = address.partition("?")
    name = re.sub(r"[^\w.-]+", "-", path.strip("/"), flags=re.ASCII).lower()[:80] or "index"
    if path.startswith(("/static/", "/api/")) and Path(path).suffix and not query:
        return name
    if query or (name != path.strip("/").replace("/", "-") and path != "/"):
        name += f"-{hashlib.sha256(address.encode()).hexdigest()[:10]}"
    return f"{name}{Path(path).suffix or '.json' if path.startswith('/api/') else '.html'}"
