"""Release 2's server-wide teams become each competition's own, on SQLite and PostgreSQL."""

import json
from pathlib import Path

import pytest

from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.people.keys import hash_of
from arena.storage.store import Store
from tests.support.command import ROOT
from tests.support.stores import execute, restore_sample

COURSE, OPEN = 101, 102
MEMBERS = [
    {"name": "Zoë", "id": "007", "email": "zoe@x.example", "other_ids": ["zo1"]},
    {"name": "Al", "id": "", "email": "", "other_ids": []},
]


def _code_in(location):
    """`a = 1` as that database writes bytes."""
    return "x'61203d2031'" if isinstance(location, Path) else "'a = 1'"


@pytest.fixture
def store(location):
    """The course lists `owls`, as `owls-2` since a stranger has registered that name."""
    restore_sample(ROOT / "tests" / "data" / "marked-release-2", location)
    for table, row in (
        ("competitions", f"""{COURSE}, 'course', '{{"roster": "r.csv"}}', 'c.toml', NULL"""),
        ("competitions", f"""{OPEN}, 'open', '{{"roster": null}}', 'o.toml', NULL"""),
        ("teams", f"'owls', '{hash_of('stranger')}', '2026', true, NULL"),
        ("teams", f"'owls-2', '{hash_of('own')}', '2026', false, '{hash_of('invited')}'"),
        ("rosters", f"{COURSE}, 'owls-2', 'owls', 'Owls!', '{json.dumps(MEMBERS)}'"),
        ("entries", f"{COURSE}, 'owls-2', 'v1', NULL, 0, NULL"),
        ("drafts", f"{COURSE}, 'owls-2', '2026', {_code_in(location)}"),
    ):
        execute(location, f"INSERT INTO {table} VALUES ({row})")
    with Store(location) as store:
        yield store


def test_a_listed_team_has_its_people_since_the_start_and_its_tokens_in_its_course_alone(store):
    course, beside = (Directory(store.people.load(each)) for each in (COURSE, OPEN))
    [team] = course.teams.values()
    assert (team.name, team.listed_as, team.label) == ("owls-2", "owls", "Owls!")
    zoe, al = course.members(team)
    assert [each.since for each in course.memberships_of(team)] == [None, None]
    assert (zoe.name, zoe.email, al.name, al.ids) == ("Zoë", "zoe@x.example", "Al", ())
    assert zoe.ids == (("other", "007"), ("other", "zo1"))
    for token in ("own", "invited"):
        assert (course.access_of(course.key_of(token)).team, beside.key_of(token)) == (team, None)
    stranger = beside.access_of(beside.key_of("stranger")).team
    assert (stranger.name, stranger.banned, course.key_of("stranger")) == ("owls", True, None)


def test_its_draft_is_open_to_all_its_members(store):
    [draft] = store.drafts.visible(COURSE, "any member", "owls-2")
    assert (draft.author, draft.lines, draft.saved_at) == (None, 1, "2026")
    assert store.drafts.source(COURSE, None, "owls-2", draft.id) == "a = 1"


def test_its_tokens_last_until_somebody_leaves_and_its_entry_follows_a_new_name(store):
    change = Change(Directory(store.people.load(COURSE)), "2027-01-01T00:00:00+00:00")
    change.move(change.person_known_as("zo1"), None)
    change.rename(change.team_named("owls-2"), "owls")
    store.people.save(COURSE, change.difference())
    assert store.people.load(COURSE).keys == []
    assert list(store.entries.claims(COURSE)) == ["owls"]


def test_a_renamed_team_keeps_its_uploads_ratings_and_games(tmp_path):
    restore_sample(ROOT / "tests" / "data" / "hosted-release-2", path := tmp_path / "arena.db")

    def has(name):
        ladders = [each for (each,) in execute(path, "SELECT id FROM ladders")]
        return (
            [each.id for each in store.entries.uploads(1, team=name)],
            [each.id for each in store.games.summaries(99, name, None, None, 1)],
            [each.id for each in store.games.summaries(99, name, None, None, 1, ending="lost")],
            [store.ladders.scores(each, [name]).get(name) for each in ladders[:2]],
            [len(store.ladders.latest_games(each, name, 10**6, 99)) for each in ladders[:2]],
        )

    with Store(path) as store:
        before = has("twin"), has("visitor")
        change = Change(Directory(store.people.load(1)), "2027-01-01T00:00:00+00:00")
        for name in ("twin", "visitor"):
            change.rename(change.team_named(name), f"{name}-2")
        store.people.save(1, change.difference())
        assert (has("twin-2"), has("visitor-2")) == before
    assert before[0][0]
    assert all(map(any, before[1][1:]))


@pytest.mark.parametrize(("members", "works"), [(MEMBERS, True), (MEMBERS[:1], False), ([], False)])
def test_a_token_that_two_rosters_gave_to_different_people_ends(tmp_path, caplog, members, works):
    restore_sample(ROOT / "tests" / "data" / "marked-release-2", path := tmp_path / "arena.db")
    execute(path, f"INSERT INTO teams VALUES ('red', '{hash_of('own')}', '2026', false, NULL)")
    for number, listed in ((1, MEMBERS), (2, members)):
        course = f"""10{number}, 'c{number}', '{{"roster": "r.csv"}}', 'c.toml', NULL"""
        execute(path, f"INSERT INTO competitions VALUES ({course})")
        row = f"10{number}, 'red', 'red', 'red', '{json.dumps(listed)}'"
        execute(path, f"INSERT INTO rosters VALUES ({row})")
    with Store(path) as store:
        courses = [Directory(store.people.load(each)) for each in (101, 102)]
    assert [bool(each.key_of("own")) for each in courses] == [works, works]
    assert all(each.team_named("red") for each in courses)
    assert ("send those teams new invitations" in caplog.text) != works
