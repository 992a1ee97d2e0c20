"""`arena connect`."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

import typer

from arena.cli.options import (
    GameOptions,
    JoinCode,
    Json,
    SandboxOptions,
    VersionsDb,
    argument,
    flag,
    option,
    with_groups,
)
from arena.cli.signing_in import about, entered_name, sign_in, token_in
from arena.cli.terminal import err, on_stop_signals, warn
from arena.cli.views.connect_view import ConnectView
from arena.client.bot_client import BotClient, ConnectOptions
from arena.client.remote import Remote
from arena.common.errors import ArenaError
from arena.common.locations import DEFAULT_STORE
from arena.execution.local import LocalExecutor
from arena.games import find_game
from arena.games.base import Game
from arena.packages.discovery import find_each
from arena.protocol.messages import Challenge, Queue
from arena.runner.sandbox import with_snapshots
from arena.tournament.stored_versions import StoredVersions
from arena.web.about import About

_LONGEST_VALUE = 200


@with_groups
def command(
    bot: Annotated[str, argument("BOT", "The bot; NAME=BOT enters it as NAME.")],
    url: Annotated[str, argument("URL", "The address that the server printed.")],
    *,
    opponent: Annotated[
        str | None, option("NAME", "Challenge this bot, unrated. Default: play on the ladder.")
    ] = None,
    games: Annotated[int | None, option("N", "Stop after N games. Default: play on.")] = None,
    join_code: JoinCode = None,
    token: Annotated[
        str | None,
        typer.Option(
            "--token",
            metavar="TOKEN",
            envvar="ARENA_TOKEN",
            help="Of a name that was registered elsewhere. It is remembered.",
        ),
    ] = None,
    show_output: Annotated[bool, flag("--show-output", "Show what the bot prints.")] = False,
    game: GameOptions,
    sandbox: SandboxOptions,
    db: VersionsDb = DEFAULT_STORE,
    as_json: Json = False,
) -> None:
    """Play a bot of yours on a server."""
    if games is not None and games < 1:
        raise ArenaError(f"--games must be at least 1, not {games}.")
    if any(len(value or "") > _LONGEST_VALUE for value in (opponent, join_code, token)):
        raise ArenaError(f"--opponent, --join-code and --token take {_LONGEST_VALUE} characters.")
    remote = Remote.parse(url)
    server = about(remote)
    chosen = find_game(game.game or server.game)
    request = _request(opponent, game.model_copy(update={"game": chosen.name}), server)
    [source] = sandbox.apply(find_each([bot], chosen, versions=StoredVersions(db)), chosen)
    name, token = entered_name(source.plain_name), token_in(remote, url) or token
    if server.has_roster:
        name, token = sign_in(remote, server, name, token, join_code)
    if isinstance(request, Queue) and server.entries == "uploads":
        warn("Only uploads are entries here, so this is practice. Enter with `arena submit`.")
    settings = server.settings if chosen.name == server.game else game.settings()
    start_ms = game.start_ms() if game.start_time else server.start_ms
    with with_snapshots([replace(source, name=name)]) as [source]:
        options = ConnectOptions(remote, source, request, games, token and token.strip(), join_code)
        display = ConnectView(options, show_output, as_json)
        was_interrupted = asyncio.run(_play(options, display, chosen, settings, start_ms))
    display.sum_up()
    if was_interrupted:
        raise KeyboardInterrupt


def _request(opponent: str | None, game: GameOptions, server: About) -> Challenge | Queue:
    if game.grace is not None:
        raise ArenaError("The server sets the grace. Leave out --grace.")
    if opponent is None:
        if game.own or game.move_time or game.game != server.game:
            raise ArenaError(
                f"The ladder here plays {server.title}, {server.about}. "
                "For other settings, name an --opponent."
            )
        return Queue(game=game.game)
    if not (game.own or game.move_time):
        return Challenge(opponent=opponent, game=game.game)
    typed, chosen = game.settings(), game.chosen_game()
    # Whatever was not typed is left to the server, and so is the word list.
    asked = {"move_ms": typed["move_ms"]} if game.move_time else {}
    if game.own:
        own = chosen.check_settings(typed)
        asked |= {key: value for key, value in own.items() if value not in chosen.assets(own)}
    return Challenge(opponent=opponent, game=game.game, settings=asked)


async def _play(
    options: ConnectOptions,
    display: ConnectView,
    game: Game,
    settings: dict[str, Any],
    start_ms: int,
) -> bool:
    async with LocalExecutor() as executor:
        client = BotClient(options, executor, display)
        if failure := await client.load(game.name, settings, start_ms):
            cause, _, traceback = failure.partition("\n")
            if traceback:
                err.say_block(traceback)
            raise ArenaError(f"{options.bot.name} does not load, so it was not entered: {cause}")
        playing = asyncio.create_task(client.run())

        def stop() -> None:
            if client.relay and client.games_left != 0:
                client.games_left = 0
                err.say("Finishing this game. Press Ctrl-C again to resign it.", "yellow")
            else:
                playing.cancel()

        with on_stop_signals(stop) as signals, suppress(asyncio.CancelledError):
            await playing
        return signals.was_interrupted
