"""The house bots on a server: their names, and their failures."""

from arena.games import GAMES
from arena.games.base import Game
from arena.records.record import GameRecord


def house_name(game: Game, name: str) -> str | None:
    """The house bot that a name or an alias stands for."""
    bots = game.house_bots.items()
    return next((own for own, bot in bots if name.lower() in (own, *bot.aliases)), None)


def house_forfeits(record: GameRecord) -> dict[str, str]:
    """The house bots that forfeited a game, and why."""
    house_bots = GAMES[record.game].house_bots
    return {
        name: (forfeit.detail or forfeit.reason).partition("\n")[0]
        for forfeit in record.result.forfeits
        if (name := record.players[forfeit.seat].name) in house_bots
    }
