"""The organiser's page, in a browser, for a course with a roster and a deadline."""

import csv
import re
import signal
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE
from tests.support.browser import assert_accessible, in_both_browsers, tab_to
from tests.support.course_pages import (
    BROKEN,
    Course,
    button,
    by_keyboard,
    saved_by,
    unlock,
)
from tests.support.hand_ins import pasted, zipped
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.waiting import wait_until

pytestmark = [needs_chromium, needs_sandbox]


@pytest.fixture
def course(tmp_path_factory):
    with Course(tmp_path_factory.mktemp("course")) as course:
        yield course


@in_both_browsers
def test_the_organiser_finds_a_team_and_extends_it_by_keyboard(course, page):
    receipt = course.hand_in("red", BROKEN)
    course.extend("red", "0")
    unlock(page, course)
    assert_accessible(page)
    tab_to(page, page.locator("[name=find]"))
    page.keyboard.type("zoe ng")
    expect(page.locator("#entrants tbody tr")).to_have_count(1)
    page.reload()
    expect(page.locator("#entrants tbody")).to_contain_text("Zo\u00eb <b>Ng</b>, =Bo")
    by_keyboard(page, page.get_by_role("link", name="red", exact=True))
    expect(page.locator("#team-members")).to_contain_text("007")
    expect(page.locator("#team-uploads li").first).to_contain_text(receipt["version"])
    by_keyboard(page, button(page, "Check the last one again"))
    expect(page.locator("#team-uploads li .tag").first).not_to_have_text("failed")
    tab_to(page, page.locator("#extension [name=by]"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    page.keyboard.type("ill")
    by_keyboard(page, button(page, "Extend"))
    expect(page.locator("#team-milestones")).to_contain_text("Extended to")
    [red] = [each for each in course.admin("/entrants")["entrants"] if each["name"] == "red"]
    left = datetime.fromisoformat(red["deadline"]) - datetime.now(UTC)
    assert timedelta(hours=46) < left < timedelta(hours=47, minutes=1)
    by_keyboard(page, button(page, "Show its invitation"))
    expect(page.locator("#team-secret pre")).to_have_text(course.invitation("red")["url"])
    assert_accessible(page)


def test_a_team_sees_that_its_copy_earns_nothing_until_the_organiser_clears_it(tmp_path, page):
    with Course(tmp_path) as course:
        course.hand_in("red", pasted("chain-analysis"))
        page.goto(course.invitation("red")["url"])
        expect(page.locator("#verdict")).to_contain_text("100% of its code is that of the house")
        expect(page.locator("#versions .tag")).to_have_text("plays, but earns nothing")
        unlock(page, course)
        expect(page.locator("#entrants")).to_contain_text("withheld code")
        by_keyboard(page, page.get_by_role("link", name="red", exact=True))
        by_keyboard(page, button(page, "Clear it"))
        expect(page.locator("#team-uploads")).to_contain_text("The organiser has cleared it.")
        assert_accessible(page)


def test_the_teams_and_the_downloads_on_a_phone(course, page):
    course.hand_in("blue")
    page.set_viewport_size({"width": 390, "height": 800})
    unlock(page, course)
    expect(page.locator("tr", has_text="blue").get_by_text("uploaded")).to_be_visible()
    expect(page.locator("#entrants")).to_contain_text("=Bo")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 390

    text = saved_by(page, button(page, "Invitations")).read_text("utf-8-sig")
    rows = {row["id"]: row for row in csv.DictReader(text.splitlines())}
    assert (rows["008"]["name"], rows["008"]["url"]) == (
        "'=Bo",
        course.invitation("red")["members"][1]["url"],
    )
    assert "blue/bot.py" in zipfile.ZipFile(saved_by(page, button(page, "Every entry"))).namelist()
    button(page, "Lock").click()
    expect(page.get_by_label("Secret")).to_be_visible()
    assert "=Bo" not in page.content()


def test_a_double_click_starts_one_tournament_which_is_then_held_and_stopped(course, page):
    before = len(course.get("/tournaments")["tournaments"])
    course.hand_in("red")
    unlock(page, course, "#tab=tournaments")
    page.get_by_label("red", exact=True).uncheck()
    page.locator("#tick-all").check()
    expect(page.locator("#ticks input:checked")).to_have_value("red")  # the others cannot play
    page.locator("#tick-all").uncheck()
    for name in ("grey", "greedy"):
        page.get_by_label(name, exact=True).check()
    page.get_by_label("Games a pairing").fill("6")
    page.reload()
    expect(page.locator("#ticked-count")).to_contain_text("(1 of")
    assert_accessible(page)
    with page.expect_request("**/admin/tournaments") as sent:
        page.get_by_role("button", name="Start", exact=True).dblclick()
    page.wait_for_url("**/tournaments/t*")
    number = course.admin("/tournaments", sent.value.post_data_json)["id"]
    latest, *earlier = course.get("/tournaments")["tournaments"]
    assert (latest["id"], latest["planned_games"], len(earlier)) == (number, 6, before)

    page.go_back()
    running = page.locator("#running")
    expect(running).to_contain_text("waiting for grey")
    page.get_by_role("link", name="Queue").click()
    expect(page.locator("#queued-matches")).to_contain_text(number)
    assert_accessible(page)
    button(running, "Pause").click()
    expect(running).to_contain_text("paused")
    button(running, "Resume").click()
    expect(running).to_contain_text("playing")
    button(running, "Stop").click()
    expect(running).to_be_hidden()
    page.get_by_role("link", name="Log").click()
    expect(page.locator("#actions tbody tr").first).to_contain_text(f"Stop {number}")
    assert_accessible(page)


def test_the_final_and_the_marks(course, page):
    course.hand_in("blue")
    course.hand_in("red")
    unlock(page, course, "#tab=marks")
    expect(page.locator("#marks")).to_contain_text("not been marked yet")
    page.get_by_role("navigation").get_by_role("link", name="Tournaments").last.click()
    expect(page.locator("#final")).to_contain_text(re.compile("Left out.*grey"))
    button(page, "Start the final").click()
    expect(page.locator("#final")).to_contain_text(re.compile(r"final, t\d+ is over.*Left out"))

    course.arena("grade", "course.toml")
    page.click("#tab-marks")
    blue = page.locator("#marks tr", has_text="blue")
    expect(blue.locator(".figure")).to_have_text("20")
    blue.get_by_text("Why").click()
    expect(blue).to_contain_text("Plays <random>: 20")
    text = saved_by(page, button(page, "CSV")).read_text("utf-8-sig")
    assert {row["id"]: row["total"] for row in csv.DictReader(text.splitlines())}["009"] == "20"
    assert zipfile.is_zipfile(saved_by(page, button(page, "Workbook")))
    course.hand_in("blue", f"{FIRST_LINE}# later\n")
    expect(blue).to_contain_text("out of date")
    assert_accessible(page)


def test_the_organiser_s_page_outlives_a_frozen_and_a_stopped_server(course, page):
    unlock(page, course)
    offline = page.locator("#offline")
    page.locator("[name=find]").fill("grey")
    course.process.send_signal(signal.SIGSTOP)
    try:
        expect(offline).to_contain_text("Offline")
    finally:
        course.process.send_signal(signal.SIGCONT)
    expect(offline).to_be_empty()
    course.stop()
    expect(offline).to_contain_text("Offline")
    course.start()
    course.admin("/entrants/grey/ban", {})
    expect(page.locator("#entrants tbody")).to_have_text(re.compile("^greyDibanned"))
    expect(offline).to_be_empty()


def test_the_organiser_cancels_a_build_that_never_ends(page, tmp_path):
    with Course(tmp_path) as course:
        course.extend("red")
        endless = zipped({"bot.py": FIRST_LINE, "bot.toml": 'build = "sleep 600"'})
        token = course.invitation("red")["token"]
        course.request("PUT", "/api/bots/red/source?wait=false", token, content=endless)
        wait_until(lambda: course.is_running("sleep 600"))
        unlock(page, course, "#tab=queue")
        expect(page.locator("#jobs")).to_contain_text("running")
        assert_accessible(page)
        page.once("dialog", lambda dialog: dialog.accept())
        button(page, "Cancel: Check of upload 1 of red").click()
        expect(page.locator("#jobs")).to_have_text("The server has nothing to do.")
        expect(page.locator("#queued-uploads")).to_have_text("No upload is waiting.")
