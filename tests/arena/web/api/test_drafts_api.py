"""Whose a draft is, and that no save overwrites another. And the keys that browsers hold."""

import pytest

from arena.competition.people.browsers import MAX_BROWSERS
from arena.server import limits
from tests.support.bots import write
from tests.support.campus import Campus
from tests.support.needs import needs_sandbox
from tests.support.server import SECRET


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    with Campus(tmp_path_factory.mktemp("drafts")) as campus:
        yield campus


def save(campus, token, draft, source, **more):
    return campus.ask(token, f"/me/drafts/{draft}", {"source": source, **more}).json()


def sources(campus, token):
    drafts = campus.ask(token, "/me/drafts").json()["drafts"]
    return [campus.ask(token, f"/me/drafts/{each['id']}").json()["source"] for each in drafts]


def team_up(campus, name, first, second):
    code = campus.ask(first, "/me/team", {"name": name}).json()["code"]
    campus.ask(second, "/me/team/join", {"code": code})


def test_a_save_replaces_only_the_revision_that_it_builds_on(campus):
    ann, bo, cy = map(campus.keys().get, ("Ann", "Bo", "Cy"))
    save(campus, ann, "a", "one")
    assert save(campus, ann, "a", "two", revision=1)["revision"] == 2
    assert save(campus, ann, "a", "two", revision=1)["revision"] == 2  # its answer was lost
    stale = save(campus, ann, "a", "three", revision=1)
    assert (stale["id"] != "a", stale["beside"]["id"]) == (True, "a")
    save(campus, bo, "a", "four", revision=2)
    save(campus, bo, "offline", "zero", age_seconds=3600)
    assert sources(campus, ann) == sources(campus, bo) == ["four", "three", "two", "zero"]
    assert campus.ask(cy, "/me/drafts/a").status_code == 404
    too_much = "x" * (limits.MAX_DRAFT_BYTES + 1)
    assert save(campus, ann, "b", too_much)["code"] == "too_large"


def test_who_changes_teams_keeps_their_own_drafts_and_takes_none_to_the_new_team(campus):
    di, ed, flo = map(campus.keys().get, ("Di", "Ed", "Flo"))
    save(campus, di, "alone", "before any team")
    team_up(campus, "o", di, ed)
    save(campus, di, "dis", "Di's in o")
    save(campus, ed, "eds", "Ed's in o")
    campus.ask(di, "/me/team/leave", {})
    team_up(campus, "p", flo, di)
    save(campus, di, "unsent", "typed in o, sent in p", team="o")
    assert sources(campus, di) == ["typed in o, sent in p", "Di's in o", "before any team"]
    assert sources(campus, ed) == ["Ed's in o", "Di's in o"]
    assert sources(campus, flo) == []

    campus.arena("admin", "erase", "010", "--yes", "--competition", "ai")
    assert sources(campus, ed) == ["Ed's in o"]


@needs_sandbox
def test_arena_submit_goes_on_working_after_the_link_that_it_was_given_has_ended(campus):
    link, bot = campus.keys("ml", "url")["Ann"], write(campus.folder / "mine.py")
    campus.arena("submit", bot, link, "--no-wait")
    campus.ask(None, "/browsers/sign-out", {"tokens": [link.partition("=")[2]]}, "ml")
    assert "Upload 2 of red" in campus.arena("submit", bot, f"{campus.url}/c/ml", "--no-wait")


def test_a_browsers_key_ends_with_signing_out_or_with_age_and_the_lasting_token_does_not(campus):
    token = campus.keys()["Cy"]
    own = [campus.ask(None, "/browsers", {"token": token}) for _ in range(MAX_BROWSERS + 1)]
    oldest, kept, *_, leaving = (each.json()["token"] for each in own)
    assert campus.ask(leaving, "/me/token", {}).json() == {"token": token}
    campus.ask(None, "/browsers/sign-out", {"tokens": [leaving, token, "unknown"]})
    found = [campus.ask(each, "/me").status_code for each in (oldest, kept, leaving, token)]
    assert found == [401, 200, 401, 200]
    assert campus.ask(None, "/browsers", {"token": SECRET}).status_code == 401
