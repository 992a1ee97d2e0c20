"""OpenSpiel as the oracle for `arena.learn`, and the manual's page on training as files."""

import re

import numpy as np
import pyspiel

from tests.support.bots import write
from tests.support.command import ROOT

BOARDS = [(1, 1), (1, 4), (4, 1), (2, 3), (3, 2), (5, 5), (7, 4)]
"""Columns and rows of boxes."""


class Oracle:
    """A game in OpenSpiel, and the arrays that ours must give for it."""

    def __init__(self, columns, rows):
        size = {"num_rows": rows, "num_cols": columns, "utility_margin": True}
        self._game = pyspiel.load_game("dots_and_boxes", size)
        self.state = self._game.new_initial_state()

    @property
    def mask(self):
        return np.isin(range(self._game.num_distinct_actions()), self.state.legal_actions())

    def observation(self, seat):
        drawn = np.isin(range(self._game.num_distinct_actions()), self.state.history())
        owners = self._owners()
        return np.concatenate([~drawn, owners == seat, owners == 1 - seat]).tolist()

    def lead(self, seat):
        return int((self._owners() == seat).sum() - (self._owners() == 1 - seat).sum())

    def reward(self, name, seat, lead_before):
        if name == "boxes":
            return self.lead(seat) - lead_before
        return np.sign(self.state.returns()[seat])

    def _owners(self):
        """From its picture, in which every other line has a box in every fourth place."""
        marks = "".join(row[2::4] for row in str(self.state).splitlines()[1::2])
        return np.array(["12".find(mark) for mark in marks])


def write_the_manuals_learner(folder, rounds=None):
    """Save `train.py` and `learner/bot.py` as docs/authors/how-to/learning.md says to."""
    page = (ROOT / "docs/authors/how-to/learning.md").read_text(encoding="utf-8")
    training, bot = re.findall("^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    if rounds is not None:
        training, found = re.subn(r"(?m)^ROUNDS = \d+", f"ROUNDS = {rounds}", training)
        assert found
    write(folder / "train.py", training)
    write(folder / "learner" / "bot.py", bot)
