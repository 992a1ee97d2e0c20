"""The PettingZoo environment."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Dict, Discrete
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger

from arena.learn import spaces
from arena.learn.encoding import Reward, RewardName
from arena.learn.numbering import Boxes, parse_boxes
from arena.learn.position import Position

_AGENTS = ("player_0", "player_1")


class TwoAgentEnv(AECEnv):  # type: ignore[misc]
    """A game between two agents. One that completes a box is selected again.

    It checks what the wrappers of PettingZoo's board games check. They would take ten times as
    long as the step itself.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "dots_and_boxes_v0",
        "render_modes": spaces.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, boxes: Boxes, reward: RewardName, render_mode: str | None) -> None:
        super().__init__()
        numbering = self._numbering = parse_boxes(boxes)
        self._position: Position | None = None
        self._steps = 0
        self._reward = Reward(reward, numbering)
        self.render_mode = spaces.checked_render_mode(render_mode)
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Actions(numbering.lines) for agent in _AGENTS}
        sizes = {"observation": numbering.observation_size, "action_mask": numbering.lines}
        self.observation_spaces = {
            agent: Dict({key: spaces.bits(size) for key, size in sizes.items()})
            for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. It has no chance in it and no options, but PettingZoo passes both."""
        self._position = Position(self._numbering)
        self._steps += 1
        self._skip_agent_selection = None
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[0]
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self._after_change(self._position)

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        if self._position is None:
            EnvLogger.error_agent_iter_before_reset()
        for agent in super().agent_iter(max_iter):
            steps = self._steps
            yield agent
            assert self._steps != steps, "Call step() or reset() in a loop over `agent_iter`."

    def observe(self, agent: str) -> dict[str, Any]:
        position = self._position or EnvLogger.error_observe_before_reset()
        mask = position.mask()
        if agent != self.agent_selection:
            mask.fill(0)
        return {"observation": position.observation(_AGENTS.index(agent)), "action_mask": mask}

    def step(self, action: int | None) -> None:
        position = self._position or EnvLogger.error_step_before_reset()
        self._steps += 1
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not self.action_spaces[agent].contains(action):
            if (meant := self._numbering.action_meant(action)) is None:
                cause = self._numbering.no_such_action(action)
                raise AssertionError(f"action is not in action space: {cause}")
            action = meant
        self._cumulative_rewards[agent] = 0.0
        if position.open_lines[action]:
            self._play(position, int(action))
        else:
            self._end_for_illegal_move(agent)

    def render(self) -> str | None:
        position = self._position or EnvLogger.error_render_before_reset()
        return spaces.render(position.state(), self.render_mode)

    def close(self) -> None:
        """Do nothing. PettingZoo asks for this method of whatever renders."""

    def _play(self, position: Position, action: int) -> None:
        seat = _AGENTS.index(self.agent_selection)
        lead_before = position.lead(seat)
        position.play(action)
        mover = position.mover
        reward = self._reward.of(lead_before, position.lead(seat), mover is None)
        first = 0.0 - reward if seat else reward
        self.rewards = {"player_0": first, "player_1": 0.0 - first}
        if reward:
            self._accumulate_rewards()
        if mover is None:
            self.terminations = dict.fromkeys(_AGENTS, True)
        self.agent_selection = _AGENTS[1 - seat if mover is None else mover]
        self._after_change(position)

    def _end_for_illegal_move(self, agent: str) -> None:
        EnvLogger.warn_on_illegal_move()
        self.terminations = dict.fromkeys(_AGENTS, True)
        self.truncations = dict.fromkeys(_AGENTS, True)
        self.rewards = dict.fromkeys(_AGENTS, 0.0) | {agent: self._reward.illegal}
        self._accumulate_rewards()
        self._deads_step_first()

    def _after_change(self, position: Position) -> None:
        scores = tuple(position.scores)
        self.infos = {"player_0": {"scores": scores}, "player_1": {"scores": scores}}
        if self.render_mode == "human":
            self.render()
