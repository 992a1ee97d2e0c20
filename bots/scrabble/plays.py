"""The move generator, after Appel and Jacobson: words grow from anchors, a letter at a time."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from arena.games.scrabble.board import ALL_SEVEN_BONUS, EMPTY, LETTER_FACTORS, WORD_FACTORS
from arena.games.scrabble.tiles import BLANK, BOARD_VALUES, RACK_SIZE
from arena.games.words.lexicon import END, Lexicon
from bots import Gamestate
from bots.scrabble.lines import Line, lines_of
from bots.words import word_list

_SHARE_OF_TIME = 0.7

_Partial = tuple[str, str]
"""The start of a word, and the rack that is left."""


class Play(NamedTuple):
    """A legal way to put tiles on the board, and its score."""

    score: int
    word: str
    tiles: list[tuple[int, int, str]]
    """The new tiles, as x, y and letter. A blank is in lower case."""
    kept: str
    """The tiles that stay on the rack."""

    @property
    def move(self) -> dict[str, Any]:
        """What `calculate_move` returns to make this play."""
        return {"action": "play", "tiles": [list(tile) for tile in self.tiles]}


def find_plays(gamestate: Gamestate) -> list[Play]:
    """Every listed word that the rack can lay, in every place, with its score.

    A blank stands only for a letter that the rack lacks, on the square where that costs least.
    When ResponseDeadline draws near, the plays found so far are returned.
    """
    stop = time.time() + _SHARE_OF_TIME * seconds_left(gamestate)
    words, rack = word_list(gamestate), gamestate["Rack"]
    openings = _Openings(words, rack)
    plays: list[Play] = []
    for line in lines_of(gamestate["Board"], words, gamestate["StartOnCentre"]):
        for anchor in line.anchors:
            for start, partials in _lead_ins(line, anchor, rack, openings):
                for word, kept in _completions(line, anchor, start, partials, words):
                    # One tile that makes words both ways is found across.
                    is_single = len(kept) == len(rack) - 1
                    if not (is_single and line.is_down and line.cross_values[anchor] is not None):
                        plays.append(_scored(line, start, word, rack, kept))
                if plays and time.time() > stop:
                    return plays
    return plays


def dump_or_pass(gamestate: Gamestate) -> dict[str, Any]:
    """The move for a rack that spells nothing: new tiles if the bag allows it."""
    return {"action": "dump" if gamestate["BagSize"] >= RACK_SIZE else "pass"}


def seconds_left(gamestate: Gamestate) -> float:
    deadline = gamestate.get("ResponseDeadline")
    return deadline / 1000 - time.time() if deadline else math.inf


class _Openings:
    """The starts of words that a rack can spell. They are the same at every anchor."""

    def __init__(self, words: Lexicon, rack: str) -> None:
        self._after = words.after
        self._levels: list[dict[str, list[_Partial]]] = []
        self._longest = [("", rack)]

    def ending_in(self, letters: str, length: int) -> list[_Partial]:
        while len(self._levels) < length:
            self._grow()
        level = self._levels[length - 1]
        return [partial for letter in letters for partial in level.get(letter, ())]

    def _grow(self) -> None:
        level = defaultdict(list)
        for prefix, rack in self._longest:
            for letter in self._after[prefix].lstrip(END):
                if letter in rack or BLANK in rack:
                    level[letter].append((prefix + letter, _less(rack, letter)))
        self._levels.append(level)
        self._longest = [partial for partials in level.values() for partial in partials]


def _lead_ins(
    line: Line, anchor: int, rack: str, openings: _Openings
) -> Iterator[tuple[int, list[_Partial]]]:
    """Each place where a word may start, with the ways to get from there onto the anchor."""
    fits = line.fits[anchor]
    if before := line.letters[:anchor].rpartition(EMPTY)[2]:
        playable = [letter for letter in fits if letter in rack or BLANK in rack]
        yield anchor - len(before), [(before + letter, _less(rack, letter)) for letter in playable]
    else:
        for lead in range(line.anchors[anchor] + 1):
            yield anchor - lead, openings.ending_in(fits, lead + 1)


def _completions(
    line: Line, anchor: int, start: int, partials: list[_Partial], words: Lexicon
) -> list[_Partial]:
    """The words that these starts become, going on from the anchor square by square."""
    after, complete = words.after, []
    place = anchor + 1
    while partials:
        if (tile := line.letters[place]) != EMPTY:
            partials = [(prefix + tile, rack) for prefix, rack in partials if tile in after[prefix]]
        else:
            fits, longer = line.fits[place], []
            for prefix, rack in partials:
                for letter in after[prefix]:
                    if letter == END:
                        if place - start > 1:
                            complete.append((prefix, rack))
                    elif (letter in rack or BLANK in rack) and letter in fits:
                        longer.append((prefix + letter, _less(rack, letter)))
            partials = longer
        place += 1
    return complete


def _less(rack: str, letter: str) -> str:
    return rack.replace(letter if letter in rack else BLANK, "", 1)


def _scored(line: Line, start: int, word: str, rack: str, kept: str) -> Play:
    places, premiums = range(start, start + len(word)), line.premiums
    new = [place for place in places if line.tiles[place] == EMPTY]
    factor = math.prod([WORD_FACTORS.get(premiums[place], 1) for place in new])
    score = factor * sum([BOARD_VALUES.get(line.tiles[place], 0) for place in places])
    weights = {}  # how many times the tile on each square counts
    for place in new:
        times, cross_value = factor, line.cross_values[place]
        if cross_value is not None:
            cross_factor = WORD_FACTORS.get(premiums[place], 1)
            score += cross_factor * cross_value
            times += cross_factor
        weights[place] = times * LETTER_FACTORS.get(premiums[place], 1)

    letters = {place: word[place - start] for place in new}
    if kept.count(BLANK) < rack.count(BLANK):
        for place in sorted(new, key=weights.__getitem__, reverse=True):
            if letters[place] in rack:
                rack = rack.replace(letters[place], "", 1)
            else:
                letters[place] = letters[place].lower()
    score += sum([BOARD_VALUES[letters[place]] * weights[place] for place in new])
    score += ALL_SEVEN_BONUS if len(new) == RACK_SIZE else 0
    return Play(score, word, [(*line.square(place), letters[place]) for place in new], kept)
