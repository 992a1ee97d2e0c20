"""The levels on a server: as opponents, and as the bosses on a team's pages."""

import pytest
from playwright.sync_api import expect

from arena.storage.store import Store
from tests.support.bots import FIRST_LINE
from tests.support.browser import assert_accessible
from tests.support.competitions import add_pairs, open_competition, settings_for
from tests.support.hosting import QUICK_GAMES, Hosted
from tests.support.needs import needs_chromium, needs_sandbox
from tests.support.wire_bot import WireBot

FIRST, SECOND = "master:level=1", "master:level=2"


@pytest.fixture(scope="module")
def climbing(tmp_path_factory):
    """A server, and the token of ada, whose v1 has beaten level 1 and begun against level 2."""
    folder = tmp_path_factory.mktemp("bosses")
    with Hosted(folder, *QUICK_GAMES, places_uploads=False) as server:
        token = server.register("ada")
        server.stop()
        with Store(folder / "arena.db") as store:
            competition = open_competition(store, settings_for("2x2", move_ms=60_000))
            add_pairs(store, competition, ("ada", "v1"), FIRST, wins=20)
        server.start()
        with server.cleanup:
            bot = WireBot(server, "ada", token=token, version="v1")
            for _ in range(2):
                bot.send("queue")
                bot.play()
        server.ladder_row("ada", played=42)
        yield server, token


def test_a_team_plays_its_next_boss_and_the_api_tells_how_far_it_is(climbing):
    server, token = climbing
    bosses = server.get("/bots/ada")["bosses"]
    assert bosses == server.request("GET", "/api/bots/ada/entry", token).json()["bosses"]
    assert (bosses["beaten"], bosses["beaten_by"], bosses["state"]) == (1, "v1", "open")
    assert bosses["next"]["name"] == SECOND
    assert sum(bosses["next"][each] for each in ("wins", "draws", "losses")) == 2
    assert not any(":" in row["name"] for row in server.get("/leaderboard")["standings"])
    level = server.get(f"/bots/{SECOND}")
    assert (level["presence"], level["bosses"]) == ("house", None)


def test_a_level_takes_a_challenge_and_a_slip_is_explained(climbing):
    server, _ = climbing
    with server.cleanup:
        bot = WireBot(server)
        bot.send("challenge", opponent="master:level=9")
        assert "master:level=1 to master:level=8" in bot.expect("error")["message"]
        bot.play(SECOND.upper())
        assert bot.start["opponent"] == SECOND
        assert server.get(f"/games/{bot.game}")["result"]["reason"] == "completed"


@needs_sandbox
def test_an_upload_practises_against_a_level(climbing):
    server, _ = climbing
    server.submit("bob", token := server.register("bob"), FIRST_LINE)
    match = server.request("POST", "/api/bots/bob/matches", token, json={"opponent": SECOND}).json()
    rows = server.finished_tournament(match["id"].lstrip("t"))["standings"]
    assert {(row["name"], row["played"], not row["forfeits"]) for row in rows} == {
        ("bob", 2, True),
        (SECOND, 2, True),
    }


@needs_chromium
def test_the_pages_show_the_bosses_and_offer_the_levels(climbing, page):
    server, token = climbing
    for path in ("/bots/ada", f"/team#token={token}"):
        page.goto(server.url + path)
        expect(page.locator("#bosses")).to_contain_text("Level 1 is beaten, by version v1.")
        expect(page.locator("#bosses .next")).to_have_text("2")
        assert_accessible(page)
    for path in ("/team", "/editor", "/play"):
        page.goto(server.url + path)
        expect(page.locator("[name=opponent] optgroup[label=Levels] option")).to_have_count(8)
    page.select_option("[name=opponent]", SECOND)
    page.select_option("[name=seat]", "1")
    page.click("#begin")
    expect(page.locator("main")).to_contain_text("Your move")
