"""`arena.match`, `tournament` and `compare` do what the commands do."""

import functools
import inspect
import random
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from random import choice

import numpy as np
import pytest

import arena
from arena.api.functions import as_argument
from arena.api.keywords import as_keywords, read_keywords
from arena.tournament.starting import MatchOptions
from bots import findLegalMoves
from tests.support.bots import write
from tests.support.command import arena_json
from tests.support.needs import needs_sandbox

QUICK = {"boxes": (2, 2), "move_time": 60, "seed": 1, "concurrency": 1}
FIRST_LINE = """
from bots import findLegalMoves
def calculate_move(gamestate):
    return findLegalMoves(gamestate["Grid"])[0]
"""
OWN_GENERATOR = np.random.default_rng(0)


def moves_of(games):
    return [[move.move for move in game.moves] for game in games]


def nth_line(gamestate, n):
    return findLegalMoves(gamestate["Grid"])[n]


async def test_a_match_in_a_running_loop_plays_the_games_of_the_command(tmp_path):
    results = arena.match("random", "greedy", games=4, log=Path("games.jsonl"), **QUICK)
    options = "--games", 4, "--boxes", "2x2", "--move-time", 60, "--seed", 1
    printed = arena_json("match", "random", "greedy", *options, cwd=tmp_path)
    assert (results.id, printed["id"], results.winner) == ("t1", "t2", printed["winner"])
    assert moves_of(results.games) == moves_of(arena.games("t2"))
    assert moves_of(results.games) == moves_of(arena.games("games.jsonl"))
    for row, theirs in zip(results.rows(), printed["standings"], strict=True):
        assert all(row[key] == theirs[key] for key in ("name", "points", "rating", "margin"))
        assert all(value is None or type(value) in (int, float, str) for value in row.values())
    assert "Match t1: 2x2 boxes" in repr(results) and "<td>greedy</td>" in results._repr_html_()


def test_functions_play_under_their_names_with_their_prints_and_forfeits(capsys):
    def prints(gamestate):
        print("\x1b[2Jhello")
        raise ValueError("<b>no</b>")

    bots = [functools.partial(nth_line, n=0), functools.partial(nth_line, n=-1)]
    results = arena.tournament(bots, {"<i>x</i>": prints}, games=2, show_output=True, **QUICK)
    assert {row.name for row in results.standings} == {"nth_line:n=0", "nth_line:n=-1", "<i>x</i>"}
    assert [sum(row.forfeits.values()) for row in results.standings] == [0, 0, 4]
    assert any("forfeited 4 games by crash: ValueError" in note for note in results.notes)
    page, printed = results._repr_html_(), capsys.readouterr().out
    assert "&lt;b&gt;no" in page and "<b>" not in page and "<i>" not in page
    assert "hello" in printed and "\x1b" not in printed


def copy_of(function):
    """Load the file that a function plays from, as each game does."""
    file = as_argument(function).rpartition("=")[2]
    exec(Path(file).read_text(), names := {"__file__": file})
    return names["calculate_move"]


def test_a_copy_draws_its_chances_from_the_games_seed():
    def draws(_):
        return choice(range(10**9)), np.random.randint(10**9), OWN_GENERATOR.integers(10**9)

    def drawn_with(seed):
        random.seed(seed), np.random.seed(seed)
        return copy_of(draws)(None)

    assert drawn_with(1) == drawn_with(1)
    assert all(a != b for a, b in zip(drawn_with(1), drawn_with(2), strict=True))


def test_a_copy_has_caches_of_its_own_and_modules_as_they_were_imported(tmp_path, monkeypatch):
    write(tmp_path / "own_weights.py", "WEIGHT = 3")
    monkeypatch.syspath_prepend(tmp_path)
    import own_weights

    @functools.cache
    def power(n):
        return own_weights.WEIGHT * power(n - 1) if n else 1

    copy = copy_of(power)
    del sys.modules["own_weights"]
    own_weights.WEIGHT = 5
    assert (copy(4), copy.cache_info().currsize, power.cache_info().currsize) == (81, 5, 0)


def test_a_copied_module_and_its_functions_share_their_globals(tmp_path, monkeypatch):
    write(tmp_path / "own_search.py", "DEPTH = 1\ndef depth():\n    return DEPTH\n")
    monkeypatch.syspath_prepend(tmp_path)
    import own_search

    def deep(_):
        own_search.DEPTH = 5
        return own_search.depth()

    copies = copy_of(deep), copy_of(own_search.depth)
    del sys.modules["own_search"]
    assert (copies[0](None), copies[1](), own_search.depth()) == (5, 1, 1)


def test_a_file_alone_is_compared_with_its_previous_version(tmp_path):
    write(tmp_path / "mybot.py", FIRST_LINE)
    with pytest.raises(arena.ArenaError, match="no previous version"):
        arena.compare("mybot.py", **QUICK)
    write(tmp_path / "mybot.py", FIRST_LINE.replace("[0]", "[-1]"))
    names = sorted(row.name for row in arena.compare("mybot.py", games=2, **QUICK).standings)
    assert names[0] == "mybot" and names[1].startswith("mybot@")


