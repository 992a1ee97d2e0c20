from pathlib import Path

import pytest

from arena.games import find_game
from arena.packages.discovery import find_bots, find_class, find_each
from tests.support.bots import FIRST_LINE, RANDOM_LINE
from tests.support.command import arena_json
from tests.support.hand_ins import (
    HELPER,
    NOT_WORKING,
    WITH_HELPER,
    WORKING,
    canvas_name,
    in_canvas,
    in_moodle,
    lay_out,
    notebook,
    zipped,
)

DOTS = find_game("dots")
CLASS = WORKING | NOT_WORKING
LAYOUTS = {
    "moodle": (in_moodle(CLASS), str),
    "moodle-3": (in_moodle(CLASS, "_/"), str),
    "moodle-flat": (in_moodle(CLASS, "_"), str),
    "canvas": (in_canvas(CLASS), canvas_name),
}


def found_in(tmp_path, files, folder="export"):
    lay_out(tmp_path / folder, files)
    return find_bots([folder], DOTS, tmp_path)


def names(found):
    return sorted(bot.name for bot in found.bots)


def files_of(bot):
    root = Path(bot.root)
    return {f.relative_to(root).as_posix(): f.read_text() for f in root.rglob("*") if f.is_file()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_export_enters_the_same_teams_packed_or_not(tmp_path, layout):
    files, name_of = LAYOUTS[layout]
    (tmp_path / "all.zip").write_bytes(zipped(files))
    packed, unpacked = find_bots(["all.zip"], DOTS, tmp_path), found_in(tmp_path, files)
    for found, place in ((packed, "all.zip"), (unpacked, "export")):
        assert names(found) == sorted(map(name_of, WORKING))
        assert all(bot.origin.startswith(str(tmp_path / place)) for bot in found.bots)
        reasons = {each.name: each.reason for each in found.skipped}
        assert len(found.skipped) == len(NOT_WORKING)
        assert 'run = "java -cp classes Bot"' in reasons[name_of("Java")]
        assert reasons[name_of("Cut off")].startswith("bot.zip is damaged")
        assert reasons[name_of("Essay")].endswith("only report.pdf")
    assert [bot.version for bot in packed.bots] == [bot.version for bot in unpacked.bots]


@pytest.mark.parametrize("layout", ["moodle", "canvas"])
def test_every_team_whose_bot_works_plays_without_a_forfeit(tmp_path, layout):
    files, name_of = LAYOUTS[layout]
    (tmp_path / "all.zip").write_bytes(zipped(files))
    options = ("--format", "gauntlet", "--games", 1, "--boxes", "2x2", "--move-time", 60)
    results = arena_json("tournament", "greedy", "all.zip", "--no-sandbox", *options, cwd=tmp_path)
    assert (results["games"], results["forfeits"]) == (len(WORKING), [])
    assert {each["name"] for each in results["skipped"]} == set(map(name_of, NOT_WORKING))


def test_canvas_files_get_their_own_names_back(tmp_path):
    found = found_in(
        tmp_path,
        {
            "smithann_LATE_123_9001_bot.py": "old",
            "smithann_LATE_123_9002_helper-1.py": HELPER,
            "smithann_LATE_123_9003_bot-2.py": WITH_HELPER,
            "smithann_LATE_123_9004_book-1.txt": "b",
            "smithann_LATE_123_9005_part-1.npy": "1",
            "smithann_LATE_123_9006_part-2.npy": "2",
            "smithann_124_9007_20271234_bot.py": FIRST_LINE,
            "team_1_125_9008_bot.py": FIRST_LINE,
            "LATE_anon_Xy3Ab_9009_bot.py": FIRST_LINE,
            "leebob_126_link.html": "",
        },
    )
    bots = {bot.name: bot for bot in found.bots}
    assert set(bots) == {"smithann 123", "smithann 124", "team_1", "anon_Xy3Ab"}
    assert files_of(bots["smithann 123"]) == {
        "bot.py": WITH_HELPER,
        "helper.py": HELPER,
        "book.txt": "b",
        "book-1.txt": "b",
        "part-1.npy": "1",
        "part-2.npy": "2",
    }
    assert list(files_of(bots["smithann 124"])) == ["20271234_bot.py"]
    assert [(each.name, "link" in each.reason) for each in found.skipped] == [("leebob", True)]
    [named] = find_each(["export/smithann_LATE_123_9003_bot-2.py"], DOTS, tmp_path)
    assert (named.name, named.target) == ("smithann 123", bots["smithann 123"].target)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["run_1_500_bot.py", "run_2_600_bot.py"], ["run_1_500_bot", "run_2_600_bot"]),
        (["a_2027_101_v1.py", "b_2027_102_v1.py"], ["a_2027_101_v1", "b_2027_102_v1"]),
        (["bot.py", "net_5_1000_best.npy", "book_6_2000_best.npy"], ["export"]),
        (["ann/agent_2027_1201_v2.py"], ["ann"]),
    ],
)
def test_numbers_in_a_name_do_not_make_an_export(tmp_path, files, expected):
    assert names(found_in(tmp_path, dict.fromkeys(files, FIRST_LINE))) == expected


def test_a_group_that_moodle_copies_to_each_member_plays_once(tmp_path):
    people = {
        "Deep-Blue-Anne-Marie Roy": {"bot.py": FIRST_LINE},
        "Deep-Blue-Bob Smith-Jones": {"bot.py": FIRST_LINE},
        "Team-1-Cy Young": {"bot.py": RANDOM_LINE},
        "Team-1-Di Lo": {"bot.py": RANDOM_LINE},
        "Team-2-Ed Wu": {"bot.py": RANDOM_LINE},
    }
    assert names(found_in(tmp_path, in_moodle(people, "_/"))) == ["Deep-Blue", "Team-1", "Team-2"]


