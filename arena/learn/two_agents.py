"""The PettingZoo environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Dict, Discrete
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from arena.games.dots import Dots
from arena.learn import spaces
from arena.learn.encoding import Reward, RewardName, observe
from arena.learn.numbering import Boxes, parse_boxes

_AGENTS = ("player_0", "player_1")


class TwoAgentEnv(AECEnv):  # type: ignore[misc]
    """A game between two agents. One that completes a box is selected again."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "dots_and_boxes_v0",
        "render_modes": spaces.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, boxes: Boxes, reward: RewardName, render_mode: str | None) -> None:
        super().__init__()
        numbering = self._numbering = parse_boxes(boxes)
        self.reward_rule = Reward(reward, numbering)
        self.render_mode = spaces.checked_render_mode(render_mode)
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: Discrete(numbering.lines) for agent in _AGENTS}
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
        self._state = Dots().new_state(spaces.settings_of(self._numbering), 0)
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[0]
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self._after_change()

    def observe(self, agent: str) -> dict[str, Any]:
        observation, mask = observe(self._state.gamestate(_AGENTS.index(agent)))
        mask &= agent == self.agent_selection
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        agent, state = self.agent_selection, self._state
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        assert action is not None
        seat = _AGENTS.index(agent)
        lead_before = state.scores[seat] - state.scores[1 - seat]
        state.play(self._numbering.move_of(int(action)))
        lead, is_over = state.scores[seat] - state.scores[1 - seat], state.mover is None
        reward = self.reward_rule.of(lead_before, lead, is_over)
        self.rewards = {each: reward if each == agent else 0.0 - reward for each in _AGENTS}
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(_AGENTS, is_over)
        self.agent_selection = _AGENTS[1 - seat if state.mover is None else state.mover]
        self._after_change()

    def render(self) -> str | None:
        return spaces.render(self._state, self.render_mode)

    def close(self) -> None:
        """Do nothing. PettingZoo asks for this method of whatever renders."""

    def _after_change(self) -> None:
        self.infos = {agent: {"scores": tuple(self._state.scores)} for agent in _AGENTS}
        if self.render_mode == "human":
            self.render()


def wrapped(env: TwoAgentEnv) -> AECEnv:
    """Wrap it as PettingZoo wraps its board games, so that a wrong action acts as it does there."""
    forgiving = wrappers.TerminateIllegalWrapper(env, illegal_reward=env.reward_rule.illegal)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(forgiving))
