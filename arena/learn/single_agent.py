"""The Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec

from arena.authoring.in_process import Bot
from arena.common.errors import ArenaError
from arena.common.seeds import SEED_LIMIT
from arena.common.text import quote
from arena.common.units import parse_ms
from arena.games.dots import Dots
from arena.learn import spaces
from arena.learn.encoding import Masks, Observations, Reward, RewardName
from arena.learn.numbering import Boxes, parse_boxes
from arena.learn.opponent import Opponent
from arena.learn.position import Position
from arena.records.record import DEFAULT_MOVE_MS, GameRecord


class SingleAgentEnv(gymnasium.Env[Observations, int | np.integer]):
    """Games against a bot. A step is the agent's line, and the bot's up to the agent's next."""

    metadata = {"render_modes": spaces.RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        opponent: Bot,
        boxes: Boxes,
        seat: int | None,
        opening: int,
        move_time: float | str | None,
        reward: RewardName,
        render_mode: str | None,
    ) -> None:
        numbering = self._numbering = parse_boxes(boxes)
        if seat not in (None, 0, 1):
            raise ArenaError(f"seat must be 0, 1, or None for either, not {quote(seat)}.")
        if not isinstance(opening, int) or opening < 0:
            raise ArenaError(f"opening must be a whole number, 0 or more, not {quote(opening)}.")
        move_ms = DEFAULT_MOVE_MS if move_time is None else parse_ms(str(move_time), "move_time")
        Dots().opening(numbering.settings, 0, opening)  # one that is too long is refused now
        self.render_mode = spaces.checked_render_mode(render_mode)
        self.observation_space = spaces.bits(numbering.observation_size)
        self.action_space = spaces.Actions(numbering.lines)
        self._reward = Reward(reward, numbering)
        self._fixed_seat = seat
        self._opponent = Opponent(opponent, numbering, move_ms, opening)
        self._position: Position | None = None
        # With it, `gymnasium.make` and `make_vec` can make more like this one.
        arguments: dict[str, Any] = {"opponent": opponent, "boxes": boxes, "reward": reward}
        arguments |= {"seat": seat, "opening": opening}
        arguments |= {"move_time": move_time, "render_mode": render_mode}
        self.spec = EnvSpec("DotsAndBoxes-v0", f"{__name__}:SingleAgentEnv", kwargs=arguments)

    @property
    def record(self) -> GameRecord | None:
        """The game, from its end until the next `reset`."""
        return self._opponent.record if self._position else None

    def action_masks(self) -> Masks:
        """Which actions are legal. sb3-contrib looks for a method of this name."""
        return np.frombuffer(self._started().open_lines.copy(), np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        if options:
            raise ArenaError(f"reset takes no options. Give {quote([*options])} to gymnasium_env.")
        super().reset(seed=seed)
        drawn_seat, game_seed = self.np_random.integers([2, SEED_LIMIT]).tolist()
        self._seat: int = drawn_seat if self._fixed_seat is None else self._fixed_seat
        self._position = None
        self._opponent.begin(self._seat, game_seed)
        self._position = self._opponent.position
        self._rewarded_lead = 0
        return self._observe()

    def step(
        self, action: int | np.integer
    ) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        """Draw a line. One that is already drawn loses, so that a learner without masks goes on."""
        position, opponent = self._started(), self._opponent
        if opponent.is_over:
            raise gymnasium.error.ResetNeeded("The game is over. Call reset() for the next.")
        if not self.action_space.contains(action):
            if (meant := self._numbering.action_meant(action)) is None:
                raise gymnasium.error.InvalidAction(str(self._numbering.no_such_action(action)))
            action = meant
        is_legal = bool(position.open_lines[action])
        if is_legal:
            opponent.answer(int(action))
            lead = position.lead(self._seat)
            reward = self._reward.of(self._rewarded_lead, lead, opponent.is_over)
            self._rewarded_lead = lead
        else:
            opponent.forfeit(f"The line of action {action} was already drawn.")
            reward = self._reward.illegal
        observation, info = self._observe()
        info["illegal_action"] = not is_legal
        return observation, reward, opponent.is_over, False, info

    def render(self) -> Any:
        return spaces.render(self._started().state(), self.render_mode)

    def close(self) -> None:
        self._opponent.close()

    def _started(self) -> Position:
        if self._position is None:
            raise gymnasium.error.ResetNeeded("There is no game yet. Call reset() first.")
        return self._position

    def _observe(self) -> tuple[Observations, dict[str, Any]]:
        position, seat = self._started(), self._seat
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": position.mask(), "seat": seat, "scores": tuple(position.scores)}
        return position.observation(seat), info
