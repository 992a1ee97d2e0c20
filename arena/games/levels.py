"""A house bot's levels, such as `master:level=3`: its code, held to a fixed amount of search."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from arena.common.text import suggestion
from arena.games.base import Game, HouseBot


@cache
def levels_of(game: Game) -> Mapping[str, HouseBot]:
    """Return a game's levels by name, the weakest first."""
    return {
        f"{name}:level={level}": HouseBot(bot.module, rating, extra=bot.extra, level=level)
        for name, bot in game.house_bots.items()
        for level, rating in enumerate(bot.level_ratings, 1)
    }


@cache
def house_opponents(game: Game) -> Mapping[str, HouseBot]:
    """Return all that can be played as a house bot. `game.house_bots` are those that own code."""
    return {**game.house_bots, **levels_of(game)}


def house_choices(game: Game) -> str:
    """List the house bots for a message, with the levels as one range."""
    return ", ".join(filter(None, [*game.house_bots, _span(game)]))


def level_hint(typed: str, game: Game) -> str | None:
    """Return how to write a level, if a name that is none was probably meant to be one."""
    owners = [name for name, bot in game.house_bots.items() if bot.level_ratings]
    patterns = (rf"{re.escape(name)}(:|.*\d)|.*\blevel(\b|\d)" for name in owners)
    if any(re.match(each, typed.strip()[:100], re.IGNORECASE) for each in patterns):
        return f"The levels are {_span(game)}, written just so."
    return None


def house_hint(typed: str, game: Game, others: Iterable[str] = ()) -> str:
    """Return a sentence for a name that is neither a house bot's nor one of the `others`."""
    return level_hint(typed, game) or suggestion(typed, [*game.house_bots, *others])


def _span(game: Game) -> str:
    names = list(levels_of(game))
    return f"{names[0]} to {names[-1]}" if names else ""
