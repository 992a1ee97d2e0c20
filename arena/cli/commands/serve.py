"""`arena serve`."""

import asyncio
import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from arena.campus.oidc import client_secret
from arena.cli.options import (
    Db,
    GameOptions,
    RunOptions,
    SandboxOptions,
    argument,
    flag,
    option,
    with_groups,
)
from arena.cli.roster_file import changed_roster, load_file
from arena.cli.terminal import DEFAULT_STORE, on_stop_signals, warn
from arena.cli.views.server_view import announce
from arena.client.remote import Remote
from arena.common import user_config
from arena.common.addresses import is_loopback
from arena.common.errors import ArenaError
from arena.common.importing import long_lived
from arena.common.units import parse_ms
from arena.competition.backup import restore
from arena.competition.file import read_competition
from arena.competition.people.teams import checked_join_code
from arena.competition.registry import Wanted, last_served, open_competitions
from arena.competition.rotation import choose_rotation
from arena.competition.settings import DEFAULT_ABSENT_MS, CompetitionSettings
from arena.execution.command_queue import default_concurrency
from arena.runner.sandbox import why_unavailable
from arena.server.limits import Capacity, make_room
from arena.server.resources import ServerSettings
from arena.server.server import Server
from arena.storage.store import Store
from arena.web.http.listening import Endpoint, is_in_clear, open_endpoint
from arena.web.http.tls import read_certificate

_SHORTEST_SECRET = 12


@with_groups
def command(
    files: Annotated[
        list[Path] | None,
        argument(
            "FILE", "A competition.toml for each competition. Default: one made from the options."
        ),
    ] = None,
    *,
    host: Annotated[
        str,
        option("ADDRESS", "Where to listen; 0.0.0.0 lets others in. Default: 127.0.0.1."),
    ] = "127.0.0.1",
    port: Annotated[int, option("N", "Default: 8000. With 0, a free one.")] = 8000,
    public_url: Annotated[
        str | None, option("URL", "Its address for others, such as a reverse proxy's.")
    ] = None,
    tls_cert: Annotated[
        Path | None, option("FILE", "Serve HTTPS with this certificate and its chain.")
    ] = None,
    tls_key: Annotated[Path | None, option("FILE", "The certificate's key.")] = None,
    join_code: Annotated[
        str | None,
        option("CODE", "What registering needs. Default: none on loopback, else random."),
    ] = None,
    absent_time: Annotated[
        str | None,
        option("T", "How long a tournament waits for an entrant. Default: 60s."),
    ] = None,
    concurrency: Annotated[
        int | None,
        option("N", "Games at once of uploads, and of master. Default: by the cores."),
    ] = None,
    cluster: Annotated[
        str | None, option("ADDRESS", "Build and play uploads on this Dask cluster.")
    ] = None,
    memory: Annotated[
        str | None, option("SIZE", "Memory for each uploaded bot. Default: 1GB.")
    ] = None,
    cores: Annotated[
        int | None, option("N", "Cores for an uploaded bot on its clock. Default: 1.")
    ] = None,
    ponder: Annotated[bool, flag("--ponder", "Let uploaded bots run off their clock too.")] = False,
    new_ladder: Annotated[
        bool,
        flag("--new-ladder", "Let a file change its boards or clock, and rate afresh."),
    ] = False,
    backups: Annotated[
        Path | None,
        option("FOLDER", "For the store's hourly backups. Default: arena.db-backups."),
    ] = None,
    keep_backups: Annotated[
        int | None, option("DAYS", "How long they stay; 0 makes none. Default: 7.")
    ] = None,
    new_cohort: Annotated[
        bool,
        flag("--new-cohort", "If a roster lists another class, set the last one aside."),
    ] = False,
    game: GameOptions,
    db: Db = DEFAULT_STORE,
) -> None:
    """Host a competition: a ladder and tournaments for remote bots, and a site to watch them."""
    public = Remote.parse_site(public_url) if public_url else None
    certificate = read_certificate(tls_cert, tls_key)
    needs_code = public is not None or not is_loopback(host)
    code, secret = checked_join_code(join_code), _chosen_secret()
    rotation = choose_rotation(db, backups, keep_backups)
    RunOptions(concurrency=concurrency).check()
    limits = SandboxOptions(memory=memory, cores=cores, ponder=ponder or None)
    has_options = (game, limits, absent_time) != (GameOptions(), SandboxOptions(), None)
    if files and has_options:
        raise ArenaError(
            "With a competition's file, its game, clock and limits are set in the file."
        )
    if new_ladder and not files:
        raise ArenaError("--new-ladder is for a competition's file. Other options get one anyway.")
    wanted = [Wanted(read_competition(file), file) for file in files or ()]
    if new_cohort and not any(each.roster for each, _ in wanted):
        raise ArenaError("--new-cohort is for a competition's file that names a roster.")
    wanted = wanted or [Wanted(_from_options(game, limits, absent_time))]
    if in_clear := is_in_clear(host, public, certificate):
        _refuse_rosters(wanted)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    in_use = f"Another server is using {db}. Stop it, or name another store with --db."
    with (
        user_config.sole_server(db, in_use),
        open_endpoint(host, port, public, certificate) as endpoint,
        Store(db, create=True) as store,
    ):
        store.keep_servers_off(in_use)
        if restored := restore(store):
            warn(restored)
        if not (files or has_options) and any(file for _, file in last_served(store)):
            wanted = last_served(store)
            if in_clear:
                _refuse_rosters(wanted)
            warn("No file was named, so the competitions and their settings are as the last time.")
        for hosted, _ in wanted:
            if hosted.sign_in:
                client_secret(hosted.name)  # so that no student is the first to miss it
            for board in hosted.boards:
                hosted.game.prepare(board)
        rosters = [
            changed_roster(store, each, new_cohort=new_cohort) for each, _ in wanted if files
        ]
        competitions = open_competitions(store, wanted, new_ladder=new_ladder)
        for roster in filter(None, rosters):
            load_file(roster)
        keys = user_config.read_keys(db) or user_config.ServerKeys()
        keys.url, keys.secret = endpoint.own_url, secret or keys.secret
        user_config.write_keys(db, keys)
        capacity = _capacity(
            concurrency or default_concurrency(*(each.settings.sandbox for each in wanted))
        )
        settings = ServerSettings(
            concurrency=capacity.concurrency,
            house_games=capacity.house_games,
            no_sandbox=why_unavailable(),
            join_code=code or (keys.join_code if needs_code else None),
            secret=keys.secret,
            invitation_key=keys.invitation_key,
            lti_key=user_config.server_folder(db) / "lti-key.pem",
            cluster=cluster,
            rotation=rotation,
        )
        server = Server(store, competitions, settings, user_config.server_folder(db) / "running")
        on_ready = partial(announce, server, [*endpoint.urls, keys.url], db)
        if asyncio.run(_serve(server, endpoint, capacity, on_ready)):
            raise KeyboardInterrupt


