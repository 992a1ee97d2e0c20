"""Which upload counts for a milestone, and whose work it is. Times are days after 1 March."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.competition.entries.counting import TeamUploads
from arena.competition.entries.deadlines import Deadlines
from arena.competition.milestones import LateRule, Milestone
from arena.competition.people.directory import Directory
from arena.storage.rows import Choice, DeadlineChange, Membership, PeopleRows, Person, Team, Upload
from tests.support.competitions import settings_for


def day(number):
    return datetime(2027, 3, 1, tzinfo=UTC) + timedelta(days=number)


def iso(number):
    return None if number is None else day(number).isoformat()


M1 = Milestone(name="m1", deadline=day(10), late=LateRule(days=3, percent_per_day=10))
M2 = Milestone(name="m2", opens=day(11), deadline=day(20))
SETTINGS = settings_for(milestones=(M1, M2), timezone="UTC")


def extension(until, team=None, person=None, replaces=None):
    return DeadlineChange("m1", team, person, iso(until), iso(replaces), "", None, None)


def deadlines(*changes, spells=()):
    rows = PeopleRows(
        [Person(name) for name in dict.fromkeys(person for person, *_ in spells)],
        [Team(name, name) for name in ("red", "blue", "new")],
        [
            Membership(person, team, iso(since), iso(until), number)
            for number, (person, team, since, until) in enumerate(spells)
        ],
    )
    return Deadlines(SETTINGS, changes, Directory(rows))


def upload(number, at, version=None, status="passed", **more):
    return Upload(number, "red", version or f"v{number}", iso(at), "", "", 0, status, **more)


def entries(*uploads, choices=(), changes=()):
    own = TeamUploads("red", uploads, choices, deadlines(*changes))
    counted = map(own.entry, (M1, M2))
    return [each and (each.upload.version, each.lateness.penalty) for each in counted]


def test_each_milestone_freezes_its_own_entry_and_a_bot_stays_until_it_is_replaced():
    assert entries(upload(1, 5), upload(2, 10), upload(3, 15)) == [("v2", 0), ("v3", 0)]
    assert entries(upload(1, 5), upload(2, 15, status="failed")) == [("v1", 0), ("v1", 0)]
    assert entries(upload(1, 15)) == [None, ("v1", 0)]


def test_an_upload_that_forfeits_replaces_a_working_one_only_on_purpose():
    working, bad = upload(1, 5), upload(2, 6, fault="It crashed.")
    assert entries(working, bad) == [("v1", 0), ("v1", 0)]
    assert entries(working, bad._replace(milestone="m1"))[0] == ("v1", 0)
    for on_purpose in ({"insists": True}, {"reason": "by mail"}):
        assert entries(working, bad._replace(**on_purpose))[0] == ("v2", 0)
    assert entries(working, bad, choices=[Choice(2, None, iso(7), 2)])[0] == ("v2", 0)
    assert entries(bad, upload(3, 7, fault="It crashed."))[0] == ("v3", 0)


def test_a_newer_upload_that_forfeits_lets_an_older_one_have_its_check():
    waiting, bad = upload(1, 5, status="queued"), upload(2, 6, fault="It crashed.")
    assert not TeamUploads("red", [waiting, bad], (), deadlines()).is_outdone(waiting, bad)


def test_a_late_upload_replaces_only_what_is_as_late():
    assert entries(upload(1, 9), upload(2, 10.5))[0] == ("v1", 0)
    assert entries(upload(1, 10.2), upload(2, 10.5), upload(3, 11.5))[0] == ("v2", 10)
    assert entries(upload(1, 8), upload(2, 9), upload(3, 10.5, "v1"))[0] == ("v2", 0)


def test_the_team_chooses_either_way_until_the_window_ends():
    uploads = upload(1, 9), upload(2, 11.5)
    late, back = Choice(2, "m1", iso(12), 2), Choice(1, "m1", iso(12), 2)
    assert entries(*uploads, choices=[late]) == [("v2", 20), ("v2", 0)]
    assert entries(*uploads, choices=[late, back]) == [("v1", 0), ("v2", 0)]
    assert entries(*uploads, choices=[late._replace(at=iso(13.1))])[0] == ("v1", 0)
    assert entries(uploads[0], upload(2, 11.5, milestone="m1"))[0] == ("v2", 20)
    assert entries(uploads[0], upload(2, 11.5, status="failed", milestone="m1"))[0] == ("v1", 0)


def test_a_choice_for_the_ladder_leaves_a_frozen_entry_alone():
    uploads = upload(1, 8), upload(2, 9)
    assert entries(*uploads, choices=[Choice(1, None, iso(12), 2)]) == [("v2", 0), ("v1", 0)]


def test_the_same_code_again_costs_nothing():
    assert entries(upload(1, 9), upload(2, 12, "v1", milestone="m1"))[0] == ("v1", 0)


def test_an_upload_counts_by_the_deadline_that_finally_holds():
    uploads, given = (upload(1, 9), upload(2, 14)), extension(15, "red")
    assert entries(*uploads, changes=[given])[0] == ("v2", 0)
    assert entries(*uploads, changes=[given, extension(None, "red")])[0] == ("v1", 0)
    assert entries(uploads[1], changes=[extension(12, "red")])[0] == ("v2", 20)
    assert entries(*uploads, changes=[extension(15, replaces=10)])[0] == ("v2", 0)
    assert entries(*uploads, changes=[extension(15, replaces=9)])[0] == ("v1", 0)


def test_what_staff_hand_in_counts_for_its_milestone_and_leaves_later_work_alone():
    own, by_staff = (upload(1, 11), upload(2, 15)), upload(3, 16, milestone="m1", reason="e-mail")
    choices = [Choice(1, "m1", iso(12), 1)]
    assert entries(*own, by_staff, choices=choices) == [("v3", 0), ("v2", 0)]
    assert entries(*own, by_staff._replace(dated=iso(11.5))) == [("v3", 20), ("v2", 0)]


def test_an_upload_that_was_never_checked_is_awaited_once_it_would_count():
    uploads = upload(1, 12, status="skipped"), upload(2, 14)
    assert TeamUploads("red", uploads, (), deadlines()).awaited(M1) == uploads[0]
    assert TeamUploads("red", uploads, (), deadlines(extension(15, "red"))).awaited(M1) is None


def test_a_team_has_the_latest_deadline_of_everybodys_its_own_and_its_members():
    spells = [("ann", "red", None, 12), ("ann", "blue", 12, None), ("bo", "new", None, None)]
    found = deadlines(extension(15, person="ann"), extension(9, "new"), spells=spells)
    assert [found.of(team, M1) for team in ("red", "blue", "new")] == [day(12), day(15), day(10)]
    assert found.of("blue", M2) == day(20)
    assert found.members(M1) == {"blue": [Person("ann")], "new": [Person("bo")]}


@pytest.mark.parametrize(
    ("spells", "changes", "team"),
    [
        ([("red", None, 9), ("blue", 9, None)], [], "blue"),
        ([("red", None, 11), ("blue", 11, None)], [], "red"),
        ([("red", None, 11), ("blue", 11, None)], [extension(15, "blue")], "red"),
        ([("red", None, 11), ("blue", 11, None)], [extension(15, "red")], "red"),
        ([("red", None, 11), ("blue", 11, None)], [extension(15, replaces=10)], "blue"),
        ([("red", None, 9)], [], None),
        ([("blue", 12, None)], [], "blue"),
        ([("blue", 14, None)], [], None),
        ([("new", 14, None)], [], "new"),
    ],
)
def test_a_milestone_freezes_its_members(spells, changes, team):
    others = [("bo", "red", None, None), ("cy", "blue", None, None)]
    found = deadlines(*changes, spells=[*others, *(("ann", *each) for each in spells)]).members(M1)
    assert [name for name, members in found.items() if Person("ann") in members] == [team] * bool(
        team
    )


@given(st.lists(st.tuples(st.floats(0, 25), st.booleans()), max_size=8))
def test_unless_the_team_chooses_no_upload_raises_its_penalty_or_takes_its_entry_away(sent):
    uploads, worst = [], None
    for number, (at, loads) in enumerate(sorted(sent), 1):
        uploads.append(upload(number, at, status="passed" if loads else "failed"))
        now = entries(*uploads)[0]
        assert worst is None or now[1] <= worst
        worst = now and now[1]
