"""From a gamestate to a policy's arrays and rewards, and from its action back to a move."""

import operator
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex, get_args

import numpy as np
from numpy.typing import NDArray

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.learn.numbering import Numbering, numbering_of

Observations = NDArray[np.int8]
Masks = NDArray[np.bool_]

_NOBODY, _ME, _OPPONENT = -1, 0, 1
_NO_GAMESTATE = "That is no gamestate of Dots and Boxes. Give the argument of calculate_move."
RewardName = Literal["win", "boxes"]


def observations_of(open_lines: Masks, own_boxes: Masks, other_boxes: Masks) -> Observations:
    """One observation, or a row for each of many: its three parts, end to end."""
    return np.concatenate([open_lines, own_boxes, other_boxes], axis=-1).view(np.int8)


def observe(gamestate: Mapping[str, Any]) -> tuple[Observations, Masks]:
    """The observation, and the mask of legal actions, as the environments would give them."""
    numbering = _numbering_in(gamestate)
    mask, owners = np.zeros(numbering.lines, np.bool_), np.empty(numbering.boxes, np.int8)
    try:
        mask[[numbering.action_of(line) for line in gamestate["Grid"] if line[2] == _NOBODY]] = True
        for (top, *_), owner in gamestate["Squares"]:
            owners[numbering.action_of(top)] = owner  # a box has the number of its top
    except (LookupError, TypeError, ValueError):
        raise ArenaError(_NO_GAMESTATE) from None
    return observations_of(mask, owners == _ME, owners == _OPPONENT), mask


def move_of(action: SupportsIndex, gamestate: Mapping[str, Any]) -> list[list[int]]:
    """The move for `calculate_move` to return."""
    numbering = _numbering_in(gamestate)
    try:
        return numbering.move_of(operator.index(action))
    except TypeError:
        if (meant := numbering.action_meant(action)) is None:
            raise numbering.no_such_action(action) from None
        return numbering.move_of(meant)


def _numbering_in(gamestate: Mapping[str, Any]) -> Numbering:
    try:
        columns, rows = gamestate["Dimensions"]
        return numbering_of(columns - 1, rows - 1)
    except (LookupError, TypeError, ValueError):
        raise ArenaError(_NO_GAMESTATE) from None


class Reward:
    """One way of rewarding, on one board. What one player gains, the other loses."""

    def __init__(self, name: RewardName, numbering: Numbering) -> None:
        if name not in (names := get_args(RewardName)):
            raise ArenaError(f"There is no reward {quote(name)}. {suggestion(str(name), names)}")
        self.counts_boxes = name == "boxes"
        self.illegal = -float(numbering.boxes if self.counts_boxes else 1)
        """For drawing a line twice. It is never more than playing on would bring."""

    def of(self, lead_before: int, lead: int, is_over: bool) -> float:
        """The reward for a step that changed a player's lead in boxes."""
        if self.counts_boxes:
            return float(lead - lead_before)
        return float((lead > 0) - (lead < 0)) if is_over else 0.0
