"""A seeded state machine: a class changes at random, and a plain model says who may read what."""

import itertools
import random
from collections import defaultdict
from dataclasses import dataclass

from arena.storage.store import Store
from tests.support.bots import FIRST_LINE
from tests.support.needs import needs_sandbox
from tests.support.roster import Course

SEED, STEPS = 1, 60


@dataclass
class Student:
    name: str
    team: int
    id: str = ""
    is_in: bool = True
    key: str = ""

    @property
    def email(self):
        return f"{self.name}@u.example"


class Term:
    """The model. Teams are numbers here, so it owes nothing to how the server tells them apart."""

    def __init__(self, folder, seed):
        self.random, self.numbers = random.Random(seed), itertools.count(10)
        self.labels = {team: f"t{team}" for team in range(3)}
        self.students = [Student(f"s{n}", n % 3) for n in range(6)]
        self.uploads = defaultdict(dict)  # of each team: who sent each
        self.extended = set()
        self.course = Course(folder, self.rows())

    @property
    def present(self):
        return [each for each in self.students if each.is_in]

    def rows(self, students=None):
        return [
            f"{self.labels[s.team]},{s.name},{s.id},{s.email}" for s in students or self.present
        ]

    def somebody(self):
        return self.random.choice(self.present)

    def tell(self, route=None, **body):
        """Have the server hear of the model's change, in one of the ways that there are."""
        way = self.random.choices(["route", "page", "file"], [6 * bool(route), 6, 1])[0]
        if way == "route":
            self.course.admin(route, body)
        elif way == "page":
            assert self.course.load(*self.rows()).is_success
        else:
            self.course.save(
                *self.rows(), "," * (next(self.numbers) % 4), f"# {next(self.numbers)}"
            )
            self.course.restart()

    def join(self):
        team = self.random.choice([self.somebody().team, next(self.numbers)])
        self.labels.setdefault(team, f"t{team}")
        self.students.append(new := Student(f"s{next(self.numbers)}", team))
        assert self.course.load(*self.rows([new]), add=True).is_success

    def move(self):
        student = self.somebody()
        student.team = self.somebody().team
        self.tell("/move", person=student.email, team=self.labels[student.team])

    def withdraw_or_return(self):
        student = self.random.choice(self.students)
        if not student.is_in or len(self.present) > 2:
            student.is_in = not student.is_in
            self.tell("/withdraw", person=student.email, undo=student.is_in)

    def rename(self):
        team = self.somebody().team
        old, self.labels[team] = self.labels[team], f"n{next(self.numbers)}"
        self.tell(f"/entrants/{old}/rename", name=self.labels[team])

    def correct(self):
        self.somebody().id = str(next(self.numbers))
        self.tell()

    def upload(self):
        student = self.somebody()
        path = f"/api/bots/{self.labels[student.team]}/source?wait=false"
        source = f"{FIRST_LINE}# {next(self.numbers)}\n"
        answer = self.course.request("PUT", path, student.key, content=source)
        assert answer.is_success, answer.text
        self.uploads[student.team][answer.json()["id"]] = student.name

    def extend(self):
        self.extended.add(team := self.somebody().team)
        self.course.admin(f"/entrants/{self.labels[team]}/extend", {"until": "2099-02-01T12:00Z"})

    def restart(self):
        self.course.restart()

    def check(self):
        course, teams = self.course, defaultdict(list)
        for student in self.present:
            teams[self.labels[student.team]].append(student.name)
        assert course.teams() == {name: sorted(members) for name, members in teams.items()}
        if not all(each.key for each in self.present):
            keys = course.invited()
            for student in self.present:
                student.key = student.key or keys[student.name]
        for student in self.students:
            own = course.entry(self.labels[student.team], student.key)
            assert own.is_success == student.is_in
            if student.is_in:
                assert {each["id"] for each in own.json()["uploads"]} == {
                    *self.uploads[student.team]
                }
                assert own.json()["deadline"].startswith("2099-02") == (
                    student.team in self.extended
                )
            others = [(t, n) for t, each in self.uploads.items() for n in each if t != student.team]
            for team, upload in self.random.sample(others, min(len(others), 1)):
                for name in (self.labels[team], f"t{team}", self.labels[student.team]):
                    path = f"/api/bots/{name}/uploads/{upload}"
                    assert course.request("GET", path, student.key).status_code in (401, 403, 404)


@needs_sandbox
def test_nobody_reads_another_teams_work_and_no_upload_loses_its_owner(tmp_path):
    term = Term(tmp_path, SEED)
    steps = {term.upload: 6, term.move: 4, term.withdraw_or_return: 4, term.rename: 3}
    steps |= {term.join: 2, term.correct: 2, term.extend: 1, term.restart: 0.5}
    with term.course:
        term.check()
        for step in [*term.random.choices(list(steps), steps.values(), k=STEPS), term.restart]:
            step()
            term.check()
    with Store(tmp_path / "arena.db") as store:
        names = {each.id: each.name for each in store.people.load(1).people}
        stored = {each.id: (each.team, names[each.sender]) for each in store.entries.uploads(1)}
    assert stored == {
        upload: (term.labels[team], sender)
        for team, uploads in term.uploads.items()
        for upload, sender in uploads.items()
    }
