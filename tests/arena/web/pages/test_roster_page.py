"""The staff's Roster tab, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.bots import write
from tests.support.browser import assert_accessible
from tests.support.needs import needs_chromium
from tests.support.pages import cut_names, exact_button, open_as_organiser
from tests.support.roster import COURSE, Course, sheet

pytestmark = needs_chromium

CLASS = "red,Zoë <b>Ng</b>,007,zoe@u.example", "red,Bo,008,", "blue,Cy,009,", "grey,Di,010,"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Course(tmp_path_factory.mktemp("course"), CLASS) as course:
        yield course


@pytest.fixture
def course(served, page):
    served.load(*CLASS, confirm=served.load(*CLASS, dry_run=True).json()["digest"])
    page.set_viewport_size({"width": 390, "height": 800})
    open_as_organiser(page, f"{served.url}/admin#tab=roster")
    expect(page.locator("#students")).to_contain_text("Bo")
    return served


def choose(page, folder, *rows):
    page.set_input_files("#roster-file", write(folder / "new.csv", sheet(*rows)))


def test_a_load_is_shown_first_and_not_made_once_it_is_stale(course, page, tmp_path):
    preview = page.locator("#roster-preview")
    page.set_input_files("#roster-file", write(tmp_path / "none.csv", ""))
    expect(page.locator("#roster .error")).to_contain_text("none.csv")
    choose(page, tmp_path, *CLASS[:2], "red,Cy,009,", "late,Gil,013,")
    for text in (
        "Di (010) is withdrawn",
        "Cy (009) moves from blue to red",
        "Gil (013) joins the team late",
    ):
        expect(preview).to_contain_text(text)
    assert_accessible(page)
    assert course.teams()["grey"] == ["Di"]

    course.load("grey,Hal,014,", add=True)  # another teacher
    exact_button(page, "Make these changes").click()
    expect(preview).to_contain_text("nothing was done")
    expect(preview).to_contain_text("Hal (014) is withdrawn")
    assert course.teams()["grey"] == ["Di", "Hal"]
    exact_button(page, "Make these changes").dblclick()
    expect(page.locator("#roster-loaded")).to_contain_text("4 people in 2 teams")
    expect(page.locator("#students")).to_contain_text("Gil")
    assert course.teams() == {"late": ["Gil"], "red": ["Bo", "Cy", "Zoë <b>Ng</b>"]}


def test_withdrawing_most_of_the_class_needs_a_tick(course, page, tmp_path):
    choose(page, tmp_path, CLASS[3])
    exact_button(page, "Make these changes").click()
    expect(page.locator("#roster-preview .error")).to_contain_text("Tick the box")
    assert len(course.teams()) == 3
    page.get_by_label("This would withdraw 3 of the 4 students").check()
    exact_button(page, "Make these changes").click()
    expect(page.locator("#roster-loaded")).to_contain_text("1 person in 1 team")


def test_moving_withdrawing_erasing_and_renaming(course, page):
    news, dialog = page.locator("#student-news"), page.locator("#student-dialog")
    page.get_by_label("Student", exact=True).fill("ZOE red")
    expect(page.locator("#students tbody tr")).to_have_count(1)
    exact_button(page, "Change Zoë <b>Ng</b>").click()
    page.get_by_label("Move to the team").fill("bleu")
    exact_button(page, "Move").click()
    expect(dialog).to_contain_text("Did you mean blue?")
    assert_accessible(page)
    page.get_by_label("Move to the team").fill("blue")
    page.keyboard.press("Enter")
    expect(news).to_have_text("Zoë <b>Ng</b> (007) is in blue.")

    course.load("w" * 32 + ",Ivo Ek,015,", add=True)
    page.get_by_label("Student", exact=True).fill("ivo")
    expect(page.locator("#students")).to_contain_text("w" * 32)
    assert cut_names(page) == []
    page.on("dialog", lambda question: question.accept())
    for action, shown in [
        ("Withdraw", "withdrawn"),
        ("Take back", "www"),
        ("Erase", "Nobody fits"),
    ]:
        exact_button(page, "Change Ivo Ek").click()
        exact_button(page, action).click()
        expect(page.locator("#students")).to_contain_text(shown)

    page.goto(f"{course.url}/admin#team=grey")
    page.get_by_label("New name").fill("silver")
    exact_button(page, "Rename").click()
    expect(page.locator("#team-title")).to_contain_text("silver")
    course.admin("/entrants/silver/rename", {"name": "grey"})


def test_a_large_class_is_paged_and_searched(course, page):
    course.load(*(f"big{n:03},Pupil {n:03},9{n:03}," for n in range(150)), add=True)
    for tab, rows, last in [("Roster", "#students", "Pupil 149"), ("Teams", "#entrants", "big149")]:
        page.locator("#tabs").get_by_role("link", name=tab, exact=True).click()
        expect(page.locator(f"{rows} tbody tr")).to_have_count(100)
        page.locator(rows).get_by_role("link", name="Next").click()
        expect(page.locator(rows)).to_contain_text(last)
    page.get_by_label("Team or member").fill("pupil 012")
    expect(page.locator("#entrants tbody tr")).to_have_count(1)


def test_a_wrong_team_is_put_right_after_the_deadline(page, tmp_path):
    course = Course(tmp_path, CLASS)
    write(tmp_path / "course.toml", COURSE.replace("2099", "2020"))
    with course:
        page.set_viewport_size({"width": 390, "height": 800})
        open_as_organiser(page, f"{course.url}/admin#tab=roster")
        for since, said in ((0, "as they were at the deadline"), (1, re.compile(r"in blue\.$"))):
            exact_button(page, "Change Bo").click()
            page.get_by_label("Move to the team").fill("blue")
            page.get_by_label("It counts for marks").select_option(index=since)
            exact_button(page, "Move").click()
            expect(page.locator("#student-news")).to_contain_text(said)
        assert "since: main" in course.admin("/actions")["actions"][0]["details"]
