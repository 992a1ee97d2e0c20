"""A marking in the store: its number, release 2's marks as the first, and its sums."""

import json

import pytest

from arena.marking.changes import changes_between
from arena.marking.feedback import lessons_for
from arena.marking.record import (
    MarkedAward,
    MarkedPerson,
    MarkedTeam,
    Marking,
    add_marking,
    find_marking,
)
from arena.marking.sheet import marks_json, sheet_rows
from arena.marking.totals import Totals
from arena.storage.markings import Adjustment
from arena.storage.store import Store
from tests.support.bots import FIRST_LINE, write
from tests.support.command import ROOT, run_arena
from tests.support.stores import execute, restore_sample

MARKED = ROOT / "tests" / "data" / "marked-release-2"
ANN, BO = MarkedPerson(name="Ann", id="1"), MarkedPerson(name="Bo", id="2")


@pytest.fixture
def store(location):
    with Store(location, create=True) as store:
        yield store


def marking(first=2.5, team=None, **more):
    awards = {"A": MarkedAward(points=first), "B": MarkedAward(points=0.125)}
    red = {"name": "red", "key": "t1", "members": [ANN, BO], "awards": awards} | (team or {})
    rubric = [{"title": title, "points": 5} for title in "AB"]
    rubric.append({"title": "Report", "points": 5, "kind": "manual"})
    given = {"competition": "ai", "milestone": "m1", "rubric": rubric, "conditions": {}}
    return Marking(teams=[MarkedTeam(**red)], **given | more)


def enter(store, points, title=None, team=None, person=None):
    store.markings.adjust(Adjustment("ai", "m1", team, person, title, points, "Why", "Kim", "2027"))


def test_markings_are_numbered_and_the_latest_that_is_no_trial_counts(store):
    made = [marking(), marking(), marking(1, is_trial=True), marking(milestone="m2"), marking(2)]
    assert [add_marking(store, each).number for each in made] == [1, 1, 2, 3, 4]
    assert add_marking(store, marking(competition="other")).number == 1
    add_marking(store, marking(0, is_trial=True))
    assert find_marking(store, "ai", milestone="m1").number == 4
    assert find_marking(store, "ai", 1) == marking(number=1)


def test_a_total_is_the_sum_of_its_columns(store):
    stored = add_marking(store, marking(team={"penalty": 20, "lateness": "2 days late"}))
    enter(store, 3, "Report", team="t1")
    enter(store, 4, "Report", person="2")
    enter(store, 0.1, team="red")
    enter(store, 0.2, person="1")
    headings, *rows = sheet_rows(Totals(store, stored))
    assert headings[5:11] == ["total", "A", "B", "Report", "late penalty", "adjustments"]
    assert [row[5:11] for row in rows] == [
        [5.395, 2.5, 0.125, 3, -0.53, 0.3],
        [6.195, 2.5, 0.125, 4, -0.53, 0.1],
    ]
    assert [row.total for row in Totals(store, stored).people()] == [5.395, 6.195]


@pytest.mark.parametrize(
    ("now", "said"),
    [
        (marking(team={"name": "blue"}), "blue: It was called red."),
        (marking(team={"members": [ANN]}), "red: Bo has left it."),
        (marking(team={"penalty": 10}), "red: Its late penalty changed from 0% to 10%."),
        (
            marking(0, {"version": "abc"}),
            "red: Its entry changed from none to abc. A went from 2.5 to 0.",
        ),
        (marking(rubric=marking().rubric[:2]), 'The mark "Report" is gone.'),
    ],
)
def test_a_difference_is_named_with_its_cause(now, said):
    assert [str(change) for change in changes_between(marking(), now)] == [said]


def test_feedback_has_the_teams_own_prints_only_also_under_a_former_name(tmp_path):
    for name in ("old", "other"):
        write(tmp_path / f"{name}.py", f"print('said by {name}')\n{FIRST_LINE}")
    run_arena("tournament", "old.py", "other.py", "--games", 2, "--boxes", "1x1", cwd=tmp_path)
    team = MarkedTeam(name="new", former_names=["old"], awards={"A": MarkedAward(losses=[1, 2])})
    with Store(tmp_path / "arena.db") as store:
        shown = "".join(each.record.to_json() for each in lessons_for(team, store).examples)
    assert "said by old" in shown and "said by other" not in shown


def test_release_2s_stored_marks_are_marking_1(location):
    restore_sample(MARKED, location)
    before = json.loads((MARKED / "expected.json").read_text("utf-8"))["marks"]
    before["teams"][0]["members"] = [{"name": "Ann", "id": "007", "email": ""}]
    kept = before | {"marked_at": "2026-03-01T10:00:00Z", "rows": []}
    kept["points"] = {"Beats random": 20, "Standing": 10}
    execute(location, "INSERT INTO competitions (id, name, settings) VALUES (9, 'marked', '{}')")
    execute(location, f"INSERT INTO markings VALUES (9, '{json.dumps(kept)}')")
    with Store(location) as store:
        first = find_marking(store, "marked")
        after = marks_json(store, Totals(store, first)).model_dump()
        assert store.markings.is_evidence("marked", 14)
    assert (after["marking"], after["marked_at"]) == (1, kept["marked_at"])
    assert [len(award.games) for award in first.teams[0].awards.values()] == [4, 2]
    assert before["teams"][0].pop("members")[0].items() <= after["teams"][0]["members"][0].items()
    for old, new in zip(before["teams"], after["teams"], strict=True):
        assert old.items() <= new.items()
