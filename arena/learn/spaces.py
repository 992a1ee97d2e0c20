"""What the PettingZoo and Gymnasium environments share: their spaces, and their pictures."""

import sys
from typing import Any

import gymnasium
import numpy as np

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.games.base import State

RENDER_MODES = ["ansi", "human"]


def bits(size: int) -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(0, 1, (size,), np.int8)


class Actions(gymnasium.spaces.Discrete[np.int64]):
    """A `Discrete` from 0, with short cuts where its checks would take longer than a whole step."""

    def sample(self, mask: Any = None, *more: Any, **options: Any) -> np.int64:
        """Draw what `Discrete` draws. It is left to refuse a mask that is not as it should be."""
        if type(mask) is np.ndarray and mask.dtype == np.int8 and not (more or options):
            legal = mask.nonzero()[0]
            if mask.shape == (self.n,) and 0 < len(legal) == mask.tobytes().count(1):
                return np.int64(legal[self.np_random.integers(len(legal))])
        return super().sample(mask, *more, **options)

    def contains(self, x: Any) -> bool:
        return 0 <= int(x) < int(self.n) if type(x) in (int, np.int64) else super().contains(x)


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
