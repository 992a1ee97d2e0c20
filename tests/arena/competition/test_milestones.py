import json
import re
from datetime import datetime

import pytest

from arena.common.errors import ArenaError
from arena.competition.file import read_competition
from arena.competition.settings import CompetitionSettings
from tests.support.bots import write

M1 = '[[milestones]]\nname = "m1"\ndeadline = 2027-03-26T17:00:00\n'
M2 = '[[milestones]]\nname = "m2"\ndeadline = 2027-05-01T17:00:00\n'
LATE = "late = { days = 3, percent-per-day = 40 }\n"
MARK = '[[milestones.marks]]\ntitle = "A"\nopponent = "greedy"\npoints = 1\n'


@pytest.fixture
def read(tmp_path):
    top = 'name = "x"\ntimezone = "Europe/Berlin"\n'
    return lambda text: read_competition(write(tmp_path / "c.toml", top + text))


def test_milestones_are_read_in_the_zone_and_kept_by_their_deadlines(read):
    settings = read(
        f'opening = 2\n{M2}weight = 70\n{MARK}{M1}weight = 30\ntitle = "A  bot"\n{LATE}'
    )
    first, second = settings.milestones
    assert (first.label, first.weight, first.late.days, first.marks) == ("A bot", 30, 3, ())
    assert (second.label, second.marks[0].opening) == ("m2", 2)
    assert second.deadline.isoformat() == "2027-05-01T17:00:00+02:00"
    assert (settings.entries, settings.has_milestones) == ("uploads", True)
    assert CompetitionSettings.from_json(json.loads(json.dumps(settings.to_json()))) == settings


def test_each_milestone_has_a_seed_and_a_final_of_its_own(read):
    first, second = read(M1 + M2).milestones
    assert (first.seed, first.secret_name("seed") != second.secret_name("seed")) == (None, True)
    final = '[final]\nformat = "swiss"\nrounds = 3\ngames = 4\n'
    own = '[milestones.final]\nformat = "knockout"\n'
    first, second = read(f"seed = 7\n{final}{M1}{M2}{own}").milestones
    assert len({7, first.seed, second.seed, None}) == 4
    assert (first.final.seed, second.final.seed) == (first.seed, second.seed)
    assert (first.final.rounds, second.final.format, second.final.games) == (3, "knockout", 4)
    assert read(f"seed = 7\n{M1}seed = 8").milestone("M1").seed == 8


@pytest.mark.parametrize("text", ["deadline = 2027-03-26T17:00:00", M1.replace("m1", "Main")])
def test_the_one_milestone_of_a_plain_file_keeps_its_seed_once_it_is_listed(read, text):
    only = read(f"seed = 7\n{text}").milestone(None)
    assert (only.name, only.seed, only.final.seed) == ("main", 7, 7)
    assert only.secret_name("seed") == "seed"


def test_the_settings_that_release_2_stored_have_one_milestone():
    stored = {"game": "dots", "deadline": "2027-03-01T17:00:00+01:00", "seed": 3, "boards": [{}]}
    only = CompetitionSettings.from_json(stored | {"final": {"games": 4}}).milestone(None)
    assert (only.deadline.isoformat(), only.seed, only.final.games) == (stored["deadline"], 3, 4)


@pytest.mark.parametrize(
    ("received", "lateness"),
    [
        ("2027-03-26T17:00:00+01:00", (0, 0)),
        ("2027-03-26T17:00:01+01:00", (1, 40)),
        ("2027-03-27T17:00:00+01:00", (1, 40)),
        ("2027-03-28T17:00:00+02:00", (2, 80)),  # a day of 23 hours
        ("2027-03-28T17:00:01+02:00", (3, 100)),
        ("2027-03-29T17:00:00+02:00", (3, 100)),
        ("2027-03-29T17:00:01+02:00", None),
    ],
)
def test_a_late_day_is_a_calendar_day_that_has_begun(read, received, lateness):
    settings = read(M1 + LATE)
    m1 = settings.milestone(None)
    assert m1.lateness(datetime.fromisoformat(received), m1.deadline, settings.zone) == lateness


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[[milestones]]\nname = "m1"', "number 1: deadline is missing"),
        ("[[milestones]]\ndeadline = 2027-03-26T17:00:00", "number 1: name is missing"),
        (M1.replace("m1", "part 1"), "cannot be part of an address"),
        (M1 + M1.replace("m1", "M1"), 'number 2: name "M1" is that of another'),
        (M1 + "opens = 2027-04-01T09:00:00", "opens must be before the deadline"),
        (M1 + "weight = -1", "weight must be from 0"),
        (M1 + "weight = nan", "weight must be from 0"),
        (M1 + "weight = 30\n" + M2, "number 2 has no weight"),
        (M1 + "late = 3", "write late = {"),
        (M1 + "late = { days = 3 }", "percent-per-day is missing"),
        (M1 + LATE.replace("40", "0.1"), "a percentage from 1 to 100"),
        (M1 + LATE.replace("3", "0"), "days must be from 1"),
        (M1 + MARK + LATE, "Move it up"),
        (M1 + 'roster = "r.csv"', "Move it to the top"),
        (M1 + MARK.replace("milestones.", ""), "Write [[milestones.marks]]"),
        ("deadline = 2027-03-26T17:00:00\n" + M1, "deadline belongs to one of them"),
        ("milestones = []", "must list 1 to 100"),
        (M1.replace("milestones", "milestone"), "Did you mean milestones?"),
        (LATE, "late needs a deadline"),
    ],
)
def test_a_mistake_is_named_with_its_place(read, text, said):
    with pytest.raises(ArenaError, match=r"c\.toml.*" + re.escape(said)):
        read(text)
