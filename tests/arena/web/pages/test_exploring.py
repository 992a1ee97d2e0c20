import re

import pytest
from playwright.sync_api import expect

from arena.common.extras import has_extra
from tests.support.browser import assert_accessible, in_both_browsers
from tests.support.needs import needs_chromium
from tests.support.pages import expect_move, status
from tests.support.wire_bot import WireBot

pytestmark = pytest.mark.skipif(not has_extra("engine"), reason="numba is not installed")


@pytest.fixture
def game(server):
    """On 2x2 boxes, which the first player wins by 2."""
    return WireBot(server).play("chain-analysis")["game_id"]


def test_a_variation_is_played_by_the_rules_and_valued(server, game):
    answer = server.get(f"/games/{game}/variation?move=0&line=1&line=0")
    assert [move["seat"] for move in answer["moves"]] == [0, 1]
    assert [step["change"]["line"] for step in answer["steps"]] == [1, 0]
    assert server.get(f"/games/{game}/variation?move=0")["position"]["margin"] == 2
    assert server.get(f"/games/{game}/variation?move=0&line=1")["position"]["margin"] == 0
    assert server.get(f"/games/{game}/variation?move=12")["position"]["best"] is None


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("move=13", "only 12 moves"),
        ("move=0&line=12", "no line 12"),
        ("move=0&line=-1", "no line -1"),
        ("move=0&line=3&line=3", "already drawn"),
        ("move=12&line=3", "already drawn"),
        ("move=0&line=x", "line"),
    ],
)
def test_an_impossible_variation_is_refused_with_its_cause(server, game, query, words):
    answer = server.request("GET", f"/api/games/{game}/variation?{query}")
    assert answer.status_code in (400, 422)
    assert words in answer.json()["message"]


@needs_chromium
@in_both_browsers
def test_trying_lines_with_reload_and_back(server, game, page):
    appraisal = page.locator("[data-part=appraisal]")
    page.goto(f"{server.url}/games/{game}#move=0")
    page.get_by_role("button", name="Try a line").click()
    expect(appraisal).to_contain_text("Perfect play gives a win by 2")
    page.locator("[aria-label='Line from 0, 1 to 1, 1'][aria-disabled=false]").click()
    expect(appraisal).to_contain_text("Perfect play gives a draw")
    expect(status(page)).to_contain_text("1 line of your own, from the start")
    page.get_by_role("button", name="Draw a best line").click()
    expect(status(page)).to_contain_text("2 lines of your own")
    page.reload()
    expect(status(page)).to_contain_text("2 lines of your own")
    page.go_back()
    expect(status(page)).to_contain_text("1 line of your own")
    page.get_by_role("button", name="Undo").click()
    expect(appraisal).to_contain_text("a win by 2")
    page.get_by_role("button", name="Back to the game").click()
    expect(appraisal).to_be_hidden()
    expect(page.locator(".board .target")).to_have_count(0)


@needs_chromium
def test_stepping_through_the_game_drops_the_lines_and_values_each_move(server, game, page):
    page.goto(f"{server.url}/games/{game}#move=0&explore=on&lines=1")
    expect(status(page)).to_contain_text("1 line of your own")
    expect(page.locator(".graph.chances")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("End")
    expect_move(page, 12)
    expect(page.locator("[data-part=appraisal]")).to_contain_text("The game is over")
    expect(page).not_to_have_url(re.compile("lines"))


@needs_chromium
def test_a_link_to_impossible_lines_says_why_and_can_be_undone(server, game, page):
    page.goto(f"{server.url}/games/{game}#move=0&explore=on&lines=1,1")
    expect(page.locator("[data-part=exploring] .error")).to_contain_text("already drawn")
    page.get_by_role("button", name="Undo").click()
    expect(status(page)).to_contain_text("1 line of your own")
    expect(page.locator("[data-part=exploring] .error")).to_be_empty()


@needs_chromium
def test_no_line_is_suggested_before_the_position_is_valued(server, game, page):
    held = []
    page.route("**/variation?*", lambda route: held.append(route))
    with page.expect_request("**/variation?*"):
        page.goto(f"{server.url}/games/{game}#move=0&explore=on")
    expect(page.locator("[data-part=appraisal]")).to_contain_text("Working out")
    suggested = page.locator("[data-part=suggested]")
    expect(suggested).to_be_disabled()
    suggested.click(force=True)
    held[0].continue_()
    expect(suggested).to_be_enabled()
    expect(page).not_to_have_url(re.compile("lines"))


@needs_chromium
def test_the_losing_move_comes_into_view_on_a_phone(server, page):
    def is_thrown(game):
        return server.get(f"/games/{game}/analysis")["losing_move"]

    games = (WireBot(server).play("chain-analysis")["game_id"] for _ in range(20))
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(f"{server.url}/games/{next(filter(is_thrown, games))}")
    page.get_by_role("button", name="Show the losing move").click()
    expect(status(page)).to_contain_text("was better")
    for part in (status(page), page.locator(".board")):
        expect(part).to_be_in_viewport(ratio=0.99)
