"""The team's page, in a browser, for a course with a roster and a deadline."""

import re
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE, write
from tests.support.browser import assert_accessible, in_both_browsers
from tests.support.course_pages import BROKEN, Course, button, by_keyboard, drop, saved_by
from tests.support.editor import expect_code
from tests.support.needs import needs_chromium, needs_sandbox

pytestmark = [needs_chromium, needs_sandbox]


@pytest.fixture
def course(tmp_path_factory):
    with Course(tmp_path_factory.mktemp("course")) as course:
        yield course


def test_signing_in_by_invitation(course, page):
    course.hand_in("blue")
    dialog, heading = page.locator("#account-dialog"), page.locator("h1")
    page.goto(course.invitation("grey")["url"][:-1])
    expect(dialog).to_contain_text("That link does not work")
    expect(dialog).not_to_contain_text("Register")
    assert_accessible(page)

    page.goto(course.invitation("grey")["url"])  # only the part after # differs
    expect(heading).to_have_text("grey")
    expect(dialog).to_be_hidden()
    expect(page).not_to_have_url(re.compile("token"))
    expect(page.locator("#standing")).to_contain_text("frozen. No upload plays")
    expect(page.locator("#countdown")).to_have_text("Closed")
    expect(page.locator("#drop-zone")).to_be_hidden()
    assert_accessible(page)

    for answer, team in [("Stay as grey", "grey"), ("Switch to blue", "blue")]:
        page.goto(course.invitation("blue")["url"])
        expect(dialog).to_contain_text("This invitation is for blue")
        assert_accessible(page)
        button(page, answer).click()
        expect(heading).to_have_text(team)
        expect(page).not_to_have_url(re.compile("token"))

    course.extend("blue", (datetime.now(UTC) + timedelta(seconds=4)).isoformat())
    page.reload()
    expect(page.locator("#deadline")).to_contain_text("Extended to")
    expect(page.locator("#standing")).to_contain_text("Your entry is frozen. Version")


@in_both_browsers
def test_a_team_hands_in_compares_chooses_and_practises(course, page, tmp_path):
    course.extend("red")
    page.goto(course.invitation("red")["url"])
    expect(page.locator("#countdown")).to_have_text(re.compile(r"1 day 23 h left"))
    verdict = page.locator("#verdict")
    page.set_input_files("#file", write(tmp_path / "mine.py"))
    expect(verdict).to_contain_text("is entered")
    first = verdict.inner_text().split()[1]
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        archive.writestr("v2/bot.py", FIRST_LINE.replace("[0]", "[-1]  # <i>last</i>"))
        archive.writestr("v2/notes.txt", "hello")
    page.set_input_files("#file", tmp_path / "mine.zip")
    expect(page.locator("#versions li").first).to_contain_text(re.compile("plays.*mine.zip"))

    by_keyboard(page, page.get_by_role("link", name="Changes"))
    expect(page.locator("#diff del")).to_contain_text("[0]")
    expect(page.locator("#diff ins")).to_contain_text(["<i>last</i>", "hello"])
    page.reload()
    expect(page.locator("#diff")).to_contain_text("2 files differ")

    page.locator("[name=opponent]").select_option(f"@{first}")
    by_keyboard(page, page.get_by_role("button", name="Play", exact=True))
    expect(page.locator("#matches li")).to_contain_text(f"against your {first}")
    expect(page.locator("#matches li")).to_contain_text("Won 1, drew 0, lost 1")
    assert_accessible(page)

    page.goto(f"{course.url}/c/ai/team")
    expect(page.locator("#matches .games a")).to_have_count(2)
    by_keyboard(page, button(page, "Make it play"))
    expect(page.locator("#standing")).to_contain_text(f"Version {first} plays")
    page.get_by_role("link", name="Open in the editor").click()
    expect(page.locator("#result")).to_contain_text(f"Version {first}, which plays, is open")
    expect_code(page, FIRST_LINE)


def test_what_a_team_drops_is_checked_and_a_failure_shows_its_log(course, page):
    course.extend("red")
    page.goto(course.invitation("red")["url"])
    expect(page.locator("#drop-zone")).to_be_visible()
    problem = page.locator("#hand-in .error")
    for name, content, words in [
        ("big.zip", 2**20 + 1, "may have 1 MB at most"),
        ("report.pdf", "x", "is not a .py"),
        ("bot.py", 0, "is empty"),
    ]:
        drop(page, name, content)
        expect(problem).to_contain_text(words)
    page.route("**/source?wait=false*", lambda _: None)  # as on a slow line
    drop(page, "slow.py", FIRST_LINE)
    expect(page.get_by_role("progressbar", name="Sending slow.py")).to_be_visible()
    button(page, "Cancel").click()
    expect(problem).to_contain_text("you cancelled it")
    page.unroute("**/source?wait=false*")
    expect(page.locator("#versions")).to_contain_text("nothing yet")

    def as_in_a_long_queue(route):
        entry = route.fetch().json()
        for upload in entry["uploads"]:
            upload.update(status="queued", ahead=12, wait_seconds=200, message=None)
        route.fulfill(json=entry)

    page.route("**/entry", as_in_a_long_queue)
    drop(page, "Bot (1).PY", BROKEN)
    expect(page.locator("#verdict")).to_contain_text("12 uploads are ahead of it: about 3 min")
    page.unroute_all(behavior="wait")
    expect(page.locator("#verdict")).to_contain_text("does not load")
    expect(page.locator("#receipt-details pre")).to_contain_text("no_such_module")
    expect(problem).to_be_empty()
    assert_accessible(page)
    assert saved_by(page, button(page, "Download")).read_text() == BROKEN
