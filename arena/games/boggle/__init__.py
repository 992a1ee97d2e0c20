"""Boggle behind the `Game` interface."""

from collections.abc import Mapping
from typing import Any, ClassVar

from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.games.base import HouseBot, Option, Settings
from arena.games.boggle.board import DICE, parse_board, shake
from arena.games.boggle.guide import BoggleGuide
from arena.games.boggle.state import BoggleState
from arena.games.words import lists
from arena.games.words.settings import (
    SIZE_OPTION,
    WORDS_OPTION,
    WordGame,
    checked_list,
    checked_number,
    describe_list,
    numbers_from,
)

DEFAULT_SIZE = 4
DEFAULT_MIN_LENGTH = 4


class Boggle(WordGame):
    """The game of Boggle."""

    name = "boggle"
    title = "Boggle"
    options = (
        SIZE_OPTION,
        Option(
            "board",
            "LETTERS",
            "A Boggle board to use instead of shaking; q is the Qu face.",
            is_board=True,
        ),
        Option("min-length", "N", "Letters in the shortest Boggle word. Default: 4."),
        WORDS_OPTION,
    )
    house_bots: ClassVar[Mapping[str, HouseBot]] = {
        "random": HouseBot("bots.boggle.random_move", rating=500, aliases=("housebot-practise",)),
        "greedy": HouseBot("bots.boggle.greedy", rating=1000),
    }
    default_bots = ("random", "greedy")
    starter = "bots.starters.boggle"
    guide = BoggleGuide

    def settings_from_options(self, options: Mapping[str, str]) -> dict[str, Any]:
        typed = {"board": options.get("board"), **numbers_from(options, "size", "min-length")}
        return self.check_settings(typed) | {"words": lists.store(options.get("words"))}

    def check_settings(self, settings: Settings) -> dict[str, Any]:
        return {
            **_checked_board(settings),
            "min_length": checked_number(settings, "min_length", DEFAULT_MIN_LENGTH, 3, 17),
            "words": checked_list(settings),
        }

    def describe(self, settings: Settings) -> str:
        board = settings.get("board") or "{size}x{size} dice".format_map(settings)
        return f"{board}, words of {settings['min_length']} or more{describe_list(settings)}"

    def new_state(self, settings: Settings, seed: int) -> BoggleState:
        typed = settings.get("board")
        board = parse_board(typed) if typed else shake(settings["size"], seed)
        return BoggleState(board, settings["min_length"], settings["words"])


def _checked_board(settings: Settings) -> dict[str, Any]:
    typed = settings.get("board")
    if typed is None:
        return {"size": checked_number(settings, "size", DEFAULT_SIZE, min(DICE), max(DICE))}
    if not isinstance(typed, str):
        raise ArenaError(f"The setting board must be a string of letters, not {quote(typed)}.")
    board = parse_board(typed)
    if settings.get("size", board.size) != board.size:
        raise ArenaError(
            f"The board is {board.size}x{board.size}, but --size is {quote(settings['size'])}. "
            "Leave out --size."
        )
    return {"size": board.size, "board": board.letters}
