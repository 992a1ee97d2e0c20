"""A hosted course's markings: made on the server, numbered, and with points beside them."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from arena.storage.store import Store
from tests.support.bots import FIRST_LINE, write
from tests.support.marked_course import (
    CRASHING,
    ROSTER,
    RUBRIC,
    STANDING,
    STRONG,
    TOP,
    MarkedCourse,
    said,
    teams_of,
)
from tests.support.needs import needs_sandbox
from tests.support.server import SECRET
from tests.support.waiting import wait_until

pytestmark = needs_sandbox
PLAYED = "Against <random>"
SLOW = """import time
def calculate_move(gamestate):
    time.sleep(50)
"""
MILESTONE = """
[[milestones]]
name = "{0}"
deadline = {1}-01-01T00:00:00Z
weight = {2}
marks = [
    {{ title = "Plays", opponent = "random", games = 2, score = 0, points = 10 }},
    {{ title = "Report", manual = true, points = 20 }},
]
"""


@pytest.fixture
def course(tmp_path):
    with MarkedCourse(tmp_path) as course:
        course.hand_in("red", STRONG)
        course.hand_in("blue", CRASHING.replace("raise KeyError", "return None"))
        yield course


def test_a_marking_stays_as_it_was_and_the_next_says_what_differs(course):
    assert course.admin("/marks")["marking"] is None
    assert course.admin("/marking/estimate")["games"] == 12
    first = course.mark()
    assert (first["marking"], first["out_of_date"]) == (1, [])
    assert {name: it["total"] for name, it in teams_of(first).items()} == {
        "blue": 0,
        "grey": 0,
        "red": 20,
    }
    for query, found, names in (("offset=1&limit=1", 3, ["grey"]), ("find=ANN+007", 1, ["red"])):
        page = course.admin(f"/marks?{query}")
        assert (page["found"], page["teams"]) == (found, [teams_of(first)[it] for it in names])
    assert course.admin("/marking/estimate")["games"] == 0 and course.mark()["marking"] == 1

    version = course.hand_in("blue", STRONG)
    course.request("PUT", "/api/admin/roster", SECRET, content=ROSTER.replace("red,Bo", "blue,Bo"))
    write(course.file, TOP + RUBRIC.replace("points = 20", "points = 30"))
    stale = said(course.admin("/marks")["out_of_date"])
    assert version in stale["blue"] and "Bo Ek has joined it" in stale["blue"]
    assert stale["red"] == "Bo Ek has left it." and "points changed from 20 to 30" in stale[None]

    second = course.grade("course.toml")
    assert (second["marking"], second["previous"]) == (2, 1)
    assert f"{PLAYED} went from 0 to 30" in said(second["changes"])["blue"]
    assert course.admin("/marks")["out_of_date"] == []
    assert course.admin("/marks?marking=1")["teams"] == first["teams"]
    assert [course.sheet(f"marks.csv?marking={n}")["008"]["team"] for n in (1, 2)] == [
        "red",
        "blue",
    ]
    assert course.request("GET", "/api/admin/marks?marking=3", SECRET).status_code == 404

    write(course.file, "name = ")
    assert "not valid TOML" in said(course.admin("/marks")["out_of_date"])[None]


def test_a_renamed_team_keeps_the_games_that_it_was_marked_on(course):
    before = teams_of(course.mark())["red"]
    course.admin("/entrants/red/rename", {"name": "crimson"})
    assert course.admin("/marking/estimate")["games"] == 0
    assert teams_of(course.mark())["crimson"] == before | {"name": "crimson"}


def test_a_trial_never_becomes_the_marks(course):
    real = course.grade("course.toml")
    write(course.folder / "copy.toml", TOP + RUBRIC.replace("points = 20", "points = 1"))
    write(course.folder / "red.py", FIRST_LINE)
    trials = ["copy.toml"], ["course.toml", "red.py"], ["course.toml", "--trial"]
    assert [course.grade(*words)["trial"] for words in trials] == [True] * 3
    kept = course.admin("/marks")
    assert (kept["marking"], kept["teams"]) == (1, real["teams"])
    assert teams_of(course.admin("/marks?marking=2"))["red"]["total"] == 1
    assert course.grade("copy.toml", "--no-trial")["marking"] == course.admin("/marks")["marking"]


def test_points_stand_beside_the_played_ones_and_add_up(course):
    assert course.adjust("red", 6, mark="report").json()["total"] is None
    course.mark()
    course.arena("admin", "adjust", "RED", "7,5", "--mark", "Report", "--reason", "On appeal")
    told = course.arena("admin", "adjust", "008", "-2", "--reason", "Absent").stdout
    assert "The total is now 25.5" in told
    for _ in range(2):
        course.adjust("red", 0.125, key="pressed twice")
    red = teams_of(course.admin("/marks"))["red"]
    _, report, extra = red["lines"]
    assert (report["reason"], report["replaces"][0]["points"]) == ("On appeal", 6)
    assert (extra["author"], red["total"]) == ("the organiser", 27.625)
    assert [member["total"] for member in red["members"]] == [27.625, 25.625]
    bo = course.sheet()["008"]
    assert [bo[it] for it in (PLAYED, "Report", "adjustments", "total")] == [
        *("20", "7.5", "-1.875", "25.625")
    ]
    assert "Absent (the organiser" in bo["adjustments: evidence"]

    course.hand_in("grey")
    course.mark()
    course.adjust("red", 1)
    totals = [teams_of(course.admin(f"/marks?marking={n}"))["red"]["total"] for n in (1, 2)]
    assert totals == [27.625, 28.625]
    assert "Bo Ek has a total of their own, 26.625" in course.arena("admin", "marks").stdout

    for who, points, more, why in (
        ("redd", 1, {}, "Did you mean red?"),
        ("red", 11, {"mark": "Report"}, "from 0 to 10"),
        ("red", 1, {"mark": PLAYED}, "no manual mark"),
        ("red", 1, {"reason": " "}, "Give a reason"),
        ("red", 0.0001, {}, "3 decimals"),
    ):
        assert why in course.adjust(who, points, **more).json()["message"]


def test_only_staff_find_the_games_of_a_mark(course):
    course.hand_in("grey", CRASHING.replace("raise KeyError", "return [[0, 0], [1, 0]]"))
    [match] = teams_of(course.mark())["grey"]["tournaments"][PLAYED]
    games = course.admin(f"/marks/games?team=grey&mark={PLAYED}")["games"]
    game = f"/api/games/{games[0]['id']}"
    for path in (f"/api/tournaments/{match}", game, f"{game}/replay"):
        keys = SECRET, course.token("grey"), None
        assert [course.request("GET", path, key).status_code for key in keys] == [200, 404, 404]
    assert "my own print" in course.request("GET", game, SECRET).text
    listed = f"/api/games?tournament={match}"
    assert course.request("GET", listed, SECRET).json()["games"] == games[::-1]
    assert course.request("GET", listed).json()["games"] == []


def test_an_assistant_enters_points_under_their_name_but_starts_no_marking(course):
    words = "staff", "kim@example.org", "--role", "assistant", "--json"
    key = json.loads(course.arena("admin", *words).stdout)["token"]
    entry = {"who": "red", "points": 5, "mark": "Report", "reason": "Fine"}

    def status(path, token, body):
        return course.request("POST", f"/api/admin/{path}", token, json=body).status_code

    assert (status("adjustments", key, entry), status("marking", key, {})) == (201, 403)
    assert status("adjustments", course.token("red"), entry) in (401, 403)
    assert teams_of(course.mark())["red"]["lines"][1]["author"] == "kim@example.org"


def test_a_marking_waits_in_the_queue_and_can_be_stopped(course):
    course.hand_in("grey", SLOW)
    with Store(course.folder / "arena.db") as store, store.competitions.turn_to_mark(pytest.fail):
        assert "Another marking" in course.as_organiser("/marking").json()["message"]
    course.admin("/marking", {})
    assert course.as_organiser("/marking").status_code == 409
    wait_until(lambda: any("grey" in job["title"] for job in course.admin("/queue")["jobs"]))
    assert course.admin("/marking/stop", {})["state"] == "stopped"
    assert course.admin("/marks")["marking"] is None
    course.hand_in("grey")
    assert course.mark()["marking"] == 1


def test_the_finished_public_final_counts_whatever_happens_after_it(tmp_path):
    with MarkedCourse(tmp_path, RUBRIC + STANDING) as course:
        course.hand_in("red", STRONG)
        course.hand_in("blue", FIRST_LINE.replace("[0]", "[0][::-1]"))
        course.hand_in("grey", "def calculate_move(gamestate):\n    return [[0, 0], [1, 0]]\n")
        final = course.admin("/final", {})["id"]
        course.finished_tournament(final)

        def standing():
            teams = teams_of(course.mark()).items()
            return {n: (it["marks"]["Standing"], it["tournaments"]["Standing"]) for n, it in teams}

        before = standing()
        assert before["red"][0] > before["grey"][0] and before["red"][1] == [final]

        second = course.admin("/final", {})["id"]
        course.admin(f"/tournaments/{second}/stop", {})
        listed = course.admin("/finals")["tournaments"]
        assert [(it["id"], it["stopped"]) for it in listed] == [(second, True), (final, False)]
        course.admin("/entrants/blue/ban", {})
        course.hand_in("grey", STRONG)
        after = standing()
        assert after["red"] == before["red"] and after["blue"] == (0, [])
        points, [own] = after["grey"]
        met = course.request("GET", f"/api/tournaments/{own}", SECRET).json()["standings"]
        assert points > before["grey"][0] and len(met) == 3


def test_a_late_entry_loses_its_penalty_on_a_line_of_its_own(tmp_path):
    deadline = (datetime.now(UTC) - timedelta(hours=30)).isoformat(timespec="seconds")
    late = f"deadline = {deadline}\nlate = {{ days = 3, percent-per-day = 10 }}\n"
    with MarkedCourse(tmp_path, late + RUBRIC) as course:
        course.hand_in("red", STRONG)
        red = teams_of(course.mark())["red"]
        assert (red["total"], red["lines"][-1]["points"]) == (16, -4)
        assert red["lines"][-1]["reason"].startswith("2 days late")
        course.admin("/entrants/red/extend", {"until": "5d"})
        assert "from 20% to 0%" in said(course.admin("/marks")["out_of_date"])["red"]


def test_the_weighted_total_is_the_sum_of_the_milestones_parts(tmp_path):
    rubric = MILESTONE.format("m1", 2098, 1) + MILESTONE.format("m2", 2099, 2)
    with MarkedCourse(tmp_path, rubric) as course:
        write(tmp_path / "red.py", FIRST_LINE)
        for milestone in ("m1", "m2"):
            course.grade("course.toml", "red.py", "--milestone", milestone)
        assert "Say which milestone" in course.adjust("red", 1).json()["message"]
        course.adjust("ann@example.org", 20, mark="Report", milestone="M2")
        course.arena("admin", "marks", "--weighted", "--output", "all.csv")
        sheet = course.sheet("totals.csv")
        columns = "m1: weighted", "m2: weighted", "weighted total"
        assert [sheet["007"][it] for it in columns] == ["11.11", "66.67", "77.78"]
        assert [sheet["008"][it] for it in columns] == ["11.11", "22.22", "33.33"]
        assert "77.78" in (tmp_path / "all.csv").read_text("utf-8-sig")
        assert course.admin("/marks?milestone=m1")["marking"] == 1
