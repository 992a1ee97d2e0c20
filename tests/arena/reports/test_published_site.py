import re

import pytest

from arena.web.queries.games import PAGE
from tests.support.command import run_arena
from tests.support.hosting import Hosted
from tests.support.wire_bot import WireBot


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder whose store has a tournament, and after it more games than a list's first page."""
    folder = tmp_path_factory.mktemp("published")
    with Hosted(folder, "--boxes", "1x1", "--move-time", "60s") as server:
        rules = {"bots": ["random", "greedy"], "games": PAGE + 2}
        server.finished_tournament(server.admin("/tournaments", rules)["id"])
        bot, ids = WireBot(server), []
        for _ in range(PAGE + 2):
            bot.play("greedy")
            ids.append(bot.game)
    return folder, ids


def publish(folder, *options):
    """What the command says, and the games that it has written. No link may lead nowhere."""
    said = run_arena("publish", "site", *options, cwd=folder).stdout
    files = {each.name: each.read_text("utf-8") for each in (folder / "site").iterdir()}
    pages = "".join(text for name, text in files.items() if name.endswith(".html"))
    assert set(re.findall(r'href="([\w.-]+\.html)', pages)) <= files.keys()
    return said, {int(game[1]) for name in files if (game := re.match(r"games-(\d+)\.html", name))}


def test_by_default_it_has_the_tournaments_and_the_latest_games(played):
    folder, ids = played
    said, games = publish(folder)
    assert games & set(ids) == set(ids[-PAGE:])
    assert len(games - set(ids)) == PAGE + 2
    assert f"with {len(games)} games" in said and "--all-games" in said
    assert "were not published" in (folder / "site" / "games.html").read_text("utf-8")


def test_all_games_can_be_asked_for(played):
    folder, ids = played
    assert len(publish(folder, "--all-games")[1]) == len(ids) + PAGE + 2
