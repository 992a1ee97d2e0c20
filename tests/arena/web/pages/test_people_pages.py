"""What students and staff do about teams and keys, in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE
from tests.support.browser import assert_accessible, new_page
from tests.support.campus import Campus
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.pages import exact_button

pytestmark = needs_chromium


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    with Campus(tmp_path_factory.mktemp("campus")) as campus:
        yield campus


@needs_sandbox
def test_two_students_form_a_team_and_one_leaves(campus, page, browser):
    links = campus.keys(part="url")
    page.goto(links["Di"])
    expect(page.locator("#no-team")).to_contain_text("A team has up to 2 people")
    assert_accessible(page)
    page.get_by_label("Name of a new team").fill("red")
    exact_button(page, "Make the team").click()
    expect(page.locator("#make-team .error")).to_contain_text("The name red is taken")
    page.get_by_label("Name of a new team").fill("owls")
    exact_button(page, "Make the team").click()
    expect(page.locator("h1")).to_have_text("owls")
    expect(page.locator("#team-code")).to_be_visible()
    with new_page(browser) as eds:
        eds.goto(links["Ed"])
        eds.get_by_label("A team's code").fill(page.locator("#team-code code").inner_text())
        exact_button(eds, "Join the team").click()
        expect(eds.locator("#members li")).to_have_text(["Di", "Ed"])
        assert campus.submit("owls", campus.keys()["Di"], FIRST_LINE).status_code == 200
        eds.reload()
        expect(eds.locator("#receipt")).to_contain_text("Sent byDi")
        assert_accessible(eds)
        exact_button(eds, "Leave the team").click()
        expect(eds.locator("#no-team")).to_be_visible()
        expect(eds.locator("#receipt")).to_be_hidden()
    page.reload()
    expect(page.locator("#members li")).to_have_text(["Di"])


def test_a_student_makes_a_key_and_replaces_them_all(campus, page):
    keys, link = campus.keys(), campus.keys(part="url")["Ann"]
    page.goto(link)
    expect(page.locator("#account")).to_have_text("Ann")
    page.get_by_label("Another key").fill("laptop")
    exact_button(page, "Make a key").click()
    laptop = page.locator("#new-key pre").inner_text()
    assert campus.ask(laptop, "/me").json()["name"] == "red"
    exact_button(page, "Revoke: laptop").click()
    expect(page.locator("#keys li")).to_have_count(3)
    exact_button(page, "Replace them all").click()
    expect(page.locator("#account-title")).to_have_text("Keep your key")
    new = page.locator("[data-part=token]").inner_text()
    found = [campus.ask(each, "/me").status_code for each in (laptop, keys["Ann"], new, keys["Bo"])]
    assert found == [401, 401, 200, 200]
    page.reload()
    expect(page.locator("#keys li")).to_have_count(2)


def test_one_browser_is_signed_in_to_each_course_apart_and_asks_before_changing_person(
    campus, page
):
    page.goto(campus.keys(part="url")["Bo"])
    expect(page.locator("#account")).to_have_text("Bo")
    page.goto(campus.keys("ml", "url")["Ann"])
    expect(page.locator("#account")).to_have_text("Ann")
    page.goto(campus.keys(part="url")["Ann"])
    exact_button(page, "Stay as Bo").click()
    expect(page.locator("#account")).to_have_text("Bo")


def test_the_token_that_release_2_left_in_a_browser_still_signs_in(campus, page):
    page.goto(f"{campus.url}/c/ai/")
    old = json.dumps({"name": "blue", "token": campus.keys()["blue"]})
    page.evaluate("old => localStorage.setItem('account', old)", old)
    page.goto(f"{campus.url}/c/ai/team")
    expect(page.locator("#members li")).to_have_text(["Cy"])


def test_a_teacher_appoints_an_assistant_who_sees_only_what_they_may_do(campus, page, browser):
    page.goto(campus.staff("teacher", part="url"))
    expect(page.locator("#acting")).to_have_text("teacher@x.example, teacher")
    assert "token" not in page.url
    page.click("#tab-staff")
    page.get_by_label("E-mail address").fill("al@x.example")
    page.get_by_label("Name, if you like").fill("Al <b>")
    exact_button(page, "Give the role").click()
    key = page.locator("#appointed pre").last.inner_text()
    assert_accessible(page)
    with new_page(browser) as als:
        als.goto(f"{campus.url}/c/ai/admin#team=red")
        als.get_by_label("Secret").fill(key)
        exact_button(als, "Unlock").click()
        expect(als.locator("#acting")).to_have_text("Al <b>, assistant")
        expect(als.locator("#team-members")).to_contain_text("ann@x.example")
        expect(als.locator("#one-team button:visible")).to_have_count(0)
        als.click("#tab-log")
        expect(als.locator("#actions tbody tr").first).to_contain_text("teacher@x.example")
        expect(page.get_by_role("button", name="Remove teacher@x.example")).to_have_count(0)
        exact_button(page, "Remove Al <b>").click()
        expect(als.locator("#unlock")).to_be_visible()


def test_a_teacher_sends_one_person_new_keys_and_shuts_one_out(campus, page):
    old = campus.keys()["Cy"]
    page.goto(campus.staff("teacher", part="url") + "&team=blue")
    exact_button(page, "New keys: Cy").click()
    new = page.locator("#member-secret pre").last.inner_text()
    assert [campus.ask(each, "/me").status_code for each in (old, new)] == [401, 200]
    page.click("#tab-staff")
    page.get_by_label("Id or address", exact=True).fill("009")
    for button, said, status in (("Ban", "is banned", 403), ("Lift the ban", "again", 200)):
        exact_button(page, button).click()
        expect(page.locator("#person-outcome")).to_contain_text(said)
        assert campus.ask(new, "/me").status_code == status
