"""`arena grade`, from Moodle's export back to the files that it takes."""

import zipfile

import pytest

from tests.support.bots import FIRST_LINE
from tests.support.command import refusal, run_arena
from tests.support.hand_ins import lay_out, zipped

RUBRIC = """name = "ai"
boxes = "1x1"
move-time = "60s"
deadline = 2020-03-01T17:00:00Z
late = { days = 3, percent-per-day = 10 }
[[marks]]
title = "Plays"
opponent = "random"
games = 2
score = 0.0
points = 10
"""
WORKSHEET = """\ufeffIdentifier,Status,Grade,"Maximum grade","Last modified (grade)"\r
"Participant 11","Submitted for grading - 2 hours late",{},100.00,-\r
"Participant 12","No submission",{},100.00,-\r
"""
GRADE = ("grade", "c.toml", "all.zip", "--no-sandbox")


@pytest.fixture
def folder(tmp_path):
    names = (f"Participant_{n}_assignsubmission_file/bot.py" for n in (11, 99))
    export = zipped(dict.fromkeys(names, FIRST_LINE))
    files = {"c.toml": RUBRIC, "all.zip": export, "sheet.csv": WORKSHEET.format("", "")}
    return lay_out(tmp_path, files)


def test_anonymous_hand_ins_go_back_as_a_worksheet_and_a_zip(folder):
    options = ("--into", "sheet.csv", "--output", "filled.csv", "--feedback", "feedback.zip")
    said = " ".join(run_arena(*GRADE, *options, cwd=folder).stderr.split())
    assert "are settled: Participant 12." in said
    assert (folder / "filled.csv").read_bytes().decode() == WORKSHEET.format("90.00", "")
    (folder / "c.toml").write_text(RUBRIC + '[hand-ins]\n"Participant 99" = "nobody"')
    run_arena(*GRADE, *options, cwd=folder)
    assert (folder / "filled.csv").read_bytes().decode() == WORKSHEET.format("90.00", "0.00")
    with zipfile.ZipFile(folder / "feedback.zip") as feedback:
        pages = {name.split("_")[1]: feedback.read(name).decode() for name in feedback.namelist()}
    assert set(pages) == {"11", "12", "99"}
    assert "1 day late" in pages["11"] and "Nothing was handed in" in pages["12"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--into", "sheet.csv"), "--output filled.csv"),
        (("--feedback", "all.zip"), "is no zip of feedback"),
    ],
)
def test_options_that_cannot_work_are_refused_before_any_game(folder, options, said):
    assert said in refusal(*GRADE, *options, cwd=folder)
    assert not (folder / "arena.db").exists()
