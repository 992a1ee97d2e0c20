"""The limits of a hosted server beyond the protocol's, and how many clients it has files for."""

from dataclasses import dataclass

from arena.common import open_files
from arena.protocol.refusal import Refusal

MAX_CONNECTIONS = 4000
"""Of bots and of people playing, together."""
MAX_CONNECTIONS_PER_NAME = 16
MAX_SPECTATORS = 1000
MAX_HTTP_CONNECTIONS = 1500
MAX_REQUESTS = 1000
"""Under way at once."""

MESSAGE_BURST = 200
MESSAGES_PER_SECOND = 50
"""Beyond the replies that the server asked for. Pings and fragments count too."""
BYTE_BURST = 2 * 2**20
BYTES_PER_SECOND = 2**20
COOL_OFF_SECONDS = 2
"""How long a hello is kept waiting after its name was cut off for flooding."""
PING_SECONDS = 20
SILENCE_SECONDS = 60

RETURN_SECONDS = 5
"""For a bot that drops before it is ready, when no move clock limits its absence."""
CHALLENGE_SECONDS = 60
MAX_CHALLENGE_MOVE_MS = 10_000
PERSON_IDLE_SECONDS = 600
GUEST_GAMES_PER_HOUR = 1000

MAX_DRAFT_BYTES = 256 * 1024
DRAFTS_PER_HOUR = 4000
KEPT_DRAFTS = 100
"""For each person, and for each team's shared token."""
MAX_ARRIVING_UPLOADS = 4
KEPT_UPLOADS = 40
"""A team's uploads may add up to so many times the largest that is allowed."""
LEAST_KEPT_BYTES = 2**30
UPLOADS_PER_HOUR = 60
MAX_QUEUED_RUNS = 32
MAX_PRACTICE_GAMES = 20
PRACTICE_MATCHES_PER_HOUR = 30
MAX_TOURNAMENT_GAMES = 1_000_000

_FILES_PER_HOUSE_GAME = 6
"""A bot's process has three, and a few more while it starts."""
_HOUSE_GAMES = 256
_LEAST_OWN_FILES = 160


@dataclass(frozen=True)
class Capacity:
    """How many of each thing a server takes at once, so that the games keep their files."""

    concurrency: int
    house_games: int = _HOUSE_GAMES
    """Of house bots against connected bots and people."""
    websockets: int = MAX_CONNECTIONS + MAX_SPECTATORS
    http_connections: int = MAX_HTTP_CONNECTIONS
    requests: int = MAX_REQUESTS
    """Under way. Each may have a file open beside its connection."""
    scarce_files: int | None = None
    """How many files the system allows, if that has lowered the others."""

    @property
    def own_files(self) -> int:
        return open_files.for_games(self.concurrency) + _FILES_PER_HOUSE_GAME * self.house_games

    @property
    def files(self) -> int:
        return self.own_files + self.websockets + self.http_connections + self.requests


def check_draft(source: str) -> None:
    if len(source.encode(errors="replace")) > MAX_DRAFT_BYTES:
        message = f"A bot in the editor may have {MAX_DRAFT_BYTES:,} bytes at most."
        raise Refusal("too_large", message)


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
