"""A class that changes during a term and between years, through the commands and a real server."""

import json

import pytest

from arena.storage.store import Store
from tests.support.bots import write
from tests.support.needs import needs_sandbox
from tests.support.roster import Course, sheet

pytestmark = needs_sandbox

CLASS = (
    "red,Ann Lee,007,ann@u.example",
    "red,Bo Berg,,bo@u.example",
    "blue,Cy Cole,009,cy@u.example",
    "blue,Di Dahl,010,di@u.example",
)
NEXT_YEAR = "red,Xi,107,xi@u.example", "red,Yul,108,yul@u.example"


def marked(course, *options):
    teams = json.loads(course.arena("grade", "course.toml", "--json", *options).stdout)["teams"]
    return {
        each["name"]: (team["name"], team["total"]) for team in teams for each in team["members"]
    }


def test_a_term_in_which_the_class_changes(tmp_path):
    with Course(tmp_path, CLASS) as course:
        keys = course.invited()
        course.hand_in("red", keys["Bo Berg"])

        # A renamed team and a filled-in id keep their work. Ann moves, Di goes, and Ed is late.
        ann, _, cy, _ = CLASS
        rows = "crimson,Bo Berg,008,bo@u.example", ann.replace("red", "blue"), cy, "late,Ed,011,"
        write(tmp_path / "new.csv", sheet(*rows[:1], ann.replace("red", "crimson"), *rows[2:]))
        shown = course.arena("admin", "roster", "new.csv", "--dry-run").stdout
        assert "Di Dahl (010) is withdrawn from blue.\nThe team red is now called crimson." in shown
        assert list(course.teams()) == ["blue", "red"]
        course.arena("admin", "roster", "new.csv")
        assert course.load(*rows).is_success
        assert course.entry("crimson", keys["Bo Berg"]).json()["uploads"]
        assert course.entry("crimson", keys["Ann Lee"]).status_code == 401
        assert course.entry("blue", keys["Di Dahl"]).status_code == 403
        course.admin("/entrants/blue/reset", {})
        assert "Di Dahl" not in course.invited()

        teams = {"blue": ["Ann Lee", "Cy Cole"], "crimson": ["Bo Berg"], "late": ["Ed"]}
        course.restart()
        assert course.teams() == teams
        marks = {"Ann Lee": ("blue", 0), "Cy Cole": ("blue", 0), "Ed": ("late", 0)}
        assert marked(course) == marks | {"Bo Berg": ("crimson", 10)}

        assert marked(course, f"blue={write(tmp_path / 'mailed.py')}")["Ann Lee"] == ("blue", 10)

        # An edited file is loaded by marking, through the running server, and only once.
        course.save(*rows[:3], "crimson,Ed,011,")
        assert marked(course)["Ed"] == ("crimson", 10)
        assert course.teams()["crimson"] == ["Bo Berg", "Ed"]
        assert "is in late" in course.arena("admin", "move", "11", "late").stdout
        course.arena("admin", "withdraw", "di@u.example", "--undo")
        course.arena("admin", "rename", "late", "green")
        course.save(*rows[:3], "crimson,Ed,011,")
        course.restart()
        assert (course.teams()["green"], len(course.teams()["blue"])) == (["Ed"], 3)

        # A file that is cut short withdraws nobody unasked.
        course.save(rows[0])
        course.restart()
        assert "was not loaded. This would withdraw 4 of the 5 students." in course.output
        assert "--yes" in course.arena("admin", "roster", "roster.csv", status=2).stderr
        assert course.load(rows[0]).status_code == 409
        assert len(course.teams()) == 3
        course.arena("admin", "roster", "roster.csv", "--yes")
        assert course.teams() == {"crimson": ["Bo Berg"]}


def test_nothing_of_one_cohort_reaches_the_next(tmp_path, location, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", getattr(location, "passwords", {}).get("password", ""))
    db = "--db", location
    with Course(tmp_path, CLASS, *db) as course:
        old_key = course.invited()["Ann Lee"]
        course.hand_in("red", old_key)
        assert marked(course, *db)["Ann Lee"] == ("red", 10)
        assert "--new-cohort" in course.load(*NEXT_YEAR, dry_run=True).text
        course.stop()

        course.save(*NEXT_YEAR)
        for command in (["serve", "--port", 0], ["grade"]):
            said = course.arena(*command, "course.toml", *db, status=2, timeout=120).stderr
            assert "lists another class" in said
        course.options += ("--new-cohort",)
        course.start()
        assert course.teams() == {"red": ["Xi", "Yul"]}
        assert course.entry("red", old_key).status_code == 401
        assert course.entry("red", course.invited()["Xi"]).json()["uploads"] == []
        assert course.admin("/marks")["teams"] == []
        course.restart()  # with the option still there
    with Store(location) as store:
        [aside] = set(store.competitions.names()) - {"ai"}
        assert (store.competitions.is_marked("ai"), store.competitions.is_marked(aside)) == (
            False,
            True,
        )
        assert store.entries.teams_with_work(store.competitions.find(aside).id) == {"red"}


def test_an_erased_person_is_in_no_byte_of_the_store_or_a_later_backup(tmp_path):
    rows = *CLASS, "Zebulon Quixote,Zebulon Quixote,5550123,zq77@u.example"
    team, traces = "Zebulon-Quixote", [b"zebulon", b"quixote", b"5550123", b"zq77"]
    with Course(tmp_path, rows, places_uploads=True) as course:
        keys = course.invited()
        course.hand_in(team, keys["Zebulon Quixote"])
        course.hand_in("red", keys["Ann Lee"], "another")
        course.admin(f"/entrants/{team}/extend", {"until": "1h"})
        course.admin("/move", {"person": "zq77@u.example", "team": team})
        played = course.admin("/tournaments", {"bots": [team, "red"], "games": 2})["id"]
        course.finished_tournament(played)
        course.ladder_row(team, 1)
        marked(course)
        course.admin("/deadlines", {"subject": "5550123", "until": "1d", "reason": "Measles"})
        teacher = course.admin("/staff", {"address": "t@u.example", "role": "teacher"})
        own = {"person": teacher["person"]}
        assert course.request("POST", "/api/admin/erase", teacher["token"], json=own).is_error
        with Store(tmp_path / "arena.db") as store, store.competitions.turn_to_mark(pytest.fail):
            assert "marking is being" in course.arena("admin", "erase", "5550123", status=2).stderr

        said = json.loads(course.arena("admin", "erase", "5550123", "--json").stdout)
        assert "Nobody here" in course.arena("admin", "erase", "zq77@u.example", status=2).stderr
        assert "Measles" not in str(course.admin("/milestones"))
        course.arena("backup", "backup.db")
        for file in (*tmp_path.glob("arena.db*"), tmp_path / "backup.db"):
            assert [each for each in traces if each in file.read_bytes().lower()] == [], file.name
        with Store(tmp_path / "arena.db") as store:
            lines = "".join(store.games.log_lines())
            assert len(list(store.games.log_lines(int(played[1:])))) == 2
        [new_name] = {
            each["name"] for each in course.get(f"/tournaments/{played}")["standings"]
        } - {"red"}
        assert new_name in said["notes"][0]
        assert (team in lines, new_name in lines) == (False, True)
        assert course.entry(new_name, keys["Zebulon Quixote"]).status_code == 401
        assert {t["name"]: t["total"] for t in course.admin("/marks")["teams"]}[new_name] == 10
        course.restart()
        assert list(course.teams()) == ["blue", "red"]
