"""The sets of rules on offer."""

from typing import NamedTuple


class Rules(NamedTuple):
    """One set of rules: what is hidden, where play starts, and what is checked."""

    check_words: bool = True
    open_racks: bool = True
    start_on_centre: bool = True
    part_exchanges: bool = False


DEFAULT_RULES = "open"
RULES = {
    "open": Rules(),
    "classroom": Rules(check_words=False),
    "standard": Rules(open_racks=False, start_on_centre=False, part_exchanges=True),
}

PASSES_TO_END = 2
IDLE_TURNS_TO_END = 6  # turns in a row that lay no tile, so that endless dumping ends too
