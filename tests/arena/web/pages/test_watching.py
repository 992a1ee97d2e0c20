"""What a spectator and a person who plays do on the site."""

import csv
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, in_both_browsers, tab_to
from tests.support.command import arena_json, run_arena
from tests.support.needs import needs_chromium
from tests.support.pages import expect_move, status
from tests.support.wire_bot import WireBot, duel, new_name

pytestmark = needs_chromium

PHONE = {"width": 390, "height": 664}


def resign(bot, opponent="random"):
    bot.send("challenge", opponent=opponent)
    bot.begin()
    bot.send("resign", game_id=bot.game)
    bot.finish()
    return bot.game


def test_the_api_filters_games_by_bot_opponent_and_outcome(server):
    bot = WireBot(server, f"Mixed{new_name()}")
    lost = [resign(bot, "greedy"), resign(bot)]
    first, second, _ = duel(server)
    second.send("resign", game_id=second.game)
    first.finish()

    def ids(query):
        return [game["id"] for game in server.get(f"/games?{query}")["games"]]

    assert ids(f"bot={bot.name.upper()}&outcome=lost&opponent=&tournament=") == lost[::-1]
    assert ids(f"bot={bot.name}&opponent=GREEDY") == lost[:1]
    assert ids(f"bot={bot.name}&outcome=won") == ids(f"bot={bot.name}&outcome=drawn") == []
    assert ids(f"bot={first.name}&outcome=won") == ids(f"bot={second.name}&outcome=lost")
    assert ids("outcome=forfeit")[0] == first.game
    refused = server.request("GET", "/api/games?outcome=won").json()
    assert refused["message"] == "Name a bot, to see the games that it won."


@in_both_browsers
def test_a_list_is_filtered_by_keyboard_stays_still_and_is_there_after_back(server, page):
    bot = WireBot(server, f"Lister{new_name()}")
    game = resign(bot)
    page.goto(f"{server.url}/games?bot={bot.name}x")
    expect(page.locator("#games")).to_contain_text(f"Did you mean {bot.name}?")
    tab_to(page, page.get_by_label("Bot", exact=True))
    page.keyboard.type(bot.name.lower())
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(f"Games of {bot.name}")
    resign(bot)
    expect(page.locator("#newer")).to_be_visible()
    expect(page.locator(".results .id")).to_have_text([str(game)])
    assert_accessible(page)
    tab_to(page, page.locator(".results a"))
    page.keyboard.press("Enter")
    expect(status(page)).to_contain_text(f"random wins: {bot.name} resigned.")
    page.evaluate("setTimeout(() => history.back())")
    expect(page.locator(".results .id")).to_have_text([str(game)])
    expect(page.get_by_label("Bot", exact=True)).to_have_value(bot.name)
    page.click("#newer")
    expect(page.locator(".results .id")).to_have_count(2)


def test_the_latest_games_do_not_move_under_the_mouse_until_it_rests(server, page):
    bot = WireBot(server)
    old = resign(bot)
    page.clock.set_fixed_time(now := datetime.now(UTC))
    page.goto(server.url)
    latest = page.locator("#recent .results a").first
    latest.hover()
    new = resign(bot)
    expect(page.locator("#recent")).to_have_class(re.compile("held"))
    expect(latest).to_have_attribute("href", f"/games/{old}")
    page.mouse.move(0, 0)
    expect(latest).to_have_attribute("href", f"/games/{new}")

    latest.hover()
    newest = resign(bot)
    expect(page.locator("#recent")).to_have_class(re.compile("held"))
    page.clock.set_fixed_time(now + timedelta(seconds=10))
    expect(latest).to_have_attribute("href", f"/games/{newest}")


def test_space_holds_a_live_game_and_catches_up_again(server, page):
    first, second, state = duel(server)
    first.move(state)
    page.set_viewport_size(PHONE)
    page.goto(f"{server.url}/games/{first.game}")
    expect_move(page, 1)
    expect(status(page)).to_be_in_viewport(ratio=1)
    page.keyboard.press("Space")
    second.move(second.expect("state"))
    expect(status(page)).to_contain_text("Move 1 of 2")
    expect(page).to_have_url(re.compile("#move=1$"))
    page.reload()
    expect(status(page)).to_contain_text("Move 1 of 2")
    assert_accessible(page)
    page.keyboard.press("Space")
    expect_move(page, 2)
    first.move(first.expect("state"))
    expect_move(page, 3)


@in_both_browsers
def test_a_persons_game_outlasts_a_reload_and_back(server, page):
    page.goto(f"{server.url}/play")
    page.get_by_label("Opponent").select_option("random")
    page.get_by_label("Board", exact=True).select_option("3x3")
    tab_to(page, page.get_by_label("Line from 0, 0 to 1, 0"))
    page.keyboard.press("Enter")
    expect_move(page, 2)
    address = page.url

    def leave_and_come_back():
        page.get_by_role("link", name="Tournaments").click()
        expect(page.locator("h1")).to_have_text("Tournaments")
        page.evaluate("setTimeout(() => history.back())")

    for come_back in (page.reload, leave_and_come_back, lambda: page.goto(f"{server.url}/play")):
        come_back()
        expect_move(page, 2)
        expect(status(page)).to_contain_text("Your move")
        expect(page.get_by_label("Opponent")).to_have_value("random")
        expect(page.get_by_label("Board", exact=True)).to_have_value("3x3")
        assert page.evaluate("location.href") == address
    assert_accessible(page)
    page.locator(".target[aria-disabled=false]").last.click()
    expect(page.locator(".moves li").nth(2)).to_be_attached()
    page.get_by_role("button", name="Resign").click()
    expect(status(page)).to_contain_text("You lose")
    expect(page.get_by_label("Opponent")).to_be_enabled()


