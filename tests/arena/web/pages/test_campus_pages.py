"""The staff's pages that take a course system's files, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE, write
from tests.support.browser import assert_accessible
from tests.support.command import run_arena
from tests.support.hand_ins import in_moodle, zipped
from tests.support.hosting import Hosted
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.pages import open_as_organiser
from tests.support.random_code import code
from tests.support.waiting import wait_until

pytestmark = [needs_chromium, needs_sandbox]

COURSE = """
name = "ai"
boxes = "1x1"
move-time = "60s"
roster = "roster.csv"
[[marks]]
title = "Plays"
opponent = "random"
games = 2
points = 20
"""
BOT = f"{code(1)}TAG = '<b>'\n{FIRST_LINE}"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("course")
    write(
        tmp_path / "roster.csv",
        "team,name,student id\nred,Ada Berg,007\nblue,Bo Ek,008\ngrey,Cy Oh,009",
    )
    write(tmp_path / "course.toml", COURSE)
    with Hosted(tmp_path, "course.toml", places_uploads=False) as course:
        for team in course.admin("/invites", {})["teams"]:
            if team["name"] != "grey":
                course.submit(team["name"], team["token"], BOT)
        wait_until(lambda: sum(e["uploaded"] for e in course.admin("/entrants")["entrants"]) == 2)
        yield course


def open_tab(page, course, title):
    open_as_organiser(page, f"{course.url}/c/ai/admin")
    page.locator("#tabs").get_by_role("link", name=title, exact=True).click()


def test_the_marks_go_into_a_gradebook_from_the_page_and_the_command(course, page):
    course.admin("/marking", {})
    wait_until(lambda: course.admin("/marking")["progress"]["state"] == "finished")
    adjustment = {"who": "009", "points": 5, "reason": "Oral"}
    course.admin("/adjustments", adjustment)
    sheet = "Student,ID,SIS User ID,Section,A (1),B (2)\r\nPoints Possible,,,,1,40\r\n"
    sheet += "Öh,51,9,S,,{}\r\nZed,52,77,S,,\r\n"
    (folder := course.folder).joinpath("canvas.csv").write_bytes(sheet.format("").encode())
    open_tab(page, course, "Marks")
    page.get_by_label("Grading worksheet").set_input_files(folder / "canvas.csv")
    page.get_by_role("button", name="Fill in").click()
    expect(page.locator("#gradebook .error")).to_contain_text("Say which column", timeout=60_000)
    page.get_by_label("Column, if").fill("B")
    with page.expect_download() as download:
        page.get_by_role("button", name="Fill in").click()
    assert download.value.path().read_bytes() == sheet.format("10.00").encode()
    expect(page.locator("#gradebook-notes")).to_contain_text("nobody who was marked: Zed.")
    options = ("--into", "canvas.csv", "--column", "2", "--output", "out.csv")
    run_arena("admin", "marks", *options, cwd=folder, env=course.environment)
    assert (folder / "out.csv").read_bytes() == sheet.format("10.00").encode()
    assert "Zed" not in str(course.admin("/actions"))


def test_staff_read_the_code_that_entries_share_with_each_other_and_last_year(course, page):
    assert course.request("POST", "/api/admin/similar", None).status_code == 401
    old = zipped(in_moodle({"Di": {"bot.py": BOT}, "Ed": {"bot.py": BOT}}))
    open_tab(page, course, "Shared code")
    page.get_by_role("button", name="Compare the entries").click()
    pairs = page.locator("#shared-code summary")
    expect(pairs).to_have_text(["100% blue and red"], timeout=60_000)
    file = {"name": "2026.zip", "mimeType": "application/zip", "buffer": old}
    page.get_by_label("earlier class").set_input_files(file)
    page.get_by_role("button", name="Compare the entries").click()
    expect(pairs).to_have_count(5, timeout=60_000)
    page.get_by_text("100% red and 2026: Di").click()
    expect(page.locator("#shared-code pre").first).to_contain_text("TAG = '<b>'")
    assert_accessible(page)
