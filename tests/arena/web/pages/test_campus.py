"""Coming in from a campus: at npm's oidc-provider, and by a link in a course."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, in_both_browsers
from tests.support.command import run_arena
from tests.support.course_system import member
from tests.support.hosting import NO_TRUST
from tests.support.needs import needs_chromium, needs_oidc_provider
from tests.support.oidc_provider import signing_in, way_back
from tests.support.server import SECRET
from tests.support.tied_course import said

pytestmark = needs_oidc_provider


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    with signing_in(tmp_path_factory.mktemp("campus")) as both:
        yield both


@pytest.fixture
def arena(both):
    return both[0]


@pytest.fixture
def client():
    with httpx.Client(trust_env=False, verify=NO_TRUST, timeout=60) as client:
        yield client


def sign_in(arena, client, login, at="ai"):
    client.cookies.clear()
    return client.get(way_back(client, f"{arena.url}/c/{at}/sign-in", login))


def log_in(page, login):
    page.fill("[name=login]", login)
    page.fill("[name=password]", "any")
    page.get_by_role("button", name="Sign-in").click()
    page.get_by_role("button", name="Continue").click()


def new_key(page):
    page.fill("#add-key [name=label]", "my laptop")
    page.get_by_role("button", name="Make a key").click()
    expect(page.locator("#keys")).to_contain_text("my laptop")
    return page.inner_text("#new-key pre")


@needs_chromium
def test_a_student_signs_in_makes_a_key_and_leaves_the_computer_to_the_next(arena, page):
    def to_the_provider():
        page.click("#account")
        page.get_by_role("link", name="Sign in with your campus account").click()
        expect(page.locator("[name=login]")).to_be_visible()

    page.goto(f"{arena.url}/c/ai/team")
    to_the_provider()
    log_in(page, "ann")
    expect(page.locator("#members")).to_contain_text("Ann Ng")
    assert "token" not in page.url
    key = new_key(page)
    assert arena.ask("ai", "/me", token=key).json()["name"] == "red"
    page.locator("#keys li", has_text="my laptop").get_by_role("button").click()
    expect(page.locator("#keys")).not_to_contain_text("my laptop")
    assert arena.ask("ai", "/me", token=key).status_code == 401
    page.click("#account")
    page.click("[data-part=sign-out]")
    expect(page.locator("[data-part=leaving]")).to_contain_text("with your campus account")
    page.click("[data-part=leave]")
    expect(page.locator("#account")).to_have_text("Sign in")
    to_the_provider()  # which asks again who it is


def test_a_verified_address_finds_a_person_once_and_a_stranger_hears_whom_to_ask(arena, client):
    arena.ask(
        "ai", "/admin/staff", {"address": "tess@x.example", "role": "teacher", "name": "Tess"}
    )
    assert "no id or verified address" in said(sign_in(arena, client, "bo.unverified"))
    assert arena.whoever(sign_in(arena, client, "bo"))[0] == "Bo Ek"
    assert "Another campus account is linked" in said(sign_in(arena, client, "bo.the-next"))
    assert arena.whoever(sign_in(arena, client, "tess"))[1] == "teacher"
    stranger = sign_in(arena, client, "zed")
    assert stranger.status_code == 403
    _, whom_to_ask = said(stranger).split("zed@x.example, who is not on the roster of ai. Ask ")
    assert "Tess (tess@x.example)" in whom_to_ask  # other tests appoint teachers too


def test_a_named_claim_finds_a_person_whose_account_then_outlasts_their_id(arena, client):
    assert arena.whoever(sign_in(arena, client, "s9", "ids"))[0] == "Cy"
    rows = "team,name,id\nblue,Cy,090\nred,Di,9\n"
    loading = arena.request("PUT", "/c/ids/api/admin/roster?add=true", SECRET, content=rows)
    assert "corrected" in loading.json()["summary"]
    arena.stop()
    arena.start()
    assert arena.whoever(sign_in(arena, client, "s9", "ids"))[0] == "Cy"


def test_a_wrong_state_another_browser_and_a_replay_are_refused(arena, client):
    back = way_back(client, f"{arena.url}/c/ai/sign-in", "ann")
    cookies = httpx.Cookies(client.cookies)
    assert "not begun in this browser" in said(client.get(back.replace("state=", "state=0")))
    assert "not begun in this browser" in said(arena.request("GET", back.removeprefix(arena.url)))
    assert "is not from" in said(client.get(back.replace("iss=http", "iss=https")))
    assert "expired, or has been used" in said(client.get(back.replace("code=", "code=0")))
    assert "did not sign you in" in said(client.get(f"{back}&error=access_denied"))
    assert client.get(back).status_code == 303
    client.cookies = cookies
    assert "used already" in said(client.get(back))
    assert "no campus sign-in" in said(client.get(f"{arena.url}/c/plain/sign-in"))


def test_a_provider_that_is_down_is_named_and_its_new_keys_are_fetched(both, client):
    arena, provider = both

    def doctor(status):
        options = {"cwd": arena.folder, "env": arena.environment, "status": status}
        findings = json.loads(run_arena("doctor", "ai.toml", "--json", **options).stdout)
        return {each["check"]: each["status"] for each in findings["findings"]}

    assert sign_in(arena, client, "ann").status_code == 303
    back = way_back(client, f"{arena.url}/c/ai/sign-in", "ann")
    provider.stop()
    try:
        answer = client.get(back)
        assert (answer.status_code, "localhost cannot be reached" in said(answer)) == (502, True)
        assert arena.get("/health")["status"] == "ok"
        found = doctor(status=1)
        assert (found["sign-in"], found["course systems"]) == ("failed", "ok")
    finally:
        provider.start()
    assert arena.whoever(sign_in(arena, client, "ann"))[0] == "Ann Ng"


@needs_chromium
@in_both_browsers
def test_a_teacher_ties_a_course_and_a_student_comes_in_from_its_frame(arena, page):
    system = arena.system
    system.members = [
        member("u1", name="Ann Ng", email="ann@x.example"),
        member("u2", name="Bo Ek", email="bo@x.example"),
        member("u3", name="Cy", lis_person_sourcedid="009"),
    ]
    arena.ask("plain", "/admin/lti/untie", {})
    system.user = {"user": "t1", "role": "staff", "name": "Tess"}
    page.goto(f"{system.url}/start")
    expect(page.locator("h1")).to_have_text("Tie this course")
    assert_accessible(page)
    page.get_by_role("link", name="plain").click()
    page.fill("#unlock input", SECRET)
    page.keyboard.press("Enter")
    expect(page.locator("#offer-text")).to_contain_text("Search <& games>")
    page.click("#tie-course")
    expect(page.locator("#fetched-changes")).to_contain_text("Changes: none.")
    assert_accessible(page)
    page.click("#apply-fetched")
    expect(page.locator("#course-news")).to_have_text("The roster has 3 people.")

    system.user = {"user": "u3"}
    page.goto(f"{system.url}/course")
    link = page.frame_locator("iframe").get_by_role("link", name="Open Dots Arena")
    with page.context.expect_page() as opened:
        link.evaluate("link => link.click()")  # Firefox's driver cannot click in a foreign frame
    expect(opened.value.locator("#members")).to_have_text("Cy")


@needs_chromium
def test_a_teacher_with_only_a_campus_account_ties_a_course_and_makes_a_key(arena, page):
    arena.ask("ai", "/admin/staff", {"address": "tom@x.example", "role": "teacher"})
    page.goto(f"{arena.url}/c/ai/admin#tab=course&offer={arena.offer('ai')}")
    page.locator("#unlock").get_by_role("link").click()
    log_in(page, "tom")
    page.click("#tie-course")
    expect(page.locator("#course-text")).to_contain_text("is tied to Search <& games>")
    page.click("#tab-staff")
    assert arena.ask("ai", "/admin/me", token=new_key(page)).json()["role"] == "teacher"
