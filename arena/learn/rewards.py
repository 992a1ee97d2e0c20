"""What an environment rewards: winning the game, or each box."""

from typing import Literal, get_args

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.learn.layout import Layout

RewardName = Literal["win", "boxes"]


class Reward:
    """One way of rewarding, on one board. What one player gains, the other loses."""

    def __init__(self, name: RewardName, layout: Layout) -> None:
        if name not in (names := get_args(RewardName)):
            raise ArenaError(f"There is no reward {quote(name)}. {suggestion(str(name), names)}")
        self.counts_boxes = name == "boxes"
        self.illegal = -float(layout.boxes if self.counts_boxes else 1)
        """For drawing a line twice. It is never more than playing on would bring."""

    def of(self, lead_before: int, lead: int, is_over: bool) -> float:
        """For a step that changed a player's lead in boxes."""
        if self.counts_boxes:
            return float(lead - lead_before)
        return float((lead > 0) - (lead < 0)) if is_over else 0.0
