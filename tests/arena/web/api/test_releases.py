"""Releasing marks, what each student then sees, and regrades, on one server."""

import sqlite3
from contextlib import closing

import pytest

from arena.marking.release import released_totals
from arena.storage.store import Store
from tests.support.marked_course import CRASHING, STRONG, MarkedCourse
from tests.support.needs import needs_sandbox
from tests.support.server import SECRET

pytestmark = needs_sandbox
PLAYED = "Against <random>"


@pytest.fixture
def course(tmp_path):
    with MarkedCourse(tmp_path) as course:
        yield course


def seen(course, token):
    return course.ask(token, "/me/marks").json()["milestones"]


def totals(course, keys):
    return {who: [each["total"] for each in seen(course, key)] for who, key in keys.items()}


def test_marks_from_their_release_to_an_appeal(course):
    keys, version = course.keys(), course.hand_in("red", STRONG)
    course.hand_in("blue", CRASHING)
    assert course.as_organiser("/releases", {}).status_code == 404
    course.mark()
    course.adjust("red", 7, mark="Report")
    course.adjust("008", -2, reason="Absent")
    games = {
        team: [
            each["id"] for each in course.admin(f"/marks/games?team={team}&mark={PLAYED}")["games"]
        ]
        for team in ("red", "blue")
    }
    nothing_shows_before_the_release(course, keys, games["red"][0])
    only_a_teacher_releases(course)
    each_sees_their_own(course, keys, version, games)
    a_regrade_is_answered_once(course, keys)
    a_move_changes_nothing(course, keys)
    a_second_release_keeps_the_first(course, keys)
    erasing_clears_the_words(course)


def nothing_shows_before_the_release(course, keys, game):
    assert course.admin("/releases", {"dry_run": True})["is_new"]
    assert not any(totals(course, keys).values())
    own = "/me/marks/main"
    for path in (f"{own}/feedback", f"{own}/games?mark={PLAYED}", f"{own}/games/{game}"):
        assert course.ask(keys["007"], path).status_code == 404
    assert course.ask(keys["007"], "/me/regrades", {"question": "Why?"}).status_code == 404
    for path in (f"/games/{game}", f"/games/{game}/replay", f"/games/{game}/analysis"):
        assert course.ask(keys["007"], path).status_code == 404
    assert game not in [each["id"] for each in course.ask(keys["007"], "/games").json()["games"]]
    assert course.ask(keys["007"], "/tournaments").json()["tournaments"] == []
    assert course.ask(None, "/me/marks").status_code == 401


def only_a_teacher_releases(course):
    assert course.ask(course.staff("assistant"), "/admin/releases", {}).status_code == 403
    teacher = course.staff("teacher")
    assert "is now 1" in course.ask(teacher, "/admin/releases", {"marking": 2}).json()["message"]
    first, second = (course.ask(teacher, "/admin/releases", {}).json() for _ in range(2))
    assert (first["is_new"], second["is_new"], first["people"]) == (True, False, 4)
    assert first["notes"] == ["A manual mark has yet to be entered for 2 people."]
    assert course.admin("/marks")["markings"][0]["released_by"] == "teacher@example.org"


def each_sees_their_own(course, keys, version, games):
    people = {"007": [27], "008": [25], "009": [0], "010": [0]}
    assert totals(course, keys) == people | {"red": [27], "blue": [0], "grey": [0]}
    [ann], [cy] = seen(course, keys["007"]), seen(course, keys["009"])
    assert (ann["name"], ann["version"]) == ("main", version)
    assert ann["marks"] == {PLAYED: 20, "Report": 7}
    assert "Absent" not in str(ann) and "KeyError" in cy["problems"][0]
    listed = course.ask(keys["007"], f"/me/marks/main/games?mark={PLAYED}").json()["games"]
    assert [each["id"] for each in listed] == games["red"]
    [example] = course.ask(keys["009"], "/me/marks/main/feedback").json()["forfeited"]
    assert "my own print" in course.ask(keys["009"], f"/me/marks/main/games/{example}").text
    assert course.ask(keys["007"], f"/me/marks/main/games/{example}").status_code == 404
    assert course.ask(keys["009"], f"/games/{example}").status_code == 404


def a_regrade_is_answered_once(course, keys):
    def ask(question, **more):
        return course.ask(keys["008"], "/me/regrades", {"question": question} | more)

    assert ask(" ").status_code == ask("Why?", mark="Style").status_code == 400
    assert ask("I had the mumps").json() == ask("I had the mumps").json()
    assert "Wait for the answer" in ask("Well?").json()["message"]
    assert course.ask(keys["008"], "/admin/regrades").status_code == 401
    [asked] = course.admin("/regrades")["regrades"]
    assert (asked["person"], asked["team"], asked["answer"]) == ("Bo Ek", "red", None)
    path, reply = f"/admin/regrades/{asked['id']}/answer", {"answer": "Get well", "points": 2}
    assistant = course.staff("assistant")
    assert course.ask(assistant, path, reply).json()["total_after"] == 27
    assert "already, by assistant" in course.ask(SECRET, path, reply).json()["message"]
    [bo], [ann] = seen(course, keys["008"]), seen(course, keys["007"])
    assert (bo["total"], ann["total"], ann["regrades"]) == (27, 27, [])
    assert [(each["total_before"], each["answer"]) for each in bo["regrades"]] == [(25, "Get well")]


def a_move_changes_nothing(course, keys):
    course.arena("admin", "move", "010", "red")
    assert [(each["team"], each["total"]) for each in seen(course, keys["010"])] == [("grey", 0)]
    assert seen(course, keys["red"]) == []  # the newcomer may have been given it
    course.arena("admin", "move", "010", "grey")


def a_second_release_keeps_the_first(course, keys):
    course.hand_in("blue", STRONG)
    course.mark()
    course.adjust("009", 1)
    assert seen(course, keys["009"])[0]["total"] == 1
    assert "Marking 2 is released" in course.arena("admin", "release").stdout
    [cy] = seen(course, keys["009"])
    assert (cy["total"], [each["total"] for each in cy["earlier"]]) == (21, [1])
    with Store(course.folder / "arena.db") as store:
        marking, most, by_person = released_totals(store, "ai", "main")
    assert (marking, most, sorted(by_person.values())) == (2, 30, [0, 21, 27, 27])


def erasing_clears_the_words(course):
    course.arena("admin", "erase", "008", "--yes")
    [regrade] = course.admin("/regrades")["regrades"]
    assert regrade["question"] == regrade["answer"] == "(erased)" and regrade["total_after"] == 27
    with closing(sqlite3.connect(course.folder / "arena.db")) as database:
        whole = "".join(database.iterdump())
    assert "mumps" not in whole and "Get well" not in whole