def test_a_persons_game_is_resumed_only_with_its_token(server):
    person = WireBot(server, path="/ws/play", token="mine")
    person.send("challenge", opponent="random")
    person.begin()
    person.expect("state")
    person.socket.close()
    for token in ("another", None):
        assert WireBot(server, path="/ws/play", token=token, resume=person.game).error() == (
            "not_your_game"
        )
    back = WireBot(server, path="/ws/play", token="mine", resume=person.game)
    assert back.play()["game_id"] == person.game


def test_the_cells_of_a_crosstable_lead_to_their_games(server, page):
    bots = ["random", "greedy", "safe-move"]
    number = server.admin("/tournaments", {"bots": bots, "games": 2})["id"]
    table = server.finished_tournament(number)["standings"]
    page.goto(f"{server.url}/tournaments/{number}")
    expect(page.locator("#standings thead")).to_contain_text("Sonneborn-Berger")
    assert_accessible(page)
    saved = server.request("GET", page.get_by_role("link", name="CSV").get_attribute("href"))
    names = [row["name"] for row in csv.DictReader(saved.text.splitlines())]
    assert names == [row["name"] for row in table]
    page.locator(".cross td a").first.click()
    expect(page.locator("h1")).to_have_text(f"Games of {names[0]} against {names[1]}")
    expect(page.locator(".results li")).to_have_count(2)


def test_a_stopped_knockout_names_no_winner(server, page):
    server.register(absent := new_name())
    bot = WireBot(server)
    request = {"bots": ["greedy", absent, bot.name], "format": "knockout"}
    number = server.admin("/tournaments", request)["id"]
    bot.begin()  # the final, since its first opponent never came
    server.admin(f"/tournaments/{number}/pause", {})
    page.goto(f"{server.url}/tournaments/{number}")
    expect(page.locator("#progress")).to_contain_text("Paused")
    server.admin(f"/tournaments/{number}/stop", {})
    expect(page.locator("h1")).to_contain_text("Stopped")
    expect(page.locator(".champion")).to_have_count(0)
    for found in (
        server.get(f"/tournaments/{number}"),
        arena_json("results", number, cwd=server.folder),
    ):
        assert (found["finished"], found["stopped"], found["winner"]) == (True, True, None)
    assert "Stopped" in run_arena("results", number, cwd=server.folder).stdout


def test_a_banned_entrant_is_put_out_though_it_led(server, page):
    first, second = WireBot(server), WireBot(server)
    request = {"bots": [first.name, second.name], "format": "knockout", "games": 4}
    number = server.admin("/tournaments", request)["id"]
    for _ in range(3):
        first.begin(), second.begin()
        second.send("resign", game_id=second.game)
        first.finish(), second.finish()
    first.begin(), second.begin()
    server.admin(f"/entrants/{first.name}/ban", {})
    assert server.finished_tournament(number)["winner"] == second.name
    server.admin(f"/entrants/{first.name}/unban", {})
    page.goto(f"{server.url}/tournaments/{number}")
    expect(page.locator("#standings tbody tr").last).to_contain_text("banned")
    page.get_by_role("link", name="by ban").click()
    expect(page.locator(".results li")).to_have_count(4)


def test_a_bracket_of_32_fits_a_projector(server, page):
    names = [f"a-team-with-a-long-name-{new_name()}" for _ in range(32)]
    for name in names:
        server.register(name)
    number = server.admin("/tournaments", {"bots": names, "format": "knockout"})["id"]
    server.admin(f"/tournaments/{number}/pause", {})
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(f"{server.url}/tournaments/{number}/projector")
    boxes = page.locator(".match").evaluate_all("all => all.map(m => m.getBoundingClientRect())")
    assert len(boxes) == 31
    assert all(box["bottom"] <= 1080 and box["right"] <= 1920 for box in boxes)
    assert all(boxes[at]["bottom"] <= boxes[at + 1]["top"] for at in range(15))
    assert page.evaluate("document.documentElement.scrollHeight") == 1080
    assert_accessible(page)
    server.admin(f"/tournaments/{number}/stop", {})


@pytest.mark.parametrize(
    ("game", "said"),
    [("scrabble", r"plays [A-Za-z]+ for \d+ points"), ("boggle", r"hands in \d+ words")],
)
def test_a_word_game_is_told_in_words_and_fits_a_phone_in_the_dark(server, page, game, said):
    played = arena_json(
        "match", "greedy", "random", "--game", game, "--games", 1, cwd=server.folder
    )
    [found] = server.get(f"/games?tournament={played['id']}")["games"]
    assert f"{game.capitalize()}: " in server.request("GET", "/tournaments").text
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server.url}/games/{found['id']}#move=1")
    expect(status(page)).to_contain_text(re.compile(said))
    expect(page.locator(".sheet").first).not_to_contain_text("points")
    assert page.locator(".board .die, .board .square").first.bounding_box()["width"] > 20
    expect(page.locator(".board .paper")).to_have_css("fill", "none")
    assert_accessible(page)
