"""A course that release 2 hosted and marked goes on, whichever command opens it first."""

import json
import shutil

import pytest

from tests.support.command import ROOT
from tests.support.needs import needs_sandbox
from tests.support.roster import Course

SAMPLE = ROOT / "tests" / "data" / "course-release-2"
EXPECTED = json.loads((SAMPLE / "expected.json").read_text("utf-8"))
TOTALS = {"Ann Lee": 10, "Bo Berg": 10, "Cy": 0, "Di": 10, "Ed": 10}


def totals(marks):
    return {each["name"]: each["total"] for team in marks["teams"] for each in team["members"]}


@needs_sandbox
@pytest.mark.parametrize("is_marked_first", [False, True])
def test_people_keep_their_uploads_tokens_extension_and_marks(tmp_path, is_marked_first):
    course = Course(tmp_path, [])
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    if is_marked_first:
        again = json.loads(course.arena("grade", "course.toml", "--json").stdout)
        assert (again["marking"], again["trial"], totals(again)) == (2, False, TOTALS)
        assert [each for each in again["changes"] if each["team"]] == []
    with course:
        # Ed was loaded on the page, and is not in the roster's file.
        teams = course.admin("/entrants")["entrants"]
        assert [{key: t[key] for key in EXPECTED["teams"][0]} for t in teams] == EXPECTED["teams"]
        for team, token in EXPECTED["tokens"].items():
            entry = course.entry(team, token).json()
            assert entry["deadline"].startswith("2099-02") == (team == "blue")
            assert len(entry["uploads"]) == (team != "blue")
        first = course.admin("/marks?marking=1")
        assert (totals(first), first["out_of_date"]) == (TOTALS, [])
        course.admin("/releases", {})
        for name, key in course.invited().items():
            [own] = course.request("GET", "/api/me/marks", key).json()["milestones"]
            assert own["total"] == TOTALS[name]
