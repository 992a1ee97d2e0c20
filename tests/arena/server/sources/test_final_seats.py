"""In a final among connected bots, no other version takes an entrant's seat."""

import pytest

from tests.support.bots import FIRST_LINE, write
from tests.support.hosting import Hosted, playing
from tests.support.needs import needs_sandbox
from tests.support.wire_bot import WireBot

CUP = """
name = "cup"
boxes = "2x2"
move-time = "60s"
deadline = 2099-01-01T00:00:00Z
entries = "any"
absent = "0.2s"
final = { games = 4 }
"""


@pytest.fixture
def cup(tmp_path):
    write(tmp_path / "cup.toml", CUP)
    with Hosted(tmp_path, "cup.toml", places_uploads=False) as server:
        yield server


def test_a_second_connection_with_new_code_gets_no_game_and_cannot_take_one_over(cup):
    old, rival = WireBot(cup, "ada", version="old"), WireBot(cup, "bo", version="v1")
    with playing(rival):
        final = cup.admin("/final", {})["id"]
        old.begin()
        new = old.again(version="new", resume=old.game)
        assert new.error() == "not_your_game"
        old.finish()
        with playing(old):
            result = cup.finished_tournament(final)
    new.sync()
    assert result["versions"] == {"ada": ["old"], "bo": ["v1"]}
    assert [row["forfeits"] for row in result["standings"]] == [{}, {}]


@needs_sandbox
def test_an_entrant_that_leaves_is_absent_whatever_else_its_team_has(cup):
    old, rival = WireBot(cup, "ada", version="old"), WireBot(cup, "bo", version="v1")
    assert cup.submit("ada", old.token, FIRST_LINE).is_success
    with playing(rival):
        final = cup.admin("/final", {})["id"]
        old.begin()
        new = old.again(version="new")
        old.send("resign", game_id=old.game)
        old.socket.close()
        result = cup.finished_tournament(final)
    new.sync()
    [row] = [row for row in result["standings"] if row["name"] == "ada"]
    assert (row["points"], result["versions"]["ada"]) == (0, ["old"])
    assert row["forfeits"]["absent"] >= 2  # its second game may have begun as it left