def test_a_function_keeps_its_version_until_it_changes():
    assert as_argument(nth_line) == as_argument(nth_line)
    one, other = (as_argument(functools.partial(nth_line, n=n), "bot") for n in (0, 1))
    assert one != other


def test_a_comparison_stops_once_it_is_sure(tmp_path):
    found = arena.compare("random", "safe-move", db=tmp_path / "my.db", **QUICK | {"boxes": "3x3"})
    assert (found.verdict, found.stronger, found.winner) == ("weaker", "safe-move", "safe-move")
    assert found.low < found.elo < found.high < 0 and len(found.games) < 100
    assert found.conclusion in repr(found) and not Path("arena.db").exists()


def test_a_comparisons_sentences_name_keywords_and_not_options():
    bots = [functools.partial(nth_line, n=n) for n in (0, -1)]
    found = arena.compare(*bots, games=4, opening=0, **QUICK)
    assert found.conclusion.endswith("More games may settle it.")
    assert "A longer opening" in found.notes[0] and "--" not in " ".join(found.notes)
    assert "Rating" not in repr(found)
    with pytest.raises(arena.ArenaError, match=r"no version of other\.py\. A version is kept"):
        arena.match("other.py@previous", "greedy")


@pytest.mark.parametrize(
    ("said", "spelled"),
    [
        ("Use --opening 4, or lower --concurrency.", "Use opening=4, or lower concurrency."),
        ("only with --install (bot.py)", "only with install=True (bot.py)"),
        ("--move-time-of: move-time is 2", "move_time_of: move_time is 2"),
        ("safe-move, a/move-time, move-time.py, --other 3, `arena resume --db x`",) * 2,
    ],
)
def test_options_are_spelled_as_keywords(said, spelled):
    assert as_keywords(said, MatchOptions) == spelled


@needs_sandbox
def test_an_archive_is_sandboxed_unless_told_otherwise_and_so_may_a_function_be(tmp_path):
    with zipfile.ZipFile("ann.zip", "w") as archive:
        archive.writestr("bot.py", f"open({str(tmp_path / 'escaped')!r}, 'w')\n{FIRST_LINE}")
    assert "sandboxed" in repr(arena.match("ann.zip", "random", games=1, **QUICK))
    assert not Path("escaped").exists()
    arena.match(Path("ann.zip"), "random", games=1, no_sandbox=True, **QUICK)
    assert Path("escaped").exists()
    results = arena.match(lambda g: nth_line(g, 0), "random", games=1, sandbox=True, **QUICK)
    assert results.games[0].result.reason == "completed"


def test_options_are_taken_as_python_spells_them():
    given = {"boxes": [(2, 3), "4x4"], "games": np.int64(6), "move_time": 0.25, "seed": None}
    options = read_keywords(MatchOptions, "match", given | {"move_time_of": {"greedy": 2}})
    plan = options.plan("random", "greedy")
    assert [board["dots"] for board in plan.boards] == [[3, 4], [5, 5]]
    assert (plan.rules.games, plan.settings["move_ms"], plan.clocks) == (6, 250, {"greedy": 2000})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: arena.match("random", "greedy", move_tme=1), r"Did you mean move_time\?"),
        (lambda: arena.match("random", "greedy", games="many"), "games must be a whole number"),
        (lambda: arena.match("random", "greedy", games=0), "^games must be between 1 and"),
        (lambda: arena.match("random", "greedy", format="swiss"), "unknown key"),
        (lambda: arena.match("random", "greedy", memory="1GB"), "Add sandbox=True"),
        (lambda: arena.match("random", 3), "3 is no bot"),
        (lambda: arena.match(threading.Lock().acquire, "random"), "cannot be copied.*lock"),
        (lambda: arena.tournament([]), "empty"),
        (lambda: arena.compare(nth_line), "no previous version"),
        (lambda: arena.compare("random", "greedy", alpha=2), "alpha"),
    ],
)
def test_a_mistake_is_named_and_stores_nothing(call, cause):
    with pytest.raises(arena.ArenaError, match=cause):
        call()
    assert not Path("arena.db").exists()


def test_the_packages_that_can_be_called_are_still_packages():
    import arena.games.base as base
    from arena import games, tournament
    from arena.tournament.plan import Plan

    assert arena.games.base is base and arena.tournament.plan.Plan is Plan
    assert "config" in inspect.signature(tournament).parameters and callable(games)


def test_importing_arena_imports_nothing_more_and_the_calls_are_found_without_their_packages():
    code = (
        "import sys, arena; print(*(m for m in sys.modules if m.startswith('arena')));"
        "print(callable(arena.tournament), callable(arena.games), 'arena.api' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said.split() == ["arena", "True", "True", "False"]
