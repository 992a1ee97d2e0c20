"""`arena grade`, from what was handed in to the marks and the feedback."""

import csv
import os
import signal

import pytest
from openpyxl import load_workbook

from tests.support.bots import FIRST_LINE, RANDOM_LINE, write
from tests.support.command import arena_json, refusal, run_arena, start_arena
from tests.support.hand_ins import in_moodle, lay_out, zipped
from tests.support.needs import needs_sandbox
from tests.support.stores import count_games, stored_games
from tests.support.waiting import wait_until

TOP = 'name = "ai"\nboxes = ["3x3", "3x2"]\nmove-time = 900\nopening = 2\nseed = 5\n'
TOP += 'withhold = ["master"]\n'
BEATS = (
    '[[marks]]\ntitle = "Beats random"\nopponent = "random"\ngames = 8\nscore = 0.8\npoints = 20\n'
)
STANDING = '[final]\ngames = 4\n[[marks]]\ntitle = "Standing"\nfinal = true\npoints = 10\n'
STRONG = "from bots.chain_analysis import calculate_move\n"
CRASHING = "def calculate_move(gamestate):\n    raise KeyError('secret-of-red')\n"
ROSTER = """team,name,id,email
Équipe 1,Zoë Lee,00712,z@x.org
Équipe 1,=Bo(),01234,b@x.org
Blue,Cy Oh,3,c@x.org
Red,Di Ek,4,d@x.org
Grey,Ed Fox,5,e@x.org
Gone,Flo Ng,6,f@x.org
"""
CLASS = {
    "Zoë Lee": {"bot.py": f"print('secret-of-zoe')\n{STRONG}"},
    "Cy Oh": {"bot.py": f"print('secret-of-blue')\n{FIRST_LINE}"},
    "Di Ek": {"bot.py": CRASHING},
    "Ed Fox": {"bot.py": f"import pandaz\n{FIRST_LINE}"},
    "Stranger": {"report.pdf": "%PDF"},
}
GRADE = ("grade", "c.toml", "in", "--no-sandbox")


def grade(folder, *more):
    return {team["name"]: team for team in arena_json(*GRADE, *more, cwd=folder)["teams"]}


def newly_played(folder, *more):
    """Who meets whom in the games that marking again adds."""
    before = {game["id"] for game in stored_games(folder / "arena.db")}
    grade(folder, *more)
    games = [game for game in stored_games(folder / "arena.db") if game["id"] not in before]
    return {"-".join(sorted(player["name"] for player in game["players"])) for game in games}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    rubric = f'{TOP}roster = "roster.csv"\n{BEATS}{STANDING}'
    lay_out(folder, {"c.toml": rubric, "roster.csv": ROSTER, "all.zip": zipped(in_moodle(CLASS))})
    command = ("grade", "c.toml", "all.zip", "--no-sandbox", "--output")
    report = arena_json(*command, "marks.csv", "--feedback", "pages", cwd=folder)
    run_arena(*command, "marks.xlsx", cwd=folder)
    return folder, {team["name"]: team for team in report["teams"]}


def test_each_team_gets_its_marks_and_its_problem(marked):
    _, teams = marked
    assert {name: list(team["marks"].values()) for name, team in teams.items()} == {
        "Equipe-1": [20, 8.33],  # four games do not tell it from Blue
        "Blue": [0, 8.33],
        "Red": [0, 3.33],
        **{name: [0, 0] for name in ("Grey", "Gone", "Stranger")},
    }
    assert (teams["Equipe-1"]["total"], teams["Equipe-1"]["problem"]) == (28.33, None)
    assert "by crash: KeyError" in teams["Red"]["problem"] and not teams["Red"]["luck"]
    assert "does not load: ModuleNotFoundError" in teams["Grey"]["problem"]
    assert teams["Gone"]["problem"].startswith("Nothing was handed in.")
    assert "nobody in the roster" in teams["Stranger"]["problem"]


def test_the_sheet_has_a_row_a_person_with_ids_and_names_as_text(marked):
    folder, teams = marked
    zoe, bo, *others = csv.DictReader((folder / "marks.csv").read_text("utf-8-sig").splitlines())
    assert (zoe["id"], zoe["total"], zoe["version"]) == (
        "00712",
        "28.33",
        teams["Equipe-1"]["version"],
    )
    assert (bo["name"], bo["total"], len(others)) == ("'=Bo()", "28.33", 5)
    cells = load_workbook(folder / "marks.xlsx").active[3]
    assert [(c.value, c.data_type) for c in cells[1:3]] == [("=Bo()", "s"), ("01234", "s")]
    assert cells[5].value == 28.33


