"""Names and results, as the site and the projector show them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.editor import sign_in
from tests.support.hosting import playing
from tests.support.needs import needs_chromium
from tests.support.pages import cut_names, open_as_organiser
from tests.support.wire_bot import WireBot, new_name

pytestmark = needs_chromium

PROJECTOR = {"width": 1280, "height": 720}


def long_name(start="minimax-with-alpha-beta-and-a-table"):
    end = new_name()
    return start[: 32 - len(end)] + end


def tournament(server, bots, **request):
    """Play one to its end. The bots all play alike, so every match is level."""
    with playing(*bots):
        number = server.admin("/tournaments", {"bots": [bot.name for bot in bots], **request})["id"]
        return server.finished_tournament(number)


def assert_fits_the_screen(page):
    fits = """() => [document.documentElement, document.querySelector("#shown .scrolls")].every(
        (each) => each.scrollHeight <= each.clientHeight && each.scrollWidth <= each.clientWidth)"""
    page.wait_for_function(fits)
    assert cut_names(page) == []


@pytest.mark.parametrize("width", [390, 1920])
def test_the_longest_names_are_whole_on_every_page(server, page, width):
    bots = [WireBot(server, long_name("W" * 32)), WireBot(server, long_name()), WireBot(server)]
    league, name = tournament(server, bots, games=2)["id"], bots[0].name
    [game, *_] = server.get(f"/games?bot={name}")["games"]
    pair = [bot.again() for bot in bots[:2]]
    cup = server.admin("/tournaments", {"bots": [b.name for b in pair], "format": "knockout"})["id"]
    pair[0].begin(), pair[1].begin()
    page.set_viewport_size({"width": width, "height": 1080})
    page.goto(server.url)
    sign_in(page, name, bots[0].token)
    pages = ["/", "/games", f"/games/{game['id']}", f"/bots/{name}", "/tournaments"]
    pages += [f"/tournaments/{each}{view}" for each in (league, cup) for view in ("", "/projector")]
    for path in pages:
        page.goto(server.url + path)
        expect(page.locator(".boards a" if path == "/" else "main .name").first).to_be_visible()
        expect(page.locator("main")).to_contain_text(name)
        assert (path, cut_names(page)) == (path, [])
        assert (path, page.evaluate("document.documentElement.scrollWidth")) == (path, width)
    server.admin(f"/tournaments/{cup}/stop", {})


def test_a_name_that_is_cut_is_noticed(server, page):
    server.register(name := long_name())
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(f"{server.url}/bots/{name}")
    page.locator("h1").evaluate("h1 => h1.style.whiteSpace = 'nowrap'")
    assert [each.split()[0] for each in cut_names(page)] == [name]


def test_winners_and_a_shared_first_place_are_announced(server, page):
    bots = [WireBot(server), WireBot(server)]
    shared = tournament(server, bots, games=2)
    assert (shared["winner"], set(shared["winners"])) == (None, {bot.name for bot in bots})
    clear = tournament(server, [bot.again() for bot in bots], format="knockout", games=2)
    assert clear["winners"] == [clear["winner"]]
    said = {
        shared["id"]: "Shared first place {}, {}".format(*shared["winners"]),
        clear["id"]: f"Winner {clear['winner']}",
    }
    for number, words in said.items():
        for view in ("", "/projector"):
            page.goto(f"{server.url}/tournaments/{number}{view}")
            expect(page.locator(".champion")).to_have_text(words)
        page.goto(f"{server.url}/tournaments")
        expect(page.locator(f"[href$='/{number}'] .winners")).to_have_text(words)
    assert_accessible(page)


def test_the_projector_explains_its_ranks(server, page):
    bots = [WireBot(server, long_name()) for _ in range(19)]
    swiss = tournament(server, bots, format="swiss", rounds=1, games=2)
    page.set_viewport_size(PROJECTOR)
    page.goto(f"{server.url}/tournaments/{swiss['id']}/projector")
    headings = ["#", "Bot", "Points", "Buchholz", "Head to head", "Margin", re.compile("W"), "Byes"]
    expect(page.locator(".places thead th")).to_have_text(headings * 2)
    [rested] = [row["name"] for row in swiss["standings"] if row["byes"]]
    expect(page.locator(".places tr", has_text=rested).locator("td").last).to_have_text("1")
    expect(page.locator("#shown .note")).to_contain_text(f"{swiss['tiebreaks']} A bye earns points")
    assert_fits_the_screen(page)
    assert_accessible(page)


def test_the_projector_says_by_lot_in_its_longest_round(server, page):
    bots = [WireBot(server, long_name()) for _ in range(17)]
    cup = tournament(server, bots, format="knockout", games=2)
    page.set_viewport_size(PROJECTOR)
    page.goto(f"{server.url}/tournaments/{cup['id']}/projector")
    expect(page.locator(".stage").first.get_by_text("by lot")).to_be_in_viewport(ratio=1)
    assert_fits_the_screen(page)


def test_the_projector_has_room_for_eight_games_in_play(server, page):
    names = [WireBot(server, long_name()).name for _ in range(16)]
    number = server.admin("/tournaments", {"bots": names, "format": "knockout"})["id"]
    page.set_viewport_size(PROJECTOR)
    page.goto(f"{server.url}/tournaments/{number}/projector")
    expect(page.locator(".boards a")).to_have_count(8)
    assert_fits_the_screen(page)
    server.admin(f"/tournaments/{number}/stop", {})


def test_a_match_leads_to_its_first_game_while_that_is_in_play(server, page):
    first, second = WireBot(server), WireBot(server)
    request = {"bots": [first.name, second.name], "format": "knockout"}
    number = server.admin("/tournaments", request)["id"]
    first.begin(), second.begin()
    page.goto(f"{server.url}/tournaments/{number}")
    page.click("a.match")
    page.click("#playing a")
    expect(page).to_have_url(re.compile(f"/games/{first.game}$"))
    server.admin(f"/tournaments/{number}/stop", {})


def test_a_bots_page_says_why_its_ladder_row_has_other_totals(server, page):
    bot = WireBot(server)
    bot.play("random")
    bot.send("queue")
    bot.play()
    server.ladder_row(bot.name, played=1)
    page.goto(f"{server.url}/bots/{bot.name}")
    expect(page.locator(".totals")).to_contain_text(re.compile("all its 2 games.*1 ladder game:"))


def test_tick_all_leaves_out_those_who_cannot_play_and_an_old_error_goes(server, page):
    server.register(idle := new_name())
    bots = [WireBot(server), WireBot(server)]
    open_as_organiser(page, f"{server.url}/admin#tab=tournaments")
    expect(page.get_by_label(bots[1].name, exact=True)).to_be_checked()
    page.locator("#tick-all").uncheck()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#tournament .error")).to_have_text("Tick at least two bots.")
    page.locator("#tick-all").check()
    expect(page.get_by_label(bots[0].name, exact=True)).to_be_checked()
    expect(page.get_by_label(idle, exact=True)).not_to_be_checked()

    page.click("#start-final")
    expect(page.locator("#final")).to_contain_text("is being played")
    expect(page.locator(".error:visible")).to_have_count(0)
    server.admin(f"{page.get_attribute('#last-final', 'href')}/stop", {})
    expect(page.locator("#final")).to_contain_text("was stopped, and has no winner")
