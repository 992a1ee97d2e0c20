"""Milestones on the team's pages and the staff's, in a browser that is in another time zone."""

from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.bots import write
from tests.support.browser import assert_accessible, new_page
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.pages import open_as_organiser
from tests.support.term import Term, code

pytestmark = [needs_chromium, needs_sandbox]


@pytest.fixture
def term(tmp_path):
    with Term(tmp_path) as term:
        yield term


@pytest.fixture
def page(browser):
    with new_page(browser, timezone_id="Asia/Tokyo", locale="en-GB") as page:
        yield page


def in_tokyo(time):
    there = time.astimezone(ZoneInfo("Asia/Tokyo"))
    return f"{there.year}, {there:%H:%M:%S} GMT+9"


def test_a_team_hears_of_the_penalty_first_and_chooses(term, page):
    [early] = term.hand_in_early("red")
    page.goto(term.invitation("red")["url"])
    warning, m1 = page.locator("#late-warning"), page.locator("[data-milestone=m1]")
    expect(warning).to_contain_text(f"{in_tokyo(term.day(-1.5))}. An upload now is 2 days late")
    expect(page.locator("#deadline")).to_contain_text("Late uploads until")
    page.locator("#file").set_input_files(write(term.folder / "a.py", code(2)))
    expect(page.locator("#verdict")).to_contain_text(f"Version {early} counts.")
    assert_accessible(page)
    m1.get_by_role("button", name="instead: 2 days late, less 20%").click()
    expect(m1).to_contain_text("counts: 2 days late, less 20%")
    m1.get_by_role("button", name=f"Count {early} instead: in time").click()
    expect(m1).to_contain_text(f"{early} counts: in time")

    page.get_by_label("Count the new one").check()
    page.locator("#file").set_input_files(write(term.folder / "b.py", code(3)))
    expect(m1).to_contain_text("counts: 2 days late, less 20%")

    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    page.goto(f"{term.url}/c/ai/editor")
    expect(page.locator(".ace_content")).to_contain_text("def ")
    page.get_by_role("button", name="Submit as my entry").click()
    expect(page.get_by_role("link", name="See the receipt")).to_be_visible()
    assert "which costs 20%" in asked[0]


def test_every_page_shows_a_team_its_own_deadline(term, page):
    term.restart(m1=-9, opens=-8, m2=-1)
    term.admin("/entrants/red/extend", {"until": "3d", "milestone": "m2"})
    page.goto(f"{term.url}/c/ai/")
    expect(page.locator("#countdown")).to_have_text("Closed")
    page.goto(term.invitation("red")["url"])
    expect(page.locator("#team-name")).to_have_text("red")
    for path in ("", "games", "tournaments", "editor", "competitions", "team"):
        page.goto(f"{term.url}/c/ai/{path}")
        expect(page.locator("#countdown")).to_have_text("1 day 23 h left")
        expect(page.locator("#deadline")).to_contain_text(in_tokyo(term.day(2)))
        expect(page.locator("main")).not_to_contain_text("Closed")


def test_long_names_in_the_header_cover_none_of_its_links(term, page):
    page.goto(term.invitation("red")["url"])
    expect(page.locator("#account")).to_have_text("red")
    lengthen = "names => names.forEach((each) => each.textContent = 'W'.repeat(32))"
    page.locator(".brand .name, #account").evaluate_all(lengthen)
    covered = """links => links.filter((link) => {
      const { right, top, height } = link.getBoundingClientRect();
      return document.elementFromPoint(right - 2, top + height / 2) !== link;
    }).map((link) => link.textContent)"""
    for width in (390, 720, 1100, 1440):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".top nav a").evaluate_all(covered) == [], width
        assert page.evaluate("() => document.documentElement.scrollWidth") == width


def test_a_teacher_extends_moves_and_hands_in(term, page):
    open_as_organiser(page, f"{term.url}/c/ai/admin#tab=milestones")
    expect(page.locator("#deadline")).to_contain_text(in_tokyo(term.day(1.5)))
    form, m1 = page.locator("#extend-anyone"), page.locator("#milestone-list [data-milestone=m1]")
    form.get_by_label("Team or person").fill("ann@example.org")
    form.get_by_label("Milestone").select_option("m1")
    form.get_by_label("Reason").fill("<ill>")
    form.get_by_role("button").click()
    expect(form.get_by_role("alert")).to_contain_text(f"{in_tokyo(term.day(-0.5))} has passed")
    form.get_by_label("How long").select_option("2d")
    form.get_by_role("button").dblclick()
    expect(m1).to_contain_text(f"{in_tokyo(term.day(0.5))} (<ill>, by the organiser)")

    form = page.locator("#move-deadline")
    form.get_by_label("Milestone").select_option("m2")
    form.get_by_label("How long").select_option("")
    form.locator("[name=until]").fill("2099-03-01T17:00")
    form.get_by_label("Reason").fill("outage")
    form.get_by_role("button").click()
    expect(page.locator("#milestone-list")).to_contain_text("Moved from")
    assert term.get("/server")["milestones"][1]["deadline"] == "2099-03-01T08:00:00Z"
    assert_accessible(page)

    m1.get_by_role("link", name="Ann").click()
    form = page.locator("#submit-for-team")
    form.get_by_label("Milestone").select_option("m1")
    form.get_by_label("Reason").fill("By e-mail")
    form.get_by_label("File").set_input_files(write(term.folder / "a.py", code(1)))
    form.get_by_role("button", name="Hand it in").click()
    expect(page.locator("#team-milestones")).to_contain_text("counts: in time")
    expect(page.locator("#team-uploads")).to_contain_text("By e-mail")
    assert_accessible(page)

    page.locator("#tab-milestones").click()
    m1.get_by_role("button", name="Take away the extension of Ann").click()
    expect(m1).not_to_contain_text("Ann")
