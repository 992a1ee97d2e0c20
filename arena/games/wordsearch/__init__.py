"""Word search behind the `Game` interface."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, ClassVar

from arena.common.errors import ArenaError
from arena.common.text import count
from arena.games.base import HouseBot, Option, Settings
from arena.games.words import lists
from arena.games.words.chance import Chance
from arena.games.words.settings import (
    SIZE_OPTION,
    WORDS_OPTION,
    WordGame,
    checked_list,
    checked_number,
    describe_list,
    numbers_from,
)
from arena.games.wordsearch.guide import WordSearchGuide
from arena.games.wordsearch.maker import LIGHT_EFFORT, try_puzzle
from arena.games.wordsearch.puzzle import Puzzle
from arena.games.wordsearch.state import WordSearchState

DEFAULT_SIZE = 15
MIN_SIZE, MAX_SIZE = 5, 30
SHORTEST_WORD, LONGEST_WORD = 3, 12
_CELLS_PER_WORD, _LEAST_CELLS_PER_WORD = 11, 9


class WordSearch(WordGame):
    """The game of word search."""

    name = "wordsearch"
    title = "Word search"
    options = (
        SIZE_OPTION,
        Option("word-count", "N", "Words hidden in a word search. Default: 20 in 15x15."),
        WORDS_OPTION,
    )
    house_bots: ClassVar[Mapping[str, HouseBot]] = {
        "random": HouseBot(
            "bots.wordsearch.random_move", rating=500, aliases=("housebot-practise",)
        ),
        "greedy": HouseBot("bots.wordsearch.greedy", rating=1000),
    }
    default_bots = ("random", "greedy")
    starter = "bots.starters.wordsearch"
    guide = WordSearchGuide

    def settings_from_options(self, options: Mapping[str, str]) -> dict[str, Any]:
        settings = self.check_settings(numbers_from(options, "size", "word-count"))
        settings["words"] = lists.store(options.get("words"))
        if "word-count" not in options:  # a class's short list is no mistake
            available = len(_candidates(settings["words"], settings["size"]))
            settings["word_count"] = max(1, min(settings["word_count"], available))
        self.prepare(settings)
        return settings

    def check_settings(self, settings: Settings) -> dict[str, Any]:
        size = checked_number(settings, "size", DEFAULT_SIZE, MIN_SIZE, MAX_SIZE)
        usual, most = size * size // _CELLS_PER_WORD, size * size // _LEAST_CELLS_PER_WORD
        return {
            "size": size,
            "word_count": checked_number(settings, "word_count", usual, 1, most),
            "words": checked_list(settings),
        }

    def describe(self, settings: Settings) -> str:
        size, words = settings["size"], count(settings["word_count"], "word")
        return f"{words} in {size}x{size} letters{describe_list(settings)}"

    def prepare(self, settings: Settings) -> None:
        super().prepare(settings)
        available = len(_candidates(settings["words"], settings["size"]))
        if available < settings["word_count"]:
            raise ArenaError(
                f"The word list has {count(available, 'word')} of {SHORTEST_WORD} to "
                f"{_longest_word(settings['size'])} letters, and the puzzle needs "
                f"{settings['word_count']}. Use a longer list, or a lower --word-count."
            )

    def new_state(self, settings: Settings, seed: int) -> WordSearchState:
        return WordSearchState(settings["size"], partial(self._deal, settings, seed))

    def _deal(self, settings: Settings, seed: int) -> Puzzle:
        self.prepare(settings)
        size, chance = settings["size"], Chance("wordsearch words", seed)
        candidates, chosen = _candidates(settings["words"], size), set[str]()
        while len(chosen) < settings["word_count"]:
            chosen.add(chance.choice(candidates))
        words = sorted(chosen, key=lambda word: (len(word), word))
        # A game cannot stop to ask for a larger grid, and one word always fits.
        while not (puzzle := try_puzzle(words, size, seed, LIGHT_EFFORT)):
            words.pop()
        return puzzle


def _longest_word(size: int) -> int:
    return min(max(MIN_SIZE, size * 2 // 3), LONGEST_WORD)


@lru_cache(maxsize=32)
def _candidates(digest: str, size: int) -> list[str]:
    longest = _longest_word(size)
    return [word for word in lists.load(digest) if SHORTEST_WORD <= len(word) <= longest]
