"""`arena serve`."""

import asyncio
import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from socket import socket
from typing import Annotated

from arena import user_config
from arena.addresses import is_loopback
from arena.cli import shell
from arena.cli.options import Db, GameOptions, RunOptions, SandboxOptions, flag, option, with_groups
from arena.cli.signals import on_stop_signals
from arena.cli.terminal import DEFAULT_STORE, command_line, line, out, warn
from arena.client.remote import Remote
from arena.competition.settings import DEFAULT_ABSENT_MS, CompetitionSettings, open_competition
from arena.competition.teams import checked_join_code
from arena.errors import ArenaError
from arena.execution.selection import default_concurrency
from arena.importing import long_lived
from arena.runner.sandbox import why_unavailable
from arena.server.service import Service
from arena.server.settings import ServerSettings
from arena.storage.store import Store
from arena.units import parse_ms
from arena.web import listening
from arena.web.about import describe
from arena.web.origins import Origins

_HOSTING = "Hosting"
_SHORTEST_SECRET = 12


@with_groups
def command(
    *,
    host: Annotated[
        str,
        option("ADDRESS", "Where to listen; 0.0.0.0 lets others in. Default: 127.0.0.1.", _HOSTING),
    ] = "127.0.0.1",
    port: Annotated[int, option("N", "Default: 8000. With 0, a free one.", _HOSTING)] = 8000,
    public_url: Annotated[
        str | None, option("URL", "The address of a reverse proxy in front of it.", _HOSTING)
    ] = None,
    join_code: Annotated[
        str | None,
        option("CODE", "What registering needs. Default: none on loopback, else random.", _HOSTING),
    ] = None,
    absent_time: Annotated[
        str | None,
        option("T", "How long a tournament waits for an entrant. Default: 60s.", _HOSTING),
    ] = None,
    concurrency: Annotated[
        int | None,
        option("N", "Games at once of uploads, and of master. Default: by the cores.", _HOSTING),
    ] = None,
    memory: Annotated[
        str | None, option("SIZE", "Memory for each uploaded bot. Default: 1GB.", _HOSTING)
    ] = None,
    cores: Annotated[
        int | None, option("N", "Cores for an uploaded bot on its clock. Default: 1.", _HOSTING)
    ] = None,
    ponder: Annotated[
        bool, flag("--ponder", "Let uploaded bots run off their clock too.", _HOSTING)
    ] = False,
    game: GameOptions,
    db: Db = DEFAULT_STORE,
) -> None:
    """Host a competition: a ladder and tournaments for remote bots, and a site to watch them."""
    public = _public_address(public_url) if public_url else None
    keys = user_config.read_keys(db) or user_config.ServerKeys()
    needs_code = public is not None or not is_loopback(host)
    RunOptions(concurrency=concurrency).check()
    hosted = CompetitionSettings(
        name=game.chosen_game().name,
        game=game.chosen_game(),
        boards=(game.settings(),),
        start_ms=game.start_ms(),
        absent_ms=parse_ms(absent_time, "--absent-time") if absent_time else DEFAULT_ABSENT_MS,
    )
    sandbox = SandboxOptions(memory=memory, cores=cores, ponder=ponder).limits()
    settings = ServerSettings(
        concurrency=concurrency or default_concurrency(sandbox),
        sandbox=sandbox,
        no_sandbox=why_unavailable(),
        join_code=checked_join_code(join_code) or (keys.join_code if needs_code else None),
        secret=_chosen_secret() or keys.secret,
    )
    hosted.game.prepare(hosted.game_settings)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    listening.allow_many_sockets()
    with (
        user_config.sole_server(db),
        listening.listen(host, port) as listener,
        Store(db, create=True) as store,
    ):
        competition = open_competition(store, hosted)
        port = listener.getsockname()[1]
        keys.url, keys.secret = listening.own_address(host, port).url, settings.secret
        user_config.write_keys(db, keys)
        urls = [each.url for each in ([public] if public else listening.addresses(host, port))]

        service = Service(store, competition, settings, user_config.server_folder(db) / "running")
        announce = partial(_announce, service, urls, keys.url, db)
        if asyncio.run(_serve(service, listener, Origins(host, public), urls[0], announce)):
            raise KeyboardInterrupt


async def _serve(
    service: Service,
    listener: socket,
    origins: Origins,
    url: str,
    announce: Callable[[], None],
) -> bool:
    """Whether it was Ctrl-C that stopped it."""
    with long_lived():  # FastAPI is slow to import, and `arena --help` loads this module
        from arena.web.server import serve

    stop = asyncio.Event()
    with on_stop_signals(stop.set) as signals:
        await serve(service, listener, origins, url, announce, stop)
    return signals.was_interrupted


def _public_address(url: str) -> Remote:
    scheme, _, rest = url.strip().partition("://")
    if scheme.lower() not in ("http", "https") or "/" in rest.rstrip("/"):
        raise ArenaError("--public-url must be a whole site, like https://arena.example.org.")
    return Remote.parse(url)


def _chosen_secret() -> str | None:
    secret = os.environ.get(user_config.SECRET_VARIABLE, "").strip()
    if secret and not (
        len(secret) >= _SHORTEST_SECRET and secret.isascii() and secret.isprintable()
    ):
        raise ArenaError(
            f"{user_config.SECRET_VARIABLE} needs {_SHORTEST_SECRET} or more plain ASCII "
            "characters. Unset it for a random secret."
        )
    return secret or None


def _announce(service: Service, urls: list[str], own_url: str, db: Path) -> None:
    settings, about = service.settings, describe(service, urls[0])
    url, code = urls[0], ["--join-code", settings.join_code] if settings.join_code else []
    rows = [
        ("Site", url),
        *(("Also at", other) for other in dict.fromkeys([*urls[1:], own_url]) if other != url),
        ("Bots", Remote.parse(url).bot_url),
        ("API", f"{url}/openapi.json"),
        *([("Join code", settings.join_code)] if settings.join_code else []),
        ("Entrants", shell.join(["arena", "connect", "mybot.py", url, *code])),
        (
            "Organiser",
            f"{url}/admin, with the secret from: {command_line('admin', 'secret', db=db)}",
        ),
    ]
    out.print(line(f"Hosting {about.title}: {about.about}.", "bold"))
    for label, text in rows:
        out.print(line(f"  {label:<10} {text}"), soft_wrap=True)
    if service.competition.notice:
        warn(service.competition.notice)
    if settings.no_sandbox:
        warn(f"The editor and uploads are off. {settings.no_sandbox}")
    out.print(line("Ready. Ctrl-C stops it.", "dim"))
