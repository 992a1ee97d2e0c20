"""Released marks on their way to a course's gradebook."""

import re

import pytest

from arena.campus.lti.services import SEND_SCORES
from tests.support.bots import FIRST_LINE
from tests.support.course_system import CourseSystem, member
from tests.support.marked_course import MarkedCourse
from tests.support.needs import needs_postgres, needs_sandbox
from tests.support.server import SECRET
from tests.support.waiting import wait_until

pytestmark = needs_sandbox  # a server marks nothing without one

REPORT = 'title = "Report"\nmanual = true\npoints = 10\n'
MILESTONES = "".join(
    f'[[milestones]]\nname = "m{n}"\ndeadline = 2020-0{n}-01T12:00:00Z\n'
    f"[[milestones.marks]]\n{REPORT}"
    for n in (1, 2)
)
MEMBERS = [
    member("ann", email="ann@example.org"),
    member("bo", lis_person_sourcedid="008"),
    member("cy", lis_person_sourcedid="009"),
]


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=needs_postgres)])
def db(request):
    return "arena.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")


def tie(course, system):
    course.admin("/lti/platforms", system.registration())
    offer = re.search("offer=([0-9a-f]+)", system.launch("t", "staff").text)[1]
    course.admin("/lti/tie", {"offer": offer})
    system.members = MEMBERS


def settled(course):
    """Return why each person is not reached, once nothing is being sent."""
    wait_until(lambda: not course.admin("/lti/course")["is_sending"])
    return {each["label"][:2]: each["cause"] for each in course.admin("/lti/course")["unreached"]}


def test_marks_arrive_after_their_release_whatever_happens_meanwhile(tmp_path, db):
    course = MarkedCourse(tmp_path, f"[[marks]]\n{REPORT}", "--db", db)
    with course, CourseSystem(course.url) as system:
        tie(course, system)
        course.hand_in("red")
        course.mark()
        course.adjust("red", 7, mark="Report").raise_for_status()
        assert (settled(course), system.scores) == ({}, {})

        course.admin("/releases", {})
        assert set(settled(course)) == {"Bo", "Cy", "Di"}
        assert system.points() == {"ann": 7}  # who was found by her address
        system.non_students = {"cy"}
        course.admin("/lti/roster", {"add": True})
        unreached = settled(course)
        assert system.points() == {"ann": 7, "bo": 7}
        assert "not a student" in unreached["Cy"] and "not known" in unreached["Di"]
        assert system.scores["own", "ann"]["scoreMaximum"] == 10

        for points in (1, -20):  # in one second
            course.adjust("008", points).raise_for_status()
            settled(course)
        assert system.points() == {"ann": 7, "bo": 0}
        assert [status for path, status in system.requests if status >= 400] == [422]

        system.down = "/"
        course.adjust("007", 2).raise_for_status()
        wait_until(lambda: any(job["fault"] for job in course.admin("/queue")["jobs"]))
        assert "answered 503" in course.admin("/lti/course")["fault"]
        assert course.get("/health")["status"] == "ok"
        course.kill()
        system.down, system.requests = None, []
        course.start()
        assert set(settled(course)) == {"Cy", "Di"}
        assert system.points() == {"ann": 9, "bo": 0}
        assert sum("/scores?type_id=1" in path for path, _ in system.requests) == 1

        system.scores, system.non_students = {}, set()
        course.admin("/lti/send", {})
        assert set(settled(course)) == {"Di"}
        assert system.points() == {"ann": 9, "bo": 0, "cy": 0}
        assert "Di Fox (010)" in course.arena("admin", "lti", "status", *course.options[1:]).stdout


def test_each_milestone_gets_a_column_once_the_course_system_allows_it(tmp_path):
    with MarkedCourse(tmp_path, MILESTONES) as course, CourseSystem(course.url) as system:
        tie(course, system)
        system.withheld_scopes = {SEND_SCORES}
        for name, points in (("m1", 3), ("m2", 5)):
            path = f"/api/admin/entrants/red/source?reason=Mail&milestone={name}"
            course.request("PUT", path, SECRET, content=FIRST_LINE).raise_for_status()
            course.mark(milestone=name)
            course.adjust("red", points, mark="Report", milestone=name).raise_for_status()
            course.admin("/releases", {"milestone": name})
        fault = wait_until(lambda: course.admin("/lti/course")["fault"])
        assert "does not let the arena send marks" in fault
        system.withheld_scopes = set()
        assert "An" not in settled(course)
        assert [(each["label"], each["scoreMaximum"]) for each in system.columns] == [
            ("ai: m1", 10),
            ("ai: m2", 10),
        ]
        assert [system.points(column) for column in "01"] == [{"ann": 3}, {"ann": 5}]