def test_every_team_meets_the_same_seeds_boards_and_openings(marked):
    folder, teams = marked
    games = stored_games(folder / "arena.db")

    def starts(team):
        [match] = teams[team]["tournaments"]["Beats random"]
        own = [game for game in games if f"t{game['tournament']}" == match]
        return [
            (g["seed"], g["settings"], g["moves"][:2], g["players"][0]["name"] == team) for g in own
        ]

    # Each match stops once it is settled.
    assert starts("Equipe-1")[:3] == starts("Blue") and starts("Blue")[:2] == starts("Red")
    assert len({seed for seed, *_ in starts("Equipe-1")}) == 4


def test_a_marks_games_can_be_seen_again_for_an_appeal(marked):
    folder, teams = marked
    [match] = teams["Blue"]["tournaments"]["Beats random"]
    rows = arena_json("results", match, cwd=folder)["standings"]
    [points] = [row["points"] for row in rows if row["name"] == "Blue"]
    assert teams["Blue"]["evidence"]["Beats random"].startswith(f"Scored {points:g} of 3")
    assert len(arena_json("replay", match, "--list", cwd=folder)["games"]) == 3


def test_feedback_has_nothing_of_another_team(marked):
    pages = {path.stem: path.read_text("utf-8") for path in (marked[0] / "pages").iterdir()}
    assert pages.keys() == marked[1].keys()
    assert "secret-of-blue" in pages["Blue"] and "another team" in pages["Blue"]
    assert "Traceback" in pages["Red"] and "pandaz" in pages["Grey"]
    for private in (
        "secret-of-zoe",
        "secret-of-red",
        "Equipe",
        "Zoë",
        marked[1]["Equipe-1"]["version"],
    ):
        assert private not in pages["Blue"]


def test_only_what_changed_is_played_again(tmp_path):
    bots = {f"in/{name}.py": f"# {name}\n{RANDOM_LINE}" for name in "abc"}
    lay_out(tmp_path, {"c.toml": TOP + BEATS + STANDING, **bots})
    before = grade(tmp_path)
    write(tmp_path / "c.toml", TOP + BEATS.replace("20", "5").replace("Beats", "Meets") + STANDING)
    assert newly_played(tmp_path) == set()
    write(tmp_path / "in" / "b.py", STRONG)
    assert newly_played(tmp_path) == {"b-random", "a-b", "b-c"}
    assert grade(tmp_path)["b"]["evidence"]["Standing"].startswith(
        "Place 1 of 3 in the final (won 8"
    )
    assert newly_played(tmp_path, "--again", "C") == {"c-random"}
    lay_out(tmp_path, bots)
    assert newly_played(tmp_path) == set()
    assert grade(tmp_path)["a"]["evidence"]["Standing"] == before["a"]["evidence"]["Standing"]
    write(tmp_path / "c.toml", TOP.replace("900", "800") + BEATS)
    assert newly_played(tmp_path) == {"a-random", "b-random", "c-random"}


def test_a_match_stops_at_the_same_game_however_many_run_and_goes_on_if_it_must(tmp_path):
    def rubric(score):
        return TOP + BEATS.replace("8\nscore = 0.8", f"20\nscore = {score}")

    lay_out(tmp_path, {"c.toml": rubric("[0.4, 0.5]"), "in/a.py": RANDOM_LINE})
    short = grade(tmp_path, "--concurrency", 1)
    assert short == grade(tmp_path, "--concurrency", 3, "--db", "other.db")
    assert count_games(tmp_path / "arena.db") == count_games(tmp_path / "other.db") < 20
    write(tmp_path / "c.toml", rubric("[0, 1]"))
    assert grade(tmp_path)["a"]["tournaments"] == short["a"]["tournaments"]
    assert count_games(tmp_path / "arena.db") == 20
    write(tmp_path / "c.toml", rubric("[0.4, 0.5]"))
    assert grade(tmp_path) == short


