"""Word lists and played-out games for the tests of the word games."""

import importlib
import json
from pathlib import Path

import pytest

from arena.common import assets
from arena.games.base import Played

ROOT = Path(__file__).parents[2]


def outside_data(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.is_file():
        pytest.skip(f"{name} is other people's data, so the project holds no copy of it")
    return path


def stored(words):
    return assets.put("".join(f"{word}\n" for word in sorted(words.split())).encode())


def text_of(drawing):
    return "\n".join("".join(text for text, _ in row) for row in drawing)


def seen_by_spectator(state):
    return json.dumps(state.view()) + text_of(state.draw()) + state.svg()


def gamestate_for(state, seat):
    scores = {"MyScore": state.scores[seat], "OppScore": state.scores[1 - seat]}
    return json.loads(json.dumps(state.gamestate(seat) | scores))


def play_out(game, settings, seed, names):
    """The finished state, and the moves as they come back from a log."""
    bots = [importlib.import_module(game.house_bots[name].module) for name in names]
    game.prepare(settings)
    state, moves = game.new_state(settings, seed), []
    while state.mover is not None:
        played = state.play(bots[state.mover].calculate_move(gamestate_for(state, state.mover)))
        moves.append(Played(*json.loads(json.dumps(played))))
    return state, moves
