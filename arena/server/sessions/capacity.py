"""Sharing out the files that the process may open, so that clients cannot take the games' share."""

from dataclasses import dataclass

from arena.common import open_files
from arena.server import limits

_FILES_PER_HOUSE_GAME = 6
"""A bot's process has three, and a few more while it starts."""
_HOUSE_GAMES = 256
_LEAST_OWN_FILES = 160


@dataclass(frozen=True)
class Capacity:
    """How many of each thing a server takes at once."""

    concurrency: int
    house_games: int = _HOUSE_GAMES
    """Of house bots against connected bots and people."""
    websockets: int = limits.MAX_CONNECTIONS + limits.MAX_SPECTATORS
    http_connections: int = limits.MAX_HTTP_CONNECTIONS
    requests: int = limits.MAX_REQUESTS
    """Under way. Each may have a file open beside its connection."""
    scarce_files: int | None = None
    """How many files the system allows, if that has lowered the others."""

    @property
    def own_files(self) -> int:
        return open_files.for_games(self.concurrency) + _FILES_PER_HOUSE_GAME * self.house_games

    @property
    def files(self) -> int:
        return self.own_files + self.websockets + self.http_connections + self.requests


def make_room(concurrency: int) -> Capacity:
    """Raise the limit of open files, usually 256 or 1,024, as far as is needed or allowed."""
    wanted = Capacity(concurrency)
    return within(open_files.allow(wanted.files), wanted)


def within(files: int, wanted: Capacity) -> Capacity:
    if files >= wanted.files:
        return wanted
    own = min(wanted.own_files, max(files // 3, min(_LEAST_OWN_FILES, files * 2 // 3)))
    concurrency = min(wanted.concurrency, max(1, open_files.games_in(own) // 2))
    house_games = (own - open_files.for_games(concurrency)) // _FILES_PER_HOUSE_GAME
    http = min((files - own) // 3, wanted.http_connections + wanted.requests)
    requests = max(1, http * 2 // 5)
    return Capacity(
        concurrency=concurrency,
        house_games=max(1, house_games),
        websockets=min(files - own - http, wanted.websockets),
        http_connections=http - requests,
        requests=requests,
        scarce_files=files,
    )
