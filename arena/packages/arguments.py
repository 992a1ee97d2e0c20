"""From a bot back to a BOT argument that names it, for a command that a user is told to type."""

import os
from contextlib import suppress
from pathlib import Path

from arena.games import GAMES
from arena.packages.parameters import format_params
from arena.packages.source import BotSource

PLACEHOLDER = "BOT"


def argument_for(bot: BotSource) -> str:
    """With its parameters. A bot that has no files here, such as an upload, is just `BOT`."""
    params = f":{format_params(bot.params)}" if bot.params else ""
    if bot.is_house:
        houses = (each for game in GAMES.values() for each in game.house_bots.items())
        return next((name for name, each in houses if each.module == bot.target), bot.name) + params
    is_own = bot.handed_in and os.path.exists(bot.handed_in)  # noqa: PTH110 - never raises
    if path := bot.handed_in if is_own else bot.top if bot.is_package else bot.entry:
        with suppress(ValueError):
            path = Path(path).relative_to(Path.cwd())
        return f"{path}{params}"
    return bot.origin if bot.command or bot.is_agent else PLACEHOLDER
