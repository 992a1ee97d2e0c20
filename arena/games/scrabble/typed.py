"""A move as a person types it."""

import re
from typing import Any

from arena.errors import InvalidMove
from arena.text import quote

HELP = "Type WORD X Y across, WORD X Y down, PASS, DUMP or EXCHANGE TILES."
_DIRECTIONS = {
    **dict.fromkeys(("across", "a", "h", "horizontal", "right"), "across"),
    **dict.fromkeys(("down", "d", "v", "vertical"), "down"),
}
_PLAYS = (
    re.compile(r"(?P<word>[A-Za-z]+) (?P<x>[0-9]{1,3}) (?P<y>[0-9]{1,3}) ?(?P<way>[A-Za-z]+)"),
    re.compile(r"(?P<x>[0-9]{1,3}) (?P<y>[0-9]{1,3}) ?(?P<way>[A-Za-z]+) (?P<word>[A-Za-z]+)"),
)


def parse_typed(text: str) -> dict[str, Any]:
    """The move that a line means. PASS alone is a pass; with a square after it, it is a word."""
    parts = re.sub(r"[,()\[\]]", " ", text).split()
    for pattern in _PLAYS:
        found = pattern.fullmatch(" ".join(parts))
        if found and found["way"].lower() in _DIRECTIONS:
            word = found["word"]
            return {
                "action": "play",
                # Nobody who types Cat means two blanks.
                "word": word.upper() if word.istitle() else word,
                "start": [int(found["x"]), int(found["y"])],
                "direction": _DIRECTIONS[found["way"].lower()],
            }
    match [part.upper() for part in parts]:
        case ["PASS" | "DUMP" as action]:
            return {"action": action.lower()}
        case ["EXCHANGE" | "SWAP", *tiles] if re.fullmatch("[A-Z?]+", "".join(tiles)):
            return {"action": "exchange", "tiles": "".join(tiles)}
    raise InvalidMove(f"{quote(text.strip())} is not a move. {HELP}")
