"""A course with milestones, through its commands and its API."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.bots import write
from tests.support.needs import needs_sandbox
from tests.support.stores import execute
from tests.support.term import Term, code
from tests.support.waiting import wait_until

pytestmark = needs_sandbox


@pytest.fixture
def term(tmp_path):
    with Term(tmp_path, TZ="Asia/Tokyo") as term:
        yield term


def in_tokyo(time):
    return f"{time.astimezone(ZoneInfo('Asia/Tokyo')):%Y-%m-%d %H:%M:%S} JST"


def marked(term, milestone):
    found = term.arena("grade", "course.toml", "--milestone", milestone, "--json").stdout
    return {team["name"]: team for team in json.loads(found)["teams"]}


def test_a_late_upload_is_announced_and_counts_only_if_it_is_chosen(term):
    [early] = term.hand_in_early("red")
    write(term.folder / "bot.py", code(2))
    link = term.invitation("red")["url"]
    sent = term.arena("submit", "bot.py", link)
    warning, _, _ = " ".join(sent.stderr.split()).partition("Sending")
    assert f"{in_tokyo(term.day(-1.5))}. An upload now is 2 days late, which costs 20%" in warning
    assert f"Version {early} counts." in sent.stdout
    assert term.counts("red") == [(early, 0), None]

    late = json.loads(term.arena("submit", "bot.py", link, "--count-late", "--json").stdout)
    assert term.counts("red")[0] == (late["version"], 20)
    choice = {"version": early, "milestone": "m1"}
    term.request("POST", "/api/bots/red/entry", term.token("red"), json=choice)
    only = term.hand_in("blue", 3)["version"]
    term.restart()
    assert (term.counts("red")[0], term.counts("blue")[0]) == ((early, 0), (only, 20))
    teams = marked(term, "m1")
    assert {name: team["total"] for name, team in teams.items()} == {
        "blue": 16,
        "grey": 0,
        "red": 20,
    }


def test_each_milestone_has_its_own_entries_marks_and_final(term):
    first = dict(zip(("red", "blue"), term.hand_in_early("red", "blue"), strict=True))
    term.restart(opens=-1)
    second = first | {"red": term.hand_in("red", 2)["version"]}
    for milestone, versions in (("m1", first), ("m2", second)):
        final = json.loads(term.arena("admin", "final", "--milestone", milestone, "--json").stdout)
        played = term.finished_tournament(final["id"])["versions"]
        assert played == {team: [version] for team, version in versions.items()}
        teams = marked(term, milestone)
        assert {team: teams[team]["version"] for team in versions} == versions
        term.arena("admin", "download", milestone, "--milestone", milestone)
        assert versions["red"] in (term.folder / milestone / "manifest.csv").read_text()
    assert "nothing since" in teams["blue"]["problem"]
    assert "nothing since" not in teams["red"]["problem"]
    assert "m1, m2" in term.arena("admin", "final", status=2).stderr
    store = term.folder / "arena.db"
    finals = execute(store, "SELECT milestone FROM tournaments WHERE role = 'final' ORDER BY id")
    assert finals == [("m1",), ("m2",)]
    assert len(execute(store, "SELECT DISTINCT value FROM marking_secrets")) == 2


def test_extensions_and_a_moved_deadline_hold_over_a_restart_until_the_file_changes(term):
    def deadline(team):
        found = term.request("GET", "/api/milestones", team and term.token(team)).json()
        return datetime.fromisoformat(found["milestones"][0]["deadline"])

    late = term.hand_in("red", 1)["version"]
    refused = term.arena("admin", "extend", "red", "1d", status=2).stderr
    assert f"{in_tokyo(term.day(-0.5))} has passed" in " ".join(refused.split())
    done = term.arena("admin", "extend", "ANN@example.org", "2d", "--reason", "ill")
    assert "all of red" in done.stderr and term.counts("red")[0] == (late, 0)
    term.arena("admin", "extend", "red", "1d")
    term.arena("admin", "deadline", f"{term.day(1):%Y-%m-%d %H:%M:%S}", "--reason", "outage")
    term.restart()
    assert [deadline(each) for each in ("red", "blue", None)] == [*map(term.day, (1.5, 1, 1))]
    assert "(ill, by the organiser)" in term.arena("admin", "milestones").stdout
    term.restart(m1=-1)
    term.restart()
    assert (deadline("red"), deadline(None)) == (term.day(1.5), term.day(-1.5))


def test_the_final_tells_a_late_window_from_a_deadline_to_come(term):
    for number, team in enumerate(("red", "blue")):
        term.hand_in(team, number)
    term.arena("admin", "extend", "red", "2d")
    before, late = term.admin("/final?milestone=m1")["notes"][-2:]
    assert before.startswith("Still before their deadline") and before.endswith(": red.")
    assert late.startswith("Still in their late window") and "blue" in late and "red" not in late


def test_staff_hand_in_for_a_team_that_is_refused(term):
    term.restart(m1=-4)
    write(term.folder / "bot.py", code(1))
    refused = term.arena("submit", "bot.py", term.invitation("red")["url"], status=2).stderr
    assert all(in_tokyo(term.day(each)) in " ".join(refused.split()) for each in (-4, -1, 5))
    command = "admin", "submit", "RED", "bot.py", "--reason"
    receipt = json.loads(term.arena(*command, "By e-mail", "--json").stdout)
    assert (receipt["reason"], term.counts("red")[0]) == ("By e-mail", (receipt["version"], 0))
    assert "By e-mail" in marked(term, "m1")["red"]["problem"]
    term.arena("admin", "submit", "blue", "bot.py", "--reason", "x", "--received", term.day(-3.5))
    assert term.counts("blue")[0] == (receipt["version"], 10)
    for options, said in (([" "], "reason"), (["x", "--received", term.day(-0.5)], "too late")):
        assert said in term.arena(*command, *options, status=2).stderr


def test_an_upload_in_time_is_checked_though_a_late_one_has_passed(term):
    [early] = term.hand_in_early("red")
    term.hand_in("red", 2)
    term.stop()
    execute(term.folder / "arena.db", "UPDATE versions SET status = 'skipped' WHERE id = 1")
    assert "yet to check" in term.arena("grade", "course.toml", "--milestone=m1", status=2).stderr
    execute(term.folder / "arena.db", "UPDATE versions SET status = 'queued' WHERE id = 2")
    term.start()
    wait_until(lambda: not term.admin("/queue")["uploads"])
    assert term.counts("red")[0] == (early, 0)
