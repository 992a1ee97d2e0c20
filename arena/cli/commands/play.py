"""`arena play`."""

import asyncio
import json
import random
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from arena.cli.options import (
    Db,
    GameOptions,
    Json,
    RunOptions,
    SandboxOptions,
    Seed,
    argument,
    flag,
    option,
    with_groups,
)
from arena.cli.terminal import DEFAULT_STORE, command_line, err, out, print_json
from arena.cli.views.prompt import open_prompt
from arena.cli.views.terminal_game import TerminalGame
from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.common.units import parse_ms
from arena.execution.job import GameJob
from arena.games.base import Game
from arena.llm.endpoint import endpoint_of
from arena.llm.spending import Spending
from arena.packages.discovery import find_each
from arena.packages.naming import MAX_NAME_LENGTH
from arena.packages.source import BotSource
from arena.records.log_writer import LogWriter
from arena.storage.store import Store
from arena.tournament.options import choose_seed
from arena.tournament.stored_versions import StoredVersions

_SEATS = ("first", "second", "random")
_BOT_HELP = "Any bot, as in a match. Default: a house bot that gives a person a good game."


@with_groups
def command(
    bot: Annotated[str | None, argument("BOT", _BOT_HELP)] = None,
    *,
    seat: Annotated[str, option("SEAT", "Play first (default), second or random.")] = "first",
    two_players: Annotated[
        bool, flag("--two-players", "Two people at one keyboard, and no bot.")
    ] = False,
    name: Annotated[list[str] | None, option("NAME", "Your name; twice for two people.")] = None,
    time_limit: Annotated[
        str | None, option("T", "Your time in Boggle (default: 3m) or word search (no limit).")
    ] = None,
    seed: Seed = None,
    game: GameOptions,
    guard: SandboxOptions,
    db: Db = DEFAULT_STORE,
    log: Annotated[Path | None, option("FILE", "Also append the game to this .jsonl file.")] = None,
    as_json: Json = False,
) -> None:
    """Play a bot yourself, in the terminal."""
    chosen, settings = game.chosen_game(), game.settings()
    if two_players and bot is not None:
        raise ArenaError("With --two-players there is no seat for a bot. Leave out one of them.")
    named = [] if two_players else [bot or chosen.guide.opponent]
    opponent = next(
        iter(guard.apply(find_each(named, chosen, versions=StoredVersions(db)), chosen)), None
    )
    players = _players(name or [], opponent)[:: -1 if _goes_second(seat, seed) else 1]
    seconds, seed = _seconds(time_limit, chosen), choose_seed(seed, chosen.name)
    new_game = partial(GameJob.of, players, chosen.name, settings, start_ms=game.start_ms())
    RunOptions(db=db, log=log).check()
    writer = LogWriter(log) if log else None
    with Store(db, create=True) as store:
        job = new_game(id=store.games.reserve_ids(1).start, seed=seed)
        if opponent and opponent.is_model:
            endpoint_of(opponent)  # a missing key is found before the person's first move
            job = replace(job, spending=Spending())
        _play(job, seconds, store, writer, as_json)


def _play(
    job: GameJob, seconds: float | None, store: Store, log: LogWriter | None, as_json: bool
) -> None:
    console = err if as_json else out
    terminal_game = TerminalGame(job, seconds, console)
    try:
        record = asyncio.run(terminal_game.play(open_prompt(console)))
    except KeyboardInterrupt:
        err.say("Stopped. The game is not saved.")
        raise
    store.games.add([record], log)
    terminal_game.print_ending(record)
    replay = command_line("replay", record.id, db=store.location)
    console.say(f"Saved as game {record.id}, seed {record.seed}. See: {replay}", "dim")
    if as_json:
        print_json(json.loads(record.to_json()))


def _players(names: list[str], opponent: BotSource | None) -> list[BotSource]:
    """The people, and then the bot."""
    usual = ["human"] if opponent else ["player-1", "player-2"]
    if len(names) > len(usual):
        raise ArenaError("There are more names than people. Give --name once for each person.")
    names = [name.encode(errors="replace").decode().strip() for name in names]
    if not all(0 < len(name) <= MAX_NAME_LENGTH for name in names):
        raise ArenaError(f"--name must have from 1 to {MAX_NAME_LENGTH} characters.")
    players = [BotSource(name, "person", "") for name in names + usual[len(names) :]]
    if opponent:
        players.append(opponent)
    if players[0].name.casefold() == players[1].name.casefold():
        raise ArenaError(f"Both players are called {players[0].name}. Choose another --name.")
    return players


def _goes_second(seat: str, seed: int | None) -> bool:
    if (choice := seat.strip().lower()) not in _SEATS:
        raise ArenaError(f"--seat cannot be {quote(seat)}. {suggestion(choice, _SEATS)}")
    return random.Random(seed).random() < 0.5 if choice == "random" else choice == "second"


def _seconds(time_limit: str | None, game: Game) -> float | None:
    if time_limit is None:
        return game.guide.seconds
    if not game.guide.gathers:
        raise ArenaError(f"A person has no clock in {game.title}. Leave out --time-limit.")
    return parse_ms(time_limit, "--time-limit") / 1000
