"""Who is marked, and at what cost, when a server has hosted the course. No bot plays."""

from contextlib import contextmanager

import pytest

from arena.cli.roster_file import load_for_marking
from arena.competition.entries.download import write_entries
from arena.competition.entries.uploads import Sent, receive
from arena.competition.file import read_competition
from arena.competition.people.change import Change
from arena.competition.registry import Wanted, open_competitions
from arena.marking.basis import marked_people
from arena.marking.gathering import gathered
from arena.marking.totals import directory_of
from arena.storage.rows import EntryChange
from arena.storage.store import Store
from tests.support.bots import FIRST_LINE, write

COURSE = """
name = "ai"
roster = "roster.csv"
deadline = 2020-03-01T17:00:00Z
late = { days = 3, percent-per-day = 10 }
"""
ROSTER = "team,name,id\nred,Ann,1\nred,Bo,2\nblue,Cy,3\n"


class Course:
    """Its deadline has passed, and `red` was two days late."""

    def __init__(self, folder, store):
        self.folder, self.store = folder, store
        write(folder / "roster.csv", ROSTER)
        self.settings = read_competition(file := write(folder / "ai.toml", COURSE))
        self.id = open_competitions(store, [Wanted(self.settings, file)])[0].id
        load_for_marking(store.location, self.settings)
        sent = Sent(folder / "unused", rest=bytearray(FIRST_LINE.encode()))
        upload = receive(store, self.id, "red", sent, "2020-03-03T12:00:00+00:00")
        store.entries.save(self.id, [EntryChange("red", checked=upload._replace(status="passed"))])

    @contextmanager
    def change(self, at="2020-04-01T00:00:00+00:00"):
        yield (change := Change(directory_of(self.store, "ai"), at))
        self.store.people.save(self.id, change.difference())

    def entrants(self, *bots):
        given = self.settings, self.settings.milestone(None), bots, self.store.location, []
        with gathered(*given, sandbox=False, on_wait=pytest.fail) as (_, entrants):
            return entrants

    def teams(self):
        return {each.name: sorted(m.name for m in each.members) for each in self.entrants()}


@pytest.fixture
def course(tmp_path):
    with Store(tmp_path / "arena.db", create=True) as store:
        yield Course(tmp_path, store)


def test_a_student_who_had_no_team_at_the_deadline_has_a_row_of_their_own(course):
    with course.change() as change:
        change.move(late := change.add_person(name="Di"), change.team_named("red"))
        change.withdraw(change.add_person(name="Ed"))
    alone = f"no-team-{late.id[-8:]}"
    assert course.teams() == {"blue": ["Cy"], "red": ["Ann", "Bo"], alone: ["Di"]}
    assert course.entrants()[-1].bot is None


def test_a_late_upload_is_still_late_in_a_downloaded_folder(course, tmp_path):
    write_entries(course.store, "ai", folder := tmp_path / "entries")
    assert {e.name: e.penalty for e in course.entrants(str(folder))} == {"blue": 0, "red": 20}
    mailed = write(tmp_path / "mailed.py", f"{FIRST_LINE}\nOTHER = 1\n")
    assert [each.penalty for each in course.entrants(f"red={mailed}")] == [0, 0]


def test_marking_with_a_copy_of_the_course_leaves_the_class_alone(course, tmp_path):
    (copy := tmp_path / "trial").mkdir()
    write(copy / "roster.csv", ROSTER.replace("red,Bo", "blue,Bo"))
    before = course.store.people.load(course.id)
    load_for_marking(course.store.location, read_competition(write(copy / "ai.toml", COURSE)))
    assert course.store.people.load(course.id) == before
    (copy / "roster.csv").replace(tmp_path / "roster.csv")
    load_for_marking(course.store.location, course.settings)
    assert course.store.people.load(course.id) != before


def test_a_withdrawal_that_is_undone_costs_no_deadline_and_opens_no_team_that_was_left(course):
    with course.change("2020-02-01T00:00:00+00:00") as change:
        ann, bo = map(change.person_known_as, "12")
        change.move(bo, None)
        for person in (ann, ann, bo):  # the first as by a double click
            change.withdraw(person)
    with course.change() as change:
        for person in (ann, bo):
            change.restore(person, change.own_team(person))
    assert (course.teams()["red"], change.team_of(bo)) == (["Ann"], None)


def test_a_move_changes_a_frozen_milestone_only_if_it_is_backdated(course):
    with course.change() as change:
        change.move(bo := change.person_known_as("2"), change.team_named("blue"))
    assert course.teams() == {"blue": ["Cy"], "red": ["Ann", "Bo"]}
    with course.change() as change:
        change.backdate(bo, course.settings.milestone(None).deadline)
    assert course.teams() == {"blue": ["Bo", "Cy"], "red": ["Ann"]}


def test_namesakes_with_no_id_are_two_people_in_a_marking(course):
    with course.change("2020-02-01T00:00:00+00:00") as change:
        namesakes = [change.add_person(name="Wei Li") for _ in range(2)]
        for person, team in zip(namesakes, ("blue", "red"), strict=True):
            change.move(person, change.team_named(team))
    marked = marked_people(change)
    found = [each for team in course.entrants() for each in marked(team.members)]
    assert [each.key for each in found if each.name == "Wei Li"] == [p.id for p in namesakes]
