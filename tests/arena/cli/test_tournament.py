import csv
import json

import pytest

from tests.support.bots import FIRST_LINE, RANDOM_LINE, courses, write
from tests.support.command import (
    FIXTURE_BOTS,
    arena_json,
    read_games,
    refusal,
    run_arena,
    start_arena,
)

SMALL = ("--boxes", "3x3", "--move-time", 60)


def test_by_default_the_four_house_bots_play_twenty_games_a_pairing(tmp_path):
    results = arena_json("tournament", "--seed", 1, "--move-time", 60, cwd=tmp_path)
    assert (results["id"], results["games"]) == ("t1", 120)
    assert [(row["rank"], row["name"], row["played"]) for row in results["standings"]] == [
        (1, "chain-analysis", 60),
        (2, "safe-move", 60),
        (3, "greedy", 60),
        (4, "random", 60),
    ]
    assert (
        arena_json("results", cwd=tmp_path) == arena_json("resume", "t1", cwd=tmp_path) == results
    )


def test_a_seed_gives_the_same_games_at_any_concurrency(tmp_path):
    write(tmp_path / "helper.py", "import random\nNOISE = random.random()")
    write(tmp_path / "mine.py", f"import helper\n{RANDOM_LINE}")
    bots = ["mine.py", FIXTURE_BOTS / "uses_numpy.py", "safe-move"]
    played = []
    for number, (seed, concurrency) in enumerate([(5, 1), (5, 2), (6, 2)]):
        options = ["--seed", seed, "--concurrency", concurrency, "--log", f"{number}.jsonl"]
        arguments = ("tournament", *bots, *SMALL, "--games", 6, *options)
        run_arena(*arguments, cwd=tmp_path, forked=bool(number))  # sets' orders must differ too
        played.append([course[2:] for course in courses(read_games(tmp_path / f"{number}.jsonl"))])
    assert played[0] == played[1] != played[2]


def test_a_pair_of_games_shares_a_seed_and_an_opening_with_sides_swapped(tmp_path):
    options = ["--games", 4, "--opening", 3, "--log", "log.jsonl"]
    run_arena("match", "random", "greedy", *SMALL, *options, cwd=tmp_path)
    games = read_games(tmp_path / "log.jsonl")
    assert [game["players"][0]["name"] for game in games] == ["random", "greedy"] * 2
    starts = [(game["seed"], [m for m in game["moves"] if m.get("opening")]) for game in games]
    assert starts[0] == starts[1] != starts[2] == starts[3]
    assert [move["seat"] for move in starts[0][1]] == [0, 1, 0]


def test_repeated_games_are_pointed_out(tmp_path):
    write(tmp_path / "same.py")
    shown = run_arena("match", "same.py", "same.py", *SMALL, cwd=tmp_path).stdout
    assert "18 of the 20 games repeated another" in shown
    assert "--opening" in shown
    assert "same and same-2 cannot yet be told apart" in shown


def test_a_knockout_shows_its_bracket(tmp_path):
    bots = ["chain-analysis", "random", "r2=random"]
    shown = run_arena("tournament", *bots, "--format", "knockout", "--seed", 1, cwd=tmp_path).stdout
    assert "Semi-finals" in shown
    assert "Final\n  chain-analysis beat " in shown


def test_output_is_shown_only_on_request(tmp_path):
    write(tmp_path / "talker.py", f'print("hello \\x1b[2J there")\n{FIRST_LINE}')
    arguments = ("match", "talker.py", "random", *SMALL, "--games", 1)
    quiet = run_arena(*arguments, cwd=tmp_path)
    assert "hello" not in quiet.stdout + quiet.stderr
    assert "hello \\x1b[2J there" in run_arena(*arguments, "--show-output", cwd=tmp_path).stderr
    assert "hello \\x1b[2J there" in run_arena("replay", cwd=tmp_path).stdout


