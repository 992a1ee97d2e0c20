"""Typed code is never lost, shown to the next person, or taken for other code. In a browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE
from tests.support.browser import assert_accessible, in_both_browsers, new_page
from tests.support.campus import Campus
from tests.support.editor import (
    code_of,
    expect_code,
    open_editor,
    register,
    save,
    sign_in,
    sign_out,
    type_code,
)
from tests.support.hand_ins import zipped
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.pages import exact_button
from tests.support.server import SECRET
from tests.support.waiting import wait_until
from tests.support.wire_bot import new_name

pytestmark = [needs_chromium, needs_sandbox]

SECRET_CODE = FIRST_LINE + "# nobody else's\n"
STORED = "() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie])"


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    with Campus(tmp_path_factory.mktemp("drafts")) as campus:
        yield campus


@pytest.fixture
def site(campus):
    """The competition that anybody may register in."""
    return f"{campus.url}/c/open"


@pytest.fixture
def team(campus):
    return campus.ask(None, "/bots", {"name": new_name()}, "open").json().values()


def sources(campus, token, at="open"):
    drafts = campus.ask(token, "/me/drafts", at=at).json()["drafts"]
    return [campus.ask(token, f"/me/drafts/{e['id']}", at=at).json()["source"] for e in drafts]


def test_what_a_visitor_typed_goes_to_them_and_not_to_the_next_student(campus, site, page, team):
    first = open_editor(page.context.new_page(), site)
    starter = code_of(first)
    type_code(first, SECRET_CODE)
    expect(first.locator("#saved")).to_contain_text("Not saved on the server")
    first.close()

    open_editor(page, site)
    expect(page.locator("#other-code")).to_contain_text("typed in this browser without signing in")
    assert code_of(page) == starter
    assert_accessible(page)
    exact_button(page, "It is mine: open it").click()
    page.click("#submit")
    token = register(page, new_name())
    expect(page.locator("#result")).to_contain_text("is entered")
    sign_out(page)
    assert sources(campus, token) == [SECRET_CODE]
    assert "nobody else" not in page.evaluate(STORED) + page.content()

    name, their_token = team
    campus.ask(their_token, "/me/drafts/old", {"source": "their_own = 1"}, "open")
    following = open_editor(page.context.new_page(), site)
    assert code_of(following) == starter
    sign_in(following, name, their_token)
    expect_code(following, "their_own = 1")
    expect(following.locator("#other-code")).to_be_empty()


@in_both_browsers
def test_two_people_share_one_profile_and_leave_nothing_in_it(campus, page):
    site, links, keys = f"{campus.url}/c/ai", campus.keys(part="url"), campus.keys()
    history = [campus.keys("ml", "url")["Ann"], links["Ann"]]
    for link in history:
        page.goto(link)
        expect(page.locator("#account")).to_have_text("Ann")
    type_code(open_editor(page, site), SECRET_CODE)
    once_stored = page.evaluate(STORED)
    page.click("#account")
    exact_button(page, "Sign out").click()
    expect(page.locator("[data-part=token]")).to_have_text(keys["Ann"])
    assert_accessible(page)
    exact_button(page, "Sign out now").click()
    expect(page.locator("#account")).to_have_text("Sign in")

    seen = set(re.findall("[0-9a-f]{40}", " ".join([once_stored, *history])))
    assert len(seen) == 4
    opening = [(token, at) for token in seen for at in ("ai", "ml")]
    wait_until(lambda: all(campus.ask(t, "/me", at=at).status_code == 401 for t, at in opening))
    assert "nobody else" not in page.evaluate(STORED) + code_of(page)
    page.goto(links["Ann"])
    expect(page.locator("#account-dialog")).to_contain_text("That link does not work")

    page.goto(links["Cy"])
    expect(page.locator("#account")).to_have_text("Cy")
    open_editor(page, site).click("#earlier")
    expect(page.locator("#earlier-drafts")).to_have_text("There is no draft yet.")
    exact_button(page, "Close").click()
    sign_out(page)
    sign_in(page, "Ann", keys["Ann"])
    expect_code(page, SECRET_CODE)


@in_both_browsers
def test_two_teammates_save_and_each_can_open_the_others(campus, page):
    site, links = f"{campus.url}/c/ai", campus.keys(part="url")
    with new_page(page.context.browser) as bos:
        for own, name in ((page, "Ann"), (bos, "Bo")):
            own.goto(links[name])
            expect(own.locator("#account")).to_have_text(name)
            open_editor(own, site)
        first, theirs, second = (f"{new_name()} = 1" for _ in range(3))  # unlike any earlier draft
        save(page, first)
        save(bos, theirs)
        save(page, second)
        expect(page.locator("#other-code")).to_contain_text("Bo's draft of 1 line was saved")
        bos.click("#earlier")
        bos.get_by_role("button", name="Ann's draft").first.click()
        expect_code(bos, second)
        exact_button(page, "Open it").click()
        expect_code(page, theirs)


def test_two_tabs_with_a_shared_token_keep_both_drafts(campus, site, page, team):
    name, token = team
    sign_in(open_editor(page, site), name, token)
    save(page, "both = 0")
    other = open_editor(page.context.new_page(), site)
    expect_code(other, "both = 0")
    save(page, "one = 1")
    save(other, "two = 2")
    assert sources(campus, token) == ["two = 2", "one = 1"]
    expect(other.locator("#other-code")).to_contain_text("Both are kept")
    page.reload()
    expect_code(page, "one = 1")
    exact_button(page, "Open it").click()
    expect_code(page, "two = 2")


def test_code_is_saved_after_registering_and_after_leaving_at_once(campus, site, page):
    type_code(open_editor(page, site), "before = 1")
    page.click("#account")
    token = register(page, new_name())
    page.locator("#code textarea").press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved on the server")
    assert sources(campus, token) == ["before = 1"]

    type_code(page, large := "after = 2\n#" + "x" * 70_000)  # too large to be sent while leaving
    expect(page.locator("#saved")).to_contain_text("Not saved yet")
    page.get_by_role("link", name="Team", exact=True).click()
    wait_until(lambda: sources(campus, token) == [large])
    page.wait_for_function(f"() => !({STORED})().includes('after = 2')")


def test_code_follows_a_visitor_who_registers_on_another_page(campus, site, page):
    type_code(open_editor(page, site), "mine = 1")
    page.get_by_role("link", name="Team", exact=True).click()
    page.click("#sign-in")
    token = register(page, new_name())
    wait_until(lambda: sources(campus, token) == ["mine = 1"])
    page.go_back()
    expect_code(page, "mine = 1")


def test_the_editor_says_that_a_zip_plays_and_asks_before_replacing_it(campus, site, page, team):
    name, token = team
    path = f"/c/open/api/bots/{name}"
    campus.request("PUT", f"{path}/source", token, content="def broken(:")
    archive = zipped({"bot.py": FIRST_LINE, "helper.py": ""})
    plays = campus.request("PUT", f"{path}/source", token, content=archive).json()["version"]
    own = open_editor(page.context.new_page(), site)
    sign_in(own, name, token)
    expect(own.locator("#plays")).to_contain_text(f"Version {plays} plays (Zip")
    assert "broken" not in code_of(own)
    asked = []
    own.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    own.click("#submit")
    expect(own.locator("#result")).to_contain_text("Nothing was submitted")
    assert f"Version {plays} plays now (Zip" in asked[0]
    assert len(campus.request("GET", f"{path}/entry", token).json()["uploads"]) == 2


def test_a_bot_that_crashes_is_shown_and_can_be_entered_anyway(campus, site, page, team):
    name, token = team
    campus.request("PUT", f"/c/open/api/bots/{name}/source", token, content=FIRST_LINE)
    page.goto(f"{site}/team")
    sign_in(page, name, token)
    page.get_by_label("A note on the next upload").fill("<b>risky")
    crashes = b"def calculate_move(g):\n    print('about to')\n    return 1 / 0"
    page.set_input_files("#file", {"name": "my v2.py", "mimeType": "text/plain", "buffer": crashes})
    expect(page.locator("#verdict")).to_contain_text("goes on playing")
    expect(page.locator("#versions li").first).to_contain_text(re.compile("my v2.py.*<b>risky"))
    page.get_by_text("Watch its short game").click()
    expect(page.locator("#prints")).to_contain_text("about to")
    assert_accessible(page)
    exact_button(page, "Enter it anyway").click()
    expect(page.locator("#verdict")).to_contain_text("plays, but it forfeits")


def test_the_drafts_that_release_2_left_in_a_browser_go_to_their_own_team(campus, site, page, team):
    name, token = team
    old = {
        "account/c/open": {"name": name, "token": token},
        f"draft//c/open/{name}/1": {"text": "older = 1", "savedAt": 1.6e12},
        f"draft//c/open/{name}/2": {"text": "newer = 2", "savedAt": 1.7e12},
        "draft//c/open/others/1": {"text": "theirs = 3", "savedAt": 1.7e12},
    }
    page.goto(f"{site}/")
    stored = {key: json.dumps(value) for key, value in old.items()}
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    expect_code(open_editor(page, site), "newer = 2")
    assert sources(campus, token) == ["newer = 2", "older = 1"]
    assert re.findall(r"\w+ = \d", page.evaluate(STORED)) == ["theirs = 3"]


def test_signing_out_tells_of_code_that_could_not_be_saved(campus, site, page, team):
    name, token = team
    sign_in(open_editor(page, site), name, token)
    campus.ask(SECRET, f"/admin/entrants/{name}/ban", {}, "open")
    type_code(page, "refused = 1")
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_contain_text("Not saved on the server")
    page.click("#account")
    exact_button(page, "Sign out").click()
    with page.expect_download() as download:
        exact_button(page, "Download it").click()
    assert download.value.path().read_text() == "refused = 1"
