"""Many games at once, as arrays. This is the rules again, in the form that numpy makes fast."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.learn.encoding import Masks, Observations, Reward, RewardName, observations_of, observe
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
        self._starts: tuple[NDArray[Any], ...] | None = None
        self._start(self._games)

    @property
    def seats(self) -> NDArray[np.int8]:
        """Who is to move in each game: 0 or 1. Whoever completes a box moves again."""
        return (self._movers < 0).view(np.int8)

    def reset(
        self, positions: ArrayLike | Sequence[Mapping[str, Any]] | None = None, seats: ArrayLike = 0
    ) -> tuple[Observations, Masks]:
        """Start every game again: from the empty board, or else from given positions.

        `positions` are observations or gamestates, seen by their movers, who sit in `seats`. Give
        one for each game, or one for all. Until the next reset, a finished game returns to its own.
        """
        self._starts = None if positions is None else self._read(positions, seats)
        if positions is None and np.any(seats):
            raise ArenaError("Seat 0 moves first on the empty board. Give seats with positions.")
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

    def _read(self, positions: Any, seats: ArrayLike) -> tuple[NDArray[Any], ...]:
        """Return what each array of `_start` holds in these positions."""
        numbering = self._numbering
        rows = self._rows_of(positions)
        open_lines, own, others = np.split(rows, [numbering.lines, -numbering.boxes], axis=1)
        open_sides = open_lines[:, numbering.sides].sum(axis=2)
        if (wrong := (own + others != (open_sides == 0)).any(axis=1)).any():
            raise ArenaError(
                f"In position {wrong.argmax()}, the boxes that have one owner are not those that "
                "have four sides."
            )
        if (wrong := ~open_lines.any(axis=1)).any():
            raise ArenaError(f"In position {wrong.argmax()}, the game is over.")
        if np.shape(seats) not in ((), (self.count,)) or not np.isin(seats, (0, 1)).all():
            raise ArenaError("seats must be 0 or 1: one for each game, or one for all.")
        movers = np.broadcast_to(np.where(seats, -1, 1), self.count)
        owners, beyond = (own - others) * movers[:, None], ((0, 0), (0, 1))
        padded = np.pad(open_sides, beyond), np.pad(owners, beyond)
        return open_lines, *padded, movers, owners.sum(axis=1), open_lines.sum(axis=1)

    def _rows_of(self, positions: Any) -> Observations:
        """Return an observation for each game."""
        size = self._numbering.observation_size
        given: Any = [positions] if isinstance(positions, Mapping) else positions
        with suppress(TypeError, ValueError):
            if not isinstance(given, np.ndarray):
                given = [self._seen(each) if isinstance(each, Mapping) else each for each in given]
            if np.isin(given, (0, 1)).all() and np.shape(given)[-1:] == (size,):
                return np.broadcast_to(given, (self.count, size)).astype(np.int8)
        raise ArenaError(
            f"Give {self.count} positions on {self._numbering} boxes, or one for all. Each is a "
            f"gamestate, or an observation of {size} zeros and ones."
        )

    def _seen(self, gamestate: Mapping[str, Any]) -> Observations:
        observation, _ = observe(gamestate)
        if list(gamestate["Dimensions"]) != self._numbering.settings["dots"]:
            raise ValueError("another board")
        if not gamestate.get("IsMover", True):
            raise ArenaError("A gamestate must be that of the player to move: IsMover is false.")
        return observation

    def _start(self, games: NDArray[np.integer]) -> None:
        if self._starts:
            boards: tuple[NDArray[Any], ...] = self._open_lines, self._open_sides, self._owners
            counts: tuple[NDArray[Any], ...] = self._movers, self._leads, self._lines_left
            for array, start in zip((*boards, *counts), self._starts, strict=True):
                array[games] = start[games]
            return
        self._open_lines[games] = True
        self._open_sides[games] = 4
        self._movers[games] = 1
        self._owners[games] = self._leads[games] = 0
        self._lines_left[games] = self._numbering.lines

    def _observe(self) -> tuple[Observations, Masks]:
        owners = self._owners[:, :-1] * self._movers[:, None]
        return observations_of(self._open_lines, owners > 0, owners < 0), self._open_lines.copy()

    def _checked(self, actions: ArrayLike) -> NDArray[np.integer]:
        if isinstance(actions, list | tuple) and not all(
            isinstance(each, Number | np.generic) for each in actions
        ):
            meant: list[Any] = [self._numbering.action_meant(move) for move in actions]
            if None not in meant:
                actions = meant
            elif set(meant) != {None}:
                raise self._numbering.no_such_action(actions[meant.index(None)])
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