def test_names_stay_text_in_the_terminal_and_in_exports(tmp_path):
    bots = ["=1+1=random", "[red]x[/red]=random", "\x1b[31mred=greedy"]
    shown = run_arena("tournament", *bots, *SMALL, "--games", 2, cwd=tmp_path).stdout
    assert "[red]x[/red]" in shown
    assert "\x1b" not in shown
    for name in ("marks.csv", "marks.json", "marks.md"):
        run_arena("results", "--output", name, cwd=tmp_path)
    with (tmp_path / "marks.csv").open() as file:
        assert "'=1+1" in [row["name"] for row in csv.DictReader(file)]
    assert json.loads((tmp_path / "marks.json").read_text()) == arena_json("results", cwd=tmp_path)
    assert "\\[red\\]x" in (tmp_path / "marks.md").read_text()


def test_a_teacher_learns_whose_file_each_bot_is_and_why_it_failed(tmp_path):
    write(tmp_path / "class" / "sam.py", f"import pandaz\n{FIRST_LINE}")
    write(tmp_path / "class" / "Sam" / "bot.py")
    write(tmp_path / "class" / "=essay.docx", "")
    write(tmp_path / "class" / "jo.py", "def calculate_moves(gamestate): pass")
    done = run_arena("tournament", "class", "--no-sandbox", *SMALL, "--games", 2, cwd=tmp_path)
    assert "essay.docx: it is not a .py file" in done.stderr
    assert f"sam-2 is {tmp_path}/class/sam.py" in done.stderr
    run_arena("results", "--output", "marks.csv", cwd=tmp_path)
    with (tmp_path / "marks.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [(row["name"], row["rank"], row["points"], row["source"]) for row in rows] == [
        ("Sam", "1", "2", f"{tmp_path}/class/Sam/bot.py"),
        ("sam-2", "2", "0", f"{tmp_path}/class/sam.py"),
        ("'=essay.docx", "", "", "class/=essay.docx"),
        ("jo.py", "", "", "class/jo.py"),
    ]
    assert [row["problem"] for row in rows] == [
        "",
        "crash: ModuleNotFoundError: No module named 'pandaz' (sam.py, line 1)",
        "skipped: it is not a .py file",
        "skipped: it defines calculate_moves, but not calculate_move",
    ]


def test_two_commands_share_one_store_and_one_log(tmp_path):
    arguments = ("match", "random", "greedy", *SMALL, "--games", 60, "--log", "log.jsonl", "--json")
    with start_arena(*arguments, cwd=tmp_path) as one, start_arena(*arguments, cwd=tmp_path) as two:
        results = [json.loads(each.communicate()[0]) for each in (one, two)]
    assert sorted((each["id"], each["games"]) for each in results) == [("t1", 60), ("t2", 60)]
    assert [game["id"] for game in read_games(tmp_path / "log.jsonl")] == list(range(1, 121))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("match gredy random", "Did you mean greedy?"),
        ("match missing.py random", "There is no file or folder missing.py"),
        ("tournament --boxes 31x5", "Choose from 1x1 to 30x30 boxes"),
        ("tournament --dots 1x5", "0x4 boxes (1x5 dots)"),
        ("tournament --boxes five", "is not a size"),
        ("tournament --move-time soon", "is not a time"),
        ("tournament --games 0", "--games must be"),
        ("tournament --boxes 2x2 --opening 20", "safe lines, not 20"),
        ("tournament --format swizz", "Did you mean swiss?"),
        ("tournament --memory 1GB", "Add --sandbox"),
        ("tournament --log nowhere/games.jsonl", "Cannot write nowhere/games.jsonl"),
        ("tournament greedy", "at least two bots"),
        ("tournament --colour", "See: arena tournament --help"),
        ("results", "There is no store at arena.db"),
    ],
)
def test_a_mistake_gets_one_line_before_anything_is_played(tmp_path, arguments, message):
    assert message in refusal(*arguments.split(), cwd=tmp_path)
    assert not list(tmp_path.iterdir())