def _from_options(
    game: GameOptions, limits: SandboxOptions, absent_time: str | None
) -> CompetitionSettings:
    return CompetitionSettings(
        name=game.chosen_game().name,
        game=game.chosen_game(),
        boards=tuple(game.boards()),
        start_ms=game.start_ms(),
        absent_ms=parse_ms(absent_time, "--absent-time") if absent_time else DEFAULT_ABSENT_MS,
        sandbox=limits.limits(),
    )


def _refuse_rosters(wanted: list[Wanted]) -> None:
    # Only a competition whose file names a roster can be sent another while it runs.
    if name := next((each.name for each, _ in wanted if each.has_roster), None):
        raise ArenaError(
            f"{name} has a roster, whose names and tokens must not cross the network in clear. "
            "Add --tls-cert and --tls-key, or serve it behind a proxy with --public-url https://NAME."
        )


def _capacity(concurrency: int) -> Capacity:
    capacity = make_room(concurrency)
    if capacity.concurrency < concurrency:
        warn(
            f"The system allows only {capacity.scarce_files} open files, so uploads play "
            f"{capacity.concurrency} games at a time, not {concurrency}. For more, raise the hard "
            "limit that `ulimit -Hn` shows."
        )
    return capacity


async def _serve(
    server: Server,
    endpoint: Endpoint,
    capacity: Capacity,
    on_ready: Callable[[], None],
) -> bool:
    """Serve until a signal comes, and return whether that was Ctrl-C."""
    with long_lived():  # FastAPI is slow to import
        from arena.web.server import serve

    stop = asyncio.Event()
    with on_stop_signals(stop.set) as signals:
        await serve(server, endpoint, capacity, on_ready, stop)
    return signals.was_interrupted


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
