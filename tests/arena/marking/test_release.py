"""The rules of releases and regrades, on a store with no server."""

import pytest

from arena.common.errors import ArenaError
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.marking.feedback import shown_games
from arena.marking.record import MarkedAward, MarkedPerson, MarkedTeam, Marking, add_marking
from arena.marking.regrades import MAX_REGRADES, AnswerRequest, RegradeRequest, answer, ask
from arena.marking.release import MarksReader, ReleaseRequest, release, released_totals
from arena.storage.store import Store
from tests.support.competitions import open_competition, settings_for

NOW = "2027-03-01T12:00:00+00:00"


class Course:
    """Files were marked before a server knew Ann and Bo, so its markings have no keys."""

    def __init__(self, store):
        self.store, self.competition = store, open_competition(store, settings_for(name="ai"))
        change = Change(Directory(store.people.load(self.competition.id)), NOW)
        self.ann, self.bo = (change.add_person(email=f"{each}@x.example").id for each in "ab")
        store.people.save(self.competition.id, change.difference())

    def mark(self, points, *others, **more):
        members = [MarkedPerson(email=f"{each}@x.example") for each in "ab"]
        awards = {"A": MarkedAward(points=points, games=[1])}
        teams = [MarkedTeam(name="red", members=members, awards=awards), *others]
        given = {"competition": "ai", "milestone": "main", "conditions": {}, "teams": teams}
        given["rubric"] = [{"title": "A", "points": 10}]
        return add_marking(self.store, Marking(**given | more))

    def release(self):
        return release(self.store, self.competition, ReleaseRequest(), "Kim", NOW)

    def regrade(self, **reply):
        request = RegradeRequest(question="Why?")
        asked = ask(self.store, self.competition, MarksReader(self.ann, None), request, NOW)
        reply = AnswerRequest(answer="So.", **reply)
        return answer(self.store, self.competition, asked.id, reply, "Kim", NOW)

    def totals(self):
        found = released_totals(self.store, "ai", "main")
        return found and [found.totals[self.ann], found.totals[self.bo]]


@pytest.fixture
def course(location):
    with Store(location, create=True) as store:
        yield Course(store)


def test_neither_a_trial_nor_a_marking_with_an_unsettled_hand_in_is_released(course):
    course.mark(5, is_trial=True)
    with pytest.raises(ArenaError, match="no marks to release"):
        course.release()
    course.mark(5, MarkedTeam(name="Zed", unmatched=True))
    with pytest.raises(ArenaError, match=r"Marking 2 is held.*Zed"):
        course.release()
    assert course.totals() is None and course.store.releases.with_feedback("ai", "main") == []
    course.mark(5)
    assert "out of date" in course.release().notes[0]
    assert course.totals() == [5, 5] and course.store.releases.with_feedback("ai", "main") == [3]


def test_a_regrades_points_show_at_once_and_a_later_marking_only_once_it_is_released(course):
    course.mark(5)
    course.release()
    course.mark(8)
    done = course.regrade(points=1.5)
    assert (done.total_before, done.total_after, course.totals()) == (5, 6.5, [6.5, 5])
    course.regrade(points=-1, whole_team=True)
    course.release()
    assert course.totals() == [8.5, 7]


def test_regrades_are_limited(course):
    course.mark(5)
    course.release()
    for _ in range(MAX_REGRADES):
        course.regrade()
    with pytest.raises(ArenaError, match="Talk to the staff"):
        course.regrade()


@pytest.mark.parametrize(("puzzles", "shown"), [("fresh", ["A"]), ("0a1b2c3d", [])])
def test_the_organisers_own_puzzles_are_not_shown(course, puzzles, shown):
    marking = course.mark(5, rubric=[{"title": "A", "points": 1, "the set of puzzles": puzzles}])
    assert list(shown_games(marking, marking.teams[0])) == shown
