"""Releasing marks, a student's page of them, and a regrade, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE, RANDOM_LINE
from tests.support.browser import assert_accessible
from tests.support.marked_course import CRASHING, RUBRIC, STANDING, MarkedCourse, teams_of
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.pages import open_as_organiser

pytestmark = [needs_chromium, needs_sandbox]


def test_a_student_reads_released_marks_and_gets_a_regrade(tmp_path, page):
    with MarkedCourse(tmp_path, RUBRIC + STANDING) as course:
        course.hand_in("red", FIRST_LINE)
        course.hand_in("blue", CRASHING)
        course.mark()
        course.adjust("red", 7, mark="Report", reason="A <b>clear</b> report")
        keys, asked = course.keys(), []
        page.on("dialog", lambda dialog: asked.append(dialog.message))
        page.goto(f"{course.url}/marks#token={keys['009']}")
        expect(page.locator("#no-marks")).to_have_text("No marks of yours have been released.")

        open_as_organiser(page, f"{course.url}/admin#tab=marks")
        page.get_by_role("button", name="Release to students").dblclick()
        expect(page.locator("#release-state")).to_contain_text("Students see marking 1")
        assert len(asked) == 1 and "yet to be entered for 2 people" in asked[0]
        expect(page.locator("#release")).to_be_hidden()

        page.get_by_role("navigation", name="Site").get_by_role("link", name="Marks").click()
        expect(page.locator("#total")).to_contain_text(" of 40")
        expect(page.locator("#problems")).to_contain_text("KeyError")
        page.get_by_role("link", name="See the 8 games").click()
        page.locator("#own-games a").first.click()
        page.reload()
        expect(page.locator("#viewer .players")).to_contain_text("another team")
        page.get_by_label("What should").fill("Never sent")

        page.goto(f"{course.url}/marks#token={keys['007']}")
        page.locator("[data-part=switch]").click()
        expect(page.locator("#result")).to_contain_text("A <b>clear</b> report (the organiser")
        expect(page.locator("main")).not_to_contain_text("KeyError", use_inner_text=True)
        expect(page.get_by_label("What should")).to_have_value("")
        before = float(page.locator("#total").inner_text().split()[0])
        parts = page.locator("#result td.number").all_inner_texts()
        assert sum(float(each.split()[0]) for each in parts) == pytest.approx(before)
        page.locator("#ask select").select_option("Report")
        page.get_by_label("What should").fill("See <i>page 2</i>")
        page.get_by_role("button", name="Ask", exact=True).dblclick()
        expect(page.locator("#own-regrades li")).to_contain_text(["See <i>page 2</i>"])
        assert_accessible(page)

        page.goto(f"{course.url}/admin#tab=marks")
        expect(page.locator("#regrades")).to_contain_text("Ann <b>Ng</b> of red: Report")
        page.get_by_role("button", name="Answer regrade 1").click()
        page.get_by_label("Your answer").fill("You are right")
        page.get_by_label("Points to add").fill("2")
        page.get_by_label("whole team").check()
        assert_accessible(page)
        page.get_by_role("button", name="Send the answer").dblclick()
        expect(page.locator("#regrades")).to_contain_text("0 regrades to answer")

        page.set_viewport_size({"width": 340, "height": 700})
        page.goto(f"{course.url}/marks")
        expect(page.locator("#own-regrades")).to_contain_text(f"from {before:g} to {before + 2:g}")
        assert page.evaluate("() => document.documentElement.scrollWidth") == 340
        [bo] = course.ask(keys["008"], "/me/marks").json()["milestones"]
        assert (bo["total"], bo["regrades"]) == (before + 2, [])

        course.hand_in("blue", RANDOM_LINE)
        assert "afterwards" in teams_of(course.mark())["blue"]["evidence"]["Standing"]
        course.admin("/releases", {})
        page.reload()
        page.get_by_text(f"Before: {before + 2:g} of 40").click()
        expect(page.locator("#total")).to_have_text(f"{before + 2:g} of 40")
        page.goto("about:blank")  # or it would ask the stopped server
