"""`master:level=N` as a house bot: its name, its version and its lack of a clock."""

import shutil
import sys
from contextlib import closing

import pytest

import arena
from arena.common.errors import ArenaError
from arena.competition.rubric import OpponentMark
from arena.execution.job import GameJob
from arena.games import GAMES
from arena.games.dots import Dots
from arena.games.levels import levels_of
from arena.learn import gymnasium_env
from arena.packages import versions
from arena.packages.discovery import argument_for, find_each
from arena.referee.referee import Referee
from arena.tournament.options import SandboxOptions
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules
from tests.support.bots import FIRST_LINE, write
from tests.support.command import ROOT, arena_json, play_games, run_arena
from tests.support.hand_clock import HandClock, HandMeter

LEVELS = list(levels_of(Dots()))
SLIPS = [
    *(f"master:level={level}" for level in (0, 9, -1, 2.5, "true", "three", "", "3,depth=2")),
    *("master:3", "master:Level=3", "master:lvl=3", "master:", "master:level:3", "master:depth=2"),
    *("master-3", "master3", "level3", "level 3", "greedy:level=3", "master:level=3:level=4"),
]


def test_there_are_eight_which_rise_and_have_versions_of_their_own():
    bots = find_each(["master", *LEVELS], Dots())
    assert [bot.level for bot in bots] == [None, *range(1, 9)]
    assert [bot.name for bot in bots] == list(map(argument_for, bots)) == ["master", *LEVELS]
    assert len({bot.version for bot in bots}) == len(bots)
    ratings = [bot.rating for bot in levels_of(Dots()).values()]
    assert ratings == sorted(set(ratings))
    assert find_each(["boss=master:level=3"], Dots())[0].level == 3
    assert not levels_of(GAMES["boggle"])
    assert Dots().strongest_bots == ("master", "chain-analysis")


@pytest.mark.parametrize("typed", SLIPS)
def test_a_slip_is_told_how_levels_are_written(typed, tmp_path):
    mark = OpponentMark(title="Boss", points=1, opponent=typed)
    for use in (lambda: find_each([typed], Dots()), lambda: mark.fitted_to(Dots(), tmp_path)):
        with pytest.raises(ArenaError, match="The levels are master:level=1 to master:level=8"):
            use()


def test_what_cannot_hold_for_a_level_is_refused(monkeypatch):
    bots, rules = find_each([LEVELS[0], "greedy"], Dots()), Rules(games=2, seed=1)
    plan = Plan(game="dots", settings={"dots": [3, 3]}, rules=rules, bots=bots)
    with pytest.raises(ArenaError, match="is a level, and so has no clock"):
        plan.model_copy(update={"clocks": {LEVELS[0]: 10}}).check()
    with pytest.raises(ArenaError, match="Withhold master, which holds for all its levels"):
        SandboxOptions(withhold=[LEVELS[0]]).sandbox_for(Dots())
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(ArenaError, match="master:level=1 needs the engine extra"):
        plan.check()


@pytest.mark.parametrize("changed", ["weights.npy", "kernel/tree.py", "levels.py", "a-new.book"])
def test_the_version_follows_the_solver_and_its_data(changed, tmp_path, monkeypatch):
    own_file, copy = (
        versions.house_file,
        shutil.copytree(ROOT / "arena/solver", tmp_path / "solver"),
    )
    before = versions._house_version("bots.master")
    moved = {"arena.solver": copy.with_suffix(".py")}
    monkeypatch.setattr(versions, "house_file", lambda name: moved.get(name) or own_file(name))
    write(copy / "__pycache__" / "levels.pyc", "left by Python")
    assert versions._house_version.__wrapped__("bots.master") == before
    with (copy / changed).open("ab") as file:
        file.write(b"A = 1\n")
    assert versions._house_version.__wrapped__("bots.master") != before


class _Player:
    ponder = False

    def join(self, seat):
        self.seat = seat

    def show(self, state):
        self.state = state


def test_no_machine_is_so_slow_that_a_level_is_late_or_starved():
    bots, settings = find_each([LEVELS[7], "greedy"], Dots()), {"dots": [2, 2], "move_ms": 20}
    spec = GameJob.of(bots, "dots", settings, start_ms=1000).spec
    level, other, clock = _Player(), _Player(), HandClock()
    (referee := Referee(spec, [level, other], clock)).begin()
    other.seat.ready()
    level.seat.load(meter := HandMeter(clock))
    clock.advance(600)
    level.seat.ready()
    clock.advance(600)
    meter.spend(1000, "queueing")
    meter.spend(1000, "thinking")
    level.seat.move(level.state.turn, [[0, 0], [0, 1]])
    clock.advance(0.1)  # the other bot's clock still holds
    assert [(each.seat, each.reason) for each in referee.record.result.forfeits] == [(1, "timeout")]
    assert not referee.record.was_starved


def test_a_seed_repeats_the_games_of_levels_whatever_the_clock(tmp_path):
    def moves(*options):
        games = play_games("match", *LEVELS[:2], "--seed", 3, *options, cwd=tmp_path, boxes="4x4")
        assert {game["result"]["reason"] for game in games} == {"completed"}
        return [[entry["move"] for entry in game["moves"]] for game in games]

    assert moves("--move-time", "1ms", "--start-time", "1ms") == moves()


def test_a_level_plays_in_python_and_keeps_no_clock_there():
    first, again = (
        arena.play(*LEVELS[:2], boxes="3x3", seed=1, move_time=time)
        for time in (None, ("1ms", "1ms"))
    )
    assert [each.move for each in first.moves] == [each.move for each in again.moves]
    assert [(each.name, each.is_untimed) for each in again.players] == [
        (n, True) for n in LEVELS[:2]
    ]


def test_a_level_is_a_gymnasium_opponent_whose_games_a_seed_repeats():
    def played(env):
        _, info = env.reset(seed=4)
        while env.record is None:
            *_, info = env.step(int(info["action_mask"].argmax()))
        return [each.move for each in env.record.moves]

    with closing(gymnasium_env(LEVELS[1], boxes="3x3")) as env:
        assert played(env) == played(env)


def test_a_rubric_marks_against_a_level(tmp_path):
    mark = f'title = "Boss"\nopponent = "{LEVELS[0]}"\ngames = 2\nscore = 1\npoints = 5\n'
    write(tmp_path / "c.toml", f'name = "ai"\nboxes = "3x3"\nmove-time = 60\n[[marks]]\n{mark}')
    write(tmp_path / "ada.py", FIRST_LINE)
    grade = "grade", "c.toml", "ada.py", "--no-sandbox", "--feedback", "feedback"
    assert arena_json(*grade, cwd=tmp_path)["teams"][0]["total"] == 0
    files = [path for path in (tmp_path / "feedback").rglob("*") if path.is_file()]
    assert not any(":" in path.name for path in files)
    assert any(f"against {LEVELS[0]}".encode() in path.read_bytes() for path in files)
    run_arena("handout", "c.toml", "handout", cwd=tmp_path)
    assert LEVELS[0] in (tmp_path / "handout" / "estimate.toml").read_text()
