import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from arena.common.extras import has_extra
from tests.support.bots import write
from tests.support.browser import assert_accessible, in_both_browsers
from tests.support.command import run_arena
from tests.support.needs import needs_chromium
from tests.support.pages import expect_move, open_as_organiser, status
from tests.support.wire_bot import WireBot, duel

pytestmark = needs_chromium

MARKUP = "</script><img src=x onerror=alert(1)>"


@in_both_browsers
def test_watching_a_live_game_from_the_home_page(server, page):
    page.goto(server.url)
    first, second, state = duel(server)
    page.click(f".boards a[href='/games/{first.game}']")
    expect_move(page, 0)
    first.move(state)
    expect_move(page, 1)
    expect(page.locator(".player.to-move .name")).to_have_text(second.name)
    second.send("resign", game_id=second.game)
    expect(status(page)).to_contain_text(f"{first.name} wins")
    # The request, since Playwright does not hear of Firefox's downloads.
    with page.expect_response(f"**/api/games/{first.game}") as answer:
        page.click("#log")
    assert answer.value.ok


def test_scrubbing_a_replay(server, page):
    game = WireBot(server).play("chain-analysis")["game_id"]
    page.goto(f"{server.url}/games/{game}#move=5")
    expect_move(page, 5)
    for key, move in [("ArrowRight", 6), ("Home", 0), ("ArrowLeft", 0), ("End", 12)]:
        page.keyboard.press(key)
        expect_move(page, move)
    expect(page.locator(".board .letter")).to_have_count(4)
    page.get_by_label("Move", exact=True).fill("9")
    expect_move(page, 9)
    page.click("#link")
    expect(page).to_have_url(re.compile("#move=9$"))
    page.get_by_label("Speed").select_option("8")
    page.get_by_label("Play or pause").click()
    expect_move(page, 12)


@pytest.mark.skipif(not has_extra("engine"), reason="numba is not installed")
def test_the_losing_move_is_marked_with_the_better_line(server, page):
    first, second, state = duel(server)
    first.move(state)
    with ThreadPoolExecutor() as pool:
        game = min(last["game_id"] for last in pool.map(WireBot.finish, (first, second)))
    page.goto(f"{server.url}/games/{game}")
    page.get_by_text("Show the losing move").click()
    expect_move(page, server.get(f"/games/{game}/analysis")["losing_move"])
    expect(page.locator(".board .better")).to_have_count(1)
    expect(page.locator(".graph .losing")).to_have_count(1)


def test_chains_are_highlighted(server, page):
    first, second, state = duel(server, settings={"dots": [4, 2]})
    for number, (x, y) in enumerate((x, y) for x in range(3) for y in range(2)):
        mover, other = (second, first) if number % 2 else (first, second)
        mover.move(state, [[x, y], [x + 1, y]])
        state = other.expect("state")
    page.goto(f"{server.url}/games/{first.game}")
    expect(page.locator(".board .length")).to_have_text(["3"])
    page.get_by_label("Chains").uncheck()
    expect(page.locator(".board .chain")).to_have_count(0)


def test_finishing_a_game_by_clicking_and_by_keyboard(server, page):
    page.goto(f"{server.url}/play")
    page.get_by_label("Line from 0, 0 to 1, 0").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    free, review = page.locator(".target[aria-disabled=false]"), page.locator("#review:visible")
    expect_move(page, 2)
    while True:
        expect(free.or_(review).first).to_be_attached()
        if review.count():
            break
        free.first.click()
    expect(status(page)).to_contain_text(re.compile("You win|You lose|A draw"))
    record = server.get(review.get_attribute("href"))
    assert record["players"][0] == {"name": "guest", "move_ms": None}
    assert record["moves"][0]["move"] == [[1, 0], [1, 1]]


def test_the_organiser_starts_a_tournament_and_its_page_follows_it(server, page):
    bot = WireBot(server)
    open_as_organiser(page, f"{server.url}/admin#tab=tournaments")
    page.get_by_label(bot.name, exact=True).check()
    page.get_by_label("greedy", exact=True).check()
    page.get_by_label("Format").select_option("knockout")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#bracket")).to_contain_text("Final")
    bot.begin()
    expect(page.locator(".boards a")).to_have_count(1)
    bot.send("resign", game_id=bot.game)
    bot.finish()
    bot.send("resign", game_id=bot.expect("start")["game_id"])
    expect(page.locator(".champion")).to_have_text("Winner greedy")


def test_no_page_is_wider_than_a_phone_and_entrants_text_stays_text(server, page):
    bot = WireBot(server, "W" * 32, version=MARKUP)
    number = server.admin("/tournaments", {"bots": [bot.name, "random"], "games": 1})["id"]
    bot.play()
    page.set_viewport_size({"width": 340, "height": 700})
    paths = ["/", "/games", f"/games/{bot.game}", "/tournaments", f"/tournaments/{number}"]
    for path in [*paths, "/play", "/editor", "/team", "/admin", f"/bots/{bot.name}"]:
        page.goto(server.url + path)
        assert page.evaluate("() => document.documentElement.scrollWidth") == 340, path
    expect(page.locator("#versions code")).to_contain_text(MARKUP[:20])


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_public_pages_are_accessible(server, page, theme):
    bot = WireBot(server)
    request = {"bots": [bot.name, "random"], "games": 1}
    number = server.admin("/tournaments", request)["id"]
    bot.begin()
    bot.send("resign", game_id=bot.game, reason="crash")
    bot.finish()
    page.emulate_media(color_scheme=theme)
    for path in ("/", "/tournaments", f"/tournaments/{number}", f"/bots/{bot.name}", "/team"):
        page.goto(server.url + path)
        assert_accessible(page)
    page.goto(f"{server.url}/games/{bot.game}")
    expect(status(page)).to_contain_text(f"random wins: {bot.name} crashed.")
    assert_accessible(page)


def test_a_word_game_is_watched_and_replayed_in_its_own_pictures(server, page):
    first, second, state = duel(server, game="scrabble")
    page.goto(f"{server.url}/games/{first.game}")
    expect_move(page, 0)
    first.move(state, {"action": "pass"})
    expect_move(page, 1)
    second.finish(lambda _: {"action": "pass"})
    expect(status(page)).to_contain_text(re.compile("wins|draw"))
    last = page.locator("[data-part=sheets]").inner_text()
    page.keyboard.press("Home")
    expect(page.locator("[data-part=sheets]")).not_to_have_text(last, use_inner_text=True)


@pytest.mark.parametrize(
    ("game", "options"), [("dots", ["--boxes", "2x2"]), ("boggle", []), ("wordsearch", [])]
)
def test_an_exported_file_opens_from_the_disk(page, tmp_path, game, options):
    write(
        tmp_path / "noisy.py", f"print({MARKUP!r})\nfrom bots.starters.{game} import calculate_move"
    )
    bots = (f"{MARKUP}=noisy.py", "greedy")
    run_arena("match", *bots, "--game", game, *options, "--games", 1, cwd=tmp_path)
    run_arena("replay", "--html", "game.html", "--at", 1, cwd=tmp_path)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "game.html").as_uri())
    expect_move(page, 1)
    page.keyboard.press("ArrowRight")
    expect_move(page, 2)
    expect(page.locator(".player .name").first).to_have_text(MARKUP)
    expect(page.locator("[data-part=printed] pre")).to_contain_text(MARKUP)
    expect(page.locator(".board")).to_be_visible()
    assert [url for url in requests if not url.startswith("data:")] == [page.url.split("#")[0]]