def test_a_close_mark_is_flagged_and_a_clear_one_is_not(tmp_path):
    rubric = TOP + BEATS.replace("8\nscore = 0.8", "40\nscore = 0.5")
    lay_out(tmp_path, {"c.toml": rubric, "in/even.py": RANDOM_LINE, "in/strong.py": STRONG})
    teams = grade(tmp_path)
    assert (list(teams["even"]["luck"]), teams["strong"]["luck"]) == (["Beats random"], {})


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_after_a_stop_the_same_command_plays_the_rest(tmp_path, stop):
    held = (
        "import os, time\n"
        "def calculate_move(gamestate):\n"
        "    if 'HOLD' in os.environ and gamestate['GameId'] > 11: time.sleep(600)\n"
        '    return findLegalMoves(gamestate["Grid"])[0]\n'
    )
    every_game = BEATS.replace("0.8", "[0, 1]")
    lay_out(tmp_path, {"c.toml": TOP + every_game, "in/a.py": held, "in/b.py": held})
    holding = os.environ | {"HOLD": "1"}
    with start_arena(*GRADE, "--concurrency", 1, cwd=tmp_path, env=holding) as arena:
        wait_until(lambda: count_games(tmp_path / "arena.db") == 11)
        os.killpg(arena.pid, stop)
        _, errors = arena.communicate()
    assert stop == signal.SIGKILL or "The same command plays the rest" in errors
    assert grade(tmp_path) == grade(tmp_path, "--db", "unbroken.db", "--concurrency", 1)
    assert count_games(tmp_path / "arena.db") == 16


def test_a_bot_that_did_not_load_is_tried_again(tmp_path):
    lay_out(
        tmp_path, {"c.toml": TOP + BEATS, "in/a.py": f"import os\nos.environ['FIXED']\n{STRONG}"}
    )
    assert grade(tmp_path)["a"]["total"] == 0
    [team] = arena_json(*GRADE, cwd=tmp_path, env=os.environ | {"FIXED": "1"})["teams"]
    assert team["total"] == 20


@needs_sandbox
def test_the_teams_code_runs_in_the_sandbox(tmp_path):
    prying = f"open({str(tmp_path / 'c.toml')!r})\n{STRONG}"
    bots = {"a": prying, "b": STRONG, "c": "from bots.master import calculate_move"}
    lay_out(tmp_path / "in", {f"{name}/bot.py": code for name, code in bots.items()})
    write(tmp_path / "c.toml", TOP + BEATS)
    a, b, c = arena_json("grade", "c.toml", "in", cwd=tmp_path)["teams"]
    assert c["total"] == 0 and "withh" in c["problem"]
    assert (a["total"], b["total"]) == (0, 20) and "FileNotFoundError" in a["problem"]


@needs_sandbox
def test_a_loose_bot_beside_the_organisers_files_sees_only_its_data(tmp_path):
    listing = f"import os\nraise KeyError(sorted(os.listdir(os.path.dirname(__file__))))\n{STRONG}"
    files = {"c.toml": f'{TOP}roster = "r.csv"\n{BEATS}', "r.csv": "team\nann", "m.csv": ""}
    names = "NAMES = 'weights.txt', 'c.toml', 'r.csv', 'm.csv'"
    lay_out(tmp_path, files | {"ann.py": f"{listing}\n{names}", "weights.txt": "", "other.txt": ""})
    [ann] = arena_json("grade", "c.toml", "ann.py", "--output", "m.csv", cwd=tmp_path)["teams"]
    assert "['ann.py', 'weights.txt']" in ann["problem"]


def test_an_opponent_may_be_the_organisers_own_and_a_team_may_have_no_bot(tmp_path):
    files = {"t/c.toml": TOP + BEATS.replace('"random"', '"ref.py"'), "t/ref.py": CRASHING}
    lay_out(tmp_path, files | {"a/bot.py": FIRST_LINE, "b/notes.txt": "", "b/more.txt": ""})
    a, b = arena_json("grade", "t/c.toml", "a", "b", "--no-sandbox", cwd=tmp_path)["teams"]
    assert a["total"] == 20 and "The opponent forfeited 7 games" in a["problem"]
    assert b["name"] == "b" and b["problem"].startswith("There is no bot")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["bare.toml", "in"], "has no [[marks]]"),
        (["c.toml"], "Without a BOT, the uploads in a server's store are marked"),
        (["in", "c.toml"], "TOML file comes first"),
        (["c.toml", "in", "--output", "m.txt"], "End it in .csv or .xlsx"),
        (["c.toml", "in", "--output", "no/m.csv"], "there is no folder"),
        (["c.toml", "in", "--output", "r.csv"], "is the roster"),
        (["c.toml", "in", "--again", "anne"], "Did you mean ann?"),
        (["c.toml", "cut.zip"], "There is nothing to mark. cut.zip"),
    ],
)
def test_bad_input_gets_one_line_before_any_game(tmp_path, arguments, said):
    files = {"bare.toml": TOP, "c.toml": f'{TOP}roster = "r.csv"\n{BEATS}', "r.csv": "team\nann"}
    lay_out(tmp_path, files | {"in/ann.py": FIRST_LINE, "cut.zip": zipped({"a.py": ""})[:-30]})
    assert said in refusal("grade", *arguments, "--no-sandbox", cwd=tmp_path)
    assert count_games(tmp_path / "arena.db") == 0
