"""The games on offer, each behind the `Game` interface.

Called as a function, `arena.games(...)` reads played games: see `help(arena.api.games)`.
"""

from arena.common.errors import ArenaError
from arena.common.importing import make_callable
from arena.common.text import quote, suggestion
from arena.games.base import Game, HouseBot
from arena.games.boggle import Boggle
from arena.games.dots import Dots
from arena.games.scrabble import Scrabble
from arena.games.wordsearch import WordSearch

DEFAULT_GAME = "dots"
GAMES: dict[str, Game] = {game.name: game for game in (Dots(), Boggle(), Scrabble(), WordSearch())}


def house_bot_in(module: str) -> HouseBot | None:
    """The house bot, of any game, whose code is this module."""
    bots = (bot for game in GAMES.values() for bot in game.house_bots.values())
    return next((bot for bot in bots if bot.module == module), None)


def find_game(name: str) -> Game:
    if name not in GAMES:
        raise ArenaError(f"There is no game called {quote(name)}. {suggestion(name, GAMES)}")
    return GAMES[name]


make_callable(__name__)
