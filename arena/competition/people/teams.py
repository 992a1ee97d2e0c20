"""What a team may be called, and the join code that registering a name may need."""

import re

from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.games import GAMES
from arena.protocol.refusal import Refusal
from arena.storage.rows import Team

GUEST = "guest"
"""The name of whoever plays in a browser."""
MAX_NAME_LENGTH = 32
MAX_NAMES = 5000
"""In one competition."""

_LONGEST_CODE = 100
_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]*")
_RESERVED = {GUEST, "nobody", "organiser"}.union(*(game.house_bots for game in GAMES.values()))


def ban_of(team: Team) -> Refusal:
    return Refusal("banned", f"The organiser has banned {team.name}.")


def team_of(player: str) -> str:
    """The team of a player, which for an older version is called `NAME@VERSION`."""
    return player.partition("@")[0]


def check_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name):
        raise Refusal(
            "bad_name",
            f"{quote(name)} cannot be a name here. Use up to {MAX_NAME_LENGTH} of the "
            "letters A to Z, digits and _ . -, starting with neither of the last two.",
        )
    if is_reserved(name):
        raise Refusal("bad_name", f"The name {name} is the server's own. Choose another.")


def checked_join_code(code: str | None) -> str | None:
    if code is not None and not 0 < len(code.strip()) <= _LONGEST_CODE:
        raise ArenaError(f"--join-code must have from 1 to {_LONGEST_CODE} characters.")
    return code and code.strip()


def is_reserved(name: str) -> bool:
    return name.lower() in _RESERVED or name.lower().startswith("housebot")
