"""What a bot reports with its moves, on the site."""

import pytest
from playwright.sync_api import expect

import arena
from arena.common.extras import has_extra
from bots import findLegalMoves
from tests.support.bots import write
from tests.support.browser import assert_accessible
from tests.support.command import run_arena
from tests.support.model_endpoint import BOT, saying
from tests.support.needs import needs_chromium
from tests.support.wire_bot import WireBot, free_lines


class ReportingBot(WireBot):
    def move(self, state, move=None):
        report = {"value": 2, "why": "hidden-plan " * 10**4, "nested": {"a": 1}}
        line = free_lines(state)[0]
        self.send("move", game_id=self.game, turn=state["turn"], move=line, report=report)


def test_a_connected_bots_reports_are_cut_to_size_and_shown_only_to_it(server):
    bot, other = ReportingBot(server), WireBot(server)
    game = bot.play("greedy")["game_id"]
    for path in (f"/api/games/{game}", f"/api/games/{game}/replay"):
        own = server.request("GET", path, bot.token).text
        assert 2600 < own.count("hidden-plan") < 2700
        for token in (None, other.token):
            seen = server.request("GET", path, token)
            assert seen.status_code == 200 and "hidden-plan" not in seen.text
    assert "hidden-plan" not in server.request("GET", f"/games/{game}").text


@needs_chromium
@pytest.mark.skipif(not has_extra("engine"), reason="numba is not installed")
def test_a_replay_shows_each_report_as_text_and_plots_the_values_over_the_solvers(tmp_path, page):
    game = arena.play("random", "greedy", boxes="2x2", seed=1)
    game.moves[0].report = {"nodes": 51000, "value": 1000, "why": "<b>bold</b>\nplan"}
    game.moves[1].report = {"value": 2}
    write(tmp_path / "log", game.to_json())
    owners = ("--output-of", "random", "--output-of", "greedy")
    run_arena("replay", "log", "--analyze", "--html", "game.html", "--at", 1, *owners, cwd=tmp_path)
    page.goto((tmp_path / "game.html").as_uri())
    card = page.locator("[data-part=reports]")
    expect(card.locator("dd")).to_have_text(["51,000", "+1,000", "<b>bold</b>\nplan"])
    # Seat 0's lead is up, and no margin is beyond the board's four boxes.
    expect(card.locator(".points.seat0")).to_have_attribute("d", "M0 -4h0")
    expect(card.locator(".points.seat1")).to_have_attribute("d", "M1 2h0")
    assert card.locator(".area.seat0").get_attribute("d").startswith("M0 0V-2")
    assert_accessible(page)
    page.keyboard.press("Home")
    expect(card.locator("dd")).to_have_count(0)


@needs_chromium
def test_a_page_shows_a_models_reasoning_as_text_also_for_the_turn_that_it_forfeited(
    endpoint, tmp_path, page
):
    thought = "<img src=x onerror=alert(1)>\n" + "I weigh the chains. " * 3000 + "END"
    endpoint.script, endpoint.usual = [saying("Move: 0,0-1,0", reasoning=thought)], "I pass."
    game = arena.play(BOT, lambda state: findLegalMoves(state["Grid"])[0], boxes="2x2")
    write(tmp_path / "log", game.to_json())
    run_arena("replay", "log", "--html", "game.html", "--at", 1, cwd=tmp_path)
    page.goto((tmp_path / "game.html").as_uri())
    card = page.locator("[data-part=reports]")
    expect(card.locator("dd")).to_have_text(["Move: 0,0-1,0", "100", "10", thought])
    page.keyboard.press("End")
    expect(card).to_contain_text("in the turn that it forfeited")
    assert card.locator("pre").inner_text().count("I pass.") == 4
