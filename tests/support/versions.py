"""Bots that are edited, and a store that sees each of their versions without any game."""

from arena.common.locations import parse_location
from arena.games import find_game
from arena.packages.discovery import find_each
from arena.storage.store import Store
from arena.tournament.history import History
from arena.tournament.stored_versions import StoredVersions, keep
from tests.support.bots import write

DOTS = find_game("dots")


def like(house_bot, remark=""):
    """The code of a bot that plays as a house bot does."""
    return f"from bots.{house_bot} import calculate_move\n# {remark}\n"


def find(*arguments, db="arena.db"):
    return find_each(arguments, DOTS, versions=StoredVersions(parse_location(db)))


def kept(argument, db="arena.db"):
    """Store a bot as it is now, and return its version."""
    with Store(parse_location(db), create=True) as store:
        [bot] = keep(store, find(argument, db=db), DOTS, History(store))
    return bot.version


def edited(path, *remarks, db="arena.db"):
    """Write and store one version for each remark, and return their hashes."""
    return [kept(str(write(path, like("greedy", each))), db) for each in remarks]
