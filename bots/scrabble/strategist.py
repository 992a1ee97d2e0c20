"""Adds to a word's score the worth of the tiles it keeps, and looks at the reply where it can."""

import time
from collections import Counter
from functools import cache
from itertools import combinations
from typing import Any

from arena.games.scrabble.tiles import ALL_TILES, RACK_SIZE, tile_for, value_of, without
from bots import Gamestate
from bots.scrabble import Play, dump_or_pass, find_plays
from bots.scrabble.plays import seconds_left

# Rough guesses at the points that a kept tile adds to later turns. Unlisted tiles add none.
WORTH = {
    "?": 25, "S": 8, "Z": 3, "X": 3, "E": 2, "R": 1.5, "A": 1, "H": 1, "N": 0.5, "C": 0.5, "M": 0.5,
    "I": -1, "O": -1, "Y": -1, "K": -1.5, "B": -2, "F": -2, "G": -2, "J": -2.5, "W": -3.5,
    "U": -3.5, "V": -5.5, "Q": -12,
}  # fmt: skip
REPEAT_COST = 4
IMBALANCE_COST = 1.2
VOWEL_SHARE = 0.4
QU_BONUS = 9
CANDIDATES = 6
ENDGAME_CANDIDATES = 30


def calculate_move(gamestate: Gamestate) -> dict[str, Any]:
    # After the opponent's pass, another one ends the game.
    if gamestate["Passes"] and lead_if_ended(gamestate) > 0:
        return {"action": "pass"}

    started = time.perf_counter()
    plays = find_plays(gamestate)
    if not plays:
        return dump_or_pass(gamestate)
    plays.sort(key=lambda play: equity(play, gamestate["BagSize"]), reverse=True)
    seconds = time.perf_counter() - started

    if gamestate["BagSize"] >= RACK_SIZE and not gamestate["IdleTurns"]:
        worth, exchange = best_exchange(gamestate)
        if worth > equity(plays[0], gamestate["BagSize"]):
            return exchange
    return best_after_reply(plays, gamestate, seconds).move


def equity(play: Play, bag_size: int) -> float:
    """A play's score, with what the tiles it keeps will gain or lose."""
    if bag_size:
        return play.score + worth_of(play.kept) * min(1, 0.4 + bag_size / 12)
    return play.score - 2 * value_of(play.kept) - (10 if play.kept else 0)


@cache
def worth_of(kept: str) -> float:
    """Tiles are good together when few repeat, and vowels and consonants are in balance."""
    letters = kept.replace("?", "")
    vowels = sum(tile in "AEIOU" for tile in letters)
    return (
        sum(WORTH.get(tile, 0) for tile in kept)
        - REPEAT_COST * sum((number - 1) ** 1.5 for number in Counter(kept).values())
        - IMBALANCE_COST * 2 * (vowels - VOWEL_SHARE * len(letters)) ** 2
        + (QU_BONUS if "Q" in kept and "U" in kept else 0)
    )


def best_exchange(gamestate: Gamestate) -> tuple[float, dict[str, Any]]:
    if not gamestate["PartExchanges"]:
        return 0, {"action": "dump"}
    rack = gamestate["Rack"]
    choices = ("".join(kept) for size in range(len(rack)) for kept in combinations(rack, size))
    kept = max(choices, key=worth_of)
    return worth_of(kept), {"action": "exchange", "tiles": without(rack, kept)}


def best_after_reply(plays: list[Play], gamestate: Gamestate, seconds_each: float) -> Play:
    """Of the first few plays, the best once the opponent's highest score is taken off."""
    rack, bag_size = opponents_rack(gamestate), gamestate["BagSize"]
    if rack is None:
        return plays[0]
    best, best_value = plays[0], -float("inf")
    for play in plays[: CANDIDATES if bag_size else ENDGAME_CANDIDATES]:
        if seconds_left(gamestate) < 0.15 + 4 * seconds_each:
            break
        started = time.perf_counter()
        value = equity(play, bag_size)
        if play.kept or bag_size:
            replies = find_plays({**gamestate, "Board": board_after(play, gamestate), "Rack": rack})
            value -= max((reply_value(reply, play, bag_size) for reply in replies), default=0)
        else:
            value += 2 * value_of(rack)
        if value > best_value:
            best, best_value = play, value
        seconds_each = time.perf_counter() - started
    return best


def reply_value(reply: Play, play: Play, bag_size: int) -> float:
    goes_out = not bag_size and not reply.kept
    return reply.score + (10 + value_of(play.kept) if goes_out else 0)


def opponents_rack(gamestate: Gamestate) -> str | None:
    """Hidden or not, it is known once the bag is empty: it holds every tile not yet seen."""
    if gamestate["OppRack"] is not None or gamestate["BagSize"]:
        rack: str | None = gamestate["OppRack"]
        return rack
    laid = "".join(tile_for(letter) for row in gamestate["Board"] for letter in row)
    return without(ALL_TILES, laid + gamestate["Rack"])


def lead_if_ended(gamestate: Gamestate) -> float:
    mine = gamestate["MyScore"] - value_of(gamestate["Rack"])
    return float(mine - gamestate["OppScore"] + value_of(opponents_rack(gamestate) or ""))


def board_after(play: Play, gamestate: Gamestate) -> list[str]:
    rows = list(gamestate["Board"])
    for x, y, letter in play.tiles:
        rows[y] = rows[y][:x] + letter + rows[y][x + 1 :]
    return rows
