"""The staff's page of marks, in a browser."""

from playwright.sync_api import expect

from tests.support.bots import write
from tests.support.browser import assert_accessible
from tests.support.marked_course import STRONG, MarkedCourse
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.pages import open_as_organiser
from tests.support.roster import COURSE, Course

pytestmark = [needs_chromium, needs_sandbox]


def test_staff_mark_enter_points_follow_the_evidence_and_mark_again(tmp_path, page):
    with MarkedCourse(tmp_path) as course:
        course.hand_in("red", STRONG)
        asked = []
        page.on("dialog", lambda dialog: asked.append(dialog.message))
        open_as_organiser(page, f"{course.url}/admin#tab=marks")
        expect(page.locator("#marks")).to_contain_text("not been marked yet")
        page.get_by_role("button", name="Mark the entries").dblclick()
        expect(page.locator("#marking-progress")).to_contain_text("Marking 1 is finished")
        assert len(asked) == 1 and "up to 6 games" in asked[0]
        red = page.locator("#marks tbody tr", has_text="red").last
        expect(red.locator(".figure")).to_have_text("20")

        def enter(who, mark, points, reason):
            form = page.locator("#adjust")
            form.get_by_label("Team, or").fill(who)
            form.locator("select").select_option(mark)
            form.get_by_label("Points").fill(points)
            form.get_by_label("Reason").fill(reason)
            form.get_by_role("button", name="Enter").dblclick()

        enter("red", "Report", "11", "Too good")
        expect(page.locator("#adjust .error")).to_contain_text("from 0 to 10")
        enter("red", "Report", "7.5", "A <b>clear</b> report")
        expect(red.locator(".figure")).to_have_text("27.5")
        enter("007", "", "-2", "Absent")
        expect(red).to_contain_text("members differ")
        red.get_by_text("Why").click()
        expect(red).to_contain_text("A <b>clear</b> report (the organiser")
        expect(red).to_contain_text("Ann <b>Ng</b> has 25.5")
        assert_accessible(page)
        page.get_by_label("Find a team").fill("cy oh")
        expect(page.locator("#marks tbody tr")).to_have_count(1)
        page.get_by_label("Find a team").fill("")

        red.get_by_text("Why").click()
        red.get_by_role("link", name="Games: t").click()
        page.locator("#evidence-games li a").first.click()
        page.reload()
        expect(page.locator("#viewer .players")).to_contain_text("random")
        assert_accessible(page)
        page.get_by_role("link", name="Back to marking 1").click()

        course.hand_in("grey", STRONG)
        expect(page.locator("#marking")).to_contain_text("out of date")
        page.get_by_role("button", name="Mark the entries").click()
        expect(page.locator("#marks-changes")).to_contain_text("went from 0 to 20")
        page.get_by_role("navigation", name="Markings").get_by_role("link", name="1").click()
        expect(page.locator("#marking")).to_contain_text("followed by 2")
        with page.expect_download() as download:
            page.get_by_role("button", name="CSV").click()
        assert download.value.path().read_text("utf-8-sig").splitlines()[1].endswith(",1")
        page.goto("about:blank")  # or it would ask the stopped server


def test_a_student_who_joined_after_the_deadline_is_shown_in_no_team(tmp_path, page):
    course = Course(tmp_path, ["red,Ann,1,"])
    write(tmp_path / "course.toml", COURSE.replace("2099", "2020"))
    with course:
        on_time = "--received", "2019-12-01T12:00:00Z", "--reason", "By e-mail"
        course.arena("admin", "submit", "red", write(tmp_path / "bot.py"), *on_time)
        course.load("red,Di,2,", add=True).raise_for_status()
        course.admin("/marking", {})
        open_as_organiser(page, f"{course.url}/admin#tab=marks")
        expect(page.locator("#marks tbody th .name")).to_have_text(["red", "Ann", "No team", "Di"])
        page.goto("about:blank")
