"""What the PettingZoo and Gymnasium environments share: their spaces, and their pictures."""

import sys
from typing import Any

import gymnasium
import numpy as np

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.games.base import State
from arena.learn.numbering import Numbering

RENDER_MODES = ["ansi", "human"]


def bits(size: int) -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(0, 1, (size,), np.int8)


def settings_of(numbering: Numbering) -> dict[str, list[int]]:
    return {"dots": [numbering.columns + 1, numbering.rows + 1]}


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ArenaError(f"There is no render_mode {quote(mode)}. {suggestion(mode, RENDER_MODES)}")
    return mode


def render(state: State, mode: str | None) -> str | None:
    """The board as text, which is returned for `ansi` and printed for `human`."""
    text = "\n".join("".join(piece for piece, _ in row).rstrip() for row in state.draw())
    if mode == "human":
        sys.stdout.write(f"{text}\n\n")
    elif mode is None:
        gymnasium.logger.warn('Nothing is drawn without a render_mode: give "ansi" or "human".')
    return text if mode == "ansi" else None
