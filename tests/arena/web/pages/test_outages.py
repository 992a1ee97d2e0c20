"""Pages of a server with two competitions, which is frozen, killed and started again."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.bots import write
from tests.support.browser import assert_accessible, in_both_browsers
from tests.support.command import run_arena
from tests.support.editor import type_code
from tests.support.hosting import Hosted
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.pages import expect_move, status
from tests.support.wire_bot import WireBot

pytestmark = needs_chromium

SETTINGS = 'boxes = "2x2"\nmove-time = "60s"\nentries = "any"\n'


@pytest.fixture(name="own", scope="module")
def own_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outages")
    deadline = (datetime.now(UTC) + timedelta(hours=50)).isoformat(timespec="seconds")
    write(
        folder / "cup.toml", f'name = "cup"\ntitle = "The <Cup>"\n{SETTINGS}deadline = {deadline}'
    )
    write(folder / "open.toml", f'name = "open"\n{SETTINGS}')
    with Hosted(folder, "cup.toml", "open.toml") as server:
        yield server


def test_the_countdown_goes_by_the_servers_clock(own, page):
    page.clock.set_system_time(datetime.now(UTC) + timedelta(days=30))
    page.goto(f"{own.url}/c/open/competitions")
    assert_accessible(page)
    page.get_by_role("link", name="The <Cup>").click()
    expect(page.locator("h1")).to_have_text("The <Cup>")
    expect(page.get_by_role("timer")).to_have_text("2 days 1 h left")
    assert_accessible(page)
    mistyped = own.request("GET", "/c/cupp/games")
    assert (mistyped.status_code, "all the competitions" in mistyped.text) == (404, True)


def test_a_frozen_server_is_noticed_and_the_page_recovers(own, page):
    page.goto(f"{own.url}/c/cup/tournaments")
    process = own.process.program
    process.suspend()
    try:
        expect(page.locator("#offline")).to_contain_text("Offline, retrying")
        expect(page.locator("#tournaments")).to_have_css("border-top-style", "dashed")
    finally:
        process.resume()
    number = own.admin("/tournaments", {"bots": ["random", "greedy", "safe-move"], "games": 2})
    expect(page.locator("#tournaments")).to_contain_text(number["id"])
    expect(page.locator("#offline")).to_be_empty()


@needs_sandbox
def test_a_draft_that_is_typed_while_the_server_is_down_reaches_it_afterwards(own, page):
    token = own.register("typist")
    page.goto(f"{own.url}/c/cup/editor#token={token}")
    expect(page.locator("#account")).to_have_text("typist")
    own.stop()
    try:
        type_code(page, "pass")
        page.click("#run")
        expect(page.locator("#result")).to_contain_text("The server did not answer")
        expect(page.locator("#offline")).to_be_visible()
    finally:
        own.start()
    expect(page.locator("#saved")).to_have_text("Saved on the server")
    assert own.request("GET", "/api/bots/typist/draft", token).json()["source"] == "pass"


def test_after_a_restart_a_tournaments_game_is_followed_from_its_new_start(own, page):
    bots = [WireBot(own), WireBot(own)]
    number = own.admin("/tournaments", {"bots": [bot.name for bot in bots], "games": 1})["id"]

    def begin():
        bots.sort(key=lambda bot: bot.begin()["seat"])
        return bots[0].expect("state")

    state = begin()
    bots[0].move(state)
    page.goto(f"{own.url}/c/cup/games/{bots[0].game}")
    expect_move(page, 1)
    own.kill()
    expect(page.locator("#offline")).to_be_visible()
    own.start()
    expect(status(page)).to_contain_text("will be played again")
    waiting = own.request("GET", f"/c/cup/tournaments/{number}").text
    assert f"Waiting for {', '.join(sorted(bot.name for bot in bots))} to connect" in waiting
    bots[:] = [bot.again() for bot in bots]
    begin()
    expect_move(page, 0)
    bots[1].send("resign", game_id=bots[1].game)
    expect(status(page)).to_contain_text(f"{bots[0].name} wins")


@in_both_browsers
def test_a_published_site_works_from_the_disk(own, page, tmp_path):
    request = {"bots": ["random", "greedy", "safe-move"], "games": 2}
    number = own.finished_tournament(own.admin("/tournaments", request)["id"])["id"]
    run_arena("publish", tmp_path / "site", "--competition", "cup", cwd=own.folder)
    for file in (tmp_path / "site").glob("*.html"):
        text = file.read_text(encoding="utf-8")
        assert not re.search(r'<form|(href|src)="/|projector|opponent=', text), file.name
    page.goto((tmp_path / "site" / f"tournaments-{number}.html").as_uri())
    page.locator(".cross td a").last.click()
    page.locator(":target + .results a").first.click()
    expect_move(page, 12)
