"""`arena new --language`, with the real toolchains."""

import pytest

import arena
from tests.support.bots import games_of, write
from tests.support.command import read_games, refusal, run_arena
from tests.support.needs import needs_cpp, needs_java, needs_node, needs_sandbox


@pytest.mark.parametrize("guard", [(), pytest.param(("--sandbox",), marks=needs_sandbox)], ids=str)
@pytest.mark.parametrize(
    "language",
    [
        pytest.param("cpp", marks=needs_cpp),
        pytest.param("java", marks=needs_java),
        pytest.param("js", marks=needs_node),
    ],
)
def test_a_starter_plays_and_obeys_its_parameter(tmp_path, language, guard):
    said = run_arena("new", "my bot", "--language", language, cwd=tmp_path).stdout
    assert f"bot.{language}, beside" in said.lower()
    bots = ('"é]\\=my bot', 'idle=my bot:take_boxes=false,more=[-1.5e3,null,{"a":"}"}]')
    options = ("--games", 2, "--boxes", "8x6", "--move-time", 60, "--log", "log")
    run_arena("match", *bots, *options, *guard, cwd=tmp_path)
    games = read_games(tmp_path / "log")
    assert [game["result"]["reason"] for game in games] == ["completed"] * 2
    assert not any(move.get("invalid") for game in games for move in game["moves"])
    for game, seat in games_of("idle", games):
        reports = [move["report"] for move in game["moves"] if move["seat"] != seat]
        assert all(report.keys() == {"depth", "nodes", "value"} for report in reports)
        assert reports[-1]["value"] > 0
    # Of 96 boxes, a bot that draws at random gets hardly any from one that takes them.
    assert sum(game["result"]["scores"][seat] for game, seat in games_of("idle", games)) < 32


@pytest.mark.parametrize("model", ["alphabeta", "mcts"])
def test_a_searching_starter_beats_greedy_and_reports_its_search(tmp_path, model):
    run_arena("new", "mybot.py", "--from", model, cwd=tmp_path)
    bot = f"{tmp_path / 'mybot.py'}:nodes=100"
    games = [arena.play(bot, "greedy", seed=seed, move_time=60) for seed in range(5)]
    assert sum(game.result.winner == 0 for game in games) >= 4
    assert games[0].moves[0].report.keys() == {"depth", "nodes", "value"}


def test_nothing_is_written_over_or_beside_existing_work(tmp_path):
    mine = write(tmp_path / "mine" / "json.hpp", "my work")
    assert "json.hpp exists already" in refusal("new", "mine", "--language", "C++", cwd=tmp_path)
    assert (list(mine.parent.iterdir()), mine.read_text()) == ([mine], "my work")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("x", "--language", "rust"), "Choose from: python, cpp, java, js"),
        (("x", "--language", "js", "--game", "boggle"), "Boggle has a starter only in Python"),
        (("x", "--language", "js", "--from", "greedy"), "house bots are in Python"),
        (("x", "--from", "alpha-beta"), "Did you mean alphabeta?"),
        (("x.js", "--language", "js"), "is a folder"),
    ],
)
def test_a_starter_that_does_not_exist_is_refused(tmp_path, arguments, said):
    assert said in refusal("new", *arguments, cwd=tmp_path)
    assert not list(tmp_path.iterdir())
