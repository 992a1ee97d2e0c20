"""The house bots on a server: their names, and the ratings that fix the ladder's scale."""

from arena.games import GAMES
from arena.games.base import Game
from arena.records.record import GameRecord

GUEST = "guest"
"""The name of whoever plays in a browser."""

_RESERVED = {GUEST, "nobody", "organiser"}.union(*(game.house_bots for game in GAMES.values()))


def is_reserved(name: str) -> bool:
    return name.lower() in _RESERVED or name.lower().startswith("housebot")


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


def anchors(game: Game) -> dict[str, float]:
    """The house bots' fixed ratings, by name."""
    return {name: float(bot.rating) for name, bot in game.house_bots.items()}
