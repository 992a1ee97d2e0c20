"""The editor and the accounts, in a browser."""

import re
from datetime import UTC, datetime, timedelta

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE
from tests.support.browser import assert_accessible, in_both_browsers, new_page, tab_to
from tests.support.editor import code_of, expect_code, open_editor, sign_in, sign_out, type_code
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.pages import exact_button
from tests.support.waiting import wait_until
from tests.support.wire_bot import new_name

pytestmark = [needs_chromium, needs_sandbox]

MARKUP = "</script><img src=x onerror=alert(1)>"
PRINTING = FIRST_LINE.replace("    return", f"    print({MARKUP!r})\n    return")
PASTE = """(area, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


@pytest.fixture
def team(server):
    """Banned afterwards, so that its uploads leave the ladder."""
    token = server.register(name := new_name())
    yield name, token
    server.admin(f"/entrants/{name}/ban", {})


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


@in_both_browsers
def test_writing_running_registering_and_submitting_by_keyboard(server, page):
    open_editor(page, server.url)
    result = page.locator("#result")
    tab_to(page, page.locator(".ace_scroller"))
    press(page, "Enter Control+a")
    page.keyboard.type("def calculate_move(g):\nprint('hi')\nreturn moves")
    press(page, "Control+Enter")
    expect(result).to_contain_text("NameError")
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("3")
    expect(page.locator("#prints pre")).to_have_text("hi")
    assert_accessible(page)

    press(page, "Control+a")
    page.keyboard.type("from bots.greedy import calculate_move")
    press(page, "Escape Shift+Tab")
    expect(page.locator("#submit")).to_be_focused()
    press(page, "Enter")
    expect(page.locator("[name=name]")).to_be_focused()
    page.keyboard.type(f"{(name := new_name())}\n")
    dialog = page.locator("#account-dialog")
    expect(dialog).to_contain_text("Keep your token")
    assert_accessible(page)
    token = dialog.locator("pre").inner_text()
    assert server.request("GET", "/api/me", token).json()["name"] == name
    tab_to(page, exact_button(page, "I have kept it"))
    press(page, "Enter")
    expect(result).to_contain_text("is entered")
    assert "greedy" in server.request("GET", f"/api/bots/{name}/source", token).text
    server.admin(f"/entrants/{name}/ban", {})


def test_indenting_replacing_and_undoing(server, page, tmp_path):
    open_editor(page, server.url)
    type_code(page, "a = 1\nb = a")
    press(page, "Control+a Tab")
    expect_code(page, "    a = 1\n    b = a")
    press(page, "Shift+Tab Control+Home Control+h")
    page.get_by_placeholder("Search for").fill("a")
    page.get_by_placeholder("Replace with").fill("c")
    assert_accessible(page)
    press(page, "Alt+Enter")
    expect_code(page, "c = 1\nb = c")
    expect(page.get_by_placeholder("Search for")).to_be_hidden()
    press(page, "Control+End")
    page.keyboard.type(" + 2")

    (tmp_path / "bot.py").write_text("if 1:\n\tcaf\u00e9\n  \tx", "utf-16", newline="\r\n")
    page.set_input_files("#file", tmp_path / "bot.py")
    expect_code(page, opened := "if 1:\n    caf\u00e9\n    x")
    expect(page.locator("#result")).to_contain_text("Nothing has been submitted")
    page.locator("#code textarea").focus()
    page.keyboard.type("z")
    for text in (opened, "c = 1\nb = c + 2"):
        press(page, "Control+z")
        expect_code(page, text)

    press(page, "Control+End")
    page.locator("#code textarea").evaluate(PASTE, "\r\n\tpasted")
    assert code_of(page) == "c = 1\nb = c + 2\n    pasted"
    press(page, "Enter " * 60)
    expect(page.locator(".ace_gutter-cell").last).to_have_text("63")


def test_each_tab_and_each_account_has_its_own_draft(server, page, team):
    starter = code_of(open_editor(page, server.url))
    sign_in(page, *team)
    type_code(page, "if one: pass")
    press(page, "Control+s")
    other = open_editor(page.context.new_page(), server.url)
    expect_code(other, "if one: pass")
    type_code(other, "if two: pass")
    page.reload()
    expect_code(page, "if one: pass")

    type_code(page, PRINTING)
    page.click("#run")
    expect(page.locator("#prints")).to_contain_text(MARKUP)
    sign_out(other)
    expect_code(page, starter)
    expect(page.locator("body")).not_to_contain_text("onerror")  # hidden parts included
    page.click("#undo")
    assert code_of(page) == starter
    other.close()

    sign_in(page, name := new_name(), server.register(name))
    assert code_of(page) == starter
    sign_out(page)
    sign_in(page, *team)
    expect_code(page, PRINTING)
    page.click("#earlier")
    expect(page.locator("#earlier-drafts li")).to_have_count(3)
    assert_accessible(page)
    page.get_by_role("button", name="A draft of 1 line").first.click()
    expect_code(page, "if two: pass")


def test_newer_code_is_offered_though_the_browsers_clock_is_fast(server, page, team):
    name, token = team
    page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=1))
    sign_in(open_editor(page, server.url), name, token)
    type_code(page, PRINTING)
    press(page, "Control+s")
    expect(page.locator("#saved")).to_have_text("Saved on the server")
    server.submit(name, token, FIRST_LINE)
    page.reload()
    page.get_by_role("button", name="Open it").click()
    expect_code(page, FIRST_LINE)


def test_a_second_browser_has_the_latest_code_and_a_ban_signs_nobody_out(server, browser, team):
    name, token = team
    server.submit(name, token, FIRST_LINE)
    with new_page(browser) as first, new_page(browser) as second:
        sign_in(open_editor(first, server.url), name, f' "{token}" ')
        expect_code(first, FIRST_LINE)
        type_code(first, PRINTING)
        press(first, "Control+s")
        expect(first.locator("#saved")).to_have_text("Saved on the server")
        sign_in(open_editor(second, server.url), name, token)
        expect_code(second, PRINTING)

        server.admin(f"/entrants/{name}/ban", {})
        second.click("#submit")
        expect(second.locator("#result")).to_contain_text("has banned")
        server.admin(f"/entrants/{name}/unban", {})
        second.reload()
        second.click("#submit")
        expect(second.locator("#result")).to_contain_text("is entered")

        server.ladder_row(name, played=1)
        wait_until(lambda: MARKUP in server.request("GET", f"/api/bots/{name}/output", token).text)
        second.goto(f"{server.url}/bots/{name}")
        expect(second.locator("#output")).to_contain_text(MARKUP)
        assert_accessible(second)
        sign_out(second)
        expect(second.locator("#output")).not_to_contain_text(MARKUP)


def test_stopping_a_run_ends_its_process_and_the_next_can_start(server, page, team):
    def spinning():
        names = (each.info["name"] for each in psutil.process_iter(["name"]))
        return process_name in names

    process_name = team[0][:15]
    sign_in(open_editor(page, server.url), *team)
    rename = f"__import__('ctypes').CDLL(None).prctl(15, b'{process_name}')"
    type_code(page, f"def calculate_move(g):\n    {rename}\n    __import__('time').sleep(600)")
    page.click("#run")
    wait_until(spinning)
    page.click("#stop")
    expect(page.locator("#result")).to_have_text("Stopped.")

    type_code(page, "def calculate_move(g):\n    if g:\n        return 'up'\n    return 'down'")
    page.click("#run")
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("3", timeout=40_000)
    assert not spinning()  # long before its minute on the clock is over


def test_prints_follow_the_replay(server, page):
    type_code(open_editor(page, server.url), PRINTING)
    page.click("#run")
    expect(page.locator("#result")).to_contain_text(re.compile("wins|draw"))
    current = page.locator("#prints .current button")
    expect(current).not_to_have_text("Move 1")
    assert_accessible(page)
    press(page, "Home ArrowRight")
    expect(current).to_have_text("Move 1")
    exact_button(page, "Move 3").click()
    expect(page.locator("#viewer")).to_have_attribute("data-at", "3")