def test_moodles_other_names_and_plugins(tmp_path):
    found = found_in(
        tmp_path,
        {
            "Teilnehmerin_7_assignsubmission_file/bot.py": FIRST_LINE,
            "Teilnehmerin_7_assignsubmission_onlinetext/onlinetext.html": "",
            "Teilnehmerin_8_assignsubmission_file/bot.py": FIRST_LINE,
            "Default group_assignsubmission_file/bot.py": FIRST_LINE,
            "李 明_9_assignsubmission_onlinetext/onlinetext.html": "",
            "Two_10_assignsubmission_file/minimax.py": FIRST_LINE,
            "Two_10_assignsubmission_file/mcts.py": FIRST_LINE,
            "reference.py": FIRST_LINE,
        },
    )
    assert names(found) == [
        *("Default group", "Teilnehmerin 7", "Teilnehmerin 8"),
        *("Two (mcts)", "Two (minimax)", "reference"),
    ]
    assert [each.name for each in found.skipped] == ["李 明"]


@pytest.mark.parametrize(
    ("folder", "clones", "expected"),
    [
        ("dots-ai-submissions", ["dots-ai-ann", "dots-ai-al-b"], ["al-b", "ann"]),
        ("renamed", ["dots-ai-ann", "dots-ai-al-b"], ["al-b", "ann"]),
        ("renamed", ["dots-team-1", "dots-team-2"], ["team-1", "team-2"]),
        ("renamed", ["ann", "al-b"], ["al-b", "ann"]),
    ],
)
def test_classroom_clones_are_named_without_the_assignment(tmp_path, folder, clones, expected):
    inside = (".git/HEAD", ".git/hooks/bot.py", "src/bot.py", "README.md")
    files = {f"{clone}/{name}": FIRST_LINE for clone in clones for name in inside}
    found = found_in(tmp_path, files, folder)
    assert names(found) == expected
    assert {Path(bot.root).name for bot in found.bots} == set(clones)
    (tmp_path / "all.zip").write_bytes(zipped({f"{folder}/{n}": t for n, t in files.items()}))
    assert names(find_bots(["all.zip"], DOTS, tmp_path)) == expected


def test_the_exports_of_several_sections_play_together(tmp_path):
    sections = {f"{n}.zip": zipped(in_moodle({n: {"bot.py": FIRST_LINE}})) for n in ("Ann", "Bob")}
    assert names(found_in(tmp_path, {f"week {n}": z for n, z in sections.items()})) == [
        "Ann",
        "Bob",
    ]


def test_zips_and_notebooks_take_no_bots_name_or_place(tmp_path):
    packed, cells = zipped({"bot.py": RANDOM_LINE}), notebook(RANDOM_LINE)
    files = {"ann/bot.py": FIRST_LINE, "ann/old.zip": packed, "ann/bot.ipynb": cells}
    files |= {"ann.zip": packed, "bob.py": FIRST_LINE, "bob.ipynb": cells, "cy.zip": packed}
    found = found_in(tmp_path, files)
    assert {bot.name: bot.handed_in for bot in found.bots} == {
        "ann": None,
        "bob": None,
        "cy": str(tmp_path / "export" / "cy.zip"),
    }
    assert [each.name for each in found.skipped] == ["ann.zip", "bob.ipynb"]
    assert names(find_bots(["export/ann"], DOTS, tmp_path)) == ["ann"]


def test_a_folder_whose_bot_is_in_src_owns_what_is_beside_that(tmp_path):
    found = found_in(tmp_path, {"src/bot.py": FIRST_LINE, "weights/w.txt": ""})
    assert ([bot.root for bot in found.bots], found.skipped) == ([str(tmp_path / "export")], [])


@pytest.mark.parametrize(
    ("files", "is_class"),
    [
        (["ann.py", "bob.py"], True),
        (["ann.py", "bob/bot.py"], True),
        (["ann/bot.py", "bob/Bot.java"], True),
        (["bot.py", "ann.py", "bob.py", "cy.py", "di.py"], True),
        (["bot.py", "older.py"], False),
        (["agent.py", "opponents/a.py"], False),
        (["mine/agent.py", "weights/w.txt", "tests/test_it.py"], False),
    ],
)
def test_a_class_is_told_from_one_package(tmp_path, files, is_class):
    files = dict.fromkeys(files, FIRST_LINE)
    lay_out(
        tmp_path, {f"x/{name}": text for name, text in files.items()} | {"y.zip": zipped(files)}
    )
    assert bool(find_class("x", DOTS, tmp_path)) == is_class
    assert (names(find_bots(["y.zip"], DOTS, tmp_path)) != ["y"]) == is_class


@pytest.mark.parametrize("name", ["ใจดีสมศักดิ์", "i\u0307nce", "robo_3000"])
@pytest.mark.parametrize("other", ["blue", "red_2000"])
def test_any_name_that_canvas_writes_keeps_its_files_together(tmp_path, name, other):
    files = {
        f"{name}_5101_90001_bot.py": WITH_HELPER,
        f"{name}_5101_90002_helper.py": HELPER,
        f"{name}_5101_90003_net-1.3x3.json": "{}",
        f"{other}_5102_90004_bot.py": FIRST_LINE,
    }
    bots = {bot.name: bot for bot in found_in(tmp_path, files).bots}
    assert set(bots) == {name, other}
    assert set(files_of(bots[name])) == {"bot.py", "helper.py", "net.3x3.json", "net-1.3x3.json"}
