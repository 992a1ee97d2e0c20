"""From a gamestate to a policy's arrays, and from its action back to a move."""

import operator
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from arena.common.errors import ArenaError
from arena.learn.layout import Layout, layout_of

Observations = NDArray[np.int8]
Masks = NDArray[np.bool_]

_NOBODY, _ME, _OPPONENT = -1, 0, 1
_NO_GAMESTATE = "That is no gamestate of Dots and Boxes. Give the argument of calculate_move."


def observations_of(open_lines: Masks, own_boxes: Masks, other_boxes: Masks) -> Observations:
    """One observation, or a row for each of many: its three parts, end to end."""
    return np.concatenate([open_lines, own_boxes, other_boxes], axis=-1).view(np.int8)


def observe(gamestate: Mapping[str, Any]) -> tuple[Observations, Masks]:
    """The observation, and the mask of legal actions, as the environments would give them."""
    layout = _layout_in(gamestate)
    mask, owners = np.zeros(layout.lines, np.bool_), np.empty(layout.boxes, np.int8)
    try:
        mask[[layout.action_of(line) for line in gamestate["Grid"] if line[2] == _NOBODY]] = True
        for (top, *_), owner in gamestate["Squares"]:
            owners[layout.action_of(top)] = owner  # a box has the number of its top
    except (LookupError, TypeError, ValueError):
        raise ArenaError(_NO_GAMESTATE) from None
    return observations_of(mask, owners == _ME, owners == _OPPONENT), mask


def move_of(action: SupportsIndex, gamestate: Mapping[str, Any]) -> list[list[int]]:
    """The move for `calculate_move` to return."""
    layout = _layout_in(gamestate)
    try:
        return layout.move_of(operator.index(action))
    except TypeError:
        raise layout.no_such_action(action) from None


def _layout_in(gamestate: Mapping[str, Any]) -> Layout:
    try:
        columns, rows = gamestate["Dimensions"]
        return layout_of(columns - 1, rows - 1)
    except (LookupError, TypeError, ValueError):
        raise ArenaError(_NO_GAMESTATE) from None
