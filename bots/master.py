"""Plays perfectly once it can see to the end, and until then by a search that a network guides.

As `master:level=1` to `8` it searches a fixed number of nodes, whatever the clock says.
The search is in `arena.solver`, which needs the `engine` extra.
"""

import time

from arena.common.extras import has_extra, require_extra
from bots import Gamestate, Move, param

LEVEL = param("level", 0)
SECONDS_WITHOUT_DEADLINE = 1.0
# Left unused, so that the search has time to stop and the move to arrive.
SPARE_SHARE = 0.08
SPARE_SECONDS = 0.02
# On a large board every step between two looks at the clock takes longer.
SPARE_SECONDS_A_LINE = 0.00001

if has_extra("engine"):
    from arena.solver.levels import level_player
    from arena.solver.player import ready_player
    from arena.solver.position import Position

    # This file is run before each game's clock starts, so compiling costs no move any time.
    player = level_player(LEVEL) if LEVEL else ready_player()


def calculate_move(gamestate: Gamestate) -> Move:
    require_extra("engine", "master")
    stop_at = time.perf_counter() + seconds_to_think(gamestate)
    position = Position.from_gamestate(gamestate)
    owners = [owner for _, owner in gamestate["Squares"]]
    lead = owners.count(0) - owners.count(1)
    return position.layout.as_move(player.choose(position, lead, stop_at))


def seconds_to_think(gamestate: Gamestate) -> float:
    deadline: float | None = gamestate.get("ResponseDeadline")
    left = deadline / 1000 - time.time() if deadline else SECONDS_WITHOUT_DEADLINE
    spare = SPARE_SHARE * left + SPARE_SECONDS + SPARE_SECONDS_A_LINE * len(gamestate["Grid"])
    return max(left - spare, left / 4)
