"""The public site as static files. They are what a visitor with no token is served."""

import asyncio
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

Progress = Callable[[str, int, int], None]
"""Told whether `pages` or `games` are being written, and how many of how many are done."""

_LINK = re.compile(r'\b(href|src)="(/[^"#]*)')
_GAME = re.compile(r"/games/([0-9]+)")
_NO_SERVER = ServerSettings(1, "It is published.", None, secret="", invitation_key="")


async def publish(
    store: Store, competition: Competition, folder: Path, on_progress: Progress, *, all_games: bool
) -> int:
    """Write the site, and return how many games it has.

    Those are the tournaments' and each entry's latest, unless `all_games` are wanted.
    """
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(store, [competition], _NO_SERVER, Path(scratch, "unused"))
        [site] = Sites(server.competitions, "").all
        changes = {"is_published": True, "base": "", "has_earlier_games": all_games}
        site = replace(site, about=site.about.model_copy(update=changes))
        async with server.reading():
            games = await _write_pages(site, folder, on_progress)
    for done, (address, number) in enumerate(games.items(), 1):
        record = record_for(store, site.about.scope, number, None)
        text = replay_page(record, stored_analysis(store, number), is_alone=False)
        (folder / _file_name(address)).write_text(text, encoding="utf-8")
        on_progress("games", done, len(games))
        await asyncio.sleep(0)  # where Ctrl-C takes effect
    for name, text in (viewer_files() | {MARK: ""}).items():
        (folder / name).write_text(text, encoding="utf-8")
    return len(set(games.values()))


async def _write_pages(site: Site, folder: Path, on_progress: Progress) -> dict[str, int]:
    """Write all that links lead to but the games, and return those by their addresses."""
    app, waiting, seen = create_app(), deque(["/"]), {"/"}
    games: dict[str, int] = {}

    async def as_this_site(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, "site": site}, receive, send)

    def relinked(link: re.Match[str]) -> str:
        address = html.unescape(link[2])
        if game := _GAME.fullmatch(urlsplit(address).path):
            games[address] = int(game[1])
        elif address not in seen:
            seen.add(address)
            waiting.append(address)
        return f'{link[1]}="{_file_name(address)}'

    transport = httpx.ASGITransport(as_this_site)
    async with httpx.AsyncClient(transport=transport, base_url="http://site") as visitor:
        while waiting:
            answer = await visitor.get(address := waiting.popleft())
            is_page = answer.headers["content-type"].startswith("text/html")
            text = _LINK.sub(relinked, answer.text) if is_page else answer.text
            (folder / _file_name(address)).write_text(text, encoding="utf-8")
            on_progress("pages", len(seen) - len(waiting), len(seen))
    return games


def _file_name(address: str) -> str:
    """Name the file of an address. All are in one folder, and valid on any file system."""
    path, _, query = address.partition("?")
    name = re.sub(r"[^\w.-]+", "-", path.strip("/"), flags=re.ASCII).lower()[:80] or "index"
    if path.startswith(("/static/", "/api/")) and Path(path).suffix and not query:
        return name
    if query or (name != path.strip("/").replace("/", "-") and path != "/"):
        name += f"-{hashlib.sha256(address.encode()).hexdigest()[:10]}"
    return f"{name}{Path(path).suffix or '.json' if path.startswith('/api/') else '.html'}"
