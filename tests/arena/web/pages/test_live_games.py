"""Games in play in a browser: a person's own, and those that are watched."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.editor import sign_in
from tests.support.hosting import Hosted
from tests.support.needs import needs_chromium
from tests.support.pages import expect_move, status
from tests.support.wire_bot import WireBot, duel

pytestmark = needs_chromium

FREE = ".target[aria-disabled=false]"


def test_a_person_who_pauses_or_looks_back_can_play_on(server, page):
    page.goto(f"{server.url}/play#board=3x3")
    page.get_by_label("Line from 0, 0 to 1, 0").click()
    expect_move(page, 2)
    page.get_by_label("Play or pause").click()
    page.locator(FREE).last.click()
    expect(page.locator(".moves li").nth(3)).to_be_attached()
    expect(status(page)).to_contain_text("Your move")
    page.get_by_label("First move").click()
    page.keyboard.press("ArrowRight")
    expect(status(page)).to_contain_text("You are looking at move 1")
    assert_accessible(page)
    page.get_by_role("button", name="Back to the game").click()
    expect(status(page)).to_contain_text("Your move")
    page.get_by_role("button", name="Resign").click()
    expect(status(page)).to_contain_text("You lose: you resigned.")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(status(page)).to_contain_text("You drew 0,0-1,0")


def test_no_line_is_offered_until_the_board_has_the_latest_moves(server, page):
    held, asked = [], []

    def hold_the_moves(board):
        def pass_on(text):
            (held.append((board, text)) if json.loads(text).get("moves") else board.send(text))

        board.connect_to_server().on_message(pass_on)

    def note_the_turns(seat):
        def pass_on(text):
            seat.send(text)
            asked.extend(json.loads(text).get("moves", []))

        seat.connect_to_server().on_message(pass_on)

    page.route_web_socket(re.compile("/ws/live"), hold_the_moves)
    page.route_web_socket(re.compile("/ws/play"), note_the_turns)
    page.goto(f"{server.url}/play")
    page.get_by_label("Line from 0, 0 to 1, 0").click()
    while len(asked) < 2 or sum(len(json.loads(text)["moves"]) for _, text in held) < 2:
        page.evaluate("new Promise(requestAnimationFrame)")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.locator(FREE).count() == 0
    for board, text in held:
        board.send(text)
    expect(page.locator(FREE)).to_have_count(10)
    page.get_by_role("button", name="Resign").click()


def test_space_goes_straight_to_the_latest_move_of_a_game_in_play(server, page):
    mover, other, state = duel(server, settings={"dots": [6, 6]})
    page.goto(f"{server.url}/games/{mover.game}")
    expect_move(page, 0)
    page.keyboard.press("Space")
    for number in range(20):
        x, y = number % 5, number // 5
        mover.move(state, [[x, y], [x + 1, y]])
        mover, other, state = other, mover, other.expect("state")
    expect(page.locator(".moves li")).to_have_count(20)
    expect_move(page, 0)
    page.keyboard.press("Space")
    assert page.get_attribute("#viewer", "data-at") == "20"


def test_live_scrabble_tells_every_move_even_from_before_the_visit(server, page):
    first, second, state = duel(server, game="scrabble")
    first.move(state, {"action": "dump"})
    second.move(second.expect("state"), {"action": "pass"})
    first.expect("state")
    page.goto(f"{server.url}/games/{first.game}")
    expect(page.locator(".moves li")).to_contain_text(["dumps the rack", "passes"])
    expect(status(page)).to_contain_text(f"{second.name} passes")


@pytest.mark.parametrize("game", ["boggle", "wordsearch"])
def test_a_hidden_puzzle_says_why(server, page, game):
    first, second, _ = duel(server, game=game)
    page.goto(server.url)
    card = page.locator(f".boards [href='/games/{first.game}']")
    expect(card).to_contain_text("Hidden until both answer")
    card.click()
    expect(page.locator(".sheet")).to_contain_text("the second bot could read them here")
    second.send("resign", game_id=second.game)
    expect(status(page)).to_contain_text("resigned")
    expect(page.locator("#viewer")).not_to_contain_text("the second bot")
    page.goto(f"{server.url}/games?bot={first.name}")
    expect(page.locator(".other-game")).to_have_text(game)


def test_a_word_games_competition_offers_no_other_game_to_play(tmp_path, page):
    with Hosted(tmp_path, "--game", "boggle") as server:
        page.goto(f"{server.url}/play")
        expect(page.locator("main")).to_contain_text("arena play --game boggle")
        expect(page.locator("#viewer")).to_have_count(0)
        page.goto("about:blank")


def test_the_log_has_the_forfeits_cause_only_for_its_owner(server, page):
    bot = WireBot(server)
    bot.send("challenge", opponent="random")
    bot.begin()
    bot.send("resign", game_id=bot.game, reason="crash", detail="my secret")
    bot.finish()

    def log():
        page.goto(f"{server.url}/games/{bot.game}")
        with page.expect_download() as download:
            page.click("#log")
        return download.value.path().read_text()

    assert "my secret" not in log()
    page.goto(server.url)
    sign_in(page, bot.name, bot.token)
    assert "my secret" in log()
