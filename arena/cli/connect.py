"""`arena connect`."""

import asyncio
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from arena.cli.options import GameOptions, Json, SandboxOptions, option, with_groups
from arena.cli.signals import on_stop_signals
from arena.cli.terminal import block, err, line, out, print_json
from arena.errors import ArenaError
from arena.games import find_game
from arena.games.base import Game
from arena.hosting.client.entrant import Entrant, Errand
from arena.hosting.client.relay import Ending
from arena.hosting.client.remote import Remote
from arena.hosting.client.tokens import Tokens
from arena.hosting.house import is_reserved
from arena.hosting.limits import MAX_NAME_LENGTH
from arena.protocol.messages import Challenge, Queue
from arena.runner.discovery import find_each
from arena.server.local_arena import LocalArena
from arena.text import count
from arena.web.about import About

_LONGEST_VALUE = 200
_RESULTS = {
    "WON": ("won", "green"),
    "WON_BY_TIMEOUT": ("won on time", "green"),
    "WON_BY_FORFEIT": ("won by forfeit", "green"),
    "LOST": ("lost", "red"),
    "LOST_BY_TIMEOUT": ("lost on time", "red"),
    "LOST_BY_FORFEIT": ("lost by forfeit", "red"),
    "DRAWN": ("drew", ""),
}


@with_groups
def command(
    bot: Annotated[str, typer.Argument(metavar="BOT", help="The bot; NAME=BOT enters it as NAME.")],
    url: Annotated[str, typer.Argument(metavar="URL", help="The address that the server printed.")],
    *,
    opponent: Annotated[
        str | None, option("NAME", "Challenge this bot, unrated. Default: play on the ladder.")
    ] = None,
    games: Annotated[int | None, option("N", "Stop after N games. Default: play on.")] = None,
    join_code: Annotated[str | None, option("CODE", "For a new name, if the server asks.")] = None,
    token: Annotated[
        str | None,
        typer.Option(
            "--token",
            metavar="TOKEN",
            envvar="ARENA_TOKEN",
            help="Of a name that was registered elsewhere. It is remembered.",
        ),
    ] = None,
    show_output: Annotated[
        bool, typer.Option("--show-output", help="Show what the bot prints.")
    ] = False,
    game: GameOptions,
    sandbox: SandboxOptions,
    as_json: Json = False,
) -> None:
    """Play a bot of yours on a server."""
    if games is not None and games < 1:
        raise ArenaError(f"--games must be at least 1, not {games}.")
    if any(len(value or "") > _LONGEST_VALUE for value in (opponent, join_code, token)):
        raise ArenaError(f"--opponent, --join-code and --token take {_LONGEST_VALUE} characters.")
    remote = Remote.parse(url)
    server = _about(remote)
    chosen = find_game(game.game or server.game)
    request = _request(opponent, replace(game, game=chosen.name), server)
    [source] = sandbox.apply(find_each([bot], chosen))
    source = replace(source, name=_entered_name(source.name))
    errand = Errand(remote, source, request, games, token and token.strip(), join_code)
    display = _Display(errand, show_output, as_json)
    settings = server.settings if chosen.name == server.game else game.settings()
    start_ms = game.start_ms() if game.start_time else server.start_ms
    was_interrupted = asyncio.run(_play(errand, display, chosen, settings, start_ms))
    display.sum_up()
    if was_interrupted:
        raise KeyboardInterrupt


def _about(remote: Remote) -> About:
    try:
        return About.model_validate(remote.call("/api/server"))
    except ValidationError:
        raise ArenaError(f"{remote.url} is not a Dots Arena server. Check the address.") from None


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


def _entered_name(name: str) -> str:
    """A file's name as a server takes it."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    plain = re.sub(r"[^A-Za-z0-9_.-]+", "-", plain).strip(".-")
    if not plain:
        raise ArenaError(f"A server takes no name like {name}. Rename the bot with NAME=BOT.")
    return (f"my-{plain}" if is_reserved(plain) else plain)[:MAX_NAME_LENGTH]


async def _play(
    errand: Errand, display: "_Display", game: Game, settings: dict[str, Any], start_ms: int
) -> bool:
    async with LocalArena() as arena:
        entrant = Entrant(errand, arena, display)
        if failure := await entrant.load(game.name, settings, start_ms):
            cause, _, traceback = failure.partition("\n")
            if traceback:
                err.print(block(traceback), soft_wrap=True)
            raise ArenaError(f"{errand.bot.name} does not load, so it was not entered: {cause}")
        playing = asyncio.create_task(entrant.run())

        def stop() -> None:
            if entrant.relay and entrant.games_left != 0:
                entrant.games_left = 0
                err.print(line("Finishing this game. Press Ctrl-C again to resign it.", "yellow"))
            else:
                playing.cancel()

        with on_stop_signals(stop) as signals, suppress(asyncio.CancelledError):
            await playing
        return signals.was_interrupted


class _Display:
    def __init__(self, errand: Errand, show_output: bool, as_json: bool) -> None:
        self._errand = errand
        self._show_output = show_output
        self._as_json = as_json
        self._console = err if as_json else out
        self._name = errand.bot.name
        self._is_connected: bool | None = None
        self._results: list[dict[str, Any]] = []

    def on_welcome(self, name: str, is_new: bool) -> None:
        self._name, request = name, self._errand.request
        if is_new:
            path = Tokens(self._errand.remote, name).path
            err.print(line(f"Registered {name}. Its token is kept in {path}"), soft_wrap=True)
        if self._is_connected is None:
            doing = (
                f"challenges {request.opponent}"
                if isinstance(request, Challenge)
                else "is on the ladder"
            )
            page = f"{self._errand.remote.url}/bots/{name}"
            err.print(line(f"{name} {doing}: {page}", "bold"), soft_wrap=True)
        elif not self._is_connected:
            err.print(line("Connected again.", "yellow"))
        self._is_connected = True

    def on_drop(self, cause: str) -> None:
        if self._is_connected:
            self._is_connected = False
            err.print(line(f"The connection is lost ({cause}). Trying again.", "yellow"))

    def on_end(self, ending: Ending) -> None:
        start, gamestate = ending.start, ending.gamestate
        if gamestate["GameStatus"] not in _RESULTS:
            err.print(line(f"Game {start.game_id} was voided, and counts against nobody.", "dim"))
            return
        scores = [gamestate["MyScore"], gamestate["OppScore"]]
        url = f"{self._errand.remote.url}/games/{start.game_id}"
        self._results.append(
            {
                "id": start.game_id,
                "opponent": start.opponent,
                "seat": start.seat,
                "status": gamestate["GameStatus"],
                "scores": scores,
                "url": url,
            }
        )
        verb, style = _RESULTS[gamestate["GameStatus"]]
        result = f"Game {start.game_id}: {verb} {scores[0]}-{scores[1]} against {start.opponent}"
        self._console.print(line(result, style), line(f" {url}", "dim"), soft_wrap=True)
        for text in (self._show_output and ending.output, ending.failure):
            if text:
                err.print(block(text, indent=2), soft_wrap=True)

    def sum_up(self) -> None:
        kinds = Counter(result["status"].partition("_")[0] for result in self._results)
        wins, draws, losses = kinds["WON"], kinds["DRAWN"], kinds["LOST"]
        if self._as_json:
            record = {"wins": wins, "draws": draws, "losses": losses}
            print_json({"name": self._name, "games": self._results, **record})
        else:
            games = count(len(self._results), "game")
            out.print(line(f"{games}: {wins} won, {draws} drawn, {losses} lost.", "bold"))
