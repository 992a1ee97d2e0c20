"""A team's page of feedback, opened from the disk in a browser."""

from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE
from tests.support.browser import in_both_browsers
from tests.support.command import run_arena
from tests.support.hand_ins import lay_out
from tests.support.needs import needs_chromium

MARKUP = "</script><img src=x onerror=alert(1)>"
RUBRIC = f"""
name = "ai"
boxes = ["3x3", "2x3"]
move-time = 60
[[marks]]
title = "{MARKUP}"
opponent = "chain-analysis"
games = 4
points = 5
"""
FAILS_ON_ONE_BOARD = FIRST_LINE.replace(
    "    return", f'    assert len(gamestate["Grid"]) == 24, "{MARKUP}"\n    return'
)


@needs_chromium
@in_both_browsers
def test_it_shows_marks_forfeits_mistakes_and_replays_with_no_server(page, tmp_path):
    lay_out(tmp_path, {"c.toml": RUBRIC, "ann.py": FAILS_ON_ONE_BOARD})
    run_arena("grade", "c.toml", "ann.py", "--no-sandbox", "--feedback", "pages", cwd=tmp_path)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := (tmp_path / "pages" / "ann.html").as_uri())
    expect(page.locator("#marks th").first).to_have_text(MARKUP)
    expect(page.locator("#problems pre")).to_contain_text(MARKUP)
    expect(page.locator("#mistakes")).to_contain_text("2 lost games")
    expect(page.locator(".status")).to_contain_text("ann crashed")
    page.get_by_text("Game 2, lost").click()
    expect(page.locator("[data-part=verdict]")).to_be_visible()
    page.evaluate("setTimeout(() => history.back())")  # Playwright's own misses it in Firefox
    expect(page.locator(".status")).to_contain_text("ann crashed")
    expected = {address} if page.context.browser.browser_type.name == "chromium" else set()
    # Firefox reports no request for a file.
    assert {url for url in requests if not url.startswith("data:")} == expected
