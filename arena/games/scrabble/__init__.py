"""Scrabble behind the `Game` interface."""

from collections.abc import Mapping
from typing import Any, ClassVar

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.games.base import HouseBot, Option, Settings
from arena.games.scrabble.guide import ScrabbleGuide
from arena.games.scrabble.state import DEFAULT_RULES, RULES, ScrabbleState
from arena.games.scrabble.tiles import Bag
from arena.games.words import lists
from arena.games.words.settings import WORDS_OPTION, WordGame, checked_list, describe_list

_ANSWERS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Scrabble(WordGame):
    """The game of Scrabble."""

    name = "scrabble"
    title = "Scrabble"
    options = (
        Option("rules", "NAME", "Scrabble's rules: open (default), classroom or standard."),
        Option("check-words", "yes|no", "Refuse unlisted words. Default: yes; no in classroom."),
        WORDS_OPTION,
    )
    house_bots: ClassVar[Mapping[str, HouseBot]] = {
        "random": HouseBot("bots.scrabble.random_move", rating=500, aliases=("housebot-practise",)),
        "greedy": HouseBot("bots.scrabble.greedy", rating=1000),
        "strategist": HouseBot("bots.scrabble.strategist", rating=1500),
    }
    default_bots = ("random", "greedy", "strategist")
    starter = "bots.starters.scrabble"
    guide = ScrabbleGuide

    def settings_from_options(self, options: Mapping[str, str]) -> dict[str, Any]:
        typed: dict[str, Any] = {"rules": options.get("rules", DEFAULT_RULES).strip().lower()}
        if (answer := options.get("check-words")) is not None:
            if answer.strip().lower() not in _ANSWERS:
                raise ArenaError(f"--check-words must be yes or no, not {quote(answer)}.")
            typed["check_words"] = _ANSWERS[answer.strip().lower()]
        return self.check_settings(typed) | {"words": lists.store(options.get("words"))}

    def check_settings(self, settings: Settings) -> dict[str, Any]:
        name = settings.get("rules", DEFAULT_RULES)
        if not isinstance(name, str) or name not in RULES:
            raise ArenaError(
                f"There are no rules called {quote(name)}. {suggestion(str(name)[:20], RULES)}"
            )
        check_words = settings.get("check_words", RULES[name].check_words)
        if not isinstance(check_words, bool):
            raise ArenaError(
                f"The setting check_words must be true or false, not {quote(check_words)}."
            )
        return {"rules": name, "check_words": check_words, "words": checked_list(settings)}

    def describe(self, settings: Settings) -> str:
        checking = "" if settings["check_words"] else ", words unchecked"
        return f"{settings['rules']} rules{checking}{describe_list(settings)}"

    def new_state(self, settings: Settings, seed: int) -> ScrabbleState:
        rules = RULES[settings["rules"]]._replace(check_words=settings["check_words"])
        return ScrabbleState(rules, Bag(seed), settings["words"])
