"""The commands as Python functions, with results for a notebook. `import arena` exports them."""

from arena.api.analyzing import analyze
from arena.api.game_list import games
from arena.api.playing import compare, match, tournament

__all__ = ["analyze", "compare", "games", "match", "tournament"]
