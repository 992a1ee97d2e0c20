"""A course system's export on the command line: checking it, marking it and resuming."""

import csv
import shutil

from arena.games import find_game
from arena.packages.discovery import find_bots
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament
from tests.support.bots import FIRST_LINE
from tests.support.command import arena_json, refusal, run_arena
from tests.support.hand_ins import in_canvas, in_moodle, lay_out, notebook, zipped

QUICK = ("--boxes", "2x2", "--move-time", 60, "--no-sandbox")
TEAMS = {
    "greedy": {"bot.py": FIRST_LINE},
    "[b]Bob": {"a.ipynb": notebook("x = 0", "def calculate_move(gamestate):\n    1 / x")},
    "Cy": {"bot.cpp": ""},
    "Di": {"bot.py": f"import pandaz\n{FIRST_LINE}"},
}


def test_a_class_is_checked_a_row_a_team(tmp_path):
    lay_out(tmp_path, {"all.zip": zipped(in_moodle(TEAMS))})
    report = arena_json("check", "all.zip", *QUICK, cwd=tmp_path, status=1)
    bob, cy, di, greedy = report["teams"]
    assert [team["status"] for team in report["teams"]] == ["failed", "skipped", "failed", "passed"]
    assert (report["passed"], greedy["name"], greedy["problem"]) == (False, "greedy", None)
    assert bob["problem"] == "It crashed: ZeroDivisionError: division by zero (cell 2, line 2)"
    assert 'build = "g++ -O2 -o bot *.cpp" and run = "./bot"' in cy["problem"]
    assert di["problem"].startswith("It does not load: ModuleNotFoundError")
    assert "[b]Bob" in run_arena("replay", bob["failures"][0]["game"], cwd=tmp_path).stdout


def test_a_class_without_a_working_bot_still_gets_its_table(tmp_path):
    lay_out(tmp_path / "in", in_moodle({"[b]Ann": {"a.rar": ""}, "Cy": TEAMS["Cy"]}))
    rows = run_arena("check", "in", "--no-sandbox", cwd=tmp_path, status=1).stdout.splitlines()
    assert [row.split()[:2] for row in rows[-4:-2]] == [["[b]Ann", "skipped"], ["Cy", "skipped"]]
    assert rows[-1] == "2 skipped."


def plan_without_playing(folder):
    dots = find_game("dots")
    found = find_bots(["all.zip"], dots, folder)
    settings = {"dots": [3, 3], "move_ms": 60_000}
    rules = Rules(games=2)
    plan = Plan(game="dots", settings=settings, rules=rules, bots=found.bots, skipped=found.skipped)
    with (
        Store(folder / "arena.db", create=True) as store,
        StoredTournament.create(store, plan).claimed(),
    ):
        pass  # leaving the claim frees it for another process


def test_an_export_is_marked_by_team_and_resumed_only_as_it_was(tmp_path, monkeypatch):
    def export(text):
        teams = {"Ann": {"bot.py": text}, "Bob": {"bot.py": FIRST_LINE}, "Cy": TEAMS["Cy"]}
        lay_out(tmp_path, {"all.zip": zipped(in_canvas(teams))})

    monkeypatch.setenv("ARENA_PACKAGES", str(tmp_path / "cache"))
    export(FIRST_LINE)
    plan_without_playing(tmp_path)
    export(FIRST_LINE.replace("0", "-1"))
    assert "source of ann has changed" in refusal("resume", cwd=tmp_path)
    export(FIRST_LINE)
    shutil.rmtree(tmp_path / "cache")
    results = arena_json("resume", cwd=tmp_path)
    assert (results["finished"], results["games"], results["forfeits"]) == (True, 2, [])
    run_arena("results", "--output", "marks.csv", cwd=tmp_path)
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text().splitlines()))
    assert sorted(row["name"] for row in rows) == ["ann", "bob", "cy"]
    assert rows[-1]["problem"].startswith("skipped: bot.cpp is C++")
