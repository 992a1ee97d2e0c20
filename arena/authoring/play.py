"""`arena.play`: one game in the caller's own process, where a debugger can follow it."""

import operator
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any, SupportsIndex

from arena.authoring.in_process import Bot, load, referee_here
from arena.common.errors import ArenaError
from arena.common.locations import DEFAULT_STORE, StoreLocation
from arena.common.text import quote, suggestion
from arena.common.units import parse_ms
from arena.games import DEFAULT_GAME, find_game
from arena.games.base import Game, Settings
from arena.records.record import DEFAULT_MOVE_MS, GameRecord
from arena.referee.player import GameSpec
from arena.runner.adapters import seeding
from arena.runner.adapters.sendable import Unsendable, as_json
from arena.tournament.options import choose_seed

Time = float | str


def play(
    a: Bot,
    b: Bot,
    *,
    game: str = DEFAULT_GAME,
    seed: int | None = None,
    opening: int | Iterable[Any] = 0,
    move_time: Time | tuple[Time, Time] | None = None,
    db: StoreLocation | str = DEFAULT_STORE,
    **options: object,
) -> GameRecord:
    """Play one game in this process, with `a` in the first seat, and return its record.

    A bot is a `calculate_move` function, or any BOT of the command line. Its exceptions come
    through. `opening` is the moves to start from, or a number of random ones. No deadline is
    enforced unless `move_time` is given, in seconds or like "250ms"; a pair is a time for each.
    `db` is the store in which a bot like "mybot.py@previous" is found.
    The other options are the game's own, such as `boxes="3x3"`.

    >>> play("random", "greedy", boxes=(3, 3), seed=1).result.reason
    'completed'
    """
    rules = find_game(game)
    clocks = _clocks(move_time)
    settings = {**_own_settings(rules, options), "move_ms": max(clocks)}
    rules.prepare(settings)
    seed = choose_seed(seed, game)
    moves = _opening_moves(opening, rules, settings, seed)
    with ExitStack() as stack:
        stack.enter_context(seeding.borrowed(seed))
        (first, adapter0), (second, adapter1) = (load(bot, rules, stack, db) for bot in (a, b))
        if first.name == second.name:
            second.name += "-2"
        if len(clocks) == 2:
            for player, move_ms in zip((first, second), clocks, strict=True):
                if not player.is_untimed:
                    player.move_ms = move_ms
        spec = GameSpec(
            id=1,
            game=game,
            settings=settings,
            seed=seed,
            players=(first, second),
            opening_moves=moves,
        )
        return referee_here(spec, (adapter0, adapter1), enforce=move_time is not None)


def _clocks(move_time: Time | tuple[Time, Time] | None) -> list[int]:
    """Return the times for a move in milliseconds: one for both seats, or one for each."""
    if move_time is None:
        return [DEFAULT_MOVE_MS]
    if not isinstance(move_time, tuple | list):
        return [parse_ms(str(move_time), "move_time")]
    if len(move_time) != 2:
        raise ArenaError(f"move_time must be one time or a pair, not {quote(move_time)}.")
    return [parse_ms(str(each), "move_time") for each in move_time]


def _opening_moves(opening: Any, game: Game, settings: Settings, seed: int) -> list[Any]:
    if isinstance(opening, SupportsIndex) and not isinstance(opening, Iterable):
        if operator.index(opening) < 0:
            raise ArenaError("opening must be 0 or more.")
        return game.opening(settings, seed, operator.index(opening))
    if not isinstance(opening, Iterable):
        raise ArenaError(
            f"opening must be a whole number or a list of moves, not {quote(opening)}."
        )
    try:
        if isinstance(opening, str):
            opening = game.read_moves(opening)
        moves = [as_json(game.spelled_out(settings, each)) for each in opening]
        game.state_after(settings, seed, moves)
    except (ArenaError, Unsendable) as error:
        raise ArenaError(f"In the opening, {error}") from None
    return moves


def _own_settings(game: Game, options: dict[str, object]) -> dict[str, Any]:
    known = [option.name.replace("-", "_") for option in game.options]
    typed = {}
    for name, value in options.items():
        if name not in known:
            hint = suggestion(name, [*known, "game", "seed", "opening", "move_time"])
            raise ArenaError(f"{game.title} has no option {name}. {hint}")
        text = "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
        if value is not None:
            typed[name.replace("_", "-")] = text
    return game.settings_from_options(typed)
