"""What is handed in after feedback plays new games, and moves nobody else's mark."""

from tests.support.bots import FIRST_LINE, RANDOM_LINE, write
from tests.support.command import arena_json
from tests.support.hand_ins import lay_out
from tests.support.stores import stored_games

FILE = """name = "ai"
boxes = "2x2"
move-time = "60s"
[final]
games = 4
[[marks]]
title = "Beats"
opponent = "random"
games = 4
score = [0, 1]
points = 20
[[marks]]
title = "Standing"
final = true
points = 10
"""
BOTS = {"ann": FIRST_LINE, "bob": RANDOM_LINE, "cy": f"{RANDOM_LINE}CY = 1\n"}


def test_a_version_from_after_feedback_plays_new_games_and_moves_nobody(tmp_path):
    def grade(*more):
        words = "grade", "c.toml", "in", "--no-sandbox", "--concurrency", 1, *more
        return {team["name"]: team for team in arena_json(*words, cwd=tmp_path)["teams"]}

    def seeds(team):
        [match] = team["tournaments"]["Beats"]
        games = stored_games(tmp_path / "arena.db")
        return {game["seed"] for game in games if f"t{game['tournament']}" == match}

    def result(team):
        return team["marks"], team["evidence"], team["tournaments"]

    lay_out(tmp_path, {"c.toml": FILE} | {f"in/{name}.py": code for name, code in BOTS.items()})
    first = grade("--feedback", "pages")
    assert len(seeds(first["ann"])) == 4 and seeds(first["ann"]) == seeds(first["bob"])

    write(tmp_path / "in" / "ann.py", f"{FIRST_LINE}SECOND = 1\n")
    second = grade("--feedback", "pages")
    assert seeds(second["ann"]).isdisjoint(seeds(first["ann"]))
    assert "afterwards" in second["ann"]["evidence"]["Standing"]
    assert [result(second[name]) for name in ("bob", "cy")] == [
        result(first[name]) for name in ("bob", "cy")
    ]

    write(tmp_path / "in" / "di.py", f"{FIRST_LINE}DI = 1\n")
    third = grade()
    assert seeds(third["di"]).isdisjoint(seeds(first["ann"]) | seeds(second["ann"]))
    assert [result(third[name]) for name in BOTS] == [result(second[name]) for name in BOTS]
