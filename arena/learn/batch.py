"""Many games at once, as arrays. This is the rules again, in the form that numpy makes fast."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.learn.encoding import Masks, Observations, Reward, RewardName, observations_of
from arena.learn.numbering import Boxes, parse_boxes


class BatchEnv:
    """`count` games in which the caller plays both seats. A finished game starts again.

    Every array has a row for each game, and is the caller's to keep or change.

    >>> env = BatchEnv(1024, boxes="3x3")
    >>> observations, masks = env.reset()
    >>> observations, masks, rewards, done = env.step(env.sample())
    """

    def __init__(
        self, count: int, boxes: Boxes = "5x5", seed: int | None = 0, *, reward: RewardName = "win"
    ) -> None:
        """Start `count` games. They have no chance in them, so `seed` decides only `sample`."""
        if not isinstance(count, int | np.integer) or count < 1:
            raise ArenaError(f"count must be a whole number, 1 or more, not {quote(count)}.")
        self.count = int(count)
        numbering = self._numbering = parse_boxes(boxes)
        self._reward = Reward(reward, numbering)
        self._random = np.random.default_rng(seed)
        # For each line, the box on either side. One more box stands for all beyond the border.
        self._beside = np.full((2, numbering.lines), numbering.boxes)
        for side, lines in enumerate(numbering.sides.T):
            self._beside[side // 2, lines] = np.arange(numbering.boxes)
        self._games = np.arange(count)
        self._open_lines = np.empty((count, numbering.lines), np.bool_)
        self._open_sides = np.empty((count, numbering.boxes + 1), np.int8)
        # Seat 0 is 1 and seat 1 is -1, in the movers, the owners and the lead.
        self._movers = np.empty(count, np.int8)
        self._owners = np.empty((count, numbering.boxes + 1), np.int8)
        self._leads = np.empty(count, np.int16)
        self._lines_left = np.empty(count, np.int16)
        self._start(self._games)

    @property
    def seats(self) -> NDArray[np.int8]:
        """Who is to move in each game: 0 or 1. Whoever completes a box moves again."""
        return (self._movers < 0).view(np.int8)

    def reset(self) -> tuple[Observations, Masks]:
        """Start every game again."""
        self._start(self._games)
        return self._observe()

    def sample(self) -> NDArray[np.intp]:
        """A random legal action for each game."""
        noise = self._random.random(self._open_lines.shape, np.float32)
        actions: NDArray[np.intp] = (noise + self._open_lines).argmax(axis=1)
        return actions

    def step(self, actions: ArrayLike) -> tuple[Observations, Masks, NDArray[np.float32], Masks]:
        """Play an action in each game, and return `(observations, masks, rewards, done)`.

        A reward is for whoever just moved, and an observation for whoever moves next: where
        `done`, in a new game. A line that is already drawn loses its game.
        """
        lines = self._checked(actions)
        is_legal = self._open_lines[self._games, lines]
        self._open_lines[self._games, lines] = False
        taken = self._take_boxes(lines)
        self._leads += taken * self._movers
        self._lines_left -= 1
        done = (self._lines_left == 0) | ~is_legal
        earned = taken if self._reward.counts_boxes else np.sign(self._leads) * self._movers * done
        rewards = np.where(is_legal, earned, self._reward.illegal).astype(np.float32)
        self._movers = np.where(taken, self._movers, -self._movers)
        self._start(np.flatnonzero(done))
        return *self._observe(), rewards, done

    def _take_boxes(self, lines: NDArray[np.integer]) -> NDArray[np.int8]:
        """Give the movers the boxes that these lines complete, and count them."""
        open_sides, owners = self._open_sides.reshape(-1), self._owners.reshape(-1)
        row_starts = self._games * self._owners.shape[1]
        taken = np.zeros(self.count, np.int8)
        self._open_sides[:, -1] = 4  # so that the box beyond the border is never complete
        for beside in self._beside:
            boxes = row_starts + beside[lines]
            sides_left = open_sides[boxes] = open_sides[boxes] - 1
            is_complete = sides_left == 0
            owners[boxes] = is_complete * self._movers
            taken += is_complete
        return taken

    def _start(self, games: NDArray[np.integer]) -> None:
        self._open_lines[games] = True
        self._open_sides[games] = 4
        self._movers[games] = 1
        self._owners[games] = self._leads[games] = 0
        self._lines_left[games] = self._numbering.lines

    def _observe(self) -> tuple[Observations, Masks]:
        owners = self._owners[:, :-1] * self._movers[:, None]
        return observations_of(self._open_lines, owners > 0, owners < 0), self._open_lines.copy()

    def _checked(self, actions: ArrayLike) -> NDArray[np.integer]:
        lines = np.asarray(actions)
        if lines.shape != (self.count,) or lines.dtype.kind not in "iu":
            raise ArenaError(
                f"Give one whole number for each game, in the shape ({self.count},). "
                f"These actions are {lines.dtype}, in the shape {lines.shape}."
            )
        for extreme in (lines.min(), lines.max()):
            if not 0 <= extreme < self._numbering.lines:
                raise self._numbering.no_such_action(int(extreme))
        return lines
