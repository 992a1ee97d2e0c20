"""Answer keys and games for the tests of the solver, the analysis and `master`."""

import json
from pathlib import Path

from arena.records.record import GameRecord
from arena.solver.position import Position
from tests.support.bot_positions import position

DATA = Path(__file__).parents[1] / "data"


def answer_key(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def position_of(state):
    return Position.from_gamestate(state.gamestate(0))


def record_of(dots, moves, names=("ann", "bob")):
    """The game with these moves. If they leave it unfinished, the mover has run out of time."""
    state, entries = position(dots), []
    for move in moves:
        entries.append({"seat": state.mover, "move": move})
        state.play(move)
    if state.mover is None:
        result = {"winner": state.winner(), "reason": "completed"}
    else:
        result = {"winner": 1 - state.mover, "reason": "timeout"}
    return GameRecord(
        format=1,
        id=1,
        settings={"dots": list(dots)},
        players=[{"name": name} for name in names],
        moves=entries,
        result={"scores": state.scores, **result},
    )


def moves_of(state):
    return [state.board.as_move(line) for line in state.drawn]


def without_module(name, folder):
    """Environment variables for a Python in which a module cannot be found."""
    (folder / "site").mkdir()
    (folder / "site" / "sitecustomize.py").write_text(f"import sys\nsys.modules[{name!r}] = None\n")
    return {"PYTHONPATH": str(folder / "site")}


def without_numba(folder):
    return without_module("numba", folder)
