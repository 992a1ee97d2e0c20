"""A competition that a release hosted goes on. `make_hosted_sample.py` wrote each sample."""

import json
import shutil

import pytest

from tests.support.command import ROOT, read_games
from tests.support.hosting import QUICK_GAMES, Hosted, playing
from tests.support.needs import needs_sandbox
from tests.support.stores import stored_games
from tests.support.wire_bot import WireBot

SAMPLES = sorted((ROOT / "tests" / "data").glob("hosted-*"))


@needs_sandbox
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_its_teams_uploads_ratings_and_open_tournament_go_on(sample, tmp_path):
    folder = shutil.copytree(sample, tmp_path / "sample")
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    tokens, versions, visitor = expected["tokens"], expected["versions"], expected["visitor"]

    with Hosted(folder, *QUICK_GAMES) as server:
        assert "from (3x3 boxes, 60 s a move) to (2x2" in " ".join(server.output.split())
        stored = stored_games(folder / "arena.db")
        assert all(game in stored for game in read_games(folder / "games.jsonl"))
        assert server.get("/games?bot=visitor")["games"] == visitor["games"]
        bot = server.get("/bots/visitor")
        assert bot["record"] == visitor["record"]
        assert bot["history"][: len(visitor["history"])] == visitor["history"]
        assert bot["ladder"]["played"] == 4  # and not the two on the other board

        ada = server.get("/bots/Ada")["ladder"]
        assert (ada["version"], ada["presence"]) == (versions["dots"], "uploaded")
        for key in ("old", "dots"):
            path = f"/api/bots/ada/source?version={versions[key]}"
            assert server.request("GET", path, tokens["Ada"]).text == expected["sources"][key]
        assert WireBot(server, "banned", token=tokens["banned"]).answer["code"] == "banned"

        with playing(WireBot(server, "visitor", token=tokens["visitor"], version="v1")):
            finished = server.finished_tournament(expected["tournament"])
        assert [(row["played"], row["forfeits"]) for row in finished["standings"]] == [(4, {})] * 2

    with Hosted(folder, "--game", "wordsearch", "--size", "5", "--move-time", "60s") as server:
        assert server.ladder_row("Ada", played=2)["version"] == versions["wordsearch"]
        assert "have changed" not in server.output
