"""Dots and Boxes for machine learning: environments, and the way from a policy to a bot.

Importing this needs numpy alone, since a trained bot does so. The two functions that make
environments need the `learn` extra.
"""

from typing import TYPE_CHECKING, Any

from arena.common.extras import require_extra
from arena.learn.batch import BatchEnv
from arena.learn.encoding import RewardName, move_of, observe
from arena.learn.numbering import Boxes

if TYPE_CHECKING:
    from arena.authoring.in_process import Bot
    from arena.learn.single_agent import SingleAgentEnv

__all__ = ["BatchEnv", "gymnasium_env", "move_of", "observe", "pettingzoo_env"]


def pettingzoo_env(
    boxes: Boxes = "5x5", *, reward: RewardName = "win", render_mode: str | None = None
) -> Any:
    """A PettingZoo `AECEnv` for two agents, which checks actions as its own board games do."""
    require_extra("learn", "pettingzoo_env")
    from arena.learn.two_agents import TwoAgentEnv

    return TwoAgentEnv(boxes, reward, render_mode)


def gymnasium_env(
    opponent: "Bot" = "greedy",
    boxes: Boxes = "5x5",
    *,
    seat: int | None = None,
    opening: int = 0,
    move_time: float | str | None = None,
    reward: RewardName = "win",
    render_mode: str | None = None,
) -> "SingleAgentEnv":
    """A Gymnasium environment in which the agent plays a function, or any BOT of the command line.

    Without a `seat`, each episode draws one. `move_time` is what the opponent is told that it has.
    """
    require_extra("learn", "gymnasium_env")
    from arena.learn.single_agent import SingleAgentEnv

    return SingleAgentEnv(opponent, boxes, seat, opening, move_time, reward, render_mode)
