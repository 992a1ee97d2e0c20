"""A beginner's first mistakes are each told with their line, and with no path of the arena's."""

import re

import pytest

from arena.records.narration import outcome
from arena.records.record import GameRecord
from tests.support.bots import FIRST_LINE, games_of, write
from tests.support.command import play_games

DOES_NOT_LOAD = {
    "no_argument": ("\n\ndef calculate_move():\n    pass", "takes no gamestate", 1),
    "a_self": ("x = 1\ndef calculate_move(self, gamestate): pass", "needs more than", 2),
    "a_keyword": ("def calculate_move(gamestate, *, depth): pass", "needs more than", 1),
    "yields": ("def calculate_move(gamestate):\n    yield", "yields", 1),
    "no_colon": ("x = 1\ndef calculate_move(gamestate)\n    pass", "SyntaxError", 2),
    "endless": (f"{FIRST_LINE}while True:\n    pass", "A loop outside any function never ends", 3),
}
LOADS = {
    "a_default": FIRST_LINE.replace("(gamestate)", "(gamestate, depth=2, *, wide=True)"),
    "any_arguments": "def calculate_move(*given):\n    return findLegalMoves(given[0]['Grid'])[0]",
    "breaks": f"{FIRST_LINE}while True:\n    break",
    "only_as_main": f"{FIRST_LINE}if __name__ == '__main__':\n    while True: pass",
    "quotes_a_loop": f"{FIRST_LINE}'''\nwhile True: pass\n'''",
}
WRONG_ONCE = """
def calculate_move(gamestate):
    if not persistentData:
        persistentData["has_erred"] = True
        return "up"
    return findLegalMoves(gamestate["Grid"])[0]
"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")
    bots = {name: code for name, (code, *_) in DOES_NOT_LOAD.items()} | LOADS | {"once": WRONG_ONCE}
    files = [write(folder / f"{name}.py", code) for name, code in bots.items()]
    return play_games("tournament", "random", *files, "--format", "gauntlet", cwd=folder)


@pytest.mark.parametrize("name", DOES_NOT_LOAD)
def test_a_bot_that_cannot_be_called_does_not_load(games, name):
    _, cause, line = DOES_NOT_LOAD[name]
    game, _ = games_of(name, games)[0]
    detail = game["result"]["forfeits"][0]["detail"]
    assert cause in (summary := detail.splitlines()[0])
    assert summary.endswith(f"({name}.py, line {line})")
    assert all(file.endswith(f"{name}.py") for file in re.findall(r'File "(.*?)"', detail))
    assert outcome(GameRecord(**game)) == f"random wins: {name} did not load."


@pytest.mark.parametrize("name", LOADS)
def test_what_only_looks_like_such_a_mistake_plays(games, name):
    assert {game["result"]["reason"] for game, _ in games_of(name, games)} == {"completed"}


def test_the_very_first_invalid_move_has_its_line(games):
    for game, _ in games_of("once", games):
        [refusal] = [move["refusal"] for move in game["moves"] if "refusal" in move]
        assert refusal.endswith("(once.py, line 4)")


def test_a_slow_loop_is_shown_with_no_option_of_the_command_line(tmp_path):
    write(tmp_path / "slow.py", f"{FIRST_LINE}n = 0\nwhile n < 9: pass")
    [game, _] = play_games("match", "slow.py", "random", "--start-time", 2, cwd=tmp_path)
    assert game["result"]["forfeits"][0]["detail"].splitlines()[0] == (
        "Not ready within 2 s. Its code outside any function, which runs as it loads, "
        "had not ended. (slow.py, line 4)"
    )
